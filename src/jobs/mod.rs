//! The jobs that run to their end and give a record: deal, simulate, solve, tune and check.

mod best_banker;
mod check;
mod comparison;
mod deal;
mod examples;
mod faults;
mod kept;
mod likeness;
mod record;
mod removal;
mod replay;
mod runner;
mod simulate;
mod solve;
#[cfg(test)]
mod tests;
mod trace;
mod tune;

pub use best_banker::{house_value, recipe_with_best_banker, value_with_best_banker};
pub use check::{CheckTerms, Checked, check_game};
pub use comparison::Comparison;
pub use deal::{RoundWanted, deal};
pub use examples::{example_of, faults_of_own_examples};
pub use faults::{TRIAL_ROUNDS, faults_of_play};
pub use kept::{KeptRequests, Loaded};
pub use record::{Deal, FORMAT, OtherSeat, PlayedHand};
pub use replay::with_table;
pub use runner::{run_script, runner};
pub use simulate::{Simulation, simulate, simulate_watched};
pub use solve::{
    Chance, HandQuestion, MoveValues, SideOutcome, SideValuation, Solution, Valuation, Valued, solve,
    solve_with,
};
pub use trace::{TraceLine, trace};
pub use tune::{CountMethod, Earnings, Index, Tuning, Tunings, UsualPlay, Wishes, is_unedited_export, tune};
