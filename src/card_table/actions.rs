//! What one person may do at a table.

use super::CardTable;
use crate::jobs::with_table;
use crate::round::Ask;
use crate::sitting::{Moment, PlayerId, Sitting, Watcher};
use crate::table::{Question, Reply, SeatId};
use crate::text::{Error, ErrorKind, Result};

#[derive(Clone, Debug)]
pub enum TableAction {
    /// Sets the author's bet from the next round on, within the table's limits.
    Bet(u32),
    /// Sets the author's stake on a side bet from the next round on, within the table's limit.
    SideStake {
        side_bet: String,
        stake: u32,
    },
    /// Starts a round. With `on_auto`, a strategy that sizes its own bets does so for each person.
    Deal {
        on_auto: bool,
    },
    Reply {
        to: QuestionNumber,
        reply: Reply,
    },
    /// Has the author's strategy reply.
    LeaveToStrategy {
        to: QuestionNumber,
    },
}

/// Tells one question from every other that is put to the same person, so that a late reply answers no later question.
/// It counts only that person's own replies, since how often another seat is asked depends on that seat's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct QuestionNumber {
    round: u64,
    earlier_replies: usize,
}

impl CardTable {
    /// The person whom the round waits for, and the number of the question that is put to them.
    pub fn awaited_reply(&self) -> Option<(PlayerId, QuestionNumber)> {
        let seat = self.sitting.ask()?.seat;
        let earlier_replies = self.history.repliers.iter().filter(|&&replier| replier == seat).count();
        let number = QuestionNumber { round: self.history.rounds_begun, earlier_replies };
        Some((self.sitting.seats()[seat].id, number))
    }

    /// The question of this number, if that is the one that is now put to this person.
    pub fn question_to(&self, person: PlayerId, number: QuestionNumber) -> Result<Ask> {
        self.question_for(self.seat_of_person(person)?, number)
    }

    pub fn act(&mut self, author: PlayerId, action: TableAction) -> Result<()> {
        let acted = self.seat_of_person(author).and_then(|seat| self.carry_out(seat, action));
        self.save();
        acted
    }

    fn seat_of_person(&self, person: PlayerId) -> Result<SeatId> {
        let seat = self.sitting.seat_of(person).filter(|&seat| self.sitting.seats()[seat].is_person());
        seat.ok_or_else(|| Error::usage("you have no seat at this table").note("sit down first"))
    }

    fn carry_out(&mut self, seat: SeatId, action: TableAction) -> Result<()> {
        match action {
            TableAction::Bet(bet) => {
                self.check_is_for_money()?;
                self.sitting.choose_bet(seat, self.latest().game.house.within_limits(bet));
                Ok(())
            }
            TableAction::SideStake { side_bet, stake } => self.stake_side_bet(seat, &side_bet, stake),
            TableAction::Deal { on_auto } => self.deal(on_auto),
            TableAction::Reply { to, reply } => {
                let ask = self.question_for(seat, to)?;
                self.check_reply(ask, reply)?;
                self.reply(ask, reply, None)
            }
            TableAction::LeaveToStrategy { to } => {
                let ask = self.question_for(seat, to)?;
                let reply = self
                    .sitting
                    .consult(ask)
                    .map_err(|error| error.note("the round waits for your own move"))?;
                let strategy = self.sitting.seats()[seat].strategy_for(ask.question).to_owned();
                self.reply(ask, reply, Some(&strategy))
            }
        }
    }

    pub fn check_is_for_money(&self) -> Result<()> {
        if self.latest().game.house.bets {
            return Ok(());
        }
        Err(Error::usage("this game has no bets").note("type `set BETS true` to play it for money"))
    }

    fn stake_side_bet(&mut self, seat: SeatId, side_bet: &str, stake: u32) -> Result<()> {
        if !self.latest().side_bets.iter().any(|each| each.name == side_bet) {
            return Err(Error::usage(format!("this table has no side bet `{side_bet}`")));
        }
        self.sitting.choose_side_stake(seat, side_bet, stake.min(self.latest().game.house.max_bet));
        Ok(())
    }

    fn deal(&mut self, on_auto: bool) -> Result<()> {
        if self.is_in_a_round() {
            return Err(Error::usage("this round is not over")
                .note("make a move, or type `auto` to let the strategy finish it"));
        }
        self.take_up_waiting_change();
        self.take_up_changed_deck();
        if self.sitting.shoe().is_spent() {
            return Err(Error::new("the fixed deck has no cards left")
                .note("type `deck CARDS` for more, or `deck` to shuffle"));
        }
        self.check_is_saved()?;
        self.enter_record();
        self.history.play.clear();
        self.history.rounds_begun += 1;
        self.history.own_replies.clear();
        self.history.repliers.clear();
        self.sitting.ask_without_choice(self.has_audience());
        self.sitting.forget_shapes_if_many();
        self.with_coach(|sitting, coach| {
            while !sitting.take_bets(on_auto, coach).inspect_err(|_| _ = sitting.call_round_off())? {}
            sitting.start(coach)
        })
    }

    fn question_for(&self, seat: SeatId, number: QuestionNumber) -> Result<Ask> {
        let (Some(ask), Some((_, awaited))) = (self.sitting.ask(), self.awaited_reply()) else {
            return Err(Error::usage("no round is under way").note("type `deal`, or press Enter"));
        };
        if ask.seat != seat {
            return Err(Error::usage(format!("the table waits for {}", self.sitting.seats()[ask.seat].name)));
        }
        if number != awaited {
            return Err(
                Error::usage("that question has been answered already").note("look at the table again")
            );
        }
        Ok(ask)
    }

    fn check_reply(&mut self, ask: Ask, reply: Reply) -> Result<()> {
        if ask.question.replies().contains(&reply) {
            return Ok(());
        }
        if let Reply::Call(seat) = reply {
            let name = self.sitting.seats().get(usize::from(seat)).map_or("that seat", |seat| &seat.name);
            return Err(Error::usage(format!("you cannot call {name} now")));
        }
        let word =
            self.sitting.house().labels.word_at_bet(reply, self.sitting.layout().spot_of(ask.hand).bet);
        Err(Error::usage(match self.sitting.shortage_for(ask, reply) {
            Some(shortage) => format!("you cannot {word}, since {shortage}"),
            None => format!("you cannot {word} now"),
        }))
    }

    /// `by` is the strategy that chose the reply, unless the person did.
    fn reply(&mut self, ask: Ask, reply: Reply, by: Option<&str>) -> Result<()> {
        self.note_reply(ask, by.is_none());
        self.with_coach(|sitting, coach| sitting.reply(ask, reply, by, coach))
    }

    /// Notes a reply that is about to be given. A forced one takes no place among the round's replies.
    pub(super) fn note_reply(&mut self, ask: Ask, is_their_own: bool) {
        let place = self.sitting.round().replies.len();
        self.history.own_replies.retain(|&earlier| earlier < place);
        if is_their_own && !matches!(ask.question, Question::Forced(_)) {
            self.history.own_replies.push(place);
        }
        self.history.repliers.push(ask.seat);
    }

    /// Takes a step of play with the coach watching. If an error leaves the round stuck, the round is called off.
    pub(super) fn with_coach(
        &mut self,
        step: impl FnOnce(&mut Sitting, Watcher) -> Result<()>,
    ) -> Result<()> {
        let stepped = step(&mut self.sitting, &mut |moment, sitting| {
            self.history.rounds_ended += u64::from(matches!(moment, Moment::RoundOver));
            self.coach.watch(moment, sitting, &self.matchup, &self.host)
        });
        match stepped {
            Err(mut error) if self.sitting.is_stuck() => {
                if error.has_place() && error.kind() != ErrorKind::Interrupted {
                    error = with_table(error, &self.matchup, &self.sitting);
                }
                Err(error.note(format!("the round is {}", self.abandon_round())))
            }
            stepped => stepped,
        }
    }

    /// Ends any round that is under way, and tells everyone.
    pub fn call_round_off(&mut self) {
        if self.is_in_a_round() {
            let outcome = self.abandon_round();
            self.notice(format!("The round is {outcome}."));
            self.save();
        }
    }

    /// Returns what has become of the round and its stakes, in words.
    fn abandon_round(&mut self) -> &'static str {
        let has_paid = self.sitting.call_round_off();
        self.coach.void_round();
        self.renew_shoe();
        if has_paid {
            "called off: each hand that was decided is paid, and the other stakes are returned"
        } else {
            "called off, and nothing was won or lost"
        }
    }
}
