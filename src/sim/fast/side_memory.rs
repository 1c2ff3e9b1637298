//! A memory of how a side bet settles on the deal, by the very cards that are not hole cards.

use crate::cards::Card;
use crate::hooks::{Fact, HandFact, Rules};
use crate::table::{Hand, House, Payout, Side, Step, VerdictId};
use crate::text::Result;

/// With more cards than this, the table would be too large.
const MAX_CARDS: usize = 3;
/// A cell is one of these, or else this much more than a place among the outcomes.
const UNKNOWN: u8 = 0;
const ASK: u8 = 1;
const FIRST: u8 = 2;

type Settled = (Option<VerdictId>, Payout);

pub struct SideMemory {
    side_bet: usize,
    cells: Vec<u8>,
    outcomes: Vec<Settled>,
}

impl SideMemory {
    pub fn new(side_bet: usize, house: &House) -> SideMemory {
        let cards = house.deal.len() - house.dealt(Step::Hole);
        let cells = if cards <= MAX_CARDS { vec![UNKNOWN; 64_usize.pow(cards as u32)] } else { Vec::new() };
        SideMemory { side_bet, cells, outcomes: Vec::new() }
    }

    #[inline]
    pub fn settle(
        &mut self,
        deal: impl Iterator<Item = (Step, Card)> + Clone,
        rules: &mut Rules,
    ) -> Result<Settled> {
        let place = deal
            .clone()
            .filter(|each| each.0 != Step::Hole)
            .fold(0_usize, |place, each| place << 6 | each.1.index());
        match self.cells.get(place) {
            Some(&cell @ FIRST..) => Ok(self.outcomes[usize::from(cell - FIRST)]),
            _ => {
                self.ask(place, &deal.collect::<arrayvec::ArrayVec<_, { House::MAX_OPENING_CARDS }>>(), rules)
            }
        }
    }

    #[inline(never)]
    fn ask(&mut self, place: usize, deal: &[(Step, Card)], rules: &mut Rules) -> Result<Settled> {
        let mut hands = [Hand::default(); 2];
        for &(step, card) in deal {
            hands[step.side() as usize].take(card, step.side(), &mut rules.shapes)?;
        }
        let settled = rules.settle(self.side_bet, &hands[0], &hands[1])?;
        if let Some(cell @ &mut UNKNOWN) = self.cells.get_mut(place) {
            let is_up = |at: u8| {
                deal.iter()
                    .filter(|each| each.0.side() == Side::Dealer)
                    .nth(at.into())
                    .is_some_and(|each| each.0 == Step::Up)
            };
            let is_settled = |fact| match fact {
                Fact::Hand(Side::Dealer, fact) => fact == HandFact::Len || fact.place().is_some_and(is_up),
                _ => true,
            };
            *cell = ASK;
            let number =
                self.outcomes.iter().position(|&known| known == settled).unwrap_or(self.outcomes.len());
            if number < usize::from(u8::MAX - FIRST) && rules.settles_by(self.side_bet, &hands, is_settled) {
                self.outcomes.extend((number == self.outcomes.len()).then_some(settled));
                *cell = FIRST + number as u8;
            }
        }
        Ok(settled)
    }
}
