//! The commands that choose a person's bets for the rounds to come, and that add to a bankroll.

use std::cmp::Ordering;

use super::{Prompt, Response};
use crate::card_table::TableAction;
use crate::script::SideBetScript;
use crate::sitting::{YOU, possessive};
use crate::table::{Money, SeatId};
use crate::text::{Error, Result};

/// More than any table's limit counts as the most that a bet can be.
fn as_bet(units: u64) -> u32 {
    units.try_into().unwrap_or(u32::MAX)
}

impl Prompt {
    /// The person who is named, or else the person who is asked, or else all the people.
    fn bettors(&self, who: Option<&str>) -> Result<Vec<SeatId>> {
        self.table.check_is_for_money()?;
        let sitting = self.sitting();
        let Some(who) = who else {
            return Ok(sitting.ask().map_or(sitting.people().collect(), |ask| vec![ask.seat]));
        };
        let seat = self.table.seat_named(who)?;
        if !sitting.seats()[seat].is_person() {
            return Err(Error::usage(format!("{who} is a bot, and its strategy chooses its bets")));
        }
        Ok(vec![seat])
    }

    fn whose(&self, seat: SeatId) -> String {
        let name = &self.sitting().seats()[seat].name;
        if self.sitting().people().count() > 1 && name != YOU { possessive(name) } else { "The".to_owned() }
    }

    fn when_bets_change(&self) -> &'static str {
        if self.table.is_in_a_round() { " from the next round" } else { "" }
    }

    pub(super) fn bet(&mut self, who: Option<&str>, units: Option<u64>) -> Result<Response> {
        let mut said = Vec::new();
        for seat in self.bettors(who)? {
            let wanted = units.unwrap_or(self.sitting().seats()[seat].bet.into());
            self.table.act(self.sitting().seats()[seat].id, TableAction::Bet(as_bet(wanted)))?;
            let sitting = self.sitting();
            let bet = sitting.seats()[seat].bet;
            let limit = match wanted.cmp(&bet.into()) {
                Ordering::Less => ", the table's minimum",
                Ordering::Equal => "",
                Ordering::Greater => ", the table limit",
            };
            let short =
                if sitting.ledger().covers(seat, bet.into()) { "" } else { ", or as much as is left" };
            let whose = self.whose(seat);
            let from = self.when_bets_change();
            let bankroll = sitting.ledger().account(seat).bankroll;
            said.push(format!("{whose} bet is {bet}{limit}{from}{short}. Bankroll: {bankroll}."));
        }
        Ok(Response::Said(said.join(" ")))
    }

    /// A side bet that is not on offer yet is loaded, with no one else staking it.
    pub(super) fn stake_side_bet(&mut self, path: &str, who: Option<&str>, units: u64) -> Result<Response> {
        let bettors = self.bettors(who)?;
        let name = SideBetScript::name_of(path);
        let is_offered = self.latest().side_bets.iter().any(|side_bet| side_bet.name == name);
        if !is_offered {
            self.change_table(|table| table.offer_side_bet(path))?;
        }
        let mut said = Vec::new();
        for seat in bettors {
            let action = TableAction::SideStake { side_bet: name.clone(), stake: as_bet(units) };
            self.table.act(self.sitting().seats()[seat].id, action)?;
            let stake = self.sitting().seats()[seat].side_stakes[&name];
            let limit = if u64::from(stake) < units { ", the table limit" } else { "" };
            said.push(format!(
                "{} stake on {name} is {stake}{limit}{}.",
                self.whose(seat),
                self.when_bets_change()
            ));
        }
        if !is_offered {
            said.extend(self.latest().side_bets.last().map(|side_bet| side_bet.lineage.description()));
        }
        Ok(Response::Said(said.join(" ")))
    }

    /// Where several people sit, the buyer must be named.
    pub(super) fn buy_in(&mut self, who: Option<&str>, units: u64) -> Result<Response> {
        let seat = match who {
            Some(who) => self.table.seat_named(who)?,
            None if self.sitting().people().count() == 1 => self.sitting().you(),
            None => {
                let example = &self.sitting().seats()[self.seat()].name;
                return Err(Error::usage("several people sit here, so say who buys in")
                    .note(format!("write, for example: buy-in {example} {units}")));
            }
        };
        self.table.buy_in(seat, Money::whole(units))?;
        let name = &self.sitting().seats()[seat].name;
        let who = if name == YOU { "You buy".to_owned() } else { format!("{name} buys") };
        let bankroll = self.sitting().ledger().account(seat).bankroll;
        Ok(Response::Said(format!("{who} in for {units}{}. Bankroll: {bankroll}.", self.when_bets_change())))
    }
}
