//! A memory of how a side bet settles on the deal, by the very cards that are not hole cards.
//!
//! A result is kept only if the side bet read nothing but the punter's hand and the dealer's face-up cards. The table
//! has no stake in the deal, so the punter's cards are all that there is to the punter's hand.

use arrayvec::ArrayVec;

use crate::cards::Card;
use crate::hooks::{Asker, Aspect, Dependence, Fact, Holder, Rules};
use crate::sitting::SideResult;
use crate::table::{Hand, House, Side, Step};
use crate::text::Result;

/// With more cards than this, the memory would be too large.
const MAX_CARDS: usize = 3;
/// The index of every card is below this.
const BASE: usize = 64;

/// What is known of one deal. It is one byte, so that the cells stay in the processor's cache.
#[derive(Clone, Copy, PartialEq)]
struct KnownDeal(u8);

impl KnownDeal {
    const NOT_MET: KnownDeal = KnownDeal(u8::MAX);
    /// The side bet looks at a hole card, so it must be asked each time.
    const ASK: KnownDeal = KnownDeal(u8::MAX - 1);

    /// The cell of a deal that has the result of this number, if there is room for the number.
    fn of_result(number: usize) -> Option<KnownDeal> {
        u8::try_from(number).ok().filter(|&number| number < KnownDeal::ASK.0).map(KnownDeal)
    }

    /// The number of the deal's result. If the cell has none, this lies beyond all the results.
    fn result(self) -> usize {
        self.0.into()
    }
}

pub struct SideMemory {
    side_bet: usize,
    /// By the indices of the cards, read as the digits of a number.
    cells: Vec<KnownDeal>,
    results: Vec<SideResult>,
}

impl SideMemory {
    pub fn new(side_bet: usize, house: &House) -> SideMemory {
        let cards = house.deal.len() - house.dealt(Step::Hole);
        let cells = if cards <= MAX_CARDS { BASE.pow(cards as u32) } else { 0 };
        SideMemory { side_bet, cells: vec![KnownDeal::NOT_MET; cells], results: Vec::new() }
    }

    #[inline(always)]
    pub fn settle(
        &mut self,
        deal: impl Iterator<Item = (Step, Card)> + Clone,
        rules: &mut Rules,
    ) -> Result<SideResult> {
        let mut place = 0_usize;
        for (step, card) in deal.clone() {
            if step != Step::Hole {
                place = place.wrapping_mul(BASE) | card.index();
            }
        }
        if let Some(&known) = self.cells.get(place).and_then(|cell| self.results.get(cell.result())) {
            return Ok(known);
        }
        let deal: ArrayVec<_, { House::MAX_OPENING_CARDS }> = deal.collect();
        self.ask(place, &deal, rules)
    }

    #[inline(never)]
    fn ask(&mut self, place: usize, deal: &[(Step, Card)], rules: &mut Rules) -> Result<SideResult> {
        let mut hands = [Hand::default(); 2];
        for &(step, card) in deal {
            hands[step.side() as usize].take(card, step.side(), &mut rules.shapes)?;
        }
        let result = rules.settle(self.side_bet, &hands[0], &hands[1])?;
        if self.cells.get(place) == Some(&KnownDeal::NOT_MET) {
            let is_settled = rules.settles_by(self.side_bet, &hands, |fact| is_seen(fact, &rules.house));
            self.cells[place] = if is_settled { self.cell_for(result) } else { KnownDeal::ASK };
        }
        Ok(result)
    }

    fn cell_for(&mut self, result: SideResult) -> KnownDeal {
        let number = self.results.iter().position(|&known| known == result).unwrap_or(self.results.len());
        let (verdict, _) = result;
        let Some(cell) = KnownDeal::of_result(number) else { return KnownDeal::ASK };
        if verdict.is_some_and(|verdict| !verdict.lasts()) {
            return KnownDeal::ASK;
        }
        if number == self.results.len() {
            self.results.push(result);
        }
        cell
    }
}

/// Whether the opening cards other than the hole cards settle a fact.
fn is_seen(fact: Fact, house: &House) -> bool {
    let is_face_up = |place: u8| {
        let mut dealers_steps = house.deal.iter().filter(|step| step.side() == Side::Dealer);
        dealers_steps.nth(place.into()) == Some(&Step::Up)
    };
    match fact.dependence(Asker::Punter) {
        Dependence::Hand(Holder::Punter, _) | Dependence::Hand(Holder::Dealer, Aspect::Size) => true,
        Dependence::Hand(
            Holder::Dealer,
            Aspect::WorthAt(place) | Aspect::RankAt(place) | Aspect::SuitAt(place),
        ) => is_face_up(place),
        _ => false,
    }
}
