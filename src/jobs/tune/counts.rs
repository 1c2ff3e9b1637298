//! The playing counts at which decisions really come up, and what each move is worth at each.
//!
//! What a count says of the shoe is its *richness*: the mean tag of the unseen cards. Rounds are played
//! at the real table to find each count's mean richness `x`. Of all shoes with that richness, the mean
//! one gives a card with the tag `t` the share `p · (1 + (x − m)(t − m) / v)`, where `p` is its share of a
//! full shoe, and `m` and `v` are the mean and the variance of the tags. With Hi-Lo at a true count of +4,
//! `x` is −4/52 and `v` is 10/13, so there are 10% more tens and aces than usual, and 10% fewer small cards.
//!
//! A move is then worth its exact value off the top, plus what changes between two infinite decks: one as
//! rich as the hand and the upcard leave a full shoe, and one as rich as the count says.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::cards::{Card, Seed};
use crate::hooks::{Caching, Player, Scene};
use crate::host::Host;
use crate::jobs::removal::solve_each;
use crate::request::Matchup;
use crate::sitting::Funding;
use crate::solve::{Situation, Survey, SurveyTerms, Weighed};
use crate::table::{Counter, Move, Purpose, Tags, Wager};
use crate::text::Result;

const ROUNDS: u64 = 400_000;
/// A count with fewer decisions than this in those rounds is too rare to learn a play for.
const FEW_DECISIONS: f64 = 50.0;
/// How many infinite decks are solved. Values between them are interpolated.
const DECKS: usize = 15;

/// The decisions at one playing count.
#[derive(Default)]
pub struct DecisionsAtCount {
    /// Of all decisions.
    pub share: f64,
    richness: f64,
    /// The share of its own that come in a round begun at each betting count.
    pub by_betting_count: BTreeMap<i32, f64>,
}

/// A strategy's moves, for a bet of 1, with a note of the counts at each.
struct Recorder {
    player: Box<dyn Player>,
    tags: Tags,
    betting_count: i32,
    /// With sums in place of shares and means.
    counts: Rc<RefCell<BTreeMap<i32, DecisionsAtCount>>>,
}

impl Player for Recorder {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        if let Some(count) = scene.table.map(|table| table.count) {
            let mut counts = self.counts.borrow_mut();
            let unseen = count.unseen();
            let at = counts.entry(count.wanted_for(Purpose::Playing)?).or_default();
            let tags: f64 = Card::every().map(|card| self.tags.of(card) * f64::from(unseen[card.id()])).sum();
            at.share += 1.0;
            at.richness += tags / f64::from(count.cards_left().max(1));
            *at.by_betting_count.entry(self.betting_count).or_default() += 1.0;
        }
        self.player.decide(scene)
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        self.player.stake(scene)
    }

    fn bet(&mut self, scene: &Scene) -> Result<Wager> {
        self.betting_count = scene.table.map_or(Ok(0), |table| table.count.wanted_for(Purpose::Betting))?;
        Ok(Wager::Each(1))
    }

    fn counter(&self) -> Option<Counter> {
        self.player.counter()
    }

    fn forget_shapes(&mut self) {
        self.player.forget_shapes();
    }
}

/// Each count that is not too rare, the lowest first.
fn record(matchup: &Matchup, tags: Tags, seed: Seed, host: &Host) -> Result<Vec<(i32, DecisionsAtCount)>> {
    let player = matchup.player(&matchup.strategy, Caching::On, &host.muted())?;
    let counts = Rc::default();
    let recorder = Recorder { player, tags, betting_count: 0, counts: Rc::clone(&counts) };
    let mut sitting = matchup.sitting(Caching::On, &host.muted())?;
    sitting.give_player(sitting.you(), "", Box::new(recorder));
    sitting.start_afresh(seed, 0, Funding::Credit);
    for _ in 0..ROUNDS {
        host.check_interrupt()?;
        sitting.forget_shapes_if_many();
        sitting.play_round()?;
    }
    let mut counts: Vec<(i32, DecisionsAtCount)> =
        counts.take().into_iter().filter(|count| count.1.share >= FEW_DECISIONS).collect();
    let all: f64 = counts.iter().map(|count| count.1.share).sum();
    for (_, at) in &mut counts {
        at.by_betting_count.values_mut().for_each(|decisions| *decisions /= at.share);
        at.richness /= at.share;
        at.share /= all;
    }
    Ok(counts)
}

pub struct Counts {
    pub each: Vec<(i32, DecisionsAtCount)>,
    /// The sum of the tags of a full shoe, and how many cards it has.
    full: [f64; 2],
    /// The richness of the first deck, and how much richer each next one is.
    first: f64,
    step: f64,
    decks: Vec<Survey>,
}

impl Counts {
    /// None at all, for the play off the top alone.
    pub const NONE: Counts =
        Counts { each: Vec::new(), full: [0.0; 2], first: 0.0, step: 0.0, decks: Vec::new() };

    /// The matchup's strategy keeps the count, and plays soundly.
    pub fn study(
        matchup: &Matchup,
        tags: Tags,
        seed: Seed,
        threads: Option<usize>,
        host: &Host,
    ) -> Result<Counts> {
        let each = record(matchup, tags, seed, host)?;
        let shoe = matchup.game.house.shoe();
        let sum = shoe.iter().map(|&card| tags.of(card)).sum::<f64>();
        let cards = shoe.len() as f64;
        let mean = sum / cards;
        let variance = shoe.iter().map(|&card| (tags.of(card) - mean).powi(2)).sum::<f64>() / cards;
        let richnesses = || each.iter().map(|count| count.1.richness);
        let first = richnesses().fold(mean, f64::min);
        let last = richnesses().fold(mean, f64::max);
        if each.len() < 2 || last - first < 1e-9 {
            return Ok(Counts::NONE);
        }
        let step = (last - first) / (DECKS - 1) as f64;
        let terms = |deck: usize| {
            let (richer, mut shares) = (first + step * deck as f64 - mean, [0.0; Card::IDS]);
            for &card in &shoe {
                shares[card.id()] += (1.0 + richer * (tags.of(card) - mean) / variance).max(0.01);
            }
            SurveyTerms { tags, shares: Some(shares) }
        };
        let terms: Vec<SurveyTerms> = (0..DECKS).map(terms).collect();
        let decks = solve_each(matchup, &terms, threads, host, |solver, &terms| {
            Ok(solver.survey(&[], terms)?.survey)
        })?;
        Ok(Counts { each, full: [sum, cards], first, step, decks })
    }

    /// Something of a situation, in an infinite deck of this richness.
    fn in_deck(&self, situation: &Situation, richness: f64, figure: impl Fn(&Weighed) -> f64) -> Option<f64> {
        let place = (richness - self.first) / self.step;
        let below = (place as usize).min(DECKS - 2);
        let [low, high] = [below, below + 1].map(|deck| self.decks[deck].0.get(situation).map(&figure));
        Some(low? + (high? - low?) * (place - below as f64))
    }

    /// The chance that a round has this situation at this count.
    pub fn chance(&self, situation: &Situation, at: &DecisionsAtCount) -> f64 {
        at.share * self.in_deck(situation, at.richness, |weighed| weighed.chance).unwrap_or(0.0).max(0.0)
    }

    pub fn value(
        &self,
        (situation, off_the_top): (&Situation, &Weighed),
        of: Move,
        at: &DecisionsAtCount,
    ) -> f64 {
        let [tags, cards] = off_the_top.seen();
        let richnesses = [(self.full[0] - tags) / (self.full[1] - cards), at.richness];
        let [before, after] =
            richnesses.map(|richness| self.in_deck(situation, richness, |weighed| weighed.value(of)));
        off_the_top.value(of) + before.zip(after).map_or(0.0, |(before, after)| after - before)
    }
}
