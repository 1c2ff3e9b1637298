//! The nicknames of the bots. The engine calls a bot after its strategy, which means nothing to a guest.

use crate::sitting::{Occupant, PlayerId, Sitting, is_same_name};

/// There are more of these than a table has seats.
const NICKNAMES: [&str; 12] =
    ["Chip", "Deuce", "Trey", "Pip", "Knave", "Lucky", "Spade", "Dice", "Domino", "Bingo", "Marble", "Rook"];

/// Each bot's name in the engine, with its nickname.
pub struct Nicknames(Vec<(String, &'static str)>);

impl Nicknames {
    pub fn at(sitting: &Sitting) -> Nicknames {
        Nicknames::among(sitting.seats().iter().map(|seat| (seat.id, seat.name.as_str(), seat.occupant)))
    }

    /// A nickname goes by a bot's identity, so that it stays when others come and go. No two players share a name.
    pub(super) fn among<'a>(
        players: impl Iterator<Item = (PlayerId, &'a str, Occupant)> + Clone,
    ) -> Nicknames {
        let mut bots: Vec<(String, &'static str)> = Vec::new();
        for (id, name, _) in players.clone().filter(|player| player.2 == Occupant::Bot) {
            let is_free = |nickname: &&str| {
                !players.clone().any(|player| is_same_name(player.1, nickname))
                    && !bots.iter().any(|bot| bot.1 == *nickname)
            };
            let (later, first) = NICKNAMES.split_at(id.0 as usize % NICKNAMES.len());
            let nickname = first.iter().chain(later).copied().find(is_free);
            bots.extend(nickname.map(|nickname| (name.to_owned(), nickname)));
        }
        Nicknames(bots)
    }

    /// What a seat is called on the felt.
    pub fn of<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.iter().find(|bot| bot.0 == name).map_or(name, |bot| bot.1)
    }

    /// A text about the seats, with each bot's nickname in place of its name.
    pub(super) fn put_into(&self, text: &str) -> String {
        let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '-';
        let mut renamed = String::new();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let stands_here = |bot: &&(String, &str)| {
                let after = rest.strip_prefix(&bot.0);
                !renamed.ends_with(is_in_a_word)
                    && after.is_some_and(|after| !after.starts_with(is_in_a_word))
            };
            // `best 2` starts with `best`, so the longest name counts.
            let (replaced, by) = match self.0.iter().filter(stands_here).max_by_key(|bot| bot.0.len()) {
                Some((name, nickname)) => (name.len(), *nickname),
                None => (letter.len_utf8(), &rest[..letter.len_utf8()]),
            };
            renamed += by;
            rest = &rest[replaced..];
        }
        renamed
    }
}
