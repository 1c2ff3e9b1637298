//! What a game remembers from round to round.
//!
//! A value is kept as JSON, so that it can be saved with its table and outlast an edit of the game. A cache knows each key
//! and each value by a hash of 64 bits.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A number that stands for a text. It is never 0.
pub fn code_of_text(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text).max(1)
}

/// A key with its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reminder {
    pub key: Arc<str>,
    pub json: Arc<str>,
    key_code: u64,
    value_code: u64,
}

impl Reminder {
    pub fn new(key: &str, value: &Value) -> Reminder {
        let json = value.to_string();
        Reminder {
            key_code: code_of_text(key),
            value_code: code_of_text(&json),
            key: key.into(),
            json: json.into(),
        }
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }

    /// A number that tells its value from others.
    pub fn value_code(&self) -> u64 {
        self.value_code
    }

    /// To remember nothing under a key is to forget that key.
    pub fn forgets(&self) -> bool {
        &*self.json == "null"
    }
}

/// A copy is cheap, and shares its reminders until one of the copies is changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Value>", into = "BTreeMap<String, Value>")]
pub struct GameMemory(Option<Arc<BTreeMap<u64, Reminder>>>);

impl GameMemory {
    pub const MOST_KEYS: usize = 1000;

    pub fn keys(&self) -> usize {
        self.0.as_ref().map_or(0, |reminders| reminders.len())
    }

    /// Takes the [code](code_of_text) of a key.
    pub fn recall(&self, key: u64) -> Option<&Reminder> {
        self.0.as_ref()?.get(&key)
    }

    pub fn remember(&mut self, reminder: &Reminder) {
        let wanted = Some(reminder).filter(|reminder| !reminder.forgets());
        if self.recall(reminder.key_code) == wanted {
            return;
        }
        let reminders = Arc::make_mut(self.0.get_or_insert_default());
        match wanted {
            Some(reminder) => reminders.insert(reminder.key_code, reminder.clone()),
            None => reminders.remove(&reminder.key_code),
        };
        self.0.take_if(|reminders| reminders.is_empty());
    }

    /// Moves what is remembered under a person's name to their new name.
    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.recall(code_of_text(old)).map(Reminder::value) {
            self.remember(&Reminder::new(old, &Value::Null));
            self.remember(&Reminder::new(new, &value));
        }
    }
}

impl From<BTreeMap<String, Value>> for GameMemory {
    fn from(values: BTreeMap<String, Value>) -> GameMemory {
        let mut memory = GameMemory::default();
        values.iter().for_each(|(key, value)| memory.remember(&Reminder::new(key, value)));
        memory
    }
}

impl From<GameMemory> for BTreeMap<String, Value> {
    fn from(memory: GameMemory) -> BTreeMap<String, Value> {
        let reminders = memory.0.iter().flat_map(|reminders| reminders.values());
        reminders.map(|reminder| (reminder.key.to_string(), reminder.value())).collect()
    }
}
