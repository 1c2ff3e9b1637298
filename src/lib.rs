//! Play, simulate and solve any game of the Twenty-One family. The rules and the strategies are
//! [Rhai](https://rhai.rs) scripts; this is the library behind the `vingtun` command.
//!
//! Start from a [`Game`]:
//!
//! ```
//! use vingt_un::Game;
//!
//! let game = Game::load("vingt-un")?.set("STAND_AT", 16);
//! let measured = &game.simulate(100_000).seed(1).run()?.results[0];
//! let exact = &game.solve().strategy("house").run()?.results[0];
//! assert!((measured.ev - exact.ev).abs() < 4.0 * measured.se);
//! # Ok::<(), vingt_un::Error>(())
//! ```
//!
//! The results serialize, with `serde`, to the records that `--json` prints. Nothing here prints:
//! a script's `print` and any warnings are dropped.
//!
//! The default features are the command and the web page's engine. Without them the library is the same, and
//! also builds for `wasm32-unknown-unknown`. There it has one thread and no files, so scripts are built
//! in or [given as text](Game::from_source), and neither a [`Game`] nor a [`Sitting`] is `Send`.

#![cfg_attr(
    not(all(feature = "cli", feature = "page")),
    allow(dead_code, unused_imports, reason = "the full build finds what no front end uses")
)]

// Each module uses only those above it.
mod text;

mod host;

mod cards;

mod table;

mod hooks;

mod round;

mod sitting;

mod chart;

mod sim;

mod solve;

mod learnt;

mod script;

mod request;

mod jobs;

mod trainer;

mod card_table;

mod commands;

#[cfg(any(feature = "cli", feature = "page"))]
mod report;

#[cfg(any(feature = "cli", feature = "page"))]
mod felt;

mod library;

#[cfg(feature = "page")]
mod page;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use commands::{Asks, Report};
pub use jobs::{
    Chance, Deal, MoveValues, OtherSeat, PlayedHand, SideOutcome, SideValuation, Simulation, Solution,
    Valuation,
};
pub use library::{DealRequest, Game, SimulateRequest, SitRequest, SolveRequest, ThreadedSitting as Sitting};
#[cfg(feature = "page")]
#[doc(hidden)]
pub use page::Page;
pub use round::Event;
pub use sim::{
    Adjusted, BettingRow, Counting, Estimate, NetCount, Percentiles, RankedBy, Ranking, Reason, SideEstimate,
    SideLine, Trips,
};
pub use sitting::{DealerHand, HandInPlay, Payment, SeatView, SideBet};
pub use solve::NextCard;
pub use table::{Move, Outcome};
pub use text::{Error, ErrorKind, Result};
