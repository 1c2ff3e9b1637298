//! A game's own words for the moves and the dealer.

use super::{Move, Reply};
use crate::text::{Error, Result, did_you_mean, listed};

const DEALER: &str = "dealer";
/// The letters that mean something else at the table.
const TAKEN_LETTERS: &str = "anqy";

/// Each of our words that the game has another for, with that other.
#[derive(Clone, Debug, Default)]
pub struct Labels(Vec<(String, String)>);

fn replies() -> impl Iterator<Item = Reply> + Clone {
    Move::ALL.map(Reply::Move).into_iter().chain([Reply::Decline, Reply::Switch, Reply::Keep])
}

impl Labels {
    pub fn new(pairs: Vec<(String, String)>) -> Result<Labels> {
        let ours: Vec<String> = replies().map(|reply| reply.to_string()).chain([DEALER.to_owned()]).collect();
        for (key, label) in &pairs {
            if !ours.contains(key) {
                return Err(Error::new(format!("`{key}` is not a word that `LABELS` can replace"))
                    .notes(did_you_mean(key, ours.iter().map(String::as_str)))
                    .note(format!("those are {}; the player is named by `PLAYER`", listed(&ours, "and"))));
            }
            if !(2..=20).contains(&label.chars().count())
                || !label.chars().all(|c| c.is_alphabetic() || c == '-')
            {
                return Err(Error::new(format!("the label `{label}` cannot be typed as one word"))
                    .note("use 2 to 20 letters, and - for a space"));
            }
        }
        let labels = Labels(pairs);
        let is_shared = |key: &&String| {
            let label = labels.of(key).to_lowercase();
            ours.iter().any(|other| {
                other != *key && [other, labels.of(other)].iter().any(|word| word.to_lowercase() == label)
            })
        };
        match labels.0.iter().map(|pair| &pair.0).find(is_shared) {
            Some(key) => Err(Error::new(format!("the label `{}` would mean two things", labels.of(key)))
                .note("give each move a word of its own")),
            None => Ok(labels),
        }
    }

    /// The game's word for one of ours.
    pub fn of<'a>(&'a self, ours: &'a str) -> &'a str {
        self.0.iter().find(|pair| pair.0 == ours).map_or(ours, |pair| &pair.1)
    }

    pub fn dealer(&self) -> &str {
        self.of(DEALER)
    }

    pub fn word(&self, reply: Reply) -> String {
        self.of(&reply.to_string()).to_owned()
    }

    /// A move's key: the first letter of the game's word if nothing else has that, and else our own.
    pub fn letter(&self, of: Move) -> char {
        let first = |each: Move| self.of(each.name()).chars().flat_map(char::to_lowercase).next();
        let is_free = |letter: &char| {
            let takes_it = |other: Move| {
                other.letter() == *letter
                    || self.0.iter().any(|pair| pair.0 == other.name()) && first(other) == Some(*letter)
            };
            !TAKEN_LETTERS.contains(*letter)
                && !Move::ALL.into_iter().any(|other| other != of && takes_it(other))
        };
        first(of).filter(is_free).unwrap_or(of.letter())
    }

    /// Reads the game's word for a reply, its letter, or our word.
    pub fn reply(&self, text: &str) -> Result<Reply> {
        let word = text.trim().to_lowercase();
        let is_its_letter =
            |reply: Reply| matches!(reply, Reply::Move(each) if word.chars().eq([self.letter(each)]));
        replies()
            .find(|&reply| self.word(reply).to_lowercase() == word || is_its_letter(reply))
            .map_or_else(|| text.parse(), Ok)
    }
}
