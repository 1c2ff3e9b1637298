//! Practice on close decisions, on a strategy's index plays, and at keeping its count. A hand that is
//! missed comes back until it is got right.

use std::collections::VecDeque;

use super::command::Typed;
use super::count_drill::CountDrill;
use super::response::{Drilled, Options};
use super::{Response, Sitting};
use crate::cards::{Card, Generator, Scoring, Suit, below};
use crate::solve::CloseCall;
use crate::table::{Moves, Question, Reply};
use crate::text::{Error, Result};

/// A drill takes the closest fifth of a game's decisions, but at least this many.
const FEWEST: usize = 12;
/// How many other hands come before one that was missed.
const BACK_AFTER: usize = 2;

#[derive(Clone, Copy)]
pub enum Topic {
    CloseCalls,
    Indices,
    /// With how many cards to show at a time.
    Count(usize),
}

#[derive(Clone)]
pub struct Exercise {
    pub hand: Vec<Card>,
    pub face_up: Vec<Card>,
    pub playing_count: Option<i32>,
    pub was_missed: bool,
    pub(super) question: Question,
    pub(super) answer: Reply,
    /// What is shown afterwards: each move's value, or the index in words.
    pub(super) options: Options,
    pub(super) why: Option<String>,
}

enum Matter {
    /// The first in the queue is the one being asked.
    Hands {
        pool: Vec<Exercise>,
        queue: VecDeque<Exercise>,
    },
    Count(Box<CountDrill>),
}

pub struct Drill {
    matter: Matter,
    right: usize,
    asked: usize,
}

impl Exercise {
    pub(super) fn of(call: &CloseCall) -> Exercise {
        let options: Options = call.moves.iter().map(|&(each, value)| (Reply::Move(each), value)).collect();
        Exercise {
            hand: call.hand.clone(),
            face_up: call.face_up.clone(),
            playing_count: None,
            was_missed: false,
            question: Question::Move(
                call.moves.iter().fold(Moves::NONE, |moves, each| moves.with(each.0, false)),
            ),
            answer: options[0].0,
            options,
            why: None,
        }
    }
}

/// Goes through the whole pool in a random order before it repeats one.
fn refill(queue: &mut VecDeque<Exercise>, pool: &[Exercise], chance: &mut Generator, scoring: &Scoring) {
    while queue.len() <= BACK_AFTER {
        let mut fresh = pool.to_vec();
        while !fresh.is_empty() {
            let mut exercise = fresh.swap_remove(below(chance, fresh.len()));
            // The solver's cards are all spades, where the suit makes no odds.
            let suits = Suit::ALL.into_iter().cycle().skip(below(chance, 4));
            exercise.hand.iter_mut().chain(&mut exercise.face_up).zip(suits).for_each(|(card, suit)| {
                *card = Some(Card::new(card.rank(), suit))
                    .filter(|&other| scoring.worth(other) == scoring.worth(*card))
                    .unwrap_or(*card)
            });
            queue.push_back(exercise);
        }
    }
}

impl Drill {
    fn mark(&mut self, is_right: bool, answer: String, options: Options, why: Option<String>) -> Response {
        (self.asked, self.right) = (self.asked + 1, self.right + usize::from(is_right));
        Response::Drilled(Drilled { is_right, right: self.right, asked: self.asked, answer, options, why })
    }
}

impl Sitting {
    pub(super) fn start_drill(&mut self, topic: Topic) -> Result<Response> {
        if self.ask().is_some() {
            return Err(Error::usage("this round is not over").note("finish it, and then drill"));
        }
        let (matter, about) = match topic {
            Topic::CloseCalls => {
                (self.close_calls()?, "Close decisions, off the top of the shoe.".to_owned())
            }
            Topic::Indices => {
                (self.index_plays()?, format!("The index plays of {}.", self.matchup.strategy_name))
            }
            Topic::Count(cards) => {
                let (drill, about) = self.count_drill(cards)?;
                return Ok(self.begin_drill(Matter::Count(drill.into()), &about));
            }
        };
        let mut queue = VecDeque::new();
        refill(&mut queue, &matter, &mut self.chance, &self.matchup.game.house.scoring);
        Ok(self.begin_drill(Matter::Hands { pool: matter, queue }, &about))
    }

    fn begin_drill(&mut self, matter: Matter, about: &str) -> Response {
        self.stop_drill();
        self.drill = Some(Drill { matter, right: 0, asked: 0 });
        self.notice(format!("{about} Type stop to end the drill."));
        Response::AskAgain
    }

    fn close_calls(&mut self) -> Result<Vec<Exercise>> {
        let calls = &self.coach.solved(&self.matchup, &self.host)?.summary.close_calls;
        let closest = calls.iter().filter(|call| call.moves[0].1 - call.moves[1].1 > 1e-9);
        let pool: Vec<Exercise> = closest.take(FEWEST.max(calls.len() / 5)).map(Exercise::of).collect();
        if pool.is_empty() { Err(Error::usage("this game has no decision to drill")) } else { Ok(pool) }
    }

    /// The hand that a drill asks about.
    pub fn exercise(&self) -> Option<&Exercise> {
        if let Matter::Hands { queue, .. } = &self.drill.as_ref()?.matter { queue.front() } else { None }
    }

    /// The cards after which a drill asks for the count.
    pub fn cards_to_count(&self) -> Option<&[Card]> {
        if let Matter::Count(drill) = &self.drill.as_ref()?.matter { Some(drill.cards()) } else { None }
    }

    pub(super) fn reply_to_drill(&mut self, typed: Typed) -> Result<Response> {
        let house = &self.matchup.game.house;
        let Some(drill) = &mut self.drill else { return Ok(Response::Nothing) };
        let Matter::Hands { pool, queue } = &mut drill.matter else {
            return Err(Error::usage("this drill asks for the running count")
                .note("type a number, as in -2, or `stop`"));
        };
        let is_right = typed.reply_to(queue[0].question, &house.labels)? == queue[0].answer;
        let exercise = queue[0].clone();
        queue.pop_front();
        refill(queue, pool, &mut self.chance, &house.scoring);
        if !is_right {
            queue.insert(BACK_AFTER, Exercise { was_missed: true, ..exercise.clone() });
        }
        Ok(drill.mark(is_right, house.labels.ours(exercise.answer), exercise.options, exercise.why))
    }

    pub(super) fn tell_count(&mut self, told: f64) -> Result<Response> {
        let Some(drill) = &mut self.drill else { return Ok(Response::Nothing) };
        let Matter::Count(counting) = &mut drill.matter else { return Ok(Response::Nothing) };
        let (count, why) = counting.answer()?;
        counting.deal();
        Ok(drill.mark(told == count, count.to_string(), Vec::new(), Some(why)))
    }

    pub(super) fn stop_drill(&mut self) {
        if let Some(drill) = self.drill.take() {
            self.notice(format!("The drill is over: {} right of {}.", drill.right, drill.asked));
        }
    }
}
