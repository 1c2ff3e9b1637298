//! What the coach and the solver can say about a table. None of it changes the play.

use super::CardTable;
use crate::jobs::{TraceLine, example_of, trace};
use crate::round::Ask;
use crate::script::Example;
use crate::sitting::PlayerId;
use crate::table::{Counter, Question, Reply, SeatId};
use crate::text::{Error, Result};
use crate::trainer::{Breakdown, Coaching, Prices, Stats, Study};

impl CardTable {
    pub fn coaching(&self) -> Coaching {
        self.coach.coaching
    }

    pub fn switch_coach(&mut self, coaching: Coaching) {
        self.coach.coaching = coaching;
        self.save();
    }

    pub fn study(&mut self) -> &mut Study {
        self.coach.study(&self.matchup)
    }

    /// The value of each reply, and the chance of each where the best play is mixed.
    pub fn hint(&mut self, ask: Ask) -> Result<(Prices, Vec<(Reply, f64)>)> {
        if let Question::Forced(_) = ask.question {
            return Err(Error::usage("there is no choice to make here, and so no hint"));
        }
        self.coach.study(&self.matchup).hint(&self.sitting, ask, &self.host)
    }

    pub fn stats(&mut self, seat: SeatId) -> Result<Stats> {
        self.coach.stats(seat, &mut self.sitting, &self.matchup, &self.host)
    }

    /// A person's result at the present game, split into its parts. There is none before their first round for money.
    pub fn breakdown_of(&mut self, person: PlayerId) -> Result<Option<Breakdown>> {
        self.coach.breakdown_at(&self.matchup, person, &self.host)
    }

    /// The count that a person's strategy keeps, if it keeps one.
    pub fn counter_of(&mut self, seat: SeatId) -> Result<Option<Counter>> {
        if self.matchup.strategy.is_worked_out() {
            return Ok(None);
        }
        self.sitting.with_player(seat, |player, _| Ok(player.counter()))
    }

    /// What the scripts answered in the last round.
    pub fn trace(&self) -> Result<Vec<TraceLine>> {
        self.check_that_a_round_is_over("why")?;
        trace(&self.matchup, &self.sitting, |reply| !self.history.own_replies.contains(&reply), &self.host)
    }

    /// The last round, as an example of the game.
    pub fn example(&self, name: &str) -> Result<Example> {
        self.check_that_a_round_is_over("example")?;
        example_of(name, &self.sitting, &self.matchup, &self.request, &self.host)
    }

    fn check_that_a_round_is_over(&self, command: &str) -> Result<()> {
        if self.is_in_a_round() {
            return Err(Error::usage(format!(
                "`{command}` waits until the round is over, since it shows the hidden cards"
            ))
            .note("finish the round first"));
        }
        if self.sitting.layout().hands.is_empty() {
            return Err(Error::usage("no round has been played under these rules").note("play a round first"));
        }
        Ok(())
    }
}
