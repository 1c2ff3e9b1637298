//! What vingtun can be asked to do, from names and settings to records. The command line, the
//! library and free-form scripts all come through here.

mod bank;
mod best;
mod check;
mod contender;
mod deal;
mod field;
mod matchup;
mod probe;
mod record;
mod removal;
mod runner;
mod seats;
mod simulate;
mod solve;
#[cfg(test)]
mod tests;
mod tune;
mod written_for;

pub use check::check;
pub use contender::Contender;
pub use deal::{RoundWanted, deal, deal_with};
pub use field::{Blamed, Field};
pub use matchup::{Matchup, Selection, Sweep};
pub use record::{Deal, DealerHand, OtherSeat, PlayedHand, SideBet, points};
pub use runner::{run_script, runner};
pub use seats::YOU;
pub use simulate::{Simulation, simulate};
pub use solve::{
    Chance, HandQuestion, SideOutcome, SideValuation, Solution, Valuation, Valued, chances, solve, solve_with,
};

pub use tune::{Index, Tuning, UsualPlay, Wishes, is_unedited_export, tune};
pub use written_for::game_of;

/// The version of every JSON record. Fields may be added without changing it.
pub const FORMAT: u32 = 1;
