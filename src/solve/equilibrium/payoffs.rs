//! The terms of a round's value: what each of the punter's last options gets against each of the banker's.
//!
//! One option of the punter's meets all the options of one block of the banker's, so its terms are a row. Hands
//! with the same cards and the same verdicts share a row, whichever of the cards are hidden and whatever the stake.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::OrderedSet;
use super::banker::{Bank, BankerBlock, BlockId, Next};
use super::tree::DecisionTree;
use crate::solve::kinds::Pile;
use crate::solve::stock::runs_out;
use crate::text::Result;

/// The banker's hands that a row goes through.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Against {
    /// The hole cards that go with these face-up cards.
    Holes(Pile),
    /// A place in [`Bank::drawings`].
    Drawing(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PayoffRow {
    pub against: Against,
    /// A place in [`PayoffTerms::nets`].
    pub nets: usize,
    /// The punter's cards, and the dealer's face-up cards.
    pub out: Pile,
}

/// The terms as they are listed, before any chance is worked out.
pub struct PayoffTerms {
    pub bank: Bank,
    /// The punter's net against each pile of hole cards, or each class of the dealer's final hands. There is none
    /// where the round does not end.
    pub nets: Vec<Vec<Option<f64>>>,
    rows: OrderedSet<PayoffRow>,
    /// The punter's option, the block that it meets, its row, and what the row is multiplied by.
    endings: Vec<(usize, BlockId, usize, f64)>,
}

impl PayoffTerms {
    pub fn new(bank: Bank) -> PayoffTerms {
        PayoffTerms { bank, nets: Vec::new(), rows: OrderedSet::default(), endings: Vec::new() }
    }

    pub fn add(&mut self, option: usize, block: BlockId, row: PayoffRow, times: f64) {
        self.endings.push((option, block, self.rows.insert_full(row).0, times));
    }

    pub fn pay_one_for_every_round(&mut self) {
        self.nets.iter_mut().flatten().flatten().for_each(|net| *net = 1.0);
        self.endings.iter_mut().for_each(|ending| ending.3 = 1.0);
    }

    pub fn payoffs(
        &self,
        trees: &[DecisionTree; 2],
        blocks: &FxHashMap<BlockId, BankerBlock>,
    ) -> Result<Payoffs> {
        let mut entries = Vec::new();
        let mut ranges = Vec::new();
        for &row in &self.rows {
            let start = entries.len();
            self.work_out(row, &mut entries)?;
            ranges.push(start..entries.len());
        }
        let ending = |&(option, block, row, times): &(usize, BlockId, usize, f64)| {
            let first = trees[1].options(blocks[&block].first).start;
            PayoffTerm { option, first, row: ranges[row].clone(), times }
        };
        let mut endings: Vec<PayoffTerm> = self.endings.iter().map(ending).collect();
        endings.sort_by_key(|ending| ending.first);
        Ok(Payoffs { entries, endings, options: trees.each_ref().map(|tree| tree.replies.len()) })
    }

    /// Adds an entry for each option of the row's block: the chance of the cards, times the net.
    fn work_out(&self, PayoffRow { against, nets, out }: PayoffRow, entries: &mut Vec<f64>) -> Result<()> {
        let stock = &self.bank.stock;
        let net = |place: usize| self.nets[nets][place].unwrap_or(0.0);
        let of_punter = stock.chance_of_pile(out, Pile::EMPTY);
        let chance_of = |pile| of_punter * stock.chance_of_pile(pile, out);
        let drawing = match against {
            Against::Drawing(drawing) => &self.bank.drawings[drawing],
            Against::Holes(upcards) => {
                let holes = self.bank.holes[&upcards].piles.iter().enumerate();
                entries.extend(holes.map(|(place, &hole)| chance_of(hole) * net(place)));
                return Ok(());
            }
        };
        for hand in &drawing.hands {
            let chance = chance_of(hand.pile);
            let out = out + hand.pile;
            entries.extend(hand.stands.map(|class| chance * net(class)));
            let Some(draws) = &hand.draws else { continue };
            if chance > 0.0 && !stock.has(1, out) {
                return Err(runs_out());
            }
            let ends = draws.iter().map(|&(kind, next)| match next {
                Next::Final(class) => stock.chance(kind, out) * net(class),
                Next::Hand(_) => 0.0,
            });
            entries.push(chance * ends.sum::<f64>());
        }
        Ok(())
    }
}

struct PayoffTerm {
    /// The punter's option, and the first of the banker's options that it meets.
    option: usize,
    first: usize,
    /// Its places in [`Payoffs::entries`].
    row: Range<usize>,
    times: f64,
}

pub struct Payoffs {
    entries: Vec<f64>,
    endings: Vec<PayoffTerm>,
    /// How many options each side has.
    options: [usize; 2],
}

/// The sum of the products. It is kept in several parts, so that the compiler can vectorise it.
#[inline]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.iter().sum::<f64>() + left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum::<f64>()
}

impl Payoffs {
    /// How many multiplications the payoffs of both sides take.
    pub fn work(&self) -> f64 {
        2.0 * self.endings.iter().map(|ending| ending.row.len()).sum::<usize>() as f64
    }

    /// What the rounds that end at each option are worth to the punter (side 0) or the banker (side 1), against
    /// these weights of the other side's options.
    pub fn of(&self, side: usize, others: &[f64]) -> Vec<f64> {
        let mut payoffs = vec![0.0; self.options[side]];
        for PayoffTerm { option, first, row, times } in &self.endings {
            let block = *first..first + row.len();
            let row = &self.entries[row.clone()];
            if side == 0 {
                payoffs[*option] += times * dot(row, &others[block]);
            } else if others[*option] > 0.0 {
                let weight = times * others[*option];
                payoffs[block].iter_mut().zip(row).for_each(|(payoff, entry)| *payoff -= weight * entry);
            }
        }
        payoffs
    }
}
