//! Plays rounds behind the scenes, to find the faults that show only in play.

use super::replay::{with_round, with_table};
use crate::cards::Card;
use crate::hooks::Caching;
use crate::host::{Host, Instant};
use crate::request::Matchup;
use crate::sim::Plan;
use crate::sitting::heir;
use crate::table::Shoe;
use crate::text::{Error, ErrorKind, Result};

/// How many rounds a script is tried for.
pub const TRIAL_ROUNDS: u64 = 5000;
/// Once a fault is found, no more than this is spent on finding others, since a runaway script is slow.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);
const MOST_FAULTS: usize = 20;

/// Plays rounds, and returns each way that they fail, once. `play` is shown the faults that are known.
fn collect_faults(rounds: u64, mut play: impl FnMut(u64, &[Error]) -> Result<()>) -> Result<Vec<Error>> {
    let (mut faults, started) = (Vec::<Error>::new(), Instant::now());
    for round in 0..rounds {
        match play(round, &faults) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) if !is_known(&error, &faults) => faults.push(error),
            _ => {}
        }
        if faults.len() >= MOST_FAULTS || !faults.is_empty() && started.elapsed() > PATIENCE {
            break;
        }
    }
    Ok(faults)
}

fn is_known(error: &Error, faults: &[Error]) -> bool {
    faults.iter().any(|known| known.is_same_fault(error))
}

/// The faults that the game shows under random moves. The hooks about the bank are asked too, whoever holds it.
pub fn faults_of_game(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let mut sitting = matchup.random_sitting(host)?;
    collect_faults(rounds, |round, _| {
        Plan::default().begin_trip(&mut sitting, round);
        let played = sitting.play_round().and_then(|_| heir(&sitting.round.layout, &mut sitting.rules));
        played.map(drop).map_err(|error| with_table(error, matchup, &sitting))
    })
}

/// What stops a round that is dealt from these cards, if no random moves get the round to its end.
pub fn fault_of_deck(matchup: &Matchup, cards: &[Card], tries: u64, host: &Host) -> Result<Option<Error>> {
    let (mut sitting, mut fault) = (matchup.random_sitting(host)?, None);
    for _ in 0..tries {
        sitting.change_shoe(Shoe::fixed(&matchup.game.house, cards.to_vec()));
        match sitting.play_round() {
            Ok(_) => return Ok(None),
            Err(error) if error.has_place() || error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => fault = Some(error),
        }
    }
    Ok(fault)
}

/// The faults that show when the strategy plays. A fault ends a trip.
pub fn faults_of_play(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    if rounds == 0 {
        return Ok(Vec::new());
    }
    let (plan, mut sitting) = (Plan::default(), matchup.sitting(Caching::On, &host.muted())?);
    sitting.load_players()?;
    plan.begin_trip(&mut sitting, 0);
    let (mut trip, mut played) = (0, 0);
    collect_faults(rounds, |_, known| {
        let error = match sitting.play_round() {
            Ok(is_played) => {
                played += u64::from(is_played);
                return Ok(());
            }
            Err(error) if is_known(&error, known) => error,
            Err(error) => with_round(
                error,
                matchup,
                &plan,
                trip * plan.trip + played + 1,
                sitting.shoe.on_table(),
                host,
            ),
        };
        (trip, played) = (trip + 1, 0);
        plan.begin_trip(&mut sitting, trip);
        Err(error)
    })
}
