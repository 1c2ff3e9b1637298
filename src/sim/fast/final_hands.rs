//! The hands that a round has ended with, for a side bet that settles at the end.
//!
//! A walk tells which cards went to the punters and which to the dealer, but not which moves were made. So the
//! dealer's hand is known whole, and a punter's cards are known only if the punter is alone and has discarded nothing.
//! The side bet is answered from its cache, where those cards settle the answer.

use super::automaton::Automaton;
use crate::cards::Card;
use crate::hooks::{Asker, Aspect, Dependence, Fact, HandFact, Holder, Rules};
use crate::table::{Hand, Side};

/// How a round's cards were shared out.
pub struct Shares {
    pub spots: usize,
    pub hands: usize,
    /// How many cards the round has taken when the punters' turns are over, and when the dealer's turn is.
    pub used_by_hands: usize,
    pub used: usize,
}

#[derive(Default)]
pub struct EndedHands {
    knows_punter: bool,
    punter: Hand,
    dealer: Hand,
}

impl EndedHands {
    /// Lays the round's cards out, and has the dealer draw on to the end. Returns how many cards the round then
    /// takes. A fault is left for the sitting to meet.
    #[inline]
    pub fn lay_out(
        &mut self,
        automaton: &Automaton,
        cards: &[Card],
        shares: Shares,
        rules: &mut Rules,
    ) -> Option<usize> {
        let may_discard = rules.house.actions.iter().any(|(_, action)| action.discard > 0);
        self.knows_punter = shares.hands == 1 && !may_discard;
        self.punter.clear();
        self.dealer.clear();
        for (step, card) in automaton.opening_cards(cards, 0, shares.spots) {
            self.give(step.side(), card, rules)?;
        }
        for &card in &cards[automaton.cards_dealt(shares.spots)..shares.used_by_hands] {
            self.give(Side::Player, card, rules)?;
        }
        for &card in &cards[shares.used_by_hands..shares.used] {
            self.give(Side::Dealer, card, rules)?;
        }

        let mut used = shares.used;
        while !self.dealer.cards().is_empty() && rules.dealer_hits(&Hand::default(), &self.dealer).ok()? {
            self.give(Side::Dealer, *cards.get(used)?, rules)?;
            used += 1;
        }
        Some(used)
    }

    #[inline(always)]
    fn give(&mut self, side: Side, card: Card, rules: &mut Rules) -> Option<()> {
        match side {
            Side::Dealer => self.dealer.take(card, side, &mut rules.shapes).ok(),
            Side::Player if self.knows_punter => self.punter.take(card, side, &mut rules.shapes).ok(),
            Side::Player => Some(()),
        }
    }

    /// The value of a fact, if the cards settle it.
    #[inline]
    pub fn read(&self, read: Fact, rules: &Rules) -> Option<i64> {
        let Fact::Hand(side, fact) = read else { return None };
        let hand = match read.dependence(Asker::Punter) {
            Dependence::Hand(Holder::Dealer, _) => &self.dealer,
            Dependence::Hand(Holder::Punter, _) if self.knows_punter && cards_settle(fact) => &self.punter,
            _ => return None,
        };
        Some(fact.read(hand.cards(), rules.shapes.get(side, hand.shape()), rules.shapes.scoring()))
    }
}

/// Whether its cards settle a fact of a hand that has not split, switched or discarded.
fn cards_settle(fact: HandFact) -> bool {
    match fact.aspect() {
        Aspect::Size
        | Aspect::Score
        | Aspect::ScoreWithout(_)
        | Aspect::Worths
        | Aspect::WorthAt(_)
        | Aspect::RankAt(_)
        | Aspect::SuitAt(_)
        | Aspect::CountOfRank(_)
        | Aspect::CountOfCard(_)
        | Aspect::Suits => true,
        Aspect::Marks | Aspect::ScoreAndMarks => matches!(fact, HandFact::Natural | HandFact::Splits),
    }
}
