//! `Hand`: one that a script made, or a view of one in play.

use std::rc::Rc;

use rhai::{Array, Dynamic, NativeCallContext};

use super::card::CardValue;
use super::deck::DeckValue;
use super::view::{Whose, own_score};
use super::{Call, Registry, kind_of};
use crate::cards::{Card, CardList, CardSet, Notation, Rank, Suit, Tally};
use crate::hooks::{Fact, HandFact};
use crate::script::context::{Context, RhaiResult};
use crate::table::{Marks, Shape, face_up};
use crate::text::{Error, Result};

const MAX_CARDS: usize = 10_000;

pub enum HandValue {
    Made(Vec<CardValue>),
    /// Adding to a copy makes it the script's own; adding to the hook's argument is a mistake.
    InPlay {
        call: Rc<Call>,
        side: Whose,
        is_copy: bool,
    },
}

/// A hand that a script may keep and change.
pub fn hand_of(cards: Vec<Card>) -> Dynamic {
    Dynamic::from(HandValue::Made(cards.into_iter().map(Into::into).collect()))
}

impl Clone for HandValue {
    fn clone(&self) -> HandValue {
        match self {
            HandValue::Made(cards) => HandValue::Made(cards.clone()),
            HandValue::InPlay { call, side, .. } => {
                HandValue::InPlay { call: call.clone(), side: *side, is_copy: true }
            }
        }
    }
}

impl HandValue {
    pub fn in_play(call: &Rc<Call>, side: Whose) -> HandValue {
        HandValue::InPlay { call: call.clone(), side, is_copy: false }
    }

    /// The hands on the table, other than the one that the hook is asked about.
    pub fn others(call: &Rc<Call>) -> Array {
        let places = (0..=u8::MAX).take(call.read(Fact::Others) as usize);
        places.map(|place| Dynamic::from(HandValue::in_play(call, Whose::Other(place)))).collect()
    }

    fn shown(&mut self) -> HandValue {
        match self {
            HandValue::InPlay { call, side, .. } if let down @ 1.. = call.face_down(*side) => {
                HandValue::Made(face_up(self.views(), down).collect())
            }
            _ => self.clone(),
        }
    }

    fn views(&self) -> Vec<CardValue> {
        match self {
            HandValue::Made(cards) => cards.clone(),
            HandValue::InPlay { call, side, .. } => {
                let len = call.read(side.fact(HandFact::Len)) as usize;
                (0..len).map(|place| CardValue::in_play(call, *side, place)).collect()
            }
        }
    }

    /// Reads every card in full.
    pub fn cards(&self) -> Vec<Card> {
        self.views().iter().map(CardValue::card).collect()
    }

    pub fn text(&self) -> String {
        Notation::RankFirst.cards(&self.cards())
    }

    fn read(&self, fact: HandFact, context: &Context) -> RhaiResult<i64> {
        let views = match self {
            HandValue::InPlay { call, side, .. } => return Ok(call.read(side.fact(fact))),
            HandValue::Made(views) => views,
        };
        let is_counted =
            matches!(fact, HandFact::Total | HandFact::Soft | HandFact::Busted | HandFact::Natural);
        match own_score(context) {
            Some(score) if is_counted && !views.is_empty() => {
                let cards = self.cards();
                let shape = Shape { tally: score(&cards, Marks::NONE)?, marks: Marks::NONE };
                Ok(fact.read(&cards, &shape, &context.scoring.get()))
            }
            _ => Ok(HandValue::read_by_values(views, fact, context)),
        }
    }

    fn read_by_values(views: &[CardValue], fact: HandFact, context: &Context) -> i64 {
        if fact == HandFact::Len {
            return views.len() as i64;
        }
        // Its cards may be in play, so it looks at no more of them than this fact needs.
        let scoring = context.scoring.get();
        let needed = |view: &CardValue| match fact {
            HandFact::Suited | HandFact::CountOfSuit(_) => {
                view.suit().map_or(Card::JOKER, |suit| Card::new(Rank::ACE, suit))
            }
            HandFact::CountOfRank(_) => Card::new(view.rank(), Suit::Spades),
            HandFact::CountOfCard(_) => view.card(),
            _ => view.for_scoring(&scoring),
        };
        let is_of_score =
            !fact.is_about_suits() && !matches!(fact, HandFact::CountOfRank(_) | HandFact::CountOfCard(_));
        let whole = if is_of_score { CardValue::leading_hand(views) } else { Vec::new() };
        let cards: Vec<Card> = whole.iter().copied().chain(views[whole.len()..].iter().map(needed)).collect();
        let tally: Tally = scoring.tally(&cards);
        fact.read(&cards, &Shape { tally, marks: Marks::default() }, &scoring)
    }

    fn add(&mut self, card: Dynamic) -> RhaiResult<()> {
        if let HandValue::InPlay { is_copy: false, .. } = self {
            return Err(read_only().into());
        }
        let card = CardValue::read(card)?;
        if let HandValue::Made(cards) = self
            && cards.len() < MAX_CARDS
        {
            cards.push(card);
            return Ok(());
        }
        let mut cards = self.views();
        cards.push(card);
        *self = made(cards)?;
        Ok(())
    }
}

pub fn read_only() -> Error {
    Error::new("a hand in play cannot be changed")
        .note("to try a card out, make a copy first: let mine = Hand(hand);")
}

fn made(cards: Vec<CardValue>) -> Result<HandValue> {
    if cards.len() > MAX_CARDS {
        return Err(Error::new(format!("a hand cannot hold more than {MAX_CARDS} cards")));
    }
    Ok(HandValue::Made(cards))
}

/// The cards of a hand, a deck, a list of cards or ids, or text that names them.
pub fn cards_in(value: Dynamic) -> Result<Vec<CardValue>> {
    let value = value.flatten();
    if let Some(hand) = value.read_lock::<HandValue>() {
        return Ok(hand.views());
    }
    if let Some(deck) = value.read_lock::<DeckValue>() {
        return Ok(deck.cards().into_iter().map(Into::into).collect());
    }
    if value.is_string() {
        let list = CardList::parse("text", &value.to_string()).map_err(Error::unplaced)?;
        return Ok(list.cards().into_iter().map(Into::into).collect());
    }
    let wrong = Error::new(format!("expected cards, but found {}", kind_of(&value)))
        .note("give a hand, a list of cards or ids, or text such as \"AS 6H\"");
    value.try_cast::<Array>().ok_or(wrong)?.into_iter().map(CardValue::read).collect()
}

/// Cards as text, from text or from anything else that holds cards.
pub fn card_text(value: &Dynamic) -> Option<String> {
    if value.is_string() || value.is::<CardValue>() {
        return Some(super::shown(value));
    }
    Some(HandValue::Made(cards_in(value.clone()).ok()?).text())
}

fn count(call: NativeCallContext, hand: &mut HandValue, what: &str) -> RhaiResult<i64> {
    let fact = match super::cards_named(what)? {
        CardSet::Rank(rank) => HandFact::CountOfRank(rank),
        CardSet::Suit(suit) => HandFact::CountOfSuit(suit),
        CardSet::One(card) => HandFact::CountOfCard(card),
    };
    hand.read(fact, &Context::of(&call))
}

fn score(call: NativeCallContext, cards: Dynamic) -> RhaiResult<Dynamic> {
    let hand = match cards.clone().try_cast::<HandValue>() {
        Some(hand) => hand,
        None => made(cards_in(cards)?)?,
    };
    points(HandFact::Total, &call, &hand)
}

fn points(fact: HandFact, call: &NativeCallContext, hand: &HandValue) -> RhaiResult<Dynamic> {
    let context = Context::of(call);
    Ok(context.points(hand.read(fact, &context)?))
}

pub fn register(api: &mut Registry) {
    api.add_type::<HandValue>("Hand", HandValue::text);
    register_cards(api);
    register_marks(api);
    api.add("score(hand)", "The total of a hand, or of a list of cards or ids.", score);
}

fn register_cards(api: &mut Registry) {
    let number =
        |fact| move |call: NativeCallContext, hand: &mut HandValue| hand.read(fact, &Context::of(&call));
    let flag = |fact| {
        move |call: NativeCallContext, hand: &mut HandValue| {
            hand.read(fact, &Context::of(&call)).map(|value| value != 0)
        }
    };
    api.add("Hand()", "An empty hand.", || HandValue::Made(Vec::new()))
        .add(
            "Hand(cards)",
            "A hand of these cards, or a copy of a hand.",
            |cards: Dynamic| -> RhaiResult<HandValue> { Ok(made(cards_in(cards)?)?) },
        )
        .add("hand.add(card)", "Adds a card to a hand that the script has made.", HandValue::add)
        .add("hand.cards", "The hand's cards as a list, in the order drawn.", |hand: &mut HandValue| {
            hand.views().into_iter().map(Dynamic::from).collect::<Array>()
        })
        .add("hand.len", "How many cards the hand holds.", number(HandFact::Len))
        .add_unlisted("len", number(HandFact::Len))
        .add(
            "hand.total",
            "The hand's highest total that is not over `TARGET`, or else its lowest total.",
            |call: NativeCallContext, hand: &mut HandValue| points(HandFact::Total, &call, hand),
        )
        .add("hand.shown", "The hand's face-up cards, as a hand.", HandValue::shown)
        .add("hand.stake", "How many times the bet is at stake on the hand.", number(HandFact::Stake))
        .add(
            "hand.soft",
            "Whether a card counts more than its lowest value, as an ace does at 11.",
            flag(HandFact::Soft),
        )
        .add("hand.busted", "Whether the hand is over `TARGET`.", flag(HandFact::Busted))
        .add("hand.pair", "Whether the hand is two cards of equal value.", flag(HandFact::Pair))
        .add(
            "hand.natural",
            "Whether two cards make `TARGET`, other than after a split, a switch or a discard.",
            flag(HandFact::Natural),
        )
        .add("hand.suited", "Whether all the cards are of one suit.", flag(HandFact::Suited))
        .add(
            "hand.count(cards)",
            "How many cards the hand holds of a rank, of a suit, or of one card such as `\"KD\"`. \
             `\"10\"` does not cover J, Q and K.",
            count,
        )
        .add("hand.to_string()", "The hand's cards as text, rank first.", |hand: &mut HandValue| hand.text());
}

/// What has happened to a hand besides its drawing cards.
fn register_marks(api: &mut Registry) {
    let number =
        |fact| move |call: NativeCallContext, hand: &mut HandValue| hand.read(fact, &Context::of(&call));
    let flag = |fact| {
        move |call: NativeCallContext, hand: &mut HandValue| {
            hand.read(fact, &Context::of(&call)).map(|value| value != 0)
        }
    };
    api.add(
        "hand.splits",
        "How many splits have been made from the hand's opening hand.",
        number(HandFact::Splits),
    )
    .add(
        "hand.split_from",
        "The value of the card that the hand kept in a split, or else 0.",
        |call: NativeCallContext, hand: &mut HandValue| points(HandFact::SplitFrom, &call, hand),
    )
    .add(
        "hand.index",
        "The hand's place among the hands that splitting has made, from 0.",
        number(HandFact::Index),
    )
    .add("hand.doubles", "How many times the hand has doubled.", number(HandFact::Doubles))
    .add("hand.surrendered", "Whether the hand has surrendered.", flag(HandFact::Surrendered))
    .add("hand.free", "Whether the hand carries a free stake.", flag(HandFact::Free))
    .add("hand.switched", "Whether the hand's second card came by a switch.", flag(HandFact::Switched));
}
