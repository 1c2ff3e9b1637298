//! How well tags follow the effects of removal, and tags that follow them well.

use crate::cards::{Card, Rank};
use crate::jobs::removal::RemovalEffects;
use crate::table::{House, Tags};

/// Tags of ±2 are harder to keep than those of ±1, so they must correlate better by this much.
const PRICE_OF_A_LEVEL: f64 = 0.025;
const MAX_LEVEL: i16 = 2;

/// Pearson's, over the cards of a deck. Cards that the game does not tell apart have their mean tag.
pub fn correlation(tags: &Tags, effects: &RemovalEffects) -> f64 {
    let mean = |numbers: &mut dyn Iterator<Item = f64>| {
        let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
        sum / count
    };
    let tag = |card: Card, effect: f64| {
        mean(
            &mut effects
                .0
                .iter()
                .filter(|other| other.0.rank() == card.rank() && other.1 == effect)
                .map(|other| tags.of(other.0)),
        )
    };
    let pairs: Vec<[f64; 2]> = effects.0.iter().map(|&(card, effect)| [tag(card, effect), effect]).collect();
    let means = [0, 1].map(|side| mean(&mut pairs.iter().map(|pair| pair[side])));
    let product =
        |a: usize, b: usize| mean(&mut pairs.iter().map(|pair| (pair[a] - means[a]) * (pair[b] - means[b])));
    Some(product(0, 1) / (product(0, 0) * product(1, 1)).sqrt())
        .filter(|found| found.is_finite())
        .unwrap_or(0.0)
}

/// Small whole tags by rank, which add up to 0 over a deck. It tries the effects rounded at many scales,
/// each as it is and with one tag moved by 1.
pub fn choose(effects: &RemovalEffects, house: &House) -> Tags {
    let by_rank = effects.by_rank(house);
    let deck = house.deck();
    let largest = by_rank.iter().map(|each| each.1.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let moves = std::iter::once((0.0, 0)).chain(by_rank.iter().flat_map(|each| [(each.1, -1), (each.1, 1)]));
    let mut best = (0.0, Tags::new(|_| 0));
    for (level, scale) in
        (1..=MAX_LEVEL).flat_map(|level| (5..60).map(move |tenths| (level, f64::from(tenths) / 10.0)))
    {
        for (moved, by) in moves.clone() {
            let tag = |rank: Rank| {
                let effect = by_rank.iter().find(|each| each.0 == rank).map_or(0.0, |each| each.1);
                ((scale * effect / largest).round() as i16 + if effect == moved { by } else { 0 })
                    .clamp(-level, level)
            };
            let tags = Tags::new(|card| if deck.contains(&card) { 2 * tag(card.rank()) } else { 0 });
            if deck.iter().map(|&card| tags.steps(card)).sum::<i32>() == 0 {
                let merit = correlation(&tags, effects) - PRICE_OF_A_LEVEL * f64::from(level - 1);
                best = if merit > best.0 + 1e-9 { (merit, tags) } else { best };
            }
        }
    }
    best.1
}

/// Each rank with its tag, followed by those of its cards that have another.
pub fn listed(tags: &Tags, house: &House) -> Vec<(String, f64)> {
    let deck = house.deck();
    let mut all = Vec::new();
    for same in house.ranks.chunk_by(PartialEq::eq) {
        let cards: Vec<Card> = deck.iter().copied().filter(|card| card.rank() == same[0]).collect();
        let usual = tags.of(cards[0]);
        all.push((same[0].name().to_owned(), usual));
        all.extend(
            cards
                .iter()
                .filter(|&&card| tags.of(card) != usual)
                .map(|&card| (card.to_string(), tags.of(card))),
        );
    }
    all
}
