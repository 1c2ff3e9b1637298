//! `Card`, and the functions of one card.

use std::rc::Rc;

use rhai::{Dynamic, NativeCallContext};

use super::view::Whose;
use super::{Call, Registry, kind_of};
use crate::cards::{Card, CardSet, Rank, Scoring, Suit};
use crate::hooks::HandFact;
use crate::script::context::{Context, RhaiResult};
use crate::table::face_up;
use crate::text::{Error, Result};

/// A card. A card from a hand in play notes which of its attributes are looked at.
#[derive(Clone)]
pub struct CardValue {
    card: Card,
    in_play: Option<(Rc<Call>, Whose, u8)>,
}

impl From<Card> for CardValue {
    fn from(card: Card) -> CardValue {
        CardValue { card, in_play: None }
    }
}

impl CardValue {
    pub fn in_play(call: &Rc<Call>, side: Whose, place: usize) -> CardValue {
        CardValue {
            card: call.with_cards(side, |cards| cards[place]),
            in_play: Some((call.clone(), side, place as u8)),
        }
    }

    /// A card, its id or its name.
    pub fn read(value: Dynamic) -> Result<CardValue> {
        if let Ok(id) = value.as_int() {
            let card = usize::try_from(id).ok().and_then(Card::from_id);
            return card.map(Into::into).ok_or_else(|| {
                Error::new(format!("there is no card with the id {id}"))
                    .note("ids run from 0 to 51, and a joker's is 52")
            });
        }
        if value.is_string() {
            return value.to_string().parse::<Card>().map(Into::into);
        }
        value.try_cast_result().map_err(|other| {
            Error::new(format!("expected a card, but found {}", kind_of(&other)))
                .note("give a `Card`, an id such as 31, or a name such as \"6C\"")
        })
    }

    fn note(&self, fact: fn(u8) -> HandFact) {
        if let Some((call, side, place)) = &self.in_play {
            call.context.note(side.fact(fact(*place)));
        }
    }

    pub fn rank(&self) -> Rank {
        self.note(HandFact::RankAt);
        self.card.rank()
    }

    pub fn suit(&self) -> Option<Suit> {
        self.note(HandFact::SuitAt);
        self.card.suit()
    }

    pub fn card(&self) -> Card {
        self.note(HandFact::RankAt);
        self.note(HandFact::SuitAt);
        self.card
    }

    pub fn value(&self, scoring: &Scoring) -> u8 {
        self.note(HandFact::ValueAt);
        scoring.value(self.card)
    }

    /// The cards of a hand in play, or its face-up cards, if `cards` starts with them all in order. Only their score is read.
    pub fn leading_hand(cards: &[CardValue]) -> Vec<Card> {
        let Some((call, side, _)) = cards.first().and_then(|first| first.in_play.as_ref()) else {
            return Vec::new();
        };
        let whole = call.with_cards(*side, <[Card]>::to_vec);
        let starts_without = |down| {
            let is_at = |card: &CardValue, place| {
                card.in_play.as_ref().is_some_and(|(_, of, at)| of == side && usize::from(*at) == place)
            };
            face_up(0..whole.len(), down)
                .enumerate()
                .all(|(index, place)| cards.get(index).is_some_and(|card| is_at(card, place)))
        };
        if starts_without(0) {
            call.context.note(side.fact(HandFact::Tally));
            return whole;
        }
        let down = call.face_down(*side);
        if !starts_without(down) {
            return Vec::new();
        }
        call.context.note(side.fact(HandFact::TallyWithout(down)));
        face_up(whole, down).collect()
    }

    /// The card, for its score alone. No more than its value is read, unless that leaves doubt.
    pub fn for_scoring(&self, scoring: &Scoring) -> Card {
        if self.in_play.is_none() {
            return self.card;
        }
        let value = self.value(scoring);
        let worth = scoring.worth(self.card);
        let mut doubts = Card::every()
            .filter(|&other| scoring.value(other) == value && scoring.worth(other) != worth)
            .peekable();
        if doubts.peek().is_some() {
            let rank = self.rank();
            if doubts.any(|other| other.rank() == rank) {
                self.note(HandFact::SuitAt);
            }
        }
        self.card
    }
}

pub fn rank_named(name: &str) -> Result<Rank> {
    Rank::named(name).ok_or_else(|| {
        Error::new(format!("`{name}` is not a rank")).note("the ranks are A 2 3 4 5 6 7 8 9 10 J Q K")
    })
}

pub fn cards_named(name: &str) -> Result<CardSet> {
    CardSet::named(name).ok_or_else(|| {
        Error::new(format!("`{name}` is not a rank, a suit or a card"))
            .note("write one of A 2-10 J Q K, one of S H C D, or both as in KD")
    })
}

pub fn register(api: &mut Registry) {
    let value = |call: &NativeCallContext, card: &CardValue| {
        let context = Context::of(call);
        context.points(card.value(&context.scoring.get()).into())
    };
    api.add_type::<CardValue>("Card", |card| card.card().to_string())
        .add(
            "Card(id_or_name)",
            "The card with this id or name. A name may be rank first or suit first.",
            |card: Dynamic| -> RhaiResult<CardValue> { Ok(CardValue::read(card)?) },
        )
        .add("card.id", "The card's number, from 0 to 51. A joker's is 52.", |card: &mut CardValue| {
            card.card().id() as i64
        })
        .add(
            "card.rank",
            "The rank as text: `\"A\"`, `\"2\"` … `\"10\"`, `\"J\"`, `\"Q\"` or `\"K\"`.",
            |card: &mut CardValue| card.rank().name(),
        )
        .add(
            "card.suit",
            "The suit as text: `\"S\"`, `\"H\"`, `\"C\"` or `\"D\"`.",
            |card: &mut CardValue| card.suit().map_or("", Suit::name),
        )
        .add(
            "card.value",
            "What the card counts. A card with several values gives the highest.",
            move |call: NativeCallContext, card: &mut CardValue| value(&call, card),
        )
        .add("card_name(id)", "The name of the card with this id.", |card: Dynamic| -> RhaiResult<String> {
            Ok(CardValue::read(card)?.card().to_string())
        })
        .add(
            "card_value(id)",
            "The value of the card with this id.",
            move |call: NativeCallContext, card: Dynamic| -> RhaiResult<Dynamic> {
                Ok(value(&call, &CardValue::read(card)?))
            },
        );
}
