//! One playing card.

use std::fmt;
use std::sync::LazyLock;

/// A card's rank: A, 2 to 10, J, Q or K; or X, the joker's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

const RANK_NAMES: [&str; Rank::COUNT + 1] =
    ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "X"];

impl Rank {
    pub const COUNT: usize = 13;
    pub const ACE: Rank = Rank(0);

    pub const JOKER: Rank = Rank(Rank::COUNT as u8);

    /// Those of a suit.
    pub fn all() -> impl Iterator<Item = Rank> + Clone {
        (0..Rank::COUNT as u8).map(Rank)
    }

    /// Reads a name in either case; `T` is 10.
    pub fn named(name: &str) -> Option<Rank> {
        let name = if name.eq_ignore_ascii_case("T") { "10" } else { name };
        Rank::all().chain([Rank::JOKER]).find(|rank| rank.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        RANK_NAMES[self.index()]
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A card's suit, in id order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Clubs,
    Diamonds,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];

    /// Reads a letter in either case, or a symbol.
    pub fn named(name: &str) -> Option<Suit> {
        match name {
            "S" | "s" | "♠" | "♤" => Some(Suit::Spades),
            "H" | "h" | "♥" | "♡" | "❤" => Some(Suit::Hearts),
            "C" | "c" | "♣" | "♧" => Some(Suit::Clubs),
            "D" | "d" | "♦" | "♢" => Some(Suit::Diamonds),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["S", "H", "C", "D"][self as usize]
    }

    pub fn symbol(self) -> char {
        ['♠', '♥', '♣', '♦'][self as usize]
    }
}

/// A playing card. It displays rank first, as `10S`.
// The suit is in the high four bits and the rank in the low four, so neither needs a division.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = 52;
    /// It has the id after the last of a deck, and no suit.
    pub const JOKER: Card = Card(Rank::JOKER.0);
    pub const IDS: usize = Card::COUNT + 1;
    /// The length of a table that is looked up by [`Card::index`].
    pub const INDICES: usize = 256;

    /// A number of its own that is quicker to get than its id.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn new(rank: Rank, suit: Suit) -> Card {
        if rank == Rank::JOKER { Card::JOKER } else { Card((suit as u8) << 4 | rank.0) }
    }

    /// A deck in id order.
    pub fn all() -> impl Iterator<Item = Card> + Clone {
        (0..Card::COUNT).map(|id| Card::new(Rank((id % Rank::COUNT) as u8), Suit::ALL[id / Rank::COUNT]))
    }

    /// A deck and a joker.
    pub fn every() -> impl Iterator<Item = Card> + Clone {
        Card::all().chain([Card::JOKER])
    }

    pub fn from_id(id: usize) -> Option<Card> {
        Card::every().nth(id)
    }

    pub fn id(self) -> usize {
        if self == Card::JOKER {
            Card::COUNT
        } else {
            usize::from(self.0 >> 4) * Rank::COUNT + self.rank().index()
        }
    }

    #[inline]
    pub fn rank(self) -> Rank {
        Rank(self.0 & 15)
    }

    /// As it displays.
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| Card::every().map(|card| Notation::RankFirst.card(card)).collect());
        &NAMES[self.id()]
    }

    pub fn suit(self) -> Option<Suit> {
        (self != Card::JOKER).then(|| Suit::ALL[usize::from(self.0 >> 4)])
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The cards that a script names when it counts: a rank, a suit, or one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CardSet {
    Rank(Rank),
    Suit(Suit),
    One(Card),
}

impl CardSet {
    pub fn named(name: &str) -> Option<CardSet> {
        let one = || name.parse().ok().map(CardSet::One);
        let suit = || Suit::named(name).map(CardSet::Suit);
        Rank::named(name).map(CardSet::Rank).or_else(suit).or_else(one)
    }

    pub fn holds(self, card: Card) -> bool {
        match self {
            CardSet::Rank(rank) => card.rank() == rank,
            CardSet::Suit(suit) => card.suit() == Some(suit),
            CardSet::One(only) => card == only,
        }
    }

    /// The sum of its cards' numbers, which are by id.
    pub fn sum(self, numbers: &[i32; Card::IDS]) -> i32 {
        match self {
            CardSet::Rank(Rank::JOKER) => numbers[Card::JOKER.id()],
            CardSet::Rank(rank) => Suit::ALL.iter().map(|&suit| numbers[Card::new(rank, suit).id()]).sum(),
            _ => Card::every().filter(|&card| self.holds(card)).map(|card| numbers[card.id()]).sum(),
        }
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CardSet::Rank(rank) => f.pad(rank.name()),
            CardSet::Suit(suit) => f.pad(suit.name()),
            CardSet::One(card) => card.fmt(f),
        }
    }
}

/// How cards are written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `AS 10H`
    RankFirst,
    /// `SA, H10`
    SuitFirst,
    /// `A 10`
    RanksOnly,
}

impl Notation {
    pub fn card(self, card: Card) -> String {
        let rank = card.rank().name();
        let suit = card.suit().map_or("", Suit::name);
        match self {
            Notation::RankFirst => format!("{rank}{suit}"),
            Notation::SuitFirst => format!("{suit}{rank}"),
            Notation::RanksOnly => rank.to_owned(),
        }
    }

    pub fn separator(self) -> &'static str {
        match self {
            Notation::RankFirst | Notation::RanksOnly => " ",
            Notation::SuitFirst => ", ",
        }
    }

    pub fn cards(self, cards: &[Card]) -> String {
        cards.iter().map(|&card| self.card(card)).collect::<Vec<_>>().join(self.separator())
    }
}
