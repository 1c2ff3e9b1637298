//! `Deck`.

use std::collections::VecDeque;

use rhai::{Array, Dynamic, NativeCallContext};

use super::Registry;
use super::card::CardValue;
use super::hand::cards_in;
use crate::cards::{Card, Notation, shuffle};
use crate::script::context::{Context, RhaiResult};
use crate::table::House;
use crate::text::{Error, plural};

#[derive(Clone, PartialEq, Eq)]
pub struct DeckValue(VecDeque<Card>);

impl DeckValue {
    pub fn cards(&self) -> Vec<Card> {
        self.0.iter().copied().collect()
    }
}

fn new(contents: Dynamic) -> RhaiResult<DeckValue> {
    let Ok(decks) = contents.as_int() else {
        let cards = cards_in(contents)?;
        let most = Card::COUNT * House::MAX_DECKS as usize;
        if cards.len() > most {
            return Err(Error::new(format!("a `Deck` holds at most {}", plural(most, "card"))).into());
        }
        return Ok(DeckValue(cards.iter().map(CardValue::card).collect()));
    };
    if !(1..=House::MAX_DECKS.into()).contains(&decks) {
        return Err(
            Error::new(format!("a `Deck` holds from 1 to {} decks, not {decks}", House::MAX_DECKS)).into()
        );
    }
    Ok(DeckValue(Card::all().cycle().take(Card::COUNT * decks as usize).collect()))
}

fn shuffle_deck(call: NativeCallContext, deck: &mut DeckValue) -> RhaiResult<()> {
    let context = Context::of(&call);
    let generator = context.shuffles.as_ref().ok_or_else(|| {
        Error::new("a game or a strategy cannot shuffle")
            .note("the engine shuffles the shoe; for chance in a strategy, use `table.random()`")
    })?;
    shuffle(deck.0.make_contiguous(), &mut generator.borrow_mut());
    Ok(())
}

fn draw(deck: &mut DeckValue) -> RhaiResult<CardValue> {
    Ok(deck
        .0
        .pop_front()
        .ok_or_else(|| Error::new("the deck is empty").note("check `.len` before drawing"))?
        .into())
}

pub fn register(api: &mut Registry) {
    api.add_type::<DeckValue>("Deck", |deck| Notation::RankFirst.cards(&deck.cards()))
        .add("Deck()", "One deck, in the order of the ids.", || DeckValue(Card::all().collect()))
        .add("Deck(decks_or_cards)", "So many decks, or a deck of the cards that are listed.", new)
        .add("deck.shuffle()", "Shuffles the deck. A game or a strategy may not call this.", shuffle_deck)
        .add("deck.draw()", "Takes the first card off the deck.", draw)
        .add("deck.len", "How many cards are left in the deck.", |deck: &mut DeckValue| deck.0.len() as i64)
        .add_unlisted("len", |deck: &mut DeckValue| deck.0.len() as i64)
        .add("deck.cards", "The cards that are left, as a list.", |deck: &mut DeckValue| {
            deck.0.iter().map(|&card| Dynamic::from(CardValue::from(card))).collect::<Array>()
        });
}
