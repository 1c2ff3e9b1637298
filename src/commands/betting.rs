//! The commands that choose a person's bets for the rounds to come.

use std::cmp::Ordering;

use super::{Prompt, Response};
use crate::script::SideBetScript;
use crate::sitting::YOU;
use crate::table::SeatId;
use crate::text::{Error, Result, listed};

impl Prompt {
    /// The person who is named, or else the one who is asked, or else all of them.
    fn bettors(&self, who: Option<&str>) -> Result<Vec<SeatId>> {
        if !self.sitting.house().bets {
            return Err(
                Error::usage("this game has no bets").note("type `set BETS true` to play it for money")
            );
        }
        let Some(who) = who else {
            return Ok(self.sitting.ask().map_or(self.sitting.people().collect(), |ask| vec![ask.seat]));
        };
        let names = self.sitting.people().map(|seat| (seat, &self.sitting.seats()[seat].name));
        let found = names.clone().find(|named| named.1.eq_ignore_ascii_case(who.trim_start_matches('@')));
        found.map(|named| vec![named.0]).ok_or_else(|| {
            Error::usage(format!("no one here is called `{who}`"))
                .note(format!("the people are {}", listed(names.map(|named| named.1), "and")))
        })
    }

    fn whose(&self, seat: SeatId) -> String {
        if self.sitting.people().count() > 1 && self.sitting.seats()[seat].name != YOU {
            format!("{}'s", self.sitting.seats()[seat].name)
        } else {
            "The".to_owned()
        }
    }

    pub(super) fn bet(&mut self, who: Option<&str>, units: Option<u64>) -> Result<Response> {
        let (house, mut said) = (self.sitting.rules().house.clone(), Vec::new());
        for seat in self.bettors(who)? {
            let wanted = units.unwrap_or(self.sitting.seats()[seat].bet.into());
            let bet = house.within_limits(wanted.try_into().unwrap_or(u32::MAX));
            self.sitting.choose_bet(seat, bet);
            let limit = match wanted.cmp(&bet.into()) {
                Ordering::Less => ", the table's minimum",
                Ordering::Equal => "",
                Ordering::Greater => ", the table limit",
            };
            let from = if self.sitting.ask().is_some() { " from the next round" } else { "" };
            let short = if self.sitting.allowed(seat, bet, 0) < bet { ", or as much as is left" } else { "" };
            let (whose, bankroll) = (self.whose(seat), self.sitting.ledger().account(seat).bankroll);
            said.push(format!("{whose} bet is {bet}{limit}{from}{short}. Bankroll: {bankroll}."));
        }
        Ok(Response::Said(said.join(" ")))
    }

    /// One that is not on offer yet is loaded, with no one else staking it.
    pub(super) fn stake_side_bet(&mut self, path: &str, who: Option<&str>, units: u64) -> Result<Response> {
        let (bettors, name) = (self.bettors(who)?, SideBetScript::name_of(path));
        let is_offered = self.latest().side_bets.iter().any(|side_bet| side_bet.name == name);
        if !is_offered {
            let mut request = self.request.clone();
            request.side_bets.push(path.to_owned());
            self.change(request, "")?;
            for seat in 0..self.sitting.seats().len() {
                self.sitting.choose_side_stake(seat, &name, 0);
            }
        }
        let stake = units.min(self.sitting.house().max_bet.into()) as u32;
        let from = if self.sitting.ask().is_some() { " from the next round" } else { "" };
        let mut said = Vec::new();
        for seat in bettors {
            self.sitting.choose_side_stake(seat, &name, stake);
            said.push(format!("{} stake on {name} is {stake}{from}.", self.whose(seat)));
        }
        if !is_offered {
            said.extend(self.latest().side_bets.last().map(|side_bet| side_bet.lineage.description()));
        }
        Ok(Response::Said(said.join(" ")))
    }
}
