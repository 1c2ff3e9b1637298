//! What each fact depends on, and whose hand it is about.
//!
//! This is the only place that says so. A cache or a short cut compares a fact's [`Dependence`] with what it knows,
//! and names each case that it handles. No match here has a catch-all arm, so a new fact does not compile until it
//! has been placed.

use super::{Fact, HandFact};
use crate::cards::{Card, Rank};
use crate::table::{Question, Side};

/// Who reads a fact. That decides which hand a script's `hand` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// A punter's strategy, a game or a side bet. The `hand` of each is a punter's hand.
    Punter,
    /// A strategy that holds the bank. Its `hand` is the dealer's hand, and it is shown no other dealer.
    Banker,
}

impl Asker {
    pub fn of(question: Question) -> Asker {
        if question.is_for_banker() { Asker::Banker } else { Asker::Punter }
    }
}

/// Whose hand a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The punter's hand that the question is about.
    Punter,
    /// The hand with which that punter may switch cards.
    PuntersSecondHand,
    Dealer,
    /// Any other hand on the table, as far as it may be seen. To a banker, every punter's hand is one of these.
    AnotherSeat,
}

/// How much must be known of a hand to tell one of its facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// How many cards the hand holds.
    Size,
    /// The hand's [tally](crate::cards::Tally).
    Score,
    /// What has [happened](crate::table::Marks) to the hand, besides its drawing cards.
    Marks,
    ScoreAndMarks,
    /// The tally of the hand without the cards whose places have a bit here.
    ScoreWithout(u16),
    /// What each card is worth, in any order.
    Worths,
    /// What the card at this place is worth.
    WorthAt(u8),
    RankAt(u8),
    SuitAt(u8),
    /// How many cards are of this rank.
    CountOfRank(Rank),
    /// How many copies of this very card the hand holds.
    CountOfCard(Card),
    /// The suits of all the cards, in any order.
    Suits,
}

/// All that the value of a fact depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependence {
    /// The fact has the same value whenever this asker reads it.
    Nothing,
    Hand(Holder, Aspect),
    /// What the dealer's first face-up card is worth.
    Upcard,
    /// The offer, the legal moves or the side bet that the question is about.
    Question,
    /// The stakes that may be chosen.
    Stakes,
    /// How many hands are on the table.
    NumberOfHands,
    /// The cards that have been seen since the shuffle.
    Shoe,
    /// A bankroll, the pot, or the last round's bet or net.
    Money,
    /// The seats and their order, the kitty, the game's memory, or the rounds that have been dealt before this one.
    Table,
    /// The strategy's [`Memory`](super::Memory), which outlasts the call.
    Memory,
    /// Something that has too many values for an answer to be kept under it.
    Unrepeatable,
    /// The call has printed, which no cache can do for it. The answer does not depend on that.
    Output,
}

impl Aspect {
    /// Whether all hands of one [shape](crate::table::Shape) agree on it.
    pub fn is_settled_by_shape(self) -> bool {
        match self {
            Aspect::Size | Aspect::Score | Aspect::Marks | Aspect::ScoreAndMarks => true,
            Aspect::ScoreWithout(_)
            | Aspect::Worths
            | Aspect::WorthAt(_)
            | Aspect::RankAt(_)
            | Aspect::SuitAt(_)
            | Aspect::CountOfRank(_)
            | Aspect::CountOfCard(_)
            | Aspect::Suits => false,
        }
    }
}

impl HandFact {
    pub fn aspect(self) -> Aspect {
        match self {
            HandFact::Len => Aspect::Size,
            HandFact::Total | HandFact::Soft | HandFact::Busted | HandFact::Pair | HandFact::Tally => {
                Aspect::Score
            }
            HandFact::Natural => Aspect::ScoreAndMarks,
            HandFact::Splits
            | HandFact::SplitFrom
            | HandFact::Index
            | HandFact::Doubles
            | HandFact::Surrendered
            | HandFact::Free
            | HandFact::Switched
            | HandFact::Stake
            | HandFact::Did(_)
            | HandFact::Ended
            | HandFact::Unhit
            | HandFact::Raised
            | HandFact::Flipped => Aspect::Marks,
            HandFact::TallyWithout(down) => Aspect::ScoreWithout(down),
            HandFact::Worths => Aspect::Worths,
            HandFact::Suited | HandFact::CountOfSuit(_) => Aspect::Suits,
            HandFact::CountOfRank(rank) => Aspect::CountOfRank(rank),
            HandFact::CountOfCard(card) => Aspect::CountOfCard(card),
            HandFact::ValueAt(place) => Aspect::WorthAt(place),
            HandFact::RankAt(place) => Aspect::RankAt(place),
            HandFact::SuitAt(place) => Aspect::SuitAt(place),
        }
    }

    /// The place of the one card that the fact is about, if it is about one card.
    pub fn place(self) -> Option<u8> {
        match self.aspect() {
            Aspect::WorthAt(place) | Aspect::RankAt(place) | Aspect::SuitAt(place) => Some(place),
            _ => None,
        }
    }

    pub fn is_about_suits(self) -> bool {
        matches!(self.aspect(), Aspect::Suits | Aspect::SuitAt(_))
    }
}

impl Fact {
    #[inline]
    pub fn dependence(self, asker: Asker) -> Dependence {
        match self {
            // A raise marks the punters' hands, and the banker's own hand only repeats that mark.
            Fact::Hand(Side::Player, HandFact::Raised) => Dependence::Hand(Holder::Punter, Aspect::Marks),
            Fact::Hand(side, fact) => match (asker, side) {
                (Asker::Punter, Side::Player) => Dependence::Hand(Holder::Punter, fact.aspect()),
                (Asker::Punter, Side::Dealer) | (Asker::Banker, Side::Player) => {
                    Dependence::Hand(Holder::Dealer, fact.aspect())
                }
                (Asker::Banker, Side::Dealer) => Dependence::Nothing,
            },
            Fact::Upcard => match asker {
                Asker::Punter => Dependence::Upcard,
                Asker::Banker => Dependence::Nothing,
            },
            Fact::Other(_, fact) => Dependence::Hand(Holder::AnotherSeat, fact.aspect()),
            Fact::Second(fact) => Dependence::Hand(Holder::PuntersSecondHand, fact.aspect()),
            Fact::Others => Dependence::NumberOfHands,
            Fact::Offer | Fact::SideBet | Fact::Can(_) | Fact::IsFree(_) => Dependence::Question,
            Fact::Stakes(_) => Dependence::Stakes,
            Fact::CardsLeft
            | Fact::Unseen(_)
            | Fact::RunningCount
            | Fact::TrueCount
            | Fact::PlayingCount
            | Fact::CountReaches(_)
            | Fact::BettingCount => Dependence::Shoe,
            Fact::Withheld | Fact::Bankroll | Fact::LastBet | Fact::LastNet | Fact::Pot => Dependence::Money,
            Fact::Kitty | Fact::Place | Fact::Table(_) => Dependence::Table,
            Fact::Recall(_) | Fact::Lot(..) | Fact::Remember => Dependence::Memory,
            Fact::Unnumbered | Fact::Random => Dependence::Unrepeatable,
            Fact::Print => Dependence::Output,
        }
    }

    /// Whether no answer that has read this fact may be remembered.
    pub fn prevents_caching(self) -> bool {
        matches!(self.dependence(Asker::Punter), Dependence::Unrepeatable | Dependence::Output)
    }
}

impl Dependence {
    /// Whether the question, the shape of the punter's hand and the shape of the dealer's settle it. The shape of a
    /// dealer who `shows_one_card` at most also tells that card's worth.
    pub fn is_settled_by_shapes(self, shows_one_card: bool) -> bool {
        match self {
            Dependence::Nothing | Dependence::Question => true,
            Dependence::Hand(Holder::Punter | Holder::Dealer, aspect) => aspect.is_settled_by_shape(),
            Dependence::Upcard => shows_one_card,
            Dependence::Hand(Holder::PuntersSecondHand | Holder::AnotherSeat, _)
            | Dependence::Stakes
            | Dependence::NumberOfHands
            | Dependence::Shoe
            | Dependence::Money
            | Dependence::Table
            | Dependence::Memory
            | Dependence::Unrepeatable
            | Dependence::Output => false,
        }
    }
}
