//! Everything that a hook can find out, as named facts with whole-number values.
//!
//! A hook's answer depends only on the facts that it read. That is what lets answers be
//! remembered, and what lets the solver know which details of a hand matter.

use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::{Count, Move, Moves, Purse, Shape, ShapeId, Shapes, Side, Stake};
use crate::cards::{Card, Rank, Scoring, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Hand(Side, HandFact),
    Upcard,
    Offer,
    Can(Move),
    IsFree(Move),
    CardsLeft,
    Unseen(Rank),
    RunningCount,
    TrueCount,
    Bankroll,
    LastBet,
    LastNet,
    // Effects. They have no value: a call with one of them cannot be remembered.
    Memory,
    Random,
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// All that the score of the hand, and of any hand drawn from it, depends on, as a hash.
    Tally,
    Suited,
    CountOfRank(Rank),
    CountOfSuit(Suit),
    ValueAt(u8),
    RankAt(u8),
    SuitAt(u8),
}

impl HandFact {
    /// A card that the hand does not have reads as −1.
    pub fn read(self, cards: &[Card], Shape { tally, marks }: &Shape, scoring: &Scoring) -> i64 {
        let at = |place: u8, read: &dyn Fn(Card) -> i64| {
            cards.get(usize::from(place)).map_or(-1, |&card| read(card))
        };
        match self {
            HandFact::Len => tally.len() as i64,
            HandFact::Total => tally.total().into(),
            HandFact::Soft => tally.soft().into(),
            HandFact::Busted => tally.busted().into(),
            HandFact::Pair => tally.pair().into(),
            HandFact::Natural => (tally.natural(scoring) && marks.splits == 0).into(),
            HandFact::Splits => marks.splits.into(),
            HandFact::SplitFrom => marks.split_from.into(),
            HandFact::Index => marks.index.into(),
            HandFact::Doubles => marks.doubles.into(),
            HandFact::Surrendered => marks.surrendered.into(),
            HandFact::Free => marks.free.into(),
            HandFact::Tally => BuildHasherDefault::<DefaultHasher>::new().hash_one(tally) as i64,
            HandFact::Suited => cards.windows(2).all(|two| two[0].suit() == two[1].suit()).into(),
            HandFact::CountOfRank(rank) => cards.iter().filter(|card| card.rank() == rank).count() as i64,
            HandFact::CountOfSuit(suit) => cards.iter().filter(|card| card.suit() == suit).count() as i64,
            HandFact::ValueAt(place) => at(place, &|card| scoring.value(card).into()),
            HandFact::RankAt(place) => at(place, &|card| card.rank().index() as i64),
            HandFact::SuitAt(place) => at(place, &|card| card.suit() as i64),
        }
    }

    /// The position of the card that this is about.
    pub fn place(self) -> Option<u8> {
        match self {
            HandFact::ValueAt(place) | HandFact::RankAt(place) | HandFact::SuitAt(place) => Some(place),
            _ => None,
        }
    }

    pub fn is_about_suits(self) -> bool {
        matches!(self, HandFact::Suited | HandFact::CountOfSuit(_) | HandFact::SuitAt(_))
    }

    fn follows_from_shape(self) -> bool {
        !self.is_about_suits() && self.place().is_none() && !matches!(self, HandFact::CountOfRank(_))
    }
}

impl Fact {
    /// Every fact that a [`Seat`] tells.
    pub fn of_seats() -> impl Iterator<Item = Fact> {
        let plain = [
            Fact::TrueCount,
            Fact::Offer,
            Fact::CardsLeft,
            Fact::RunningCount,
            Fact::Bankroll,
            Fact::LastBet,
            Fact::LastNet,
        ];
        Move::ALL
            .into_iter()
            .flat_map(|each| [Fact::Can(each), Fact::IsFree(each)])
            .chain(plain)
            .chain(Rank::all().map(Fact::Unseen))
    }

    pub fn is_effect(self) -> bool {
        matches!(self, Fact::Memory | Fact::Random | Fact::Print)
    }

    /// The values that it usually has.
    pub(super) fn usual_values(self) -> Range<i8> {
        use HandFact::{Busted, Free, Natural, Pair, Soft, Suited, Surrendered, Total};
        match self {
            Fact::Hand(_, Soft | Busted | Pair | Natural | Surrendered | Free | Suited)
            | Fact::Can(_)
            | Fact::IsFree(_) => 0..2,
            Fact::Hand(_, Total) | Fact::LastBet | Fact::Unseen(_) => 0..34,
            Fact::RunningCount | Fact::TrueCount => -24..24,
            Fact::Bankroll | Fact::LastNet | Fact::CardsLeft | Fact::Hand(_, HandFact::Tally) => 0..0,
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
        match *self {
            Fact::Hand(side, fact) => {
                f.write_str(if side == Side::Player { "hand." } else { "dealer." })?;
                match fact {
                    HandFact::CountOfRank(rank) => write!(f, "count(\"{}\")", rank.name()),
                    HandFact::CountOfSuit(suit) => write!(f, "count(\"{}\")", suit.name()),
                    HandFact::ValueAt(place) => write!(f, "cards[{place}].value"),
                    HandFact::RankAt(place) => write!(f, "cards[{place}].rank"),
                    HandFact::SuitAt(place) => write!(f, "cards[{place}].suit"),
                    HandFact::Tally => f.write_str("cards"),
                    plain => f.write_str(&property(format!("{plain:?}"))),
                }
            }
            Fact::Offer => f.write_str("offer"),
            Fact::Can(wanted) => write!(f, "table.can({})", wanted.name().to_uppercase()),
            Fact::IsFree(wanted) => write!(f, "table.is_free({})", wanted.name().to_uppercase()),
            Fact::Unseen(rank) => write!(f, "table.unseen(\"{}\")", rank.name()),
            Fact::Memory => f.write_str("table.remember / table.recall"),
            Fact::Random => f.write_str("table.random()"),
            Fact::Print => f.write_str("print"),
            plain => write!(f, "table.{}", property(format!("{plain:?}"))),
        }
    }
}

/// A hand's cards, with its shape.
#[derive(Clone, Copy, Default)]
pub struct Held<'a> {
    pub cards: &'a [Card],
    pub shape: ShapeId,
}

/// A hand, whose cards need to be looked at only if its shape does not settle a question.
pub trait Holding<'a>: Copy {
    fn shape(self) -> ShapeId;

    fn held(self) -> Held<'a>;
}

impl<'a> Holding<'a> for Held<'a> {
    fn shape(self) -> ShapeId {
        self.shape
    }

    fn held(self) -> Held<'a> {
        self
    }
}

/// What a player knows besides the cards on the table. There is no hole card in it, and no shoe.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub moves: Moves,
    pub offer: Option<Move>,
    pub stake: Stake,
    /// The two cards that the round's first split parted, if there has been one.
    pub parted: &'a [Card],
    pub count: Count<'a>,
    pub purse: &'a Purse,
}

impl<'a> Seat<'a> {
    /// With no question put, and nothing on the table but the bet.
    #[inline]
    pub fn new(count: Count<'a>, purse: &'a Purse) -> Seat<'a> {
        Seat { moves: Moves::NONE, offer: None, stake: Stake::ONE, parted: &[], count, purse }
    }

    /// A fact that is not about the cards on the table. Amounts of money are a float's bits.
    #[inline]
    pub fn read(&self, fact: Fact) -> i64 {
        match fact {
            Fact::Offer => self.offer.map_or(-1, |offer| offer as i64),
            Fact::Can(wanted) => self.moves.can(wanted).into(),
            Fact::IsFree(wanted) => self.moves.is_free(wanted).into(),
            Fact::CardsLeft => self.count.cards_left().into(),
            Fact::Unseen(rank) => self.count.unseen(rank).into(),
            Fact::RunningCount => self.count.running().into(),
            Fact::TrueCount => self.count.true_count().into(),
            Fact::Bankroll => self.purse.bankroll.units().to_bits() as i64,
            Fact::LastBet => self.purse.last_bet.into(),
            Fact::LastNet => self.purse.last_net.units().to_bits() as i64,
            Fact::Hand(..) | Fact::Upcard | Fact::Memory | Fact::Random | Fact::Print => 0,
        }
    }
}

/// Collects the facts that hooks read.
pub type Trace = RefCell<Vec<Fact>>;

/// All that one hook may look at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub shapes: &'a Shapes,
    pub hand: Held<'a>,
    pub dealer: Held<'a>,
    /// For a strategy's hooks.
    pub seat: Option<&'a Seat<'a>>,
    pub trace: Option<&'a Trace>,
}

impl<'a> Scene<'a> {
    pub fn held(&self, side: Side) -> Held<'a> {
        if side == Side::Player { self.hand } else { self.dealer }
    }

    #[inline]
    pub fn shape(&self, side: Side) -> &'a Shape {
        self.shapes.get(side, self.held(side).shape)
    }

    /// The moves open to a player.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.seat.map_or(Moves::NONE, |seat| seat.moves)
    }

    /// The value of the first face-up card, or 0.
    pub fn upcard(&self) -> u8 {
        self.dealer.cards.first().map_or(0, |&card| self.shapes.scoring().value(card))
    }

    #[inline(always)]
    pub fn read(&self, fact: Fact) -> i64 {
        match self.seat {
            // It is by far the commonest read that the shapes do not settle.
            Some(seat) if fact == Fact::TrueCount => seat.count.true_count().into(),
            _ => self.read_any(fact),
        }
    }

    #[inline(never)]
    fn read_any(&self, fact: Fact) -> i64 {
        match fact {
            Fact::Hand(side, fact) => {
                fact.read(self.held(side).cards, self.shape(side), self.shapes.scoring())
            }
            Fact::Upcard => self.upcard().into(),
            _ => self.seat.map_or(0, |seat| seat.read(fact)),
        }
    }

    /// Whether the fact is the same in every scene with these two shapes and this question.
    pub(super) fn is_settled_by_shapes(&self, fact: Fact) -> bool {
        match fact {
            Fact::Hand(_, fact) => fact.follows_from_shape(),
            Fact::Upcard => self.dealer.cards.len() <= 1,
            Fact::Offer | Fact::Can(_) | Fact::IsFree(_) => true,
            _ => false,
        }
    }

    /// Tells the trace, if there is one, that these facts were read.
    pub fn note(&self, facts: &[Fact]) {
        if let Some(trace) = self.trace {
            trace.borrow_mut().extend_from_slice(facts);
        }
    }
}
