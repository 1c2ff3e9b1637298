//! The values that a strategy remembers.
//!
//! Each key gets a number and each value gets a code, for good, so that the caches can treat `table.recall` as a
//! read of a whole number. A number or a flag has a [code](super::codes) of its own, and other values are numbered as they come. When the
//! numbers run out, the values are still kept, but the calls are not cached.

use indexmap::IndexMap;
use rhai::{Array, Dynamic, ImmutableString, Map};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::api::{literal, plain};
use super::codes::{FIRST_FREE_CODE, decode, encode};
use super::context::Context;
use crate::hooks::{Fact, Memory};
use crate::table::{Numbering, Verdict};
use crate::text::{Error, Result};

/// The most that one key and its value may take when they are written out.
const MAX_CHARACTERS: usize = 10_000;
/// Roughly the memory that the numbered values may take.
const MAX_BYTES: usize = 8 << 20;
/// The code that stands for any value that has none of its own.
const UNNUMBERED: u64 = FIRST_FREE_CODE;
const FIRST_NUMBERED: u64 = UNNUMBERED + 2;

/// Tells values apart. Two values with the same fingerprint behave alike in a script.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Fingerprint {
    Int(i64),
    Float(u64),
    Text(ImmutableString),
    /// The value as it is written, and what that leaves unsaid.
    Other(Box<[String; 2]>),
}

impl Fingerprint {
    fn of(value: &Dynamic) -> Fingerprint {
        if let Ok(whole) = value.as_int() {
            Fingerprint::Int(whole)
        } else if let Ok(decimal) = value.as_float() {
            Fingerprint::Float(decimal.to_bits())
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            Fingerprint::Text(text.clone())
        } else {
            Fingerprint::Other(Box::new([literal(value), unsaid(value)]))
        }
    }

    fn characters(&self) -> usize {
        match self {
            Fingerprint::Int(_) | Fingerprint::Float(_) => 0,
            Fingerprint::Text(text) => text.len(),
            Fingerprint::Other(texts) => texts[0].len(),
        }
    }
}

/// A card is written like a hand of that card, and a verdict is written without its odds.
fn unsaid(value: &Dynamic) -> String {
    if let Some(list) = value.read_lock::<Array>() {
        list.iter().map(unsaid).collect()
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().map(unsaid).collect()
    } else if let Some(verdict) = value.read_lock::<Verdict>() {
        format!("{} ", verdict.odds)
    } else if value.is_variant() {
        value.type_name().to_owned()
    } else {
        String::new()
    }
}

#[derive(Default)]
pub struct Store {
    keys: Numbering<Fingerprint>,
    /// The values that have the even codes from [`FIRST_NUMBERED`] on.
    values: IndexMap<Fingerprint, Dynamic, FxBuildHasher>,
    bytes: usize,
    /// By key, the values of this trip where the key or the value has no number.
    unnumbered: FxHashMap<Fingerprint, Dynamic>,
}

impl Store {
    pub fn begin_trip(&mut self) {
        self.unnumbered.clear();
    }

    pub fn recall(&mut self, key: &Dynamic, context: &Context) -> Option<Dynamic> {
        let key = Fingerprint::of(key);
        let value = self.number_of_key(&key).map_or(UNNUMBERED, |key| {
            let written = written(key, &context.memory);
            context.note(if written.is_some() { Fact::Remember } else { Fact::Recall(key) });
            written.unwrap_or(context.memory.value(key))
        });
        match value {
            Memory::NOTHING => None,
            UNNUMBERED => {
                context.note(Fact::Unnumbered);
                self.unnumbered.get(&key).cloned()
            }
            _ => decode(value).or_else(|| Some(self.values[(value - FIRST_NUMBERED) as usize / 2].clone())),
        }
    }

    pub fn remember(&mut self, key: &Dynamic, value: Dynamic, context: &Context) -> Result<()> {
        context.note(Fact::Remember);
        let value = plain(value).map_err(|kind| {
            Error::new(format!("{kind} cannot be remembered")).note("remember plain data, such as a number")
        })?;
        let key = Fingerprint::of(key);
        let fingerprint = Fingerprint::of(&value);
        let memory = &*context.memory;
        let key_number = self.number_of_key(&key);
        if key_number.is_none() {
            memory.is_crowded.set(true);
        }
        if key.characters() + fingerprint.characters() > MAX_CHARACTERS
            || memory.is_crowded.get() && self.has_no_room_for(&key, memory)
        {
            return Err(Error::new("the strategy's memory is full").note(format!(
                "it holds {} keys, each with a value of up to {MAX_CHARACTERS} characters when written out",
                Memory::KEYS
            )));
        }

        let code = encode(&value).unwrap_or_else(|| self.code_of(fingerprint, &value));
        if let Some(key_number) = key_number {
            let writes = &mut memory.pending.borrow_mut().writes;
            writes.retain(|write| write.0 != key_number);
            writes.push((key_number, code));
        }
        if key_number.is_none() || code == UNNUMBERED {
            context.note(Fact::Unnumbered);
            self.unnumbered.insert(key, value);
        }
        Ok(())
    }

    fn number_of_key(&mut self, key: &Fingerprint) -> Option<u16> {
        if let Some(number) = self.keys.get_index_of(key) {
            return Some(number as u16);
        }
        if self.keys.len() >= Memory::KEYS || key.characters() > MAX_CHARACTERS {
            return None;
        }
        let (number, _) = self.keys.insert_full(key.clone());
        Some(number as u16)
    }

    fn code_of(&mut self, fingerprint: Fingerprint, value: &Dynamic) -> u64 {
        let index = self.values.get_index_of(&fingerprint).or_else(|| {
            // An item of a list takes about eight times the room of its text.
            self.bytes = self.bytes.saturating_add(128 + 8 * fingerprint.characters());
            (self.bytes <= MAX_BYTES).then(|| self.values.insert_full(fingerprint, value.clone()).0)
        });
        index.map_or(UNNUMBERED, |index| FIRST_NUMBERED + 2 * index as u64)
    }

    /// Whether the key is new in this trip, and the strategy holds as many keys as it may.
    fn has_no_room_for(&self, key: &Fingerprint, memory: &Memory) -> bool {
        let is_held = |key: u16| memory.value(key) != Memory::NOTHING || written(key, memory).is_some();
        let is_new = self
            .keys
            .get_index_of(key)
            .map_or(!self.unnumbered.contains_key(key), |key| !is_held(key as u16));
        if !is_new {
            return false;
        }
        let with_number = (0..Memory::KEYS as u16).filter(|&key| is_held(key)).count();
        let without_number = self.unnumbered.keys().filter(|key| !self.keys.contains(*key)).count();
        with_number + without_number >= Memory::KEYS
    }
}

/// The code of the value that the call under way has written under a key.
fn written(key: u16, memory: &Memory) -> Option<u64> {
    memory.pending.borrow().writes.iter().find(|write| write.0 == key).map(|write| write.1)
}
