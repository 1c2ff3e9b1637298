//! What has been learnt of one question, put to one total against the same cards of the dealer's.

use super::chart::ChartPlace;
use super::choice_point::{Build, ChoicePoint, Ladder};
use super::mean::{NoisyMean, Samples};
use crate::table::Reply;

/// A reply that is this many standard errors behind is seldom tried any more.
const CLEARLY_WORSE: f64 = 4.0;
/// Hands of one build depart from the usual reply for one that is this many standard errors ahead.
const CLEARLY_BETTER: f64 = 2.0;
/// Fewer samples than this decide nothing.
pub const FEW_SAMPLES: f64 = 20.0;

pub struct Lesson {
    pub replies: Vec<Reply>,
    /// The place, among the replies, of the best one for all the builds together.
    pub usual: usize,
    pub builds: Vec<OfBuild>,
    pub chart_place: Option<ChartPlace>,
    /// The highest ladder that has come up, if the replies are places on a ladder.
    pub ladder: Option<Ladder>,
}

/// The part of a lesson that is about the hands of one build.
pub struct OfBuild {
    pub build: Build,
    /// The place of the reply that these hands give.
    pub choice: usize,
    /// The sum of the stakes of the hands that have been asked.
    pub stakes: f64,
    /// The seat's net after the usual reply, for each unit of the hand's stake. Each sample is weighed by that stake.
    pub net: Samples,
    /// By reply, how much more than that the reply nets on the same cards.
    pub gains: Vec<Samples>,
    /// By reply, whether the reply is clearly worse than the usual one.
    pub is_ruled_out: Vec<bool>,
}

impl Lesson {
    pub fn new(point: &ChoicePoint, chart_place: Option<ChartPlace>) -> Lesson {
        let replies = point.question.replies();
        let usual = replies.iter().position(|&reply| reply == point.first_guess).unwrap_or(0);
        Lesson { replies, usual, builds: Vec::new(), chart_place, ladder: None }
    }

    #[inline]
    fn of_build(&self, build: Build) -> Option<&OfBuild> {
        self.builds.iter().find(|each| each.build == build)
    }

    /// The place of a build among the lesson's builds, to which it is added if it is new.
    pub fn place_of(&mut self, build: Build) -> usize {
        self.builds.iter().position(|each| each.build == build).unwrap_or_else(|| {
            self.builds.push(OfBuild {
                build,
                choice: self.usual,
                stakes: 0.0,
                net: Samples::default(),
                gains: vec![Samples::default(); self.replies.len()],
                is_ruled_out: vec![false; self.replies.len()],
            });
            self.builds.len() - 1
        })
    }

    #[inline]
    pub fn reply(&self, build: Build) -> Reply {
        self.replies[self.of_build(build).map_or(self.usual, |each| each.choice)]
    }

    pub fn stakes(&self) -> f64 {
        self.builds.iter().map(|each| each.stakes).sum()
    }

    pub fn samples(&self) -> f64 {
        self.builds.iter().map(|each| each.net.count()).sum()
    }

    /// The mean over all the builds, each weighed by its stakes.
    fn pooled(&self, samples: impl Fn(&OfBuild) -> Samples) -> NoisyMean {
        let all_stakes = self.stakes();
        let mut pooled = NoisyMean::default();
        for each in &self.builds {
            let share = each.stakes / all_stakes;
            let own = samples(each).estimate();
            pooled.mean += share * own.mean;
            pooled.variance += share * share * own.variance;
        }
        pooled
    }

    /// What the usual reply nets.
    pub fn net(&self, build: Build) -> f64 {
        let own = self.of_build(build).map(|each| each.net).filter(|net| net.count() >= FEW_SAMPLES);
        own.map_or_else(|| self.pooled(|each| each.net).mean, Samples::mean)
    }

    /// By reply, what each gains against the usual one. The build's own figures count only where the build departs from
    /// the usual reply. So the reply that is given always has the largest gain.
    pub fn gains(&self, build: Build) -> Vec<NoisyMean> {
        let departing = self.of_build(build).filter(|each| each.choice != self.usual);
        let gain = |reply: usize| match departing {
            _ if reply == self.usual => NoisyMean::default(),
            Some(own) => own.gains[reply].estimate(),
            None => self.pooled(|each| each.gains[reply]),
        };
        (0..self.replies.len()).map(gain).collect()
    }

    /// Takes up the replies that have done best. Returns how much is still in doubt, in units over all the hands that have
    /// been asked: what the change has gained, and what the noise is expected to lose.
    pub fn review(&mut self) -> f64 {
        let pooled = |lesson: &Lesson, reply: usize| lesson.pooled(|each| each.gains[reply]);
        let (best, gained) = leader(self.usual, self.replies.len(), |reply| pooled(self, reply).mean);
        self.make_usual(best);
        let others = (0..self.replies.len()).filter(|&reply| reply != best);
        let by_noise = others.map(|reply| pooled(self, reply).expected_loss()).fold(0.0, f64::max);
        for each in &mut self.builds {
            each.review(best);
        }
        self.stakes() * (gained + by_noise)
    }

    /// From now on the gains are measured against this reply.
    fn make_usual(&mut self, reply: usize) {
        if reply == self.usual {
            return;
        }
        for each in &mut self.builds {
            let of_new = each.gains[reply];
            each.net = each.net.shifted(of_new.mean());
            for gain in &mut each.gains {
                *gain = gain.shifted(-of_new.mean());
            }
            each.gains[self.usual] = of_new.negated();
            each.gains[reply] = Samples::default();
        }
        self.usual = reply;
    }

    /// Older samples count for less, since the play that followed their replies was worse.
    pub fn fade(&mut self, share: f64) {
        for each in &mut self.builds {
            each.stakes *= share;
            for samples in each.gains.iter_mut().chain([&mut each.net]) {
                *samples = samples.faded(share);
            }
        }
    }
}

impl OfBuild {
    fn review(&mut self, usual: usize) {
        let lead = |gain: Samples| {
            let estimate = gain.estimate();
            if gain.count() < FEW_SAMPLES { 0.0 } else { estimate.mean / estimate.se() }
        };
        let (best, _) = leader(usual, self.gains.len(), |reply| self.gains[reply].mean());
        self.choice = if lead(self.gains[best]) > CLEARLY_BETTER { best } else { usual };
        for (is_ruled_out, &gain) in self.is_ruled_out.iter_mut().zip(&self.gains) {
            *is_ruled_out = lead(gain) < -CLEARLY_WORSE;
        }
    }
}

/// The reply with the largest gain, and that gain. A tie goes to the usual reply, which gains nothing.
fn leader(usual: usize, replies: usize, gain: impl Fn(usize) -> f64) -> (usize, f64) {
    let gains = (0..replies).map(|reply| (reply, gain(reply)));
    gains.fold((usual, 0.0), |best, other| if other.1 > best.1 { other } else { best })
}
