//! All that has been learnt of a game, and the player that follows it.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice_point::{ChoicePoint, TotalsInView};
use super::lesson::{FEW_SAMPLES, Lesson};
use crate::hooks::{Fact, Player, Scene};
use crate::table::{Move, Moves, Question, Reply, Stakes};
use crate::text::{Error, Result};

pub(super) type Lessons = IndexMap<(TotalsInView, Question), Lesson, FxBuildHasher>;

pub struct LearntPlay {
    pub(super) lessons: Lessons,
    /// For each kind of question, the place of the lesson with the most samples. That lesson stands in where the legal
    /// moves are new, as they may be when a bankroll runs low.
    commonest: FxHashMap<(TotalsInView, Question), usize>,
    /// The fault in a script that has cut the learning short, if one has.
    pub fault: Option<Error>,
}

/// What a reply is thought to be worth, for each unit of the bet.
#[derive(Clone, Copy, Debug)]
pub struct Estimated {
    pub reply: Reply,
    pub value: f64,
    /// The standard error of its difference from the usual reply.
    pub se: f64,
}

/// The question without its list of moves. The lesson of one list may stand in for that of another, but never for an offer.
fn kind_of(question: Question) -> Question {
    if let Question::Move(_) = question { Question::Move(Moves::NONE) } else { question }
}

impl LearntPlay {
    pub(super) fn new(lessons: Lessons, fault: Option<Error>) -> LearntPlay {
        let mut commonest = FxHashMap::default();
        for (place, (&(totals, question), lesson)) in lessons.iter().enumerate() {
            let known: &mut usize = commonest.entry((totals, kind_of(question))).or_insert(place);
            if lesson.samples() > lessons[*known].samples() {
                *known = place;
            }
        }
        LearntPlay { lessons, commonest, fault }
    }

    fn lesson(&self, point: &ChoicePoint) -> Option<&Lesson> {
        let own = self.lessons.get(&(point.totals, point.question));
        // The stakes of one list say nothing of those of another.
        if let Question::Stake(_) = point.question {
            return own;
        }
        own.filter(|lesson| lesson.samples() >= FEW_SAMPLES).or_else(|| {
            let place = self.commonest.get(&(point.totals, kind_of(point.question)))?;
            Some(&self.lessons[*place])
        })
    }

    /// The legal replies that anything is known of, best first.
    pub fn estimates(&self, point: &ChoicePoint) -> Vec<Estimated> {
        let Some(lesson) = self.lesson(point) else { return Vec::new() };
        let net = lesson.net(point.build);
        let legal = point.question.replies();
        let mut estimates = Vec::new();
        for (&reply, gain) in lesson.replies.iter().zip(lesson.gains(point.build)) {
            if legal.contains(&reply) {
                let value = point.stake * (net + gain.mean);
                estimates.push(Estimated { reply: point.meant(reply), value, se: point.stake * gain.se() });
            }
        }
        let given = point.meant(lesson.reply(point.build));
        estimates
            .sort_by(|a, b| b.value.total_cmp(&a.value).then((b.reply == given).cmp(&(a.reply == given))));
        estimates
    }

    fn reply(&self, point: &ChoicePoint) -> Reply {
        let Some(lesson) = self.lesson(point) else { return point.meant(point.first_guess) };
        match (lesson.reply(point.build), point.question) {
            (Reply::Move(wanted), Question::Move(moves)) if !moves.can(wanted) => {
                self.estimates(point).first().map_or(point.first_guess, |best| best.reply)
            }
            (reply, _) => point.meant(reply),
        }
    }
}

pub struct LearntPlayer(pub Arc<LearntPlay>);

impl LearntPlayer {
    fn reply(&self, question: Question, scene: &Scene) -> Reply {
        self.0.reply(&ChoicePoint::of(question, scene))
    }
}

impl Player for LearntPlayer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        match self.reply(Question::Move(scene.moves()), scene) {
            Reply::Move(made) => Ok(made),
            _ => unreachable!("each reply to a question of moves is a move"),
        }
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        Ok(self.reply(Question::Offer(offer), scene) != Reply::Decline)
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        scene.note(&[Fact::Stakes(false), Fact::Stakes(true)]);
        let stakes = scene.table.and_then(|table| table.stakes).unwrap_or(Stakes::ONE);
        match self.reply(Question::Stake(stakes), scene) {
            Reply::Stake(multiple) => Ok(multiple.into()),
            _ => unreachable!("each reply to a question of stakes is a stake"),
        }
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        Ok(self.reply(Question::Switch, scene) == Reply::Switch)
    }

    fn may_be_remembered(&self) -> bool {
        true
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }
}
