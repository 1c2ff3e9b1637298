//! Many solves of one game on all cores, such as those that give the effects of removal.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::cards::{Card, Rank};
use crate::host::{Host, Progress, cores, on_threads};
use crate::request::Matchup;
use crate::solve::Solver;
use crate::table::House;
use crate::text::Result;

/// Each solver takes up to some hundreds of MiB.
const MAX_SOLVERS: usize = 4;

/// The answer to each question, in order. Each thread has one solver, which learns the rules once.
pub(super) fn solve_each<Q: Sync, A: Send>(
    matchup: &Matchup,
    questions: &[Q],
    threads: Option<usize>,
    host: &Host,
    ask: impl Fn(&mut Solver, &Q) -> Result<A> + Sync,
) -> Result<Vec<A>> {
    let next = AtomicUsize::new(0);
    let answers = Mutex::new(BTreeMap::new());
    let work = || {
        let mut solver = matchup.solver(&host.muted());
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (place, question) in places.map_while(|place| Some((place, questions.get(place)?))) {
            let answer =
                solver.as_mut().map_err(|error| error.clone()).and_then(|solver| ask(solver, question));
            if answer.is_err() {
                next.store(questions.len(), Ordering::Relaxed);
            }
            let mut answers = answers.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            answers.insert(place, answer);
            host.progress(Progress::Solved(answers.len() as u64, questions.len() as u64));
        }
    };
    on_threads(threads.unwrap_or_else(cores).min(MAX_SOLVERS).min(questions.len()).max(1), work);
    host.progress(Progress::Finished);
    answers.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).into_values().collect()
}

/// For each card of a deck, how much some figure changes when one such card is out of the shoe.
#[derive(Clone, Default)]
pub(super) struct RemovalEffects(pub Vec<(Card, f64)>);

impl RemovalEffects {
    /// Takes an effect for each of the [kinds](crate::solve::Solved::kinds).
    pub fn new(kinds: &[Vec<Card>], effects: impl IntoIterator<Item = f64>) -> RemovalEffects {
        let of_cards = kinds
            .iter()
            .zip(effects)
            .flat_map(|(cards, effect)| cards.iter().map(move |&card| (card, effect)));
        RemovalEffects(of_cards.collect())
    }

    /// On a side bet whose value is `ev` with the cards `seen` out of the shoe. A side bet may read suits, so every
    /// card that is left gets a price of its own.
    pub fn on_side_bet(
        matchup: &Matchup,
        side_bet: usize,
        seen: &[Card],
        ev: f64,
        host: &Host,
    ) -> Result<RemovalEffects> {
        let house = &matchup.game.house;
        let copies = |cards: &[Card], card: Card| cards.iter().filter(|&&each| each == card).count();
        let shoe = house.shoe();
        let mut cards = house.deck();
        cards.retain(|&card| house.is_infinite() || copies(seen, card) < copies(&shoe, card));
        let values = solve_each(matchup, &cards, None, host, |solver, &card| {
            Ok(solver.price(side_bet, &[seen, &[card]].concat())?.ev)
        })?;
        Ok(RemovalEffects(cards.into_iter().zip(values.into_iter().map(|value| value - ev)).collect()))
    }

    /// The mean for each of the game's ranks.
    pub fn by_rank(&self, house: &House) -> Vec<(Rank, f64)> {
        let mean = |rank: Rank| {
            let effects = self.0.iter().filter(|each| each.0.rank() == rank).map(|each| each.1);
            (rank, effects.clone().sum::<f64>() / effects.count() as f64)
        };
        house.ranks.chunk_by(PartialEq::eq).map(|same| mean(same[0])).collect()
    }
}
