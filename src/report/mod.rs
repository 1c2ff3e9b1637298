//! Results and tables in words, for people. A report is a list of sections, which a front end sets.

mod card;
mod chart;
mod comparison;
mod count_method;
mod counting;
mod equilibrium;
mod filing;
mod heading;
mod interval;
pub mod markup;
mod outcome;
mod plots;
pub mod prompt;
mod section;
mod sim_parts;
mod simulation;
mod solution;
mod stats;
mod table;
mod trace;
mod tuning;

pub use card::card;
#[cfg(feature = "page")]
pub use chart::learnt_chart;
pub use equilibrium::mixed_play;
pub use filing::{filing, rules};
pub use heading::games;
pub use outcome::{headline, payments, plain};
pub use plots::{PLOT_WIDTH, Plot, plots};
pub use section::{Field, Section, Tone, number, word};
pub use simulation::{simulated_edge, simulation};
pub use solution::{Beside, charts_for_print, exported, good_banker, solution};
pub use stats::table as standings;
pub use table::{DrawnHand, DrawnTable, Face, score_in_words};
pub use trace::trace;
pub use tuning::{ranking_of_tables, tuning};
