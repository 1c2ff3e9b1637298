//! A script's `EXAMPLES`: rounds with a fixed deck, and what must come of each.

use std::fmt;

use rhai::{Array, Dynamic, Expr, Map};

use super::program::Program;
use super::{Override, api};
use crate::text::{Error, Place, Result, did_you_mean, listed};

pub const EXAMPLES: &str = "EXAMPLES";

const KEYS: [&str; 8] = ["name", "cards", "moves", "net", "reason", "legal", "set", "seats"];
const HOW_TO_WRITE: &str =
    r#"write each as in: #{ name: "a bust loses", cards: "KS 9H 6C 9D QS", moves: "hit", net: -1 }"#;

#[derive(Clone, Debug, Default)]
pub struct Example {
    pub name: String,
    pub cards: String,
    pub moves: Vec<String>,
    pub net: Option<f64>,
    pub reason: Option<String>,
    pub legal: Option<Vec<String>>,
    /// Each setting's name, with its value as a script would write it.
    pub set: Vec<(String, String)>,
    pub seats: Vec<String>,
    pub place: Option<Place>,
}

impl Program {
    /// Each of the script's own examples, or what is wrong with it.
    pub(super) fn examples(&self) -> Result<Vec<Result<Example>>> {
        let Some((_, written, at)) = self.layers[0].constants().find(|constant| constant.0 == EXAMPLES)
        else {
            return Ok(Vec::new());
        };
        let Some(all) = self.setting(EXAMPLES)?.try_cast::<Array>() else {
            let error = Error::new("`EXAMPLES` must be a list of examples").note(HOW_TO_WRITE);
            return Err(error.at(self.lineage.place(at)));
        };
        let read = |(index, value): (usize, Dynamic)| {
            let own_line = if let Expr::Array(items, _) = written { items.get(index) } else { None };
            let place = self.lineage.place(own_line.map_or(at, Expr::start_position)).map(to_end_of_line);
            Example::read(value)
                .map(|example| Example { place: place.clone(), ..example })
                .map_err(|error| error.at(place))
        };
        Ok(all.into_iter().enumerate().map(read).collect())
    }
}

fn to_end_of_line(place: Place) -> Place {
    let rest = &place.source.text()[place.range.start..];
    place.source.place_of(rest.lines().next().unwrap_or(rest).trim_end())
}

impl Example {
    fn read(value: Dynamic) -> Result<Example> {
        let kind = api::kind_of(&value);
        let not_a_map = || Error::new(format!("an example must be a map, not {kind}")).note(HOW_TO_WRITE);
        let fields = value.try_cast::<Map>().ok_or_else(not_a_map)?;
        if let Some(stray) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(Error::new(format!("an example has no `{stray}`"))
                .notes(did_you_mean(stray, KEYS))
                .note(format!("it may have {}", listed(KEYS, "and"))));
        }
        let needed = |key: &str| {
            let missing = || Error::new(format!("this example has no `{key}`")).note(HOW_TO_WRITE);
            field(&fields, key, "text", text)?.ok_or_else(missing)
        };
        let words_of = |key: &str| field(&fields, key, "text, or a list", words);
        Ok(Example {
            name: needed("name")?,
            cards: needed("cards")?,
            moves: words_of("moves")?.unwrap_or_default(),
            net: field(&fields, "net", "a number", api::number)?,
            reason: field(&fields, "reason", "text", text)?,
            legal: words_of("legal")?,
            set: field(&fields, "set", "a map, such as #{ DECKS: 2 }", settings)?.unwrap_or_default(),
            seats: words_of("seats")?.unwrap_or_default(),
            place: None,
        })
    }

    /// Whether the example says anything of how the round must stand once its moves are made.
    pub fn has_outcome(&self) -> bool {
        self.net.is_some() || self.reason.is_some() || self.legal.is_some()
    }

    pub fn overrides(&self) -> impl Iterator<Item = Override> {
        self.set.iter().map(|(name, literal)| Override::new(name, literal.trim_matches('"')))
    }
}

/// `wanted` says what `convert` takes.
fn field<T>(fields: &Map, key: &str, wanted: &str, convert: fn(&Dynamic) -> Option<T>) -> Result<Option<T>> {
    let Some(value) = fields.get(key) else { return Ok(None) };
    let wrong = || Error::new(format!("an example's `{key}` must be {wanted}, not {}", api::literal(value)));
    convert(value).ok_or_else(wrong).map(Some)
}

fn text(value: &Dynamic) -> Option<String> {
    value.clone().into_string().ok()
}

fn words(value: &Dynamic) -> Option<Vec<String>> {
    if let Some(list) = value.read_lock::<Array>() {
        return Some(list.iter().map(api::shown).collect());
    }
    Some(text(value)?.replace(',', " ").split_whitespace().map(String::from).collect())
}

fn settings(value: &Dynamic) -> Option<Vec<(String, String)>> {
    let map = value.read_lock::<Map>()?;
    Some(map.iter().map(|(name, value)| (name.to_string(), api::literal(value))).collect())
}

/// The example as it is written in a script.
impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| api::literal(&text.into());
        let mut fields = vec![format!("name: {}", quoted(&self.name))];
        if !self.set.is_empty() {
            let set: Vec<String> =
                self.set.iter().map(|(name, literal)| format!("{name}: {literal}")).collect();
            fields.push(format!("set: #{{ {} }}", set.join(", ")));
        }
        if !self.seats.is_empty() {
            let seats: Vec<String> = self.seats.iter().map(|seat| quoted(seat)).collect();
            fields.push(format!("seats: [{}]", seats.join(", ")));
        }
        fields.push(format!("cards: {}", quoted(&self.cards)));
        if !self.moves.is_empty() {
            fields.push(format!("moves: {}", quoted(&self.moves.join(" "))));
        }
        if let Some(legal) = &self.legal {
            fields.push(format!("legal: {}", quoted(&legal.join(" "))));
        }
        if let Some(net) = self.net {
            fields.push(format!("net: {net}"));
        }
        if let Some(reason) = &self.reason {
            fields.push(format!("reason: {}", quoted(reason)));
        }
        write!(f, "#{{ {} }}", fields.join(", "))
    }
}
