//! Playing the rounds that are learnt from.

use super::chart::ChartPlace;
use super::choice_point::ChoicePoint;
use super::lesson::Lesson;
use super::play::{LearntPlay, Lessons};
use crate::cards::{Generator, Seed, Stream, below, fraction};
use crate::host::{Host, Progress};
use crate::round::{Ask, Round};
use crate::sitting::{Funding, Sitting, unwatched};
use crate::table::Reply;
use crate::text::{ErrorKind, Result};

/// Every game is learnt from the same shuffles. No run reaches this trip, so none is measured on those shuffles.
const SHUFFLES: (Seed, u64) = (Seed(0), u64::MAX);

/// The most work that learning may take, counted in hands that are played out. A count, and not a time, keeps the play the
/// same on every machine.
const MOST_WORK: u64 = 16_000_000;
/// A call of a script takes about as long as playing out this many hands.
const WORK_OF_A_CALL: u64 = 40;
/// In a game that has a `score` of its own, a hand takes about as long as this many hands of another game.
const WORK_OF_A_SCORED_HAND: u64 = 3;
/// Learning stops once no more than this share of the stakes is in doubt.
const CLEAR_ENOUGH: f64 = 0.0001;
/// Beyond this much work, the share grows with the work, since each further gain costs more.
const CHEAP_WORK: f64 = 2e6;

const FIRST_BATCH: u64 = 2_000;
/// The share of its weight that a sample keeps from one batch to the next.
const FADING: f64 = 0.7;
/// The share of the replies that are given at random, so that hands come up which the play so far avoids.
const EXPLORING: f64 = 0.05;
/// The chance that a reply which has been ruled out is tried anyway.
const SECOND_LOOK: f64 = 0.1;

struct Practice {
    sitting: Sitting,
    lessons: Lessons,
    lots: Generator,
    /// The round as it stands while its replies are tried.
    kept: Round,
    hands_played: u64,
    /// The sum of the stakes of all the hands, which fades as the samples do.
    staked: f64,
}

/// Learns the play of the people at a sitting, who all play alike.
pub fn learn(mut sitting: Sitting, host: &Host) -> Result<LearntPlay> {
    let (seed, trip) = SHUFFLES;
    sitting.start_afresh(seed, trip, Funding::Credit);
    sitting.look_further();
    let mut practice = Practice {
        sitting,
        lessons: Lessons::default(),
        lots: seed.generator(Stream::Choices, trip),
        kept: Round::default(),
        hands_played: 0,
        staked: 0.0,
    };
    let outcome = practice.play_until_clear(host);
    host.progress(Progress::Finished);
    match outcome {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        outcome => Ok(LearntPlay::new(practice.lessons, outcome.err())),
    }
}

impl Practice {
    fn work(&self) -> u64 {
        let rules = self.sitting.rules();
        let of_a_hand = if rules.shapes.scorer().own.is_some() { WORK_OF_A_SCORED_HAND } else { 1 };
        of_a_hand * self.hands_played + WORK_OF_A_CALL * rules.script_calls()
    }

    fn play_until_clear(&mut self, host: &Host) -> Result<()> {
        let mut batch = FIRST_BATCH;
        loop {
            let played = self.play_until(self.work() + batch, host);
            let in_doubt: f64 = self.lessons.values_mut().map(Lesson::review).sum();
            played?;
            let allowed = CLEAR_ENOUGH * (self.work() as f64 / CHEAP_WORK).max(1.0);
            let is_clear = batch > 10 * FIRST_BATCH && in_doubt <= allowed * self.staked;
            if is_clear || self.work() >= MOST_WORK {
                return Ok(());
            }
            self.lessons.values_mut().for_each(|lesson| lesson.fade(FADING));
            self.staked *= FADING;
            batch = (batch + batch / 2).min(MOST_WORK - self.work());
        }
    }

    fn play_until(&mut self, work: u64, host: &Host) -> Result<()> {
        while self.work() < work {
            host.check_interrupt()?;
            host.progress(Progress::Learnt(self.work(), MOST_WORK));
            self.sitting.forget_shapes_if_many();
            (0..100).try_for_each(|_| self.play_round())?;
        }
        Ok(())
    }

    fn play_round(&mut self) -> Result<()> {
        self.sitting.take_bets(false, &mut unwatched)?;
        self.sitting.start(&mut unwatched)?;
        while let Some(ask) = self.sitting.ask() {
            let reply = self.try_replies(ask)?;
            self.sitting.reply(ask, reply, None, &mut unwatched)?;
        }
        let hands = &self.sitting.layout().hands;
        self.hands_played += hands.len() as u64;
        self.staked += hands.iter().map(|each| f64::from(each.stake.whole().max(1))).sum::<f64>();
        Ok(())
    }

    /// Adds to the lesson of a question, and returns the reply with which the round goes on.
    fn try_replies(&mut self, ask: Ask) -> Result<Reply> {
        let (point, place) = self.sitting.show(self.sitting.round(), ask, |scene| {
            let point = ChoicePoint::of(ask.question, scene);
            let entry = self.lessons.entry((point.totals, point.question));
            let place = entry.index();
            entry.or_insert_with(|| Lesson::new(&point, ChartPlace::of(scene)));
            (point, place)
        });
        let lesson = &mut self.lessons[place];
        let usual = lesson.usual;
        let replies = lesson.replies.len();
        let build = lesson.place_of(point.build);
        lesson.builds[build].stakes += point.stake;
        lesson.ladder = lesson.ladder.max(point.ladder);

        let lot = fraction(&mut self.lots);
        let reply_at =
            |practice: &Practice, reply: usize| point.meant(practice.lessons[place].replies[reply]);
        let mut usual_net = None;
        for other in (0..replies).filter(|&other| other != usual) {
            let chance =
                if self.lessons[place].builds[build].is_ruled_out[other] { SECOND_LOOK } else { 1.0 };
            if lot >= chance {
                continue;
            }
            let net = match usual_net {
                Some(net) => net,
                None => {
                    self.kept.copy(self.sitting.round());
                    *usual_net.insert(self.net_after(ask, reply_at(self, usual))? / point.stake)
                }
            };
            let gain = self.net_after(ask, reply_at(self, other))? / point.stake - net;
            self.lessons[place].builds[build].gains[other].add(gain, point.stake);
        }
        let of_build = &mut self.lessons[place].builds[build];
        usual_net.into_iter().for_each(|net| of_build.net.add(net, point.stake));
        let explores = fraction(&mut self.lots) < EXPLORING;
        let given = if explores { below(&mut self.lots, replies) } else { of_build.choice };
        Ok(reply_at(self, given))
    }

    /// What the seat nets for each unit of its bet, after this reply and then the play so far.
    fn net_after(&mut self, ask: Ask, reply: Reply) -> Result<f64> {
        let net = self.sitting.try_reply(&self.kept, ask, reply, |question, scene| {
            let point = ChoicePoint::of(question, scene);
            let lesson = self.lessons.get(&(point.totals, point.question));
            point.meant(lesson.map_or(point.first_guess, |lesson| lesson.reply(point.build)))
        })?;
        let layout = self.sitting.layout();
        self.hands_played += (layout.hands.len() - ask.hand) as u64;
        Ok(net.units() / f64::from(layout.spot_of(ask.hand).bet.max(1)))
    }
}
