//! Practice on close decisions, on a strategy's index plays, and at keeping its count. A hand that is
//! missed comes back until it is got right.

use std::collections::VecDeque;

use super::count_drill::CountDrill;
use super::study::Options;
use crate::cards::{Card, Generator, Scoring, Suit, below};
use crate::solve::{CloseCall, Solved};
use crate::table::{House, Moves, Question, Reply};
use crate::text::{Error, Result};

/// A drill takes the closest fifth of a game's decisions, but at least this many.
const FEWEST: usize = 12;
/// How many other hands come before one that was missed.
const BACK_AFTER: usize = 2;

/// A reply in a drill, marked.
pub struct Drilled {
    pub is_right: bool,
    /// The score so far.
    pub right: usize,
    pub asked: usize,
    /// The right reply in our words, or the right count.
    pub answer: String,
    pub options: Options,
    pub why: Option<String>,
    /// How the count is reached, after a wrong one.
    pub sum: Option<String>,
}

impl Drilled {
    pub fn explanations(&self) -> impl Iterator<Item = &str> {
        self.sum.iter().chain(&self.why).map(String::as_str)
    }
}

#[derive(Clone)]
pub struct Exercise {
    pub hand: Vec<Card>,
    pub face_up: Vec<Card>,
    pub playing_count: Option<i32>,
    pub was_missed: bool,
    pub question: Question,
    pub(super) answer: Reply,
    /// What is shown afterwards: each move's value, or the index in words.
    pub(super) options: Options,
    pub(super) why: Option<String>,
}

enum Subject {
    /// The first in the queue is the one being asked.
    Hands {
        pool: Vec<Exercise>,
        queue: VecDeque<Exercise>,
    },
    Count(Box<CountDrill>),
}

pub struct Drill {
    subject: Subject,
    pub right: usize,
    pub asked: usize,
}

impl Exercise {
    /// The closest of a game's opening decisions.
    pub fn close_calls(solved: &Solved) -> Result<Vec<Exercise>> {
        let calls = &solved.summary.close_calls;
        let closest = calls.iter().filter(|call| call.moves[0].1 - call.moves[1].1 > 1e-9);
        let pool: Vec<Exercise> = closest.take(FEWEST.max(calls.len() / 5)).map(Exercise::of).collect();
        if pool.is_empty() { Err(Error::usage("this game has no decision to drill")) } else { Ok(pool) }
    }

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
    pub fn of_hands(pool: Vec<Exercise>, scoring: &Scoring, chance: &mut Generator) -> Drill {
        let mut queue = VecDeque::new();
        refill(&mut queue, &pool, chance, scoring);
        Drill { subject: Subject::Hands { pool, queue }, right: 0, asked: 0 }
    }

    pub fn of_counting(counting: CountDrill) -> Drill {
        Drill { subject: Subject::Count(counting.into()), right: 0, asked: 0 }
    }

    /// The hand that it asks about.
    pub fn exercise(&self) -> Option<&Exercise> {
        if let Subject::Hands { queue, .. } = &self.subject { queue.front() } else { None }
    }

    pub fn counting(&self) -> Option<&CountDrill> {
        if let Subject::Count(drill) = &self.subject { Some(drill) } else { None }
    }

    /// Marks a reply to its [exercise](Drill::exercise), and goes on to the next. Gives nothing in a drill of counting.
    pub fn take_reply(&mut self, reply: Reply, house: &House, chance: &mut Generator) -> Option<Drilled> {
        let Subject::Hands { pool, queue } = &mut self.subject else { return None };
        let exercise = queue.pop_front()?;
        refill(queue, pool, chance, &house.scoring);
        if reply != exercise.answer {
            queue.insert(BACK_AFTER, Exercise { was_missed: true, ..exercise.clone() });
        }
        Some(self.mark(
            reply == exercise.answer,
            house.labels.ours(exercise.answer),
            exercise.options,
            exercise.why,
        ))
    }

    /// Marks a running count, and deals the next cards. Gives nothing in a drill of hands.
    pub fn take_count(&mut self, told: f64) -> Result<Option<Drilled>> {
        let Subject::Count(counting) = &mut self.subject else { return Ok(None) };
        let (count, why) = counting.answer()?;
        let sum = (told != count).then(|| counting.sum_in_words());
        counting.deal();
        Ok(Some(Drilled { sum, ..self.mark(told == count, count.to_string(), Vec::new(), Some(why)) }))
    }

    fn mark(&mut self, is_right: bool, answer: String, options: Options, why: Option<String>) -> Drilled {
        self.asked += 1;
        self.right += usize::from(is_right);
        Drilled { is_right, right: self.right, asked: self.asked, answer, options, why, sum: None }
    }
}
