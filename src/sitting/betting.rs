//! What each seat bets before the deal.

use super::{Event, Response, Sitting};
use crate::hooks::Hook;
use crate::script::SideBetScript;
use crate::table::{SeatId, Wager};
use crate::text::{Error, Result, listed};

impl Sitting {
    /// The person who is named, or else the one who is asked, or else all of them.
    fn bettors(&self, who: Option<&str>) -> Result<Vec<SeatId>> {
        if !self.table.rules.house.bets {
            return Err(
                Error::usage("this game has no bets").note("type `set BETS true` to play it for money")
            );
        }
        let Some(who) = who else { return Ok(self.ask().map_or(self.people(), |ask| vec![ask.seat])) };
        let names = self.people().into_iter().map(|seat| (seat, &self.table.names[seat]));
        let found = names.clone().find(|named| named.1.eq_ignore_ascii_case(who.trim_start_matches('@')));
        found.map(|named| vec![named.0]).ok_or_else(|| {
            Error::usage(format!("no one here is called `{who}`"))
                .note(format!("the people are {}", listed(names.map(|named| named.1), "and")))
        })
    }

    fn whose(&self, seat: SeatId) -> String {
        if self.people().len() > 1 && self.table.names[seat] != crate::jobs::YOU {
            format!("{}'s", self.table.names[seat])
        } else {
            "The".to_owned()
        }
    }

    pub(super) fn bet(&mut self, who: Option<&str>, units: Option<u64>) -> Result<Response> {
        let (house, mut said) = (self.table.rules.house.clone(), Vec::new());
        for seat in self.bettors(who)? {
            let wanted = units.unwrap_or(self.chairs[seat].bet.into());
            let bet = house.within_limits(wanted.try_into().unwrap_or(u32::MAX));
            self.chairs[seat].bet = bet;
            let limit = [", the table's least", "", ", the table limit"]
                [(wanted.cmp(&bet.into()) as isize + 1) as usize];
            let from = if self.ask().is_some() { " from the next round" } else { "" };
            let short = if self.table.allowed(seat, bet, 0) < bet { ", or as much as is left" } else { "" };
            let (whose, bankroll) = (self.whose(seat), self.table.purses[seat].bankroll);
            said.push(format!("{whose} bet is {bet}{limit}{from}{short}. Bankroll: {bankroll}."));
        }
        Ok(Response::Said(said.join(" ")))
    }

    /// One that is not on offer yet is loaded, with no one else staking it.
    pub(super) fn stake_side_bet(&mut self, path: &str, who: Option<&str>, units: u64) -> Result<Response> {
        let (bettors, name) = (self.bettors(who)?, SideBetScript::name_of(path));
        let is_offered = self.latest().side_bets.iter().any(|side_bet| side_bet.name == name);
        if !is_offered {
            let mut selection = self.opening.selection.clone();
            selection.side_bets.push(path.to_owned());
            self.change(selection, "")?;
            for chair in &mut self.chairs {
                chair.side_stakes.insert(name.clone(), 0);
            }
        }
        let stake = units.min(self.table.rules.house.max_bet.into()) as u32;
        let from = if self.ask().is_some() { " from the next round" } else { "" };
        let mut said = Vec::new();
        for seat in bettors {
            self.chairs[seat].side_stakes.insert(name.clone(), stake);
            said.push(format!("{} stake on {name} is {stake}{from}.", self.whose(seat)));
        }
        said.extend(
            self.latest()
                .side_bets
                .last()
                .filter(|_| !is_offered)
                .map(|side_bet| side_bet.lineage.description()),
        );
        Ok(Response::Said(said.join(" ")))
    }

    /// Whether a seat's strategy answers this for it. With `on_auto`, a person's does if it can.
    fn leaves_to_strategy(&self, seat: SeatId, hook: Hook, on_auto: bool) -> bool {
        (on_auto || !self.matchup.seats[seat].is_person()) && self.matchup.strategy_of(seat).1.has(hook)
    }

    fn wager(&mut self, seat: SeatId, on_auto: bool) -> Result<Wager> {
        if !self.table.rules.house.bets {
            Ok(Wager::Each(1))
        } else if self.leaves_to_strategy(seat, Hook::Bet, on_auto) {
            self.strategy(seat)
                .and_then(|(player, table)| table.before_the_deal(seat, None, |scene| player.bet(scene)))
        } else {
            self.grade_bet(seat).map_err(|error| error.note("`coach off` plays on without the strategy"))?;
            Ok(Wager::Each(self.chairs[seat].bet))
        }
    }

    /// Returns false if your strategy leaves the shoe instead.
    pub(super) fn take_bets(&mut self, on_auto: bool) -> Result<bool> {
        let wagers: Vec<(SeatId, Wager)> =
            self.table.punters().map(|seat| Ok((seat, self.wager(seat, on_auto)?))).collect::<Result<_>>()?;
        if wagers.contains(&(self.table.you, Wager::Leave)) && self.table.shoe.leave() {
            return Ok(false);
        }
        wagers.iter().for_each(|(seat, wager)| self.table.bet(*seat, wager));
        for seat in self.people() {
            for side_bet in 0..self.matchup.side_bets.len() {
                let stake = if self.leaves_to_strategy(seat, Hook::SideBet, on_auto) {
                    let (player, table) = self.strategy(seat)?;
                    table.before_the_deal(seat, Some(side_bet), |scene| player.side_bet(scene))?
                } else {
                    self.chairs[seat]
                        .side_stakes
                        .get(&self.matchup.side_bets[side_bet].name)
                        .copied()
                        .unwrap_or(1)
                };
                self.table.bet_on_the_side(seat, side_bet, stake);
            }
        }
        let spots = self.table.round.layout.spots.iter();
        self.news.events.extend(spots.map(|spot| Event::Bet { seat: spot.seat, bet: spot.bet }));
        Ok(true)
    }
}
