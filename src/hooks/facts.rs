//! Everything that a hook can find out, as named facts with whole-number values.
//!
//! A hook's answer depends only on the facts that it read. That is what lets answers be
//! remembered, and what lets the solver know which details of a hand matter. What each fact itself depends on is
//! stated in [`dependence`](super::dependence).

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::{Lot, TableFact};
use crate::cards::{Card, CardSet, Rank, Scoring, Suit};
use crate::table::{Move, Purpose, Shape, Side, face_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumDiscriminants))]
#[cfg_attr(test, strum_discriminants(name(FactName), derive(strum::EnumIter)))]
pub enum Fact {
    Hand(Side, HandFact),
    /// How many other hands are on the table, and a fact of one of them as far as it may be seen.
    Others,
    Other(u8, HandFact),
    /// Of the hand that a switch would trade cards with.
    Second(HandFact),
    Upcard,
    Offer,
    /// Which side bet is to be staked.
    SideBet,
    /// One half of the bits of the stakes that may be chosen.
    Stakes(bool),
    Can(Move),
    IsFree(Move),
    /// The moves that the seat cannot pay for.
    Withheld,
    CardsLeft,
    Unseen(CardSet),
    RunningCount,
    TrueCount,
    PlayingCount,
    /// Whether the playing count is this or more.
    CountReaches(i32),
    BettingCount,
    Bankroll,
    LastBet,
    LastNet,
    Pot,
    Kitty,
    /// The place of the strategy's seat in the order of play.
    Place,
    /// What only a game's hooks may read.
    Table(TableFact),
    /// The number of the value that the strategy remembers under the key of this number.
    Recall(u16),
    /// The result of a lot, with how many random numbers the call has used before it.
    Lot(u8, Lot),
    /// The call has written to the strategy's memory. That is part of its answer, and has no value.
    Remember,
    // A call that notes one of the rest cannot be cached.
    /// A key or a value of the strategy's memory for which no number is left.
    Unnumbered,
    Random,
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumDiscriminants))]
#[cfg_attr(test, strum_discriminants(name(HandFactName), derive(strum::EnumIter)))]
pub enum HandFact {
    Len,
    Total,
    Soft,
    Busted,
    Pair,
    Natural,
    Splits,
    SplitFrom,
    Index,
    Doubles,
    Surrendered,
    Free,
    Switched,
    Stake,
    /// Whether it has made this action, and whether one has ended its turn.
    Did(Move),
    Ended,
    /// See [`Marks::unhit`](crate::table::Marks::unhit).
    Unhit,
    /// Whether the banker has raised its stake.
    Raised,
    /// See [`Marks::flipped`](crate::table::Marks::flipped).
    Flipped,
    /// All that the score of the hand, and of any hand drawn from it, depends on, as a hash.
    Tally,
    /// The same for the hand without the cards whose places have a bit here.
    TallyWithout(u16),
    /// What each of its cards is worth, in any order, as a number.
    Worths,
    Suited,
    CountOfRank(Rank),
    CountOfSuit(Suit),
    CountOfCard(Card),
    ValueAt(u8),
    RankAt(u8),
    SuitAt(u8),
}

/// [`HandFact::Worths`] counts the cards of each worth in one digit of this base.
const WORTH_BASE: i64 = 18;

impl HandFact {
    /// A card that the hand does not have reads as −1.
    #[inline(always)]
    pub fn read(self, cards: &[Card], shape: &Shape, scoring: &Scoring) -> i64 {
        // The commonest facts are spared the cost of the call.
        match self {
            HandFact::Len => shape.tally.len() as i64,
            HandFact::Total => shape.tally.total().into(),
            _ => self.read_any(cards, shape, scoring),
        }
    }

    fn read_any(self, cards: &[Card], Shape { tally, marks }: &Shape, scoring: &Scoring) -> i64 {
        let at = |place: u8, read: &dyn Fn(Card) -> i64| {
            cards.get(usize::from(place)).map_or(-1, |&card| read(card))
        };
        match self {
            HandFact::Len => tally.len() as i64,
            HandFact::Total => tally.total().into(),
            HandFact::Soft => tally.soft().into(),
            HandFact::Busted => tally.busted().into(),
            HandFact::Pair => tally.pair().into(),
            HandFact::Natural => {
                (tally.natural(scoring) && marks.splits == 0 && !marks.switched && marks.discarded == 0)
                    .into()
            }
            HandFact::Worths => cards.iter().fold(0, |sum: i64, &card| {
                sum.wrapping_add(WORTH_BASE.wrapping_pow(scoring.place(card) as u32))
            }),
            HandFact::Stake => marks.stake.into(),
            HandFact::Did(made) => made.action().map_or(0, |place| marks.actions >> place & 1).into(),
            HandFact::Ended => marks.ended.into(),
            HandFact::Unhit => marks.unhit.into(),
            HandFact::Raised => marks.raised.into(),
            HandFact::Flipped => marks.flipped.into(),
            HandFact::TallyWithout(down) => {
                let shown: Vec<Card> = face_up(cards.iter().copied(), down).collect();
                HandFact::Tally.read(&[], &Shape { tally: scoring.tally(&shown), marks: *marks }, scoring)
            }
            HandFact::CountOfCard(one) => cards.iter().filter(|&&card| card == one).count() as i64,
            HandFact::Switched => marks.switched.into(),
            HandFact::Splits => marks.splits.into(),
            HandFact::SplitFrom => marks.split_from.into(),
            HandFact::Index => marks.index.into(),
            HandFact::Doubles => marks.doubles.into(),
            HandFact::Surrendered => marks.surrendered.into(),
            HandFact::Free => marks.free.into(),
            HandFact::Tally => BuildHasherDefault::<DefaultHasher>::new().hash_one(tally) as i64,
            HandFact::Suited => {
                cards.iter().all(|card| card.suit().is_some() && card.suit() == cards[0].suit()).into()
            }
            HandFact::CountOfRank(rank) => cards.iter().filter(|card| card.rank() == rank).count() as i64,
            HandFact::CountOfSuit(suit) => {
                cards.iter().filter(|card| card.suit() == Some(suit)).count() as i64
            }
            HandFact::ValueAt(place) => at(place, &|card| scoring.value(card).into()),
            HandFact::RankAt(place) => at(place, &|card| card.rank().index() as i64),
            HandFact::SuitAt(place) => at(place, &|card| card.suit().map_or(4, |suit| suit as i64)),
        }
    }

    /// The values that it usually has.
    fn usual_values(self) -> Range<i16> {
        use HandFact::{Busted, Did, Ended, Free, Natural, Pair, Soft, Suited, Surrendered};
        match self {
            Soft | Busted | Pair | Natural | Surrendered | Free | Suited | Did(_) | Ended => 0..2,
            HandFact::SuitAt(_) => 0..4,
            HandFact::Total => 0..34,
            HandFact::Tally | HandFact::TallyWithout(_) => 0..0,
            _ => 0..13,
        }
    }
}

impl Fact {
    /// Whether it is a counter's count for this purpose. Without counts of its own, all three are one.
    pub fn is_count_for(self, purpose: Purpose, has_own_counts: bool) -> bool {
        match (self, purpose) {
            (Fact::CountReaches(_), _) => Fact::PlayingCount.is_count_for(purpose, has_own_counts),
            (Fact::PlayingCount, Purpose::Playing) | (Fact::BettingCount, Purpose::Betting) => true,
            (Fact::TrueCount | Fact::PlayingCount | Fact::BettingCount, _) => !has_own_counts,
            _ => false,
        }
    }

    /// For a fact of a count: its value at this count.
    #[inline]
    pub fn at_count(self, count: i32) -> i64 {
        if let Fact::CountReaches(index) = self { (count >= index).into() } else { count.into() }
    }

    /// For a fact of a count: the first count above this one at which the fact has another value.
    pub fn next_change(self, count: i32) -> i32 {
        match self {
            Fact::CountReaches(index) if index > count => index,
            Fact::CountReaches(_) => i32::MAX,
            _ => count + 1,
        }
    }

    /// The values that it usually has.
    pub(super) fn usual_values(self) -> Range<i16> {
        match self {
            Fact::Hand(_, fact) | Fact::Other(_, fact) | Fact::Second(fact) => fact.usual_values(),
            Fact::Can(_) | Fact::IsFree(_) | Fact::CountReaches(_) => 0..2,
            Fact::LastBet | Fact::Unseen(_) => 0..34,
            Fact::TrueCount | Fact::PlayingCount | Fact::BettingCount => -24..24,
            Fact::RunningCount => -48..48,
            Fact::CardsLeft => 0..8 * 52 + 1,
            Fact::Lot(_, lot) => 0..lot.results().min(16) as i16,
            Fact::LastNet => -24..25,
            Fact::Bankroll | Fact::Stakes(_) => 0..0,
            Fact::Table(TableFact::Sight) => 0..1,
            Fact::Table(TableFact::Shortfall(..) | TableFact::BankingPlayer) => -1..4,
            Fact::Table(TableFact::Name(_) | TableFact::Bankroll(_) | TableFact::Recall(_)) => 0..0,
            Fact::Table(TableFact::Kitty | TableFact::Pot) | Fact::Kitty => 0..64,
            Fact::Pot => 0..128,
            Fact::Recall(_) => 0..48,
            _ => 0..13,
        }
    }
}

/// As a script would write it.
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let property = |name: String| {
            let snake = name
                .chars()
                .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()));
            snake.skip(1).collect::<String>()
        };
        let of_hand = |fact| match fact {
            HandFact::CountOfRank(rank) => format!("count(\"{}\")", rank.name()),
            HandFact::CountOfSuit(suit) => format!("count(\"{}\")", suit.name()),
            HandFact::ValueAt(place) => format!("cards[{place}].value"),
            HandFact::RankAt(place) => format!("cards[{place}].rank"),
            HandFact::SuitAt(place) => format!("cards[{place}].suit"),
            HandFact::CountOfCard(card) => format!("count(\"{card}\")"),
            HandFact::Did(_) => "did(…)".to_owned(),
            HandFact::Unhit => "did(HIT)".to_owned(),
            HandFact::Tally => "cards".to_owned(),
            HandFact::Flipped | HandFact::TallyWithout(_) => "shown".to_owned(),
            plain => property(format!("{plain:?}")),
        };
        match *self {
            Fact::Hand(_, HandFact::Raised) => f.write_str("table.raised"),
            Fact::Table(fact) => fact.fmt(f),
            Fact::Hand(Side::Player, fact) => write!(f, "hand.{}", of_hand(fact)),
            Fact::Hand(Side::Dealer, fact) => write!(f, "dealer.{}", of_hand(fact)),
            Fact::Other(place, fact) => write!(f, "table.others[{place}].{}", of_hand(fact)),
            Fact::Second(fact) => write!(f, "second.{}", of_hand(fact)),
            Fact::SideBet => f.write_str("name"),
            Fact::Stakes(_) => f.write_str("table.stakes"),
            Fact::Offer => f.write_str("offer"),
            Fact::CountReaches(_) => Fact::PlayingCount.fmt(f),
            Fact::Can(wanted) => write!(f, "table.can({})", wanted.name().to_uppercase()),
            Fact::IsFree(wanted) => write!(f, "table.is_free({})", wanted.name().to_uppercase()),
            Fact::Unseen(cards) => write!(f, "table.unseen(\"{cards}\")"),
            Fact::Recall(_) | Fact::Unnumbered => f.write_str("table.recall"),
            Fact::Remember => f.write_str("table.remember"),
            Fact::Lot(_, Lot::Chance(_)) => f.write_str("table.chance"),
            Fact::Lot(_, Lot::Pick(_)) => f.write_str("table.pick"),
            Fact::Random => f.write_str("table.random()"),
            Fact::Print => f.write_str("print"),
            plain => write!(f, "table.{}", property(format!("{plain:?}"))),
        }
    }
}
