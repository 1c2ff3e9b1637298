//! Each run checks its fast path against the real round, on its own game, before it starts.
//!
//! The same rounds are played twice at a scratch sitting: once with the fast path, and once without. Every card and
//! every amount must agree. The rounds come from the run's seed, so all the threads of a run reach the same verdict.

use super::plan::Plan;
use super::simulator::Simulator;
use super::stats::{Sheet, SheetDigest};
use crate::cards::Card;
use crate::table::Account;
use crate::text::{Error, ErrorKind, Result};

/// The rounds are played in stretches, after each of which the table is looked at.
const STRETCHES: usize = 100;
const ROUNDS_IN_A_STRETCH: u64 = 50;

/// How the table stands after a stretch.
#[derive(PartialEq)]
struct Snapshot {
    rounds_not_played: u64,
    rounds_dealt: u32,
    last_cards: Vec<Card>,
    accounts: Vec<Account>,
}

/// All that one way of playing has come to.
#[derive(PartialEq)]
struct Transcript {
    snapshots: Vec<Snapshot>,
    sheet: SheetDigest,
}

/// Whether the simulator's fast path gives the results of the real round. The simulator must be a scratch one.
pub(super) fn fast_path_agrees(scratch: &mut Simulator, plan: &Plan) -> bool {
    let with_fast_path = transcript(scratch, plan);
    let without = scratch.without_fast_path(|scratch| transcript(scratch, plan));
    match (with_fast_path, without) {
        (Ok(one), Ok(other)) => one == other,
        // The run will be stopped in the same way.
        (Err(_), _) | (_, Err(_)) => true,
    }
}

/// What is said of a fast path that has failed its check.
pub(super) fn warning() -> Error {
    Error::new("the fast path disagrees with the real round, so the real round plays the whole run").note(
        "the results are right, but this is a fault in vingtun: please report this game and this command",
    )
}

/// A fault in a script ends the transcript, since both ways must meet it in the same round. An error is returned
/// only if it need not come in the same round: an interruption, or a script that ran out of time.
fn transcript(simulator: &mut Simulator, plan: &Plan) -> Result<Transcript> {
    let mut sheet = simulator.new_sheet();
    let mut snapshots = Vec::new();
    let mut trip = 0;
    plan.begin_trip(&mut simulator.sitting, trip);
    for _ in 0..STRETCHES {
        let mut left = ROUNDS_IN_A_STRETCH;
        let played = play_stretch(simulator, &mut sheet, &mut left);
        let sitting = &simulator.sitting;
        snapshots.push(Snapshot {
            rounds_not_played: left,
            rounds_dealt: sitting.rounds_dealt(),
            last_cards: sitting.shoe().on_table().to_vec(),
            accounts: (0..sitting.seats().len()).map(|seat| *sitting.ledger().account(seat)).collect(),
        });
        let is_over = sitting.is_over();
        simulator.complete(&mut sheet);
        match played {
            Err(error) if error.kind() == ErrorKind::Interrupted || error.is_slow() => return Err(error),
            Err(_) => break,
            Ok(()) if is_over => {
                trip += 1;
                plan.begin_trip(&mut simulator.sitting, trip);
            }
            Ok(()) => {}
        }
    }
    Ok(Transcript { snapshots, sheet: sheet.digest() })
}

fn play_stretch(simulator: &mut Simulator, sheet: &mut Sheet, left: &mut u64) -> Result<()> {
    while *left > 0 && !simulator.sitting.is_over() {
        simulator.play_some(sheet, left)?;
    }
    Ok(())
}
