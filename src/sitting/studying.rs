//! The commands that look at the game and leave the table as it is.

use super::response::{Account, CountNow, Standing};
use super::{Response, Sitting};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::jobs::{self, Selection};
use crate::script::DEFAULT_GAME;
use crate::sim::Plan;
use crate::table::Count;
use crate::text::{Error, ErrorKind, Result};

/// The strategy whose tags `count` uses, if the loaded one has none.
const COUNTER: &str = "hi-lo";

impl Sitting {
    pub(super) fn count(&mut self) -> Result<Response> {
        let seat = self.seat();
        let own = if self.matchup.contender.is_best() { None } else { self.strategy(seat)?.0.tags() };
        let (strategy, tags) = match own {
            Some(_) => (self.matchup.strategy_name.clone(), own),
            None => {
                let counter =
                    Selection { strategies: vec![COUNTER.to_owned()], ..Selection::of_game(DEFAULT_GAME) };
                let counter = counter.matchup(&self.host)?;
                (COUNTER.to_owned(), counter.contender.player(&counter, Caching::On, &self.host)?.tags())
            }
        };
        let mut shoe = self.table.shoe.clone();
        shoe.count_for(seat, tags);
        let count = Count::new(&shoe, &self.table.round.layout.hidden, seat);
        Ok(Response::Count(CountNow {
            strategy,
            running_count: count.running(),
            true_count: count.true_count(),
            cards_left: count.cards_left(),
            shuffle_is_due: shoe.is_due() && self.ask().is_none(),
        }))
    }

    pub(super) fn simulate(&mut self, rounds: u64) -> Result<Response> {
        let plan = Plan { adjusted: true, ..Plan::new(rounds, Seed::drawn_from(&mut self.chance)) };
        let matchup = self.latest().clone().without_friends();
        let simulation =
            jobs::simulate(std::slice::from_ref(&matchup), &plan, Caching::On, None, &self.host)?.0;
        Ok(Response::Simulated(Box::new((simulation, matchup, plan))))
    }

    pub(super) fn chart(&mut self) -> Result<Response> {
        let solved = self.coach.solved(&self.matchup, &self.host)?;
        Ok(Response::Chart(solved))
    }

    pub(super) fn hint(&mut self) -> Result<Response> {
        if self.drill.is_some() {
            return Err(Error::usage("there are no hints in a drill")
                .note("make your best guess, and the values are shown"));
        }
        let ask = self
            .ask()
            .ok_or_else(|| Error::usage("there is no hand to give a hint for").note("type `deal` first"))?;
        self.coach.options(&self.matchup, &self.table, ask, &self.host).map(Response::Hint)
    }

    pub(super) fn switch_coach(&mut self, on: Option<bool>) -> Response {
        self.coach.is_on = on.unwrap_or(self.coach.is_on);
        let said = if self.coach.is_on {
            "The coach is on, and speaks after a mistake."
        } else {
            "The coach is off."
        };
        Response::Said(said.to_owned())
    }

    pub(super) fn stats(&mut self) -> Result<Response> {
        let (game, seat) = (self.matchup.game_name.clone(), self.seat());
        let bankroll = |sitting: &Sitting, seat: usize| {
            sitting.table.rules.house.bets.then(|| sitting.table.purses[seat].bankroll)
        };
        let mut stats = self.coach.stats(&game, &self.table.names[seat]);
        stats.bankroll = bankroll(self, seat);
        if stats.wins + stats.losses + stats.pushes > 0 {
            stats.account = self.account(seat)?;
        }
        for seat in (0..self.chairs.len())
            .filter(|_| self.table.punters().count() > 1 || self.matchup.bank_passes())
            .collect::<Vec<_>>()
        {
            let (name, is_priced) = (
                self.table.names[seat].clone(),
                stats.account.is_some() && self.matchup.seats[seat].is_person(),
            );
            let mistakes = if is_priced { self.account(seat)?.map(|account| account.mistakes) } else { None };
            stats.standings.push(Standing {
                net: self.coach.stats(&game, &name).net,
                bankroll: bankroll(self, seat),
                mistakes,
                name,
            });
        }
        stats.standings.sort_by_key(|standing| std::cmp::Reverse(standing.net));
        Ok(Response::Stats(stats))
    }

    fn account(&mut self, seat: usize) -> Result<Option<Account>> {
        match self.coach.account(&self.matchup.game_name, &self.table.names[seat], &self.host) {
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                self.notice(format!(
                    "The result cannot be split into luck and mistakes: {}.",
                    error.message()
                ));
                Ok(None)
            }
            account => account.map(Some),
        }
    }
}
