//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cards::Card;

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn any_card() -> impl Strategy<Value = Card> {
    prop::sample::select(Card::all().collect::<Vec<_>>())
}
