//! Practice on close decisions. One that is missed comes back until it is got right.

use std::collections::VecDeque;

use super::Session;
use super::command::Answer;
use super::playing::{ask_moves, not_legal};
use crate::cards::{Card, Generator, Suit, below};
use crate::cli::report::{self, RoundView};
use crate::cli::terminal::{GREEN, RED, is_fancy, paint, say};
use crate::round::Moves;
use crate::solve::CloseCall;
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
    pub fn moves(&self) -> Moves {
        self.queue[0].0.moves.iter().fold(Moves::NONE, |moves, each| moves.with(each.0, false))
    }

    /// Goes through the whole pool in a random order before it repeats one.
    fn refill(&mut self, chance: &mut Generator) {
        while self.queue.len() <= BACK_AFTER {
            let mut fresh = self.pool.clone();
            while !fresh.is_empty() {
                let mut call = fresh.swap_remove(below(chance, fresh.len()));
                // The solver's cards are all spades.
                let suits = Suit::ALL.into_iter().cycle().skip(below(chance, 4));
                call.hand
                    .iter_mut()
                    .chain(&mut call.face_up)
                    .zip(suits)
                    .for_each(|(card, suit)| *card = Card::new(card.rank(), suit));
                self.queue.push_back((call, false));
            }
        }
    }
}

impl Session {
    pub(super) fn start_drill(&mut self) -> Result<()> {
        if self.sitting.question().is_some() {
            return Err(Error::usage("this round is not over").note("finish it, and then drill"));
        }
        let calls = &self.coach.solved(&self.sitting.matchup, &self.host)?.summary.close_calls;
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
            .refill(&mut self.chance);
        say("Close decisions, off the top of the shoe. Type stop to end the drill.");
        self.show_drill();
        Ok(())
    }

    pub(super) fn show_drill(&self) {
        let Some(drill) = &self.drill else { return };
        let (call, is_back) = &drill.queue[0];
        say(if *is_back { "\nOne that you missed:" } else { "" });
        say(RoundView::sketch(&call.hand, &call.face_up, &self.sitting.rules.house, is_fancy()));
        say(ask_moves(drill.moves()));
    }

    pub(super) fn answer_drill(&mut self, answer: Answer) -> Result<()> {
        let Some(drill) = &mut self.drill else { return Ok(()) };
        let call = drill.queue[0].0.clone();
        let chosen = call
            .moves
            .iter()
            .position(|each| answer == Answer::Move(each.0))
            .ok_or_else(|| not_legal(answer, drill.moves()))?;
        drill.queue.pop_front();
        drill.refill(&mut self.chance);
        (drill.asked, drill.right) = (drill.asked + 1, drill.right + usize::from(chosen == 0));
        let verdict = if chosen == 0 {
            paint(GREEN, "Right.")
        } else {
            paint(RED, format!("No: {} is better.", call.moves[0].0))
        };
        say(format!(
            "{verdict} Score: {} of {}.\n{}",
            drill.right,
            drill.asked,
            report::text(&[report::move_table(&call.moves)])
        ));
        if chosen > 0 {
            drill.queue.insert(BACK_AFTER, (call, true));
        }
        self.show_drill();
        Ok(())
    }

    pub(super) fn stop_drill(&mut self) {
        self.drill
            .take()
            .inspect(|drill| say(format!("The drill is over: {} right of {}.", drill.right, drill.asked)));
    }
}
