//! The sums that a simulation keeps, and the figures and intervals that come from them.

mod by_count;
mod estimate;
mod figure;
mod formulas;
mod histogram;
mod nets;
mod pay_table;
mod ranking;
mod reasons;
mod side_bets;
mod sketch;
mod statistics;
mod totals;

pub use by_count::BettingRow;
pub use estimate::{Adjusted, Counting, Estimate, Percentiles, Trips};
pub use formulas::{Z95, least_share_of_spread};
pub use histogram::Histogram;
pub use nets::NetCount;
pub use pay_table::SideLine;
pub use ranking::{RankedBy, Ranking};
pub use reasons::Reason;
pub use side_bets::SideEstimate;
pub use sketch::Sketch;
pub use statistics::Statistics;
pub use totals::{AlikeRounds, Luck, Score, Sheet, SheetDigest, Totals};
