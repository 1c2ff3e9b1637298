//! The words for replies and for the dealer: ours, which records keep, and a game's own.

use std::borrow::Cow;

use super::{Actions, Move, Reply};
use crate::text::{Error, Result, did_you_mean, listed};

const DEALER: &str = "dealer";
const FOLD: &str = "fold";
/// The letters that mean something else at the table.
const TAKEN_LETTERS: &str = "anqy";
const OTHER_REPLIES: [Reply; 5] = [Reply::Decline, Reply::Switch, Reply::Keep, Reply::Raise, Reply::Pass];

#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// Each of our words that the game has another for, with that other.
    pairs: Vec<(String, String)>,
    actions: Actions,
}

impl Labels {
    pub fn new(pairs: Vec<(String, String)>, actions: Actions) -> Result<Labels> {
        let labels = Labels { pairs, actions };
        let ours: Vec<String> =
            labels.replies().map(|reply| labels.ours(reply)).chain([DEALER.to_owned()]).collect();
        for (key, label) in &labels.pairs {
            if !ours.contains(key) {
                return Err(Error::new(format!("`{key}` is not a word that `LABELS` can replace"))
                    .notes(did_you_mean(key, ours.iter().map(String::as_str)))
                    .note(format!("those are {}; the player is named by `PLAYER`", listed(&ours, "and"))));
            }
            Labels::check_word("label", label)?;
            let means_it = |other: &String| {
                [other, labels.of(other)].iter().any(|word| word.to_lowercase() == label.to_lowercase())
            };
            if ours.iter().any(|other| other != key && means_it(other)) {
                return Err(Error::new(format!("the label `{label}` would mean two things"))
                    .note("give each move a word of its own"));
            }
        }
        Ok(labels)
    }

    pub fn check_word(what: &str, word: &str) -> Result<()> {
        if (2..=20).contains(&word.chars().count()) && word.chars().all(|c| c.is_alphabetic() || c == '-') {
            return Ok(());
        }
        Err(Error::new(format!("the {what} `{word}` cannot be typed as one word"))
            .note("use 2 to 20 letters, and - for a space"))
    }

    fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        Move::ALL.into_iter().chain(self.actions.iter().map(|each| each.0))
    }

    /// All but the stakes and the calls.
    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        self.moves().map(Reply::Move).chain(OTHER_REPLIES)
    }

    /// The word that records keep, and `--moves` takes.
    pub fn ours(&self, reply: Reply) -> String {
        self.our_word(reply).into_owned()
    }

    /// The same, without a copy of the text.
    pub fn our_word(&self, reply: Reply) -> Cow<'_, str> {
        match reply {
            Reply::Move(made) => self.actions.of(made).map_or(made.name(), |action| &action.name).into(),
            Reply::Decline => "decline".into(),
            Reply::Switch => "switch".into(),
            Reply::Keep => "keep".into(),
            Reply::Raise => "raise".into(),
            Reply::Pass => "pass".into(),
            Reply::Stake(multiple) => multiple.to_string().into(),
            Reply::Call(seat) => format!("call {seat}").into(),
        }
    }

    /// The game's word for one of ours.
    pub fn of<'a>(&'a self, ours: &'a str) -> &'a str {
        self.pairs.iter().find(|pair| pair.0 == ours).map_or(ours, |pair| &pair.1)
    }

    pub fn dealer(&self) -> &str {
        self.of(DEALER)
    }

    /// What a person is shown.
    pub fn word(&self, reply: Reply) -> String {
        match reply {
            Reply::FOLD => FOLD.to_owned(),
            Reply::Stake(multiple) => format!("stake {multiple}"),
            _ => self.of(&self.our_word(reply)).to_owned(),
        }
    }

    /// The same for a hand with this bet. A stake is given in chips, unless the hand only watches.
    pub fn word_at_bet(&self, reply: Reply, bet: u32) -> String {
        match reply {
            Reply::Stake(multiple @ 1..) => format!("stake {}", u64::from(multiple) * u64::from(bet.max(1))),
            _ => self.word(reply),
        }
    }

    /// A move's key: the first letter of the game's word if nothing else has that, and else our own.
    pub fn letter(&self, of: Move) -> Option<char> {
        let first = |each: Move| self.word(Reply::Move(each)).to_lowercase().chars().next();
        let is_free = |letter: &char| {
            let takes_it = |other: Move| {
                other.letter() == Some(*letter)
                    || self.word(Reply::Move(other)) != other.name() && first(other) == Some(*letter)
            };
            !TAKEN_LETTERS.contains(*letter) && !self.moves().any(|other| other != of && takes_it(other))
        };
        first(of).filter(is_free).or(of.letter())
    }

    /// Reads the game's word for a reply, its letter, our word, or a stake.
    pub fn find_reply(&self, text: &str) -> Option<Reply> {
        let word = text.trim().to_lowercase();
        let is_one_letter = word.chars().count() == 1;
        let is_its_letter = |reply: Reply| match reply {
            Reply::Move(each) => self.letter(each).is_some_and(|letter| word.starts_with(letter)),
            _ => false,
        };
        let is_it = |&reply: &Reply| {
            let ours = self.our_word(reply);
            let label = self.of(&ours);
            ours == word || is_in_lower_case(label, &word) || is_one_letter && is_its_letter(reply)
        };
        let stake = || word.trim_start_matches("stake").trim().parse().ok().map(Reply::Stake);
        self.replies()
            .find(is_it)
            .or_else(|| (word == FOLD).then_some(Reply::FOLD))
            .or_else(stake)
            .or_else(|| word.strip_prefix("call")?.trim().parse().ok().map(Reply::Call))
            .or_else(|| Move::named(&word).map(Reply::Move))
    }

    /// The same, with an error for text that is no reply.
    pub fn reply(&self, text: &str) -> Result<Reply> {
        self.find_reply(text).ok_or_else(|| {
            let word = text.trim().to_lowercase();
            let words: Vec<String> = self.moves().map(|each| self.word(Reply::Move(each))).collect();
            Error::usage(format!("`{text}` is not a move"))
                .notes(did_you_mean(&word, words.iter().map(String::as_str)))
                .note(format!("the moves are {}", listed(&words, "and")))
        })
    }
}

/// Whether `word` is the label in lower case.
fn is_in_lower_case(label: &str, word: &str) -> bool {
    if label.is_ascii() { label.eq_ignore_ascii_case(word) } else { label.to_lowercase() == word }
}
