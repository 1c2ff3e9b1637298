//! Which facts are the same in all the rounds that one link of an automaton stands for.
//!
//! This names what the fast path knows. A fact that depends on anything else leaves the link unknown.

use super::Learner;
use crate::cards::{Card, Rank};
use crate::hooks::{Asker, Aspect, Dependence, Fact, Holder, Trace};
use crate::table::{House, Step};
use crate::text::Result;

/// What is known of the cards at a link.
#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    /// The shape of each hand.
    Shapes,
    /// Also the kind of each card, since the cards were looked up together.
    Kinds {
        /// Whether each card other than the hole cards is of a rank that is a kind of its own.
        tell_ranks: bool,
    },
}

/// How much a card's kind tells about the card, in one game.
pub struct Discernment {
    /// The ranks whose cards share their kinds with no card of another rank.
    lone_ranks: Vec<Rank>,
    /// The cards that share their kinds with no other card.
    lone_cards: Vec<Card>,
    shows_one_card: bool,
    /// Whether hands of one shape are told apart by the worths of their cards.
    pub by_worths: bool,
}

impl Discernment {
    pub fn new(house: &House, by_worths: bool) -> Discernment {
        let deck = house.deck();
        let share_a_kind = |one: Card, other: Card| house.scoring.worth(one) == house.scoring.worth(other);
        let is_lone_rank = |&rank: &Rank| {
            let (own, others): (Vec<Card>, Vec<Card>) = deck.iter().partition(|card| card.rank() == rank);
            own.iter().all(|&card| others.iter().all(|&other| !share_a_kind(card, other)))
        };
        let is_lone_card =
            |&card: &Card| deck.iter().all(|&other| other == card || !share_a_kind(card, other));
        Discernment {
            lone_ranks: Rank::all().filter(is_lone_rank).collect(),
            lone_cards: Card::every().filter(is_lone_card).collect(),
            shows_one_card: house.dealt(Step::Up) <= 1,
            by_worths,
        }
    }

    pub fn kind_tells_rank(&self, card: Card) -> bool {
        self.lone_ranks.contains(&card.rank())
    }

    /// Whether what is known settles a fact that has this dependence.
    pub fn settles(&self, dependence: Dependence, known: Known) -> bool {
        if dependence.is_settled_by_shapes(self.shows_one_card) {
            return true;
        }
        match (dependence, known) {
            // The game was asked for the stakes, and what that hook read has been judged already.
            (Dependence::Stakes, _) => true,
            (Dependence::Hand(Holder::Punter, Aspect::Worths), Known::Shapes) => self.by_worths,
            (Dependence::Upcard, Known::Kinds { .. }) => true,
            (Dependence::Hand(Holder::Punter, Aspect::RankAt(_)), Known::Kinds { tell_ranks }) => tell_ranks,
            (Dependence::Hand(Holder::Punter | Holder::Dealer, aspect), Known::Kinds { .. }) => {
                self.kinds_settle(aspect)
            }
            _ => false,
        }
    }

    /// Whether the kinds of a hand's cards, in their order, settle an aspect of that hand.
    pub fn kinds_settle(&self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Worths | Aspect::WorthAt(_) => true,
            Aspect::CountOfRank(rank) => self.lone_ranks.contains(&rank),
            Aspect::CountOfCard(card) => self.lone_cards.contains(&card),
            other => other.is_settled_by_shape(),
        }
    }
}

impl Learner<'_> {
    /// Takes the facts that have been read since the last look, and keeps those that what is known does not settle.
    pub(super) fn unsettled_reads(&mut self, asker: Asker, known: Known) -> Vec<Fact> {
        let mut reads = self.scratch.rules().trace.as_ref().map(Trace::take).unwrap_or_default();
        reads.retain(|fact| !self.discernment.settles(fact.dependence(asker), known));
        reads
    }

    /// Whether what is known settles a step that the round has just taken. Gives nothing if the step has failed.
    pub(super) fn is_settled(&mut self, step: Result<()>, known: Known) -> Option<bool> {
        let is_settled = self.unsettled_reads(Asker::Punter, known).is_empty();
        self.unless_failed(step)?;
        Some(is_settled)
    }
}
