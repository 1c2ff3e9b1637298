//! Lists of cards as people write them: in deck files, options and scripts.

use std::path::Path;

use super::{Card, Rank, Suit};
use crate::host::files;
use crate::text::{Error, Place, Result, Source};

const WHAT_A_CARD_IS: &str =
    "a card is a suit (S H C D) and a rank (A 2-10 J Q K), in either order; a joker is X";

/// Words that may name a card, so that a line with one is never passed over as a title.
const CARD_WORDS: &str = "ace two three four five six seven eight nine ten jack knave queen king joker \
                          spade heart club diamond";

/// Cards in the order written, each with its place in the text.
#[derive(Clone, Debug)]
pub struct CardList {
    source: Source,
    entries: Vec<(Card, Place)>,
}

impl CardList {
    pub fn read(path: &Path) -> Result<CardList> {
        CardList::of_deck_file(files::read_source(path, "deck file")?)
    }

    /// It may start with a title, and must hold a card.
    pub fn of_deck_file(source: Source) -> Result<CardList> {
        CardList::scan(source, true)?.not_empty()
    }

    /// Whether the text is a valid deck file, or is mostly cards and so is a deck file with a mistake.
    pub fn is_meant_as_deck(source: &Source) -> bool {
        let (cards, others): (Vec<_>, Vec<_>) =
            words_outside_comments(source).partition(|word| leading_cards(word).1.is_empty());
        cards.len() > others.len() || CardList::of_deck_file(source.clone()).is_ok()
    }

    /// Reads text in which every word is a card. `name` is what errors call the text.
    pub fn parse(name: &str, text: &str) -> Result<CardList> {
        CardList::scan(Source::new(name, text), false)
    }

    /// Reads lists in which a card may be just a rank, as in `T 6`. Such a card gets the suit of which
    /// the lists hold fewest, and the first of them is returned too.
    pub fn parse_ranks<const N: usize>(texts: [(&str, &str); N]) -> Result<([CardList; N], Option<Place>)> {
        let mut lists =
            texts.map(|(name, text)| CardList { source: Source::new(name, text), entries: Vec::new() });
        let mut copies = [0; Card::IDS];
        let mut bare = Vec::new();
        for (index, CardList { source, entries }) in lists.iter_mut().enumerate() {
            for word in words_outside_comments(source) {
                if let Some(rank) = Rank::named(word).filter(|&rank| rank != Rank::JOKER) {
                    bare.push((index, entries.len()));
                    entries.push((Card::new(rank, Suit::Spades), source.place_of(word)));
                    continue;
                }
                let (cards, rest) = leading_cards(word);
                if !rest.is_empty() {
                    return Err(not_a_card(source, word, &cards));
                }
                cards.iter().for_each(|(card, _)| copies[card.id()] += 1);
                entries.extend(cards.into_iter().map(|(card, text)| (card, source.place_of(text))));
            }
        }
        for &(list, place) in &bare {
            let card = &mut lists[list].entries[place].0;
            let suits = Suit::ALL.map(|suit| Card::new(card.rank(), suit));
            *card = suits.into_iter().min_by_key(|each| copies[each.id()]).unwrap_or(*card);
            copies[card.id()] += 1;
        }
        let first = bare.first().map(|&(list, place)| lists[list].entries[place].1.clone());
        Ok((lists, first))
    }

    fn scan(source: Source, titled: bool) -> Result<CardList> {
        let mut entries = Vec::new();
        for line in source.text().lines() {
            let line = line.split('#').next().unwrap_or_default();
            // A web page fences a block of text, and Excel may name its separator first.
            let is_markup =
                ["```", "sep="].iter().any(|start| line.strip_prefix(start).is_some_and(holds_no_card));
            if titled && (is_markup || entries.is_empty() && is_title(line)) {
                continue;
            }
            for word in words(line) {
                let (cards, rest) = leading_cards(word);
                if !rest.is_empty() {
                    let may_be_title = titled && entries.is_empty() && word.len() > 3;
                    let hint = may_be_title.then(|| "if this line is a title, start it with #".to_owned());
                    return Err(not_a_card(&source, word, &cards).notes(hint));
                }
                entries.extend(cards.into_iter().map(|(card, text)| (card, source.place_of(text))));
            }
        }
        Ok(CardList { source, entries })
    }

    pub fn not_empty(self) -> Result<CardList> {
        if self.entries.is_empty() {
            let hint = "list cards in the order that they are dealt, as in: CA, D5, H9, HQ, S8";
            let error = Error::new(format!("`{}` holds no cards", self.source.name())).note(hint);
            let first_word = self.source.text().lines().find_map(|line| words(line).next());
            return Err(error.at(first_word.map(|word| self.source.place_of(word))));
        }
        Ok(self)
    }

    pub fn reversed(mut self) -> CardList {
        self.entries.reverse();
        self
    }

    pub fn cards(&self) -> Vec<Card> {
        self.entries.iter().map(|&(card, _)| card).collect()
    }

    pub fn entries(&self) -> &[(Card, Place)] {
        &self.entries
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;\"'`“”‘’[](){}，\u{feff}\u{200b}\u{1a}".contains(c);
    line.split(separates).filter(|word| !word.is_empty())
}

fn words_outside_comments(source: &Source) -> impl Iterator<Item = &str> {
    source.text().lines().flat_map(|line| words(line.split('#').next().unwrap_or_default()))
}

/// The cards that `word` starts with, each with its text, and what is left over. No rank is also a
/// suit, so cards with nothing between them can be read in only one way.
fn leading_cards(word: &str) -> (Vec<(Card, &str)>, &str) {
    let mut cards = Vec::new();
    let mut rest = word;
    // A joker stands alone, since `2x` may be a count and `AX` a slip.
    if ["x", "joker", "🃏"].contains(&word.to_lowercase().as_str()) {
        return (vec![(Card::JOKER, word)], "");
    }
    while let Some((card, after)) = leading_card(rest) {
        cards.push((card, &rest[..rest.len() - after.len()]));
        rest = after;
    }
    (cards, rest)
}

fn leading_card(text: &str) -> Option<(Card, &str)> {
    let (first, rest) = leading_symbol(text)?;
    let (second, rest) = leading_symbol(rest)?;
    let card = |rank, suit| {
        Some((Card::new(Rank::named(rank).filter(|&rank| rank != Rank::JOKER)?, Suit::named(suit)?), rest))
    };
    card(first, second).or_else(|| card(second, first))
}

fn leading_symbol(text: &str) -> Option<(&str, &str)> {
    let len = if text.starts_with("10") { 2 } else { text.chars().next()?.len_utf8() };
    // Phones follow a suit symbol with an invisible "draw as emoji" or "draw as text" mark.
    Some((&text[..len], text[len..].trim_start_matches(['\u{fe0e}', '\u{fe0f}'])))
}

fn holds_no_card(text: &str) -> bool {
    words(text).all(|word| ["csv", "txt", "text"].contains(&word))
}

/// A title has a real word in it, and nothing that is a card or could be a slip for one.
fn is_title(line: &str) -> bool {
    let is_foreign = |c: char| c.is_alphabetic() && !"shcdatjqk".contains(c.to_ascii_lowercase());
    let is_real_word =
        |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() >= 4 && word.contains(is_foreign);
    let could_be_card = |word: &str| {
        let (cards, rest) = leading_cards(word);
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let short_code = bare.len() <= 3
            && bare.contains(['s', 'h', 'c', 'd'])
            && bare.contains(|c: char| c.is_ascii_digit());
        let ends_in_card = word
            .rsplit([':', '=', '-'])
            .next()
            .is_some_and(|end| leading_cards(end).0.len() == 1 && end.len() > 1 && end.len() <= 3);
        // The x of `Deck x 2` is no joker.
        rest.is_empty() && bare != "x"
            || cards.len() >= 2
            || short_code
            || ends_in_card
            || spells_a_card(&bare)
    };
    words(line).any(is_real_word) && !words(line).any(could_be_card)
}

/// `ace`, `sace`, `spades10` or `king-of-clubs`.
fn spells_a_card(word: &str) -> bool {
    let is_word = |text: &str| CARD_WORDS.split(' ').any(|name| name == text.trim_end_matches('s'));
    let is_half = |text: &str| {
        let text = text.trim_matches(|c: char| c.is_ascii_punctuation());
        is_word(text)
            || Rank::named(text).is_some_and(|rank| rank != Rank::JOKER)
            || Suit::named(text).is_some()
    };
    let word = word.replacen("of", "", 1);
    is_word(&word) || word.char_indices().any(|(at, _)| is_half(&word[..at]) && is_half(&word[at..]))
}

/// Blames a short word whole, and a long run of cards from the last one that could be read.
fn not_a_card(source: &Source, word: &str, read: &[(Card, &str)]) -> Error {
    let skipped: usize = read.iter().rev().skip(1).map(|(_, text)| text.len()).sum();
    let rest = if word.len() <= 8 { word } else { &word[skipped..] };
    let fault = &rest[..rest.floor_char_boundary(20)];
    Error::new(format!("`{fault}` is not a card")).at(source.place_of(fault)).note(WHAT_A_CARD_IS)
}

impl std::str::FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Card> {
        match leading_cards(text.trim()) {
            (cards, "") if cards.len() == 1 => Ok(cards[0].0),
            _ => Err(Error::new(format!("`{text}` is not a card")).note(WHAT_A_CARD_IS)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cards::Notation;
    use crate::testing::{any_card, seeded};

    fn file(text: &str) -> Result<String> {
        Ok(Notation::RankFirst.cards(&CardList::scan(Source::new("deck", text), true)?.cards()))
    }

    #[test]
    fn all_52_cards_round_trip_in_both_notations() {
        for (id, card) in Card::all().enumerate() {
            assert_eq!((card.id(), Card::from_id(id)), (id, Some(card)));
            for notation in [Notation::RankFirst, Notation::SuitFirst] {
                assert_eq!(notation.card(card).parse::<Card>().unwrap(), card);
            }
        }
        assert_eq!(Card::from_id(31).unwrap().to_string(), "6C");
    }

    #[test]
    fn a_deck_is_read_however_it_is_laid_out() {
        for text in [
            "CA, D10, H9",
            "ac;td;9h",
            "♣A ♦\u{fe0f}10 9♡",
            "CAD10H9",
            "[\"CA\", 'D10',,\t(H9)]\r\n\r\n",
            "# top first\nCA # an ace\rD10\u{a0}H9",
            "My deck no. 1 (2024-01-05)\n\nCA,D10,H9",
            "cards\nCA\nD10\nH9",
            "```csv\nsep=;\nCA;D10;H9\n```",
        ] {
            assert_eq!(file(text).unwrap(), "AC 10D 9H", "{text}");
        }
    }

    #[test]
    fn a_word_that_is_no_card_is_refused_wherever_it_stands() {
        for word in ["D1", "CAA", "C23", "H11", "X5", "XS", "Jokers", "C", "10"] {
            for text in [format!("{word}\nCA, D5"), format!("CA, {word}, D5"), format!("CA\nD5\n{word}")] {
                assert_eq!(file(&text).unwrap_err().message(), format!("`{word}` is not a card"));
            }
        }
    }

    #[test]
    fn a_line_that_may_hold_a_card_is_no_title() {
        for line in ["Deck: CA", "Deck:CA", "Deck D1", "Ace of spades", "CAD5H9HQXX", "CA\nSecond half"] {
            assert!(file(&format!("{line}\nS8")).is_err(), "{line}");
        }
        for word in ["SAce", "CKing", "Hten", "Spades10", "Queen♥", "KingOfClubs", "two_of_hearts"] {
            assert!(file(&format!("{word}\nS8")).is_err(), "{word}");
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_mix_of_notations_and_separators_reads_back(
            written in prop::collection::vec((any_card(), any::<[bool; 2]>(), "[,; \t\n\"]{0,3}"), 0..30),
        ) {
            let mut text = String::new();
            for (card, [suit_first, lower], gap) in &written {
                let name = if *suit_first { Notation::SuitFirst } else { Notation::RankFirst }.card(*card);
                text += &(if *lower { name.to_lowercase() } else { name } + gap.as_str());
            }
            let cards: Vec<Card> = written.iter().map(|entry| entry.0).collect();
            prop_assert_eq!(file(&text).unwrap(), Notation::RankFirst.cards(&cards));
        }

        #[test]
        fn any_text_is_read_or_refused_with_a_place(text in "[SHCDATJQK0-9♠\u{fe0f}é#, \n\r\x1b]{0,40}") {
            match file(&text) {
                Ok(cards) => prop_assert_eq!(file(&cards).unwrap(), cards),
                Err(error) => prop_assert!(error.to_string().contains("deck:")),
            }
        }
    }
}
