//! The simulations of a draft, by which its indices and its ramp are chosen.

use std::ops::Range;

use super::counts::Counts;
use super::export::Draft;
use super::habits::Habits;
use super::plays::Play;
use super::ramp::{self, RampStep};
use super::{Wishes, gain, scripted};
use crate::cards::{Seed, Stream};
use crate::host::Host;
use crate::jobs::simulate::simulate;
use crate::request::Matchup;
use crate::sim::{Estimate, Plan};
use crate::table::{Move, Tags};
use crate::text::Result;

/// An index must gain this many units a round for a bet of 1.
const WORTH_LEARNING: f64 = 1e-6;

pub struct Trials<'a> {
    matchup: &'a Matchup,
    draft: &'a Draft<'a>,
    /// The smallest bet and the largest.
    limits: [u32; 2],
    wishes: &'a Wishes,
    /// The fit has shuffles of its own, so that the finished script can be measured on others.
    seed: Seed,
    host: &'a Host,
}

/// A ramp, and the index plays that it was fitted to.
pub struct Fitted<'p> {
    /// The play that gains the most comes first.
    pub indices: Vec<&'p Play>,
    pub ramp: Vec<RampStep>,
    pub is_within_risk: bool,
}

impl<'a> Trials<'a> {
    pub fn new(
        matchup: &'a Matchup,
        draft: &'a Draft<'a>,
        limits: [u32; 2],
        wishes: &'a Wishes,
        host: &'a Host,
    ) -> Trials<'a> {
        let seed = Seed::drawn_from(&mut wishes.seed.generator(Stream::Script, 0));
        Trials { matchup, draft, limits, wishes, seed, host }
    }

    /// Gives the draft's habits, with a count for each side bet that has none yet.
    pub fn study_side_bets(&self) -> Result<Habits> {
        let habits = self.draft.habits;
        if habits.side_bets.len() == self.matchup.side_bets.len() {
            return Ok(habits.clone());
        }
        let script = self.draft.script(&[], &self.flat_ramp());
        let measured = self.measure(&script, self.wishes.rounds, self.seed, 25..25)?;
        Ok(habits.with_counts_for(&measured.side_bets))
    }

    /// Finds what each move is worth at each playing count.
    pub fn study_counts(&self, tags: Tags) -> Result<Counts> {
        let matchup = scripted(self.matchup, &self.draft.script(&[], &self.flat_ramp()), self.host)?;
        Counts::study(&matchup, tags, self.seed, self.wishes.threads, &self.host.stage(25..45))
    }

    /// Keeps the plays that are worth learning, or as many of the best as were wished for, and fits a ramp to them.
    pub fn fit<'p>(&self, mut plays: Vec<&'p Play>, counts: &Counts) -> Result<Fitted<'p>> {
        let least_gain = WORTH_LEARNING * f64::from(self.limits[0]);
        plays.retain(|play| gain(play, counts, &self.flat_ramp()) > least_gain);
        let of_all = self.fit_ramp(plays, counts, 45..65)?;

        // Insurance takes none of the places.
        let mut places = 0..self.wishes.top.unwrap_or(usize::MAX);
        let mut best = of_all.indices.clone();
        best.retain(|play| play.made == Move::Insure || places.next().is_some());
        if best.len() < of_all.indices.len() { self.fit_ramp(best, counts, 65..75) } else { Ok(of_all) }
    }

    /// Simulates a script. `percent` is the part of the whole work that this is.
    pub fn measure(&self, script: &str, rounds: u64, seed: Seed, percent: Range<u64>) -> Result<Estimate> {
        let plan = Plan { adjusted: true, threads: self.wishes.threads, ..Plan::new(rounds.max(1), seed) };
        let matchup = scripted(self.matchup, script, self.host)?;
        let mut run = simulate(&[matchup], &plan, None, &self.host.stage(percent))?.0;
        self.host.check_interrupt()?;
        Ok(run.results.remove(0))
    }

    fn fit_ramp<'p>(
        &self,
        mut indices: Vec<&'p Play>,
        counts: &Counts,
        percent: Range<u64>,
    ) -> Result<Fitted<'p>> {
        let script = self.draft.script(&indices, &self.flat_ramp());
        let of_flat_bets = self.measure(&script, self.wishes.rounds / 2, self.seed, percent)?;
        let (ramp, is_within_risk) =
            ramp::fit(&of_flat_bets, self.limits, self.draft.house.hands, self.wishes, self.draft.habits);
        indices.sort_by(|a, b| gain(b, counts, &ramp).total_cmp(&gain(a, counts, &ramp)));
        Ok(Fitted { indices, ramp, is_within_risk })
    }

    fn flat_ramp(&self) -> [RampStep; 1] {
        [RampStep { count: 0, bet: self.limits[0] }]
    }
}
