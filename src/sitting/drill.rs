//! Practice on close decisions. One that is missed comes back until it is got right.

use std::collections::VecDeque;

use super::command::Typed;
use super::response::Drilled;
use super::{Response, Sitting};
use crate::cards::{Card, Generator, Scoring, Suit, below};
use crate::solve::CloseCall;
use crate::table::{Moves, Question, Reply};
use crate::text::{Error, Result};

/// A drill takes the closest fifth of a game's decisions, but at least this many.
const FEWEST: usize = 12;
/// How many other hands come before one that was missed.
const BACK_AFTER: usize = 2;

pub struct Drill {
    pool: Vec<CloseCall>,
    /// The first is the one being asked. Each says whether it was missed before.
    queue: VecDeque<(CloseCall, bool)>,
    right: usize,
    asked: usize,
}

impl Drill {
    pub fn question(&self) -> Question {
        Question::Move(
            self.queue[0].0.moves.iter().fold(Moves::NONE, |moves, each| moves.with(each.0, false)),
        )
    }

    /// Goes through the whole pool in a random order before it repeats one.
    fn refill(&mut self, chance: &mut Generator, scoring: &Scoring) {
        while self.queue.len() <= BACK_AFTER {
            let mut fresh = self.pool.clone();
            while !fresh.is_empty() {
                let mut call = fresh.swap_remove(below(chance, fresh.len()));
                // The solver's cards are all spades, where the suit makes no odds.
                let suits = Suit::ALL.into_iter().cycle().skip(below(chance, 4));
                call.hand.iter_mut().chain(&mut call.face_up).zip(suits).for_each(|(card, suit)| {
                    *card = Some(Card::new(card.rank(), suit))
                        .filter(|&other| scoring.worth(other) == scoring.worth(*card))
                        .unwrap_or(*card)
                });
                self.queue.push_back((call, false));
            }
        }
    }
}

impl Sitting {
    pub(super) fn start_drill(&mut self) -> Result<Response> {
        if self.ask().is_some() {
            return Err(Error::usage("this round is not over").note("finish it, and then drill"));
        }
        let calls = &self.coach.solved(&self.matchup, &self.host)?.summary.close_calls;
        let pool: Vec<CloseCall> = calls
            .iter()
            .filter(|call| call.moves[0].1 - call.moves[1].1 > 1e-9)
            .take(FEWEST.max(calls.len() / 5))
            .cloned()
            .collect();
        if pool.is_empty() {
            return Err(Error::usage("this game has no decision to drill"));
        }
        self.drill
            .insert(Drill { pool, queue: VecDeque::new(), right: 0, asked: 0 })
            .refill(&mut self.chance, &self.matchup.game.house.scoring);
        self.notice("Close decisions, off the top of the shoe. Type stop to end the drill.");
        Ok(Response::AskAgain)
    }

    /// The hand that a drill asks about, the face-up cards, and whether it was missed before.
    pub fn drill_cards(&self) -> Option<(&[Card], &[Card], bool)> {
        let (call, is_back) = self.drill.as_ref()?.queue.front()?;
        Some((&call.hand, &call.face_up, *is_back))
    }

    pub(super) fn reply_to_drill(&mut self, typed: Typed) -> Result<Response> {
        let Some(drill) = &mut self.drill else { return Ok(Response::Nothing) };
        let (reply, call) =
            (typed.reply_to(drill.question(), &self.matchup.game.house.labels)?, drill.queue[0].0.clone());
        let options: Vec<_> = call.moves.iter().map(|&(each, value)| (Reply::Move(each), value)).collect();
        let is_right = reply == options[0].0;
        drill.queue.pop_front();
        drill.refill(&mut self.chance, &self.matchup.game.house.scoring);
        (drill.asked, drill.right) = (drill.asked + 1, drill.right + usize::from(is_right));
        if !is_right {
            drill.queue.insert(BACK_AFTER, (call, true));
        }
        Ok(Response::Drilled(Drilled { is_right, right: drill.right, asked: drill.asked, options }))
    }

    pub(super) fn stop_drill(&mut self) {
        if let Some(drill) = self.drill.take() {
            self.notice(format!("The drill is over: {} right of {}.", drill.right, drill.asked));
        }
    }
}
