//! Any script value: what to call its type, how to write it, and whether it is plain data.

use rhai::{Array, Dynamic, Map};
use serde_json::Value;

use super::MoveValue;
use super::card::CardValue;
use super::deck::DeckValue;
use super::hand::HandValue;
use super::round::{RoundValue, SeatValue};
use super::table::TableValue;
use crate::cards::Notation;
use crate::table::Verdict;

const MAX_NESTING: usize = 64;

/// A piece of a type's name in Rust or Rhai, and the type in a player's words.
const KINDS: [(&str, &str); 21] = [
    ("atwill", "a banker's choice"),
    ("order", "a word such as LEAVE or SHUFFLE"),
    ("round", "the round"),
    ("seat", "a seat"),
    ("hand", "a hand"),
    ("card", "a card"),
    ("deck", "a deck"),
    ("move", "a move"),
    ("verdict", "a verdict"),
    ("table", "the table"),
    ("range", "a range"),
    ("i64", "a whole number"),
    ("f64", "a decimal number"),
    ("bool", "true or false"),
    ("string", "text"),
    ("str", "text"),
    ("char", "a character"),
    ("array", "a list"),
    ("map", "a map"),
    ("fn", "a function"),
    ("()", "nothing"),
];

pub fn kind_named(type_name: &str) -> &'static str {
    let name = type_name.rsplit("::").next().unwrap_or(type_name).to_lowercase();
    let fits = |piece: &str| {
        name.trim_start_matches(['&', ' ']).starts_with(piece) || piece == "string" && name.ends_with(piece)
    };
    KINDS.iter().find(|(piece, _)| fits(piece)).map_or("a value", |(_, words)| words)
}

/// [`kind_named`] without its article.
pub fn noun_named(type_name: &str) -> &'static str {
    kind_named(type_name).trim_start_matches("a ").trim_start_matches("the ")
}

pub fn kind_of(value: &Dynamic) -> &'static str {
    kind_named(value.type_name())
}

/// A value as `print` shows it.
pub fn shown(value: &Dynamic) -> String {
    if value.is_string() { value.to_string() } else { literal(value) }
}

/// A value as it would be written in a script, or near enough for cards.
pub fn literal(value: &Dynamic) -> String {
    written(value, 0)
}

/// A whole or a decimal number.
pub fn number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64)).ok()
}

fn written(value: &Dynamic, depth: usize) -> String {
    if depth == MAX_NESTING {
        "…".to_owned()
    } else if let Some(list) = value.read_lock::<Array>() {
        format!("[{}]", list.iter().map(|item| written(item, depth + 1)).collect::<Vec<_>>().join(", "))
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| format!("{key:?}: {}", written(item, depth + 1)));
        format!("#{{{}}}", entries.collect::<Vec<_>>().join(", "))
    } else if let Some(chosen) = value.read_lock::<MoveValue>() {
        chosen.to_string()
    } else if let Some(choice) = value.read_lock::<super::AtWill>() {
        choice.to_string()
    } else if let Some(card) = value.read_lock::<CardValue>() {
        card.card().to_string()
    } else if let Some(hand) = value.read_lock::<HandValue>() {
        hand.text()
    } else if let Some(deck) = value.read_lock::<DeckValue>() {
        Notation::RankFirst.cards(&deck.cards())
    } else if let Some(verdict) = value.read_lock::<Verdict>() {
        verdict.to_string()
    } else if let Some(seat) = value.read_lock::<SeatValue>() {
        seat.name()
    } else if let Some(order) = value.read_lock::<super::Instruction>() {
        order.name().to_owned()
    } else if value.is_fnptr() || value.is::<TableValue>() || value.is::<RoundValue>() {
        kind_of(value).to_owned()
    } else {
        format!("{:?}", value.flatten_clone())
    }
}

pub fn to_json(value: &Dynamic) -> Value {
    if let Some(list) = value.read_lock::<Array>() {
        list.iter().map(to_json).collect()
    } else if let Some(map) = value.read_lock::<Map>() {
        map.iter().map(|(key, item)| (key.to_string(), to_json(item))).collect()
    } else if value.is_int() || value.is_float() || value.is_bool() || value.is_unit() {
        serde_json::to_value(value).unwrap_or_default()
    } else {
        shown(value).into()
    }
}

/// A copy that holds no state and no view of a round, or else the kind of thing that is in the way.
pub fn plain(value: Dynamic) -> Result<Dynamic, &'static str> {
    detached(value, 0)
}

fn detached(value: Dynamic, depth: usize) -> Result<Dynamic, &'static str> {
    let value = value.flatten();
    if depth == MAX_NESTING {
        Err("a list or a map that is nested too deeply")
    } else if value.is_fnptr() || value.is::<TableValue>() {
        Err(kind_of(&value))
    } else if value.is_array() {
        let items = value.cast::<Array>().into_iter().map(|item| detached(item, depth + 1));
        Ok(items.collect::<Result<Array, _>>()?.into())
    } else if value.is_map() {
        let entries = value.cast::<Map>().into_iter();
        entries
            .map(|(key, item)| Ok((key, detached(item, depth + 1)?)))
            .collect::<Result<Map, _>>()
            .map(Into::into)
    } else if value.is::<CardValue>() {
        Ok(Dynamic::from(CardValue::from(value.cast::<CardValue>().card())))
    } else if value.is::<HandValue>() {
        Ok(super::hand_of(value.cast::<HandValue>().cards()))
    } else {
        Ok(value)
    }
}
