//! One of the tables that play a run's shuffles, on one thread.

use super::fast::{self, Aim, FastPath, LuckMeter};
use super::plan::Plan;
use super::stats::{Score, Sheet};
use crate::hooks::SlowPath;
use crate::sitting::{Sitting, betting_count, unwatched};
use crate::table::{Money, SeatId};
use crate::text::Result;

pub struct Simulator {
    pub sitting: Sitting,
    /// Plays most rounds from memory. Such rounds are paid, but are not left on the table to be looked at.
    fast_path: Option<FastPath>,
    luck: Option<LuckMeter>,
}

impl Simulator {
    /// Learns the fast path and the values of the cards, where the plan has a use for them. Learning takes place
    /// at a `scratch` sitting of the same table, whose scripts print nothing. `alike` has, for each seat, the
    /// first seat that plays as it does.
    pub fn new(
        mut sitting: Sitting,
        scratch: impl FnOnce() -> Result<Sitting>,
        alike: &[SeatId],
        plan: &Plan,
        is_logged: bool,
    ) -> Result<Simulator> {
        let is_fast = fast::may_be_used(&sitting, plan, is_logged);
        let (mut fast_path, mut luck) = (None, None);
        if is_fast || plan.adjusted {
            let (mut scratch, rules) = (scratch()?, &mut sitting.rules);
            let hands = plan.rounds.saturating_mul((alike.len() * rules.house.hands) as u64);
            if let Some(automata) = fast::learn(
                &mut scratch,
                rules,
                alike,
                if plan.adjusted { Aim::Luck } else { Aim::Speed(hands) },
            ) {
                luck = plan.adjusted.then(|| LuckMeter::new(automata.clone(), &mut scratch, rules));
                fast_path = is_fast.then(|| FastPath::new(automata, &sitting, scratch, hands));
            }
        }
        Ok(Simulator { sitting, fast_path, luck })
    }

    /// Your bankroll, with any pot that you have put up.
    pub fn bankroll(&self) -> Money {
        self.sitting.ledger.worth(self.sitting.you)
    }

    #[inline]
    pub fn is_broke(&self) -> bool {
        self.sitting.is_broke(self.sitting.you)
    }

    pub fn slow_paths(&self, calls: u64) -> impl Iterator<Item = SlowPath> {
        let players = self.sitting.seats.iter().flat_map(|seat| &seat.player);
        self.sitting
            .rules
            .slow_paths(calls)
            .into_iter()
            .chain(players.flat_map(move |player| player.slow_paths(calls)))
    }

    /// Plays the next round, and enters it on the sheet. Returns false if you left the shoe instead.
    pub fn play(&mut self, sheet: &mut Sheet) -> Result<bool> {
        self.deal_some(sheet, &mut 1)
    }

    /// Enters the rounds that pass on the way to a fresh shoe, of those that are `left`. Returns how many pass.
    pub fn walk(&self, sheet: &mut Sheet, left: &mut u64) -> u64 {
        let rounds = self.sitting.rules.house.walk.min(*left);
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
        if let Some(fast_path) = &mut self.fast_path {
            fast_path.enter_runs(sheet, &self.sitting.rules);
        }
    }

    /// Returns false if it ends with your leaving the shoe.
    #[inline]
    fn deal_some(&mut self, sheet: &mut Sheet, left: &mut u64) -> Result<bool> {
        if self.sitting.shoe.begin_round()
            && let Some(luck) = &mut self.luck
        {
            luck.after_shuffle(&self.sitting.shoe);
        }
        if let Some(fast_path) = &mut self.fast_path {
            let played = fast_path.play_run(&mut self.sitting, *left, self.luck.as_ref(), sheet);
            *left -= played;
            if played > 0 && (*left == 0 || self.sitting.shoe.is_due() || self.is_broke()) {
                return Ok(true);
            }
        }
        if !self.sitting.take_bets(true, &mut unwatched)? {
            return Ok(false);
        }
        self.play_rounds(sheet, left).map(|()| true)
    }

    /// Plays the round whose bets are on the table, and further rounds for as long as the same bets serve.
    #[inline(never)]
    fn play_rounds(&mut self, sheet: &mut Sheet, left: &mut u64) -> Result<()> {
        let count = betting_count(self.sitting.you, &self.sitting.shoe, 0)?;
        let repeats = self.fast_path.as_ref().is_some_and(|fast_path| fast_path.may_repeat_bets)
            && self.sitting.bets_stand();
        loop {
            let was_fast = self.play_round(count, sheet)?;
            *left -= 1;
            if !(repeats && was_fast && *left > 0 && self.sitting.repeat_bets()) {
                return Ok(());
            }
        }
    }

    /// The fast path plays the cards if it can, and otherwise the sitting does. Returns whether the fast path did.
    #[inline]
    fn play_round(&mut self, count: i32, sheet: &mut Sheet) -> Result<bool> {
        let (you, sitting) = (self.sitting.you, &mut self.sitting);
        let luck = self.luck.as_ref().map(|luck| luck.of_bets(sitting));
        let is_fast = self.fast_path.as_mut().is_some_and(|fast_path| fast_path.play_round(sitting, sheet));
        if !is_fast {
            sitting.start(&mut unwatched)?;
            sheet.enter_stakes_of(&sitting.round.layout, you);
            for (_, hand) in sitting.round.layout.hands_of(you) {
                if let Some(verdict) = hand.verdict {
                    sheet.enter_hands(verdict, hand.stake.whole() as u16, 1, &sitting.rules);
                }
            }
        }
        let layout = &sitting.round.layout;
        let mut score = Score::of_seat(layout, you);
        layout.side_stakes.iter().for_each(|side| sheet.enter_side_bet(side, count, &mut score));
        if let Some(luck) = luck {
            sheet.enter_luck(luck, score, count);
        }
        sheet.enter(score, count);
        Ok(is_fast)
    }
}
