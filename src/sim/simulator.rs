//! One of the tables that play a run's shuffles, on one thread.

use super::check;
use super::fast::{self, Aim, FastPath, LuckMeter};
use super::plan::Plan;
use super::stats::{Score, Sheet};
use crate::hooks::SlowPath;
use crate::sitting::{Sitting, unwatched};
use crate::table::{Money, SeatId};
use crate::text::Result;

pub struct Simulator {
    pub sitting: Sitting,
    /// Plays most rounds from memory. Such rounds are paid, but are not left on the table to be looked at.
    fast_path: Option<FastPath>,
    luck: Option<LuckMeter>,
    /// Whether a fast path was learnt, and then disagreed with the real round.
    pub has_failed_check: bool,
}

impl Simulator {
    /// Learns the fast path and the values of the cards, where the plan has a use for them. The sitting must not have
    /// played yet. Learning takes place at a `scratch` sitting of the same table, whose scripts print nothing. `alike`
    /// has, for each seat, the first seat that plays as it does. A log needs each round's cards on the table, so a run
    /// that `is_logged` has no fast path.
    pub fn new(
        sitting: Sitting,
        scratch: impl FnOnce() -> Result<Sitting>,
        alike: &[SeatId],
        plan: &Plan,
        is_logged: bool,
    ) -> Result<Simulator> {
        let is_fast = !is_logged && fast::may_play(&sitting, plan);
        let mut simulator = Simulator::plain(sitting);
        if !is_fast && !plan.adjusted {
            return Ok(simulator);
        }
        let mut scratch = Simulator::plain(scratch()?);
        let hands = plan.rounds.saturating_mul((alike.len() * scratch.sitting.house().hands) as u64);
        let aim = if plan.adjusted { Aim::Luck } else { Aim::Speed(hands) };
        let Some(automata) = fast::learn(&mut scratch.sitting, alike, aim) else { return Ok(simulator) };
        if is_fast {
            scratch.fast_path = Some(FastPath::new(automata.clone(), &scratch.sitting, plan));
            simulator.take_fast_path_if_right(&mut scratch, plan);
        }
        if plan.adjusted {
            simulator.luck = Some(LuckMeter::new(automata, &mut scratch.sitting));
        }
        Ok(simulator)
    }

    fn plain(sitting: Sitting) -> Simulator {
        Simulator { sitting, fast_path: None, luck: None, has_failed_check: false }
    }

    fn take_fast_path_if_right(&mut self, scratch: &mut Simulator, plan: &Plan) {
        if check::fast_path_agrees(scratch, plan) {
            self.sitting.rules_mut().number_verdicts_as(scratch.sitting.rules());
            self.fast_path = scratch.fast_path.take();
        } else {
            self.has_failed_check = true;
        }
    }

    /// Has the real round play all the rounds of some work.
    pub(super) fn without_fast_path<T>(&mut self, work: impl FnOnce(&mut Simulator) -> T) -> T {
        let fast_path = self.fast_path.take();
        let done = work(self);
        self.fast_path = fast_path;
        done
    }

    pub fn new_sheet(&self) -> Sheet {
        let counts_cards = self.sitting.shoe().counter(self.sitting.you()).is_some();
        Sheet::new(counts_cards, self.sitting.rules())
    }

    /// Your bankroll, with any pot that you have put up.
    pub fn bankroll(&self) -> Money {
        self.sitting.ledger().worth(self.sitting.you())
    }

    /// Each with the name of the strategy that it is in, unless it is in the game.
    pub fn slow_paths(&self, calls: u64) -> Vec<(SlowPath, Option<&str>)> {
        let mut all: Vec<_> =
            self.sitting.rules().slow_paths(calls).into_iter().map(|slow| (slow, None)).collect();
        for seat in self.sitting.seats() {
            let Some(player) = seat.player() else { continue };
            all.extend(player.slow_paths(calls).into_iter().map(|slow| (slow, Some(seat.strategy.as_str()))));
        }
        all
    }

    /// Plays the next round, and enters it on the sheet. Returns false if you left the shoe instead.
    pub fn play(&mut self, sheet: &mut Sheet) -> Result<bool> {
        self.deal_some(sheet, &mut 1)
    }

    /// Enters the rounds that pass on the way to a fresh shoe, of those that are `left`. Returns how many pass.
    pub fn walk(&self, sheet: &mut Sheet, left: &mut u64) -> u64 {
        let rounds = self.sitting.house().walk.min(*left);
        sheet.enter_walk(rounds);
        *left -= rounds;
        rounds
    }

    /// Plays on, no further than the shuffle, and counts the rounds off those that are `left`.
    #[inline]
    pub fn play_some(&mut self, sheet: &mut Sheet, left: &mut u64) -> Result<()> {
        if !self.deal_some(sheet, left)? {
            self.walk(sheet, left);
        }
        Ok(())
    }

    /// Completes the sheet's entries for the rounds played so far. The sheet is not to be read before this.
    pub fn complete(&mut self, sheet: &mut Sheet) {
        let player = self.sitting.seats()[self.sitting.you()].player();
        sheet.follows_bankroll |= player.is_some_and(|player| player.follows_bankroll());
        if let Some(fast_path) = &mut self.fast_path {
            fast_path.complete(sheet, self.sitting.rules());
        }
    }

    /// Returns false if it ends with your leaving the shoe.
    #[inline]
    fn deal_some(&mut self, sheet: &mut Sheet, left: &mut u64) -> Result<bool> {
        if *left > 1 && self.fast_path.as_ref().is_some_and(FastPath::shuffles_as_it_goes) {
            self.sitting.expect_one_round();
        }
        if self.sitting.shuffle_if_due()
            && let Some(luck) = &mut self.luck
        {
            luck.after_shuffle(self.sitting.shoe());
        }
        if let Some(fast_path) = &mut self.fast_path {
            let played = fast_path.play_run(&mut self.sitting, *left, self.luck.as_ref(), sheet);
            sheet.fast_rounds += played;
            *left -= played;
            if played > 0 && (*left == 0 || self.sitting.shoe().is_due() || self.sitting.is_over()) {
                return Ok(true);
            }
        }
        let may_stand = self.fast_path.as_ref().is_some_and(|fast_path| !fast_path.plays_runs())
            && self.sitting.do_bets_stand();
        if !self.sitting.take_bets(true, &mut unwatched)? {
            return Ok(false);
        }
        self.play_rounds(may_stand, sheet, left)?;
        Ok(true)
    }

    /// Plays the round whose bets are on the table. The fast path plays it if it can, and otherwise the sitting does. If
    /// the bets `may_stand`, the fast path goes on with them for as long as it can.
    #[inline(never)]
    fn play_rounds(&mut self, may_stand: bool, sheet: &mut Sheet, left: &mut u64) -> Result<()> {
        let sitting = &mut self.sitting;
        let you = sitting.you();
        let count = sitting.betting_count(you, 0)?;
        let mut are_bets_fresh = true;
        loop {
            let luck = self.luck.as_ref().map(|luck| luck.of_bets(sitting));
            let is_fast =
                self.fast_path.as_mut().is_some_and(|fast_path| fast_path.play_round(sitting, sheet));
            if is_fast {
                sheet.fast_rounds += 1;
            } else if are_bets_fresh {
                sitting.start(&mut unwatched)?;
                sheet.enter_hands_of(sitting.layout(), you, sitting.rules());
            } else {
                // The real round needs the table set afresh, so the sitting takes these bets again.
                return Ok(());
            }

            let mut score = Score::of_seat(sitting.layout(), you);
            for side in &sitting.layout().side_stakes {
                sheet.enter_side_bet(side, count, &mut score, sitting.rules());
            }
            if let Some(luck) = luck {
                sheet.enter_luck(luck, score, count);
            }
            sheet.enter(score, count);
            *left -= 1;

            if !(may_stand && is_fast && *left > 0 && sitting.leave_bets_standing()) {
                return Ok(());
            }
            are_bets_fresh = false;
        }
    }
}
