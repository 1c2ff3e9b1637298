//! The commands that play: dealing and replying.

use super::Prompt;
use super::command::Typed;
use crate::jobs::with_table;
use crate::sitting::{Moment, Sitting, Watcher};
use crate::table::Hidden;
use crate::text::{Error, ErrorKind, Result};

impl Prompt {
    /// With `on_auto`, a strategy that sizes its own bets does so.
    pub(super) fn deal(&mut self, on_auto: bool) -> Result<()> {
        if self.sitting.ask().is_some() {
            return Err(Error::usage("this round is not over")
                .note("make a move, or type `auto` to let the strategy finish it"));
        }
        if self.sitting.shoe().is_spent() {
            return Err(Error::new("the fixed deck has no cards left")
                .note("start again, or play without a fixed deck"));
        }
        self.take_up_edits()?;
        self.stop_drill();
        self.at_keyboard = None;
        self.sitting.forget_shapes_if_many();
        self.with_coach(|sitting, coach| {
            while !sitting.take_bets(on_auto, coach).inspect_err(|_| sitting.call_round_off())? {}
            sitting.start(coach)
        })
    }

    pub(super) fn reply(&mut self, typed: Typed) -> Result<()> {
        let ask = self
            .sitting
            .ask()
            .ok_or_else(|| Error::usage("no round is under way").note("type `deal`, or press Enter"))?;
        let reply = typed.reply_to(ask.question, self.labels())?;
        self.with_coach(|sitting, coach| sitting.reply(ask, reply, None, coach))
    }

    /// The name of the person who is asked, if the keyboard has yet to be passed to them while someone at the keyboard
    /// holds a card that the others may not see. A front end hides the table until that person is ready.
    pub fn awaited_person(&self) -> Option<&str> {
        let (sitting, layout) = (&self.sitting, self.sitting.layout());
        let ask =
            sitting.ask().filter(|ask| self.at_keyboard != Some(ask.seat) && sitting.people().count() > 1)?;
        let looks_at_hole_cards = layout.banker.filter(|_| sitting.house().has_raise());
        let is_secret = |hidden: &Hidden| {
            hidden.holder.or(looks_at_hole_cards).is_some_and(|seat| sitting.seats()[seat].is_person())
        };
        layout.hidden.iter().any(is_secret).then_some(&sitting.seats()[ask.seat].name)
    }

    /// Notes that the person who is asked now has the keyboard.
    pub fn hand_over(&mut self) {
        self.at_keyboard = self.sitting.ask().map(|ask| ask.seat);
    }

    pub fn is_on_auto(&self) -> bool {
        self.auto_rounds > 0
    }

    /// Lets the strategy deal, or give one reply. An error ends `auto`.
    pub fn play_on(&mut self) -> Result<()> {
        let played = self.host.check_interrupt().and_then(|()| self.take_strategys_step());
        let is_anothers_turn =
            self.auto_seat.zip(self.sitting.ask()).is_some_and(|(seat, ask)| seat != ask.seat);
        self.auto_rounds = if played.is_ok() && !is_anothers_turn {
            self.auto_rounds - u64::from(self.sitting.ask().is_none())
        } else {
            0
        };
        played
    }

    fn take_strategys_step(&mut self) -> Result<()> {
        let Some(ask) = self.sitting.ask() else {
            self.take_up_waiting_rules()?;
            return self.deal(true);
        };
        self.auto_seat = self.is_auto_for_one_seat.then_some(ask.seat);
        let reply =
            self.sitting.consult(ask).map_err(|error| error.note("the round waits for your own move"))?;
        let strategy = self.sitting.seats()[ask.seat].strategy_for(ask.question).to_owned();
        self.with_coach(|sitting, coach| sitting.reply(ask, reply, Some(&strategy), coach))
    }

    /// Takes a step of play with the coach watching. If an error leaves the round stuck, the round is void.
    fn with_coach(&mut self, step: impl FnOnce(&mut Sitting, Watcher) -> Result<()>) -> Result<()> {
        let stepped = step(&mut self.sitting, &mut |moment, sitting| {
            self.round_ended |= matches!(moment, Moment::RoundOver);
            self.coach.watch(moment, sitting, &self.matchup, &self.host)
        });
        match stepped {
            Err(mut error) if self.sitting.is_stuck() => {
                if error.has_place() && error.kind() != ErrorKind::Interrupted {
                    error = with_table(error, &self.matchup, &self.sitting);
                }
                self.call_round_off();
                Err(error.note("the round is void, and nothing was won or lost"))
            }
            stepped => stepped,
        }
    }
}
