//! Reads and checks `TARGET` and `VALUES`.

use rhai::{Array, Dynamic, Map};

use super::api::{cards_named, number};
use super::house::{Refusal, must_be, read};
use super::program::Program;
use crate::cards::{Card, CardSet, Scoring, Worth};
use crate::text::{Error, Result};

/// A whole number or a half, counted in halves.
fn halves(value: &Dynamic) -> Option<u32> {
    let halves = 2.0 * number(value)?;
    (halves.fract() == 0.0 && (0.0..=2.0 * f64::from(Scoring::MAX)).contains(&halves))
        .then_some(halves as u32)
}

/// Reads a map from ranks and cards. Single cards come last, so that they win.
pub fn by_cards<T>(
    value: Dynamic,
    wanted: &str,
    convert: impl Fn(Dynamic) -> Option<T>,
) -> std::result::Result<Vec<(CardSet, T)>, Refusal> {
    let mut all = Vec::new();
    for (key, value) in value.try_cast::<Map>().ok_or_else(|| must_be(wanted))? {
        let cards =
            cards_named(&key).ok().filter(|cards| !matches!(cards, CardSet::Suit(_))).ok_or_else(|| {
                Refusal::Because(
                    Error::new(format!("`{key}` is not a rank or a card"))
                        .note("the ranks are A 2 3 4 5 6 7 8 9 10 J Q K, and a card is written as in KD"),
                )
            })?;
        all.push((cards, convert(value).ok_or_else(|| must_be(wanted))?));
    }
    all.sort_by_key(|entry| matches!(entry.0, CardSet::One(_)));
    Ok(all)
}

/// Each key's cards and its values, in halves.
fn values(value: Dynamic) -> std::result::Result<Vec<(CardSet, Vec<u32>)>, Refusal> {
    let wanted = format!(
        "a map from ranks or cards to values from 0 to {}, as in #{{ A: [11, 1], J: 2 }}",
        Scoring::MAX
    );
    by_cards(value, &wanted, |value| {
        let listed = value.clone().try_cast::<Array>().unwrap_or_else(|| vec![value]);
        listed.iter().map(halves).collect::<Option<Vec<u32>>>().filter(|listed| !listed.is_empty())
    })
}

pub fn gives_joker_a_value(program: &Program) -> Result<bool> {
    Ok(read(program, "VALUES", values)?.iter().any(|entry| entry.0.holds(Card::JOKER)))
}

/// The scoring is read before the other settings, since those may score cards.
pub fn scoring(program: &Program) -> Result<Scoring> {
    let wanted = format!("a whole number or a half, from 1 to {}", Scoring::MAX);
    let target = read(program, "TARGET", |value| {
        halves(&value).filter(|&halves| halves >= 2).ok_or_else(|| must_be(&wanted))
    })?;
    let values = read(program, "VALUES", values)?;
    let mut numbers = values.iter().flat_map(|entry| &entry.1).chain([&target]);
    let has_halves = numbers.clone().any(|halves| halves % 2 == 1);
    let blame = |name, error: Error| program.context.settings.blame(name, error);
    if has_halves && numbers.any(|&halves| halves > Scoring::MAX.into()) {
        let error = Error::new("a game with halves counts only up to 63½")
            .note("double every value and the target, so that none has a half");
        return Err(blame(if target > Scoring::MAX.into() { "TARGET" } else { "VALUES" }, error));
    }
    let counted = |halves: &u32| (halves >> u8::from(!has_halves)) as u8;
    let given = values.iter().flat_map(|(cards, values)| {
        Card::every()
            .filter(|&card| cards.holds(card))
            .map(move |card| (card, Worth::of(values.iter().map(counted))))
    });
    Scoring::new(counted(&target), has_halves, &given.collect::<Vec<_>>()).ok_or_else(|| {
        let error =
            Error::new(format!("the cards have more than {} different values", Scoring::MAX_WORTHS - 1));
        blame("VALUES", error.note("give fewer single cards a value of their own"))
    })
}
