//! The sums and the figures of a side bet.

use serde::Serialize;

use super::by_count::{BettingRow, ByCount};
use super::formulas::{FEW_BLOCKS, allowance_for_prize, ratio, variance};
use super::pay_table::{PayTable, SideLine};
use crate::hooks::SideRules;

/// How one side bet did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideEstimate {
    /// The built-in name, or the stem of its file.
    pub name: String,
    /// All the units staked on it.
    pub wagered: f64,
    /// Its net for each unit staked.
    pub ev_per_unit: f64,
    /// The standard error of that.
    pub se_per_unit: f64,
    /// The standard deviation of the net of one unit staked.
    pub sd: f64,
    /// The share of its stakes that won, from 0 to 1.
    pub hit_rate: f64,
    /// Each line of its pay table that has come up, the best paid first.
    pub outcomes: Vec<SideLine>,
    /// For a strategy that counts cards: its stakes at each betting count, the lowest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_count: Vec<BettingRow>,
}

/// Sums over stakes, or over blocks of whole shoes.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    count: f64,
    net: f64,
    staked: f64,
    /// Net times net, net times stake, and stake times stake.
    products: [f64; 3],
}

#[derive(Clone, Debug, Default)]
pub struct SideSheet {
    name: String,
    longest_odds: f64,
    largest_stake: f64,
    stakes: Sums,
    blocks: Sums,
    /// The net and the stakes of the block under way.
    open: (f64, f64),
    /// Of the net for one unit, at any count and by the count.
    for_one: Sums,
    hits: u64,
    pub pay_table: PayTable,
    by_count: Option<ByCount>,
}

impl Sums {
    #[inline]
    fn of(net: f64, staked: f64) -> Sums {
        Sums { count: 1.0, net, staked, products: [net * net, net * staked, staked * staked] }
    }

    #[inline]
    fn add(&mut self, other: Sums) {
        self.count += other.count;
        self.net += other.net;
        self.staked += other.staked;
        self.products = std::array::from_fn(|each| self.products[each] + other.products[each]);
    }

    /// Of the ratio of net to stake, as in [`figure`](super::figure).
    fn variance(&self) -> f64 {
        let mean = ratio(self.net, self.staked);
        let [nets, both, stakes] = self.products;
        let residuals = (nets - 2.0 * mean * both + mean * mean * stakes).max(0.0);
        ratio(residuals * self.count, (self.count - 1.0) * self.staked.powi(2))
    }
}

impl SideSheet {
    pub fn new(rules: &SideRules, is_counted: bool) -> SideSheet {
        SideSheet {
            name: rules.name.clone(),
            longest_odds: rules.longest_odds(),
            by_count: is_counted.then(ByCount::default),
            ..SideSheet::default()
        }
    }

    /// The most that the side bet can win or lose, at the largest stake that has been put on it.
    pub fn largest_prize(&self) -> f64 {
        self.longest_odds * self.largest_stake
    }

    #[inline]
    pub fn enter(&mut self, pays: f64, staked: f64, count: i32) {
        let net = pays * staked;
        self.for_one.add(Sums::of(pays, 1.0));
        self.hits += u64::from(pays > 0.0);
        if let Some(table) = &mut self.by_count {
            table.at(count).enter(pays, staked);
        }
        self.stakes.add(Sums::of(net, staked));
        self.largest_stake = self.largest_stake.max(staked);
        self.open = (self.open.0 + net, self.open.1 + staked);
    }

    pub fn end_block(&mut self) {
        if let (net, staked @ 1.0..) = std::mem::take(&mut self.open) {
            self.blocks.add(Sums::of(net, staked));
        }
    }

    pub fn add(&mut self, other: SideSheet) {
        self.stakes.add(other.stakes);
        self.largest_stake = self.largest_stake.max(other.largest_stake);
        self.blocks.add(other.blocks);
        self.for_one.add(other.for_one);
        self.hits += other.hits;
        self.pay_table.add(other.pay_table);
        self.by_count.iter_mut().zip(&other.by_count).for_each(|(mine, theirs)| mine.add(theirs));
    }

    pub fn staked(&self) -> f64 {
        self.stakes.staked
    }

    pub fn estimate(&self) -> SideEstimate {
        let least = if self.blocks.count < FEW_BLOCKS as f64 { self.stakes.variance() } else { 0.0 };
        let unseen = ratio(
            allowance_for_prize(self.largest_prize(), self.stakes.products[0]),
            self.stakes.staked.powi(2),
        );
        SideEstimate {
            name: self.name.clone(),
            wagered: self.stakes.staked,
            ev_per_unit: ratio(self.stakes.net, self.stakes.staked),
            se_per_unit: (self.blocks.variance().max(least) + unseen).sqrt(),
            sd: variance(self.for_one.net, self.for_one.products[0], self.for_one.count as u64).sqrt(),
            hit_rate: ratio(self.hits as f64, self.for_one.count),
            outcomes: self.pay_table.lines(self.for_one.count),
            by_count: self
                .by_count
                .iter()
                .flat_map(|table| table.of_betting_counts(false, self.longest_odds))
                .collect(),
        }
    }
}
