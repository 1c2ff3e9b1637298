//! The commands that look at the game and leave the table as it is.

use super::coach::Goes;
use super::response::{Account, CountNow, Standing};
use super::{Response, Sitting};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::jobs::{self, Selection};
use crate::script::DEFAULT_GAME;
use crate::sim::Plan;
use crate::table::{Count, Counter, Purpose};
use crate::text::{Error, ErrorKind, Result};

/// The strategy whose count is used, if the loaded one has none.
const USUAL_COUNT: &str = "hi-lo";

impl Sitting {
    /// That of the loaded strategy.
    pub(super) fn own_counter(&mut self) -> Result<Option<Counter>> {
        Ok(if self.matchup.contender.is_best() { None } else { self.strategy(self.seat())?.0.counter() })
    }

    /// With its strategy's name.
    pub(super) fn counter(&mut self) -> Result<(String, Counter)> {
        if let Some(own) = self.own_counter()? {
            return Ok((self.matchup.strategy_name.clone(), own));
        }
        let usual =
            Selection { strategies: vec![USUAL_COUNT.to_owned()], ..Selection::of_game(DEFAULT_GAME) };
        let usual = usual.matchup(&self.host)?;
        let counter = usual.contender.player(&usual, Caching::On, &self.host)?.counter();
        Ok((
            USUAL_COUNT.to_owned(),
            counter.ok_or_else(|| Error::new(format!("`{USUAL_COUNT}` has no `TAGS`")))?,
        ))
    }

    pub(super) fn count(&mut self) -> Result<Response> {
        let ((strategy, counter), seat) = (self.counter()?, self.seat());
        let (mut shoe, tags) = (self.table.shoe.clone(), counter.tags);
        shoe.count_for(seat, Some(counter));
        let count = Count::new(&shoe, &self.table.round.layout.hidden, seat);
        Ok(Response::Count(CountNow {
            strategy,
            running_count: tags.points(count.running()),
            true_count: count.true_count(),
            playing_count: count.wanted_for(Purpose::Playing)?,
            betting_count: count.wanted_for(Purpose::Betting)?,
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
        Ok(Response::Chart(solved, self.coach.edge(&self.matchup, &self.host).ok()))
    }

    pub(super) fn hint(&mut self) -> Result<Response> {
        if self.drill.is_some() {
            return Err(Error::usage("there are no hints in a drill")
                .note("make your best guess, and the answer is shown"));
        }
        let ask = self
            .ask()
            .ok_or_else(|| Error::usage("there is no hand to give a hint for").note("type `deal` first"))?;
        self.coach.options(&self.matchup, &self.table, ask, &self.host).map(Response::Hint)
    }

    pub(super) fn switch_coach(&mut self, goes: Option<Goes>) -> Response {
        self.coach.goes = goes.unwrap_or(self.coach.goes);
        Response::Said(match self.coach.goes {
            Goes::Unheard => "The coach is off.".to_owned(),
            Goes::BySolver => "The coach is on, and speaks after a mistake.".to_owned(),
            Goes::ByStrategy => format!(
                "The coach speaks where you do not play or bet as {} would.",
                self.matchup.strategy_name
            ),
        })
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
