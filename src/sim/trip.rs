//! Plays trips.
//!
//! Rounds from one shoe are correlated, so they are counted in blocks of whole shoes, which are
//! not. A pot, a stake that rides or a bank that passes ties shoes together too, so a block goes on until the table
//! stands as it did at first. Everyone plays a block before anyone starts the next, which pairs their results.

use std::ops::Range;

use super::plan::Plan;
use super::simulator::Simulator;
use super::stats::{Sheet, Sketch, Totals};
use crate::cards::Card;
use crate::sitting::Sitting;
use crate::table::{House, Money};
use crate::text::{Error, ErrorKind, Result};

/// A run is cut into about this many blocks, of at most about this many rounds.
const BLOCKS: u64 = 2000;
const BLOCK_ROUNDS: u64 = 2000;

/// Is shown the sitting after each round, with the round's number in the whole run.
pub type Log<'a> = &'a mut dyn FnMut(&Sitting, u64) -> Result<()>;

/// An error that has ended a run.
#[derive(Debug)]
pub struct Failure {
    pub error: Error,
    /// The round that brought the error: the index of its simulator, its number in the run from 1, and its cards.
    pub round: Option<(usize, u64, Vec<Card>)>,
}

fn rounds_in_a_shoe(house: &House) -> u64 {
    let cards = house.penetration * (house.decks as usize * house.deck().len()) as f64;
    (cards / (house.deal.len() + 1 + 3 * (house.seats * house.hands - 1)) as f64) as u64 + 1
}

/// Plays until a number of shoes are used up, or the rounds, or the money if that is limited.
#[inline(never)]
fn play_block(
    simulator: &mut Simulator,
    left: &mut u64,
    mut shoes: u64,
    sheet: &mut Sheet,
    mut play: impl FnMut(&mut Simulator, &mut Sheet, &mut u64) -> Result<()>,
) -> Result<()> {
    while *left > 0 && !simulator.is_broke() {
        if simulator.sitting.shoe.is_due() {
            if shoes == 0 && simulator.sitting.stands_as_at_first() {
                break;
            }
            shoes = shoes.saturating_sub(1);
            simulator.sitting.forget_shapes_if_many();
        }
        play(simulator, sheet, left)?;
    }
    Ok(())
}

/// `goes_on` is told how many rounds have been played since it was last told.
pub(super) fn play(
    plan: &Plan,
    trips: Range<u64>,
    simulators: &mut [Simulator],
    log: &mut Option<Log>,
    goes_on: &mut dyn FnMut(u64, &[Simulator]) -> bool,
) -> std::result::Result<Totals, Failure> {
    let longest_shoe =
        simulators.iter().map(|each| rounds_in_a_shoe(&each.sitting.rules.house)).max().unwrap_or(1);
    let shoes = ((plan.rounds / BLOCKS).min(BLOCK_ROUNDS) / longest_shoe).max(1);
    let sheets = simulators
        .iter()
        .map(|each| Sheet::new(each.sitting.shoe.counter(each.sitting.you).cloned(), &each.sitting.rules));
    let (mut totals, mut untold) = (Totals { sheets: sheets.collect() }, 0);
    for trip in trips {
        let len = plan.trip.min(plan.rounds - trip * plan.trip);
        let number = |left: u64| trip * plan.trip + len - left + 1;
        let mut lefts = vec![len; simulators.len()];
        simulators.iter_mut().for_each(|simulator| plan.begin_trip(&mut simulator.sitting, trip));
        let is_sketched = plan.sketches && Sketch::takes(trip, plan.trip);
        totals.sheets.iter_mut().filter(|_| is_sketched).for_each(|sheet| sheet.sketch.begin_trip(trip, len));
        while simulators.iter().zip(&lefts).any(|(simulator, &left)| left > 0 && !simulator.is_broke()) {
            for (index, (simulator, left)) in simulators.iter_mut().zip(&mut lefts).enumerate() {
                let sheet = &mut totals.sheets[index];
                let (rounds, bankroll) = (*left, simulator.bankroll());
                let played = if log.is_none() && !is_sketched {
                    play_block(simulator, left, shoes, sheet, Simulator::play_some)
                } else {
                    play_block(simulator, left, shoes, sheet, |simulator, sheet, left| {
                        if !simulator.play(sheet)? {
                            for _ in 0..simulator.walk(sheet, left) {
                                if is_sketched {
                                    sheet.sketch.enter(Money::ZERO);
                                }
                            }
                            return Ok(());
                        }
                        if is_sketched {
                            sheet
                                .sketch
                                .enter(simulator.sitting.ledger.account(simulator.sitting.you).last_net);
                        }
                        log.as_mut().map_or(Ok(()), |log| log(&simulator.sitting, number(*left)))?;
                        *left -= 1;
                        Ok(())
                    })
                };
                simulator.complete(sheet);
                sheet.end_block(rounds - *left, simulator.bankroll() - bankroll);
                untold += rounds - *left;
                match played {
                    Ok(()) => {}
                    // The round under way has left no trace, so the block just ends before it.
                    Err(error) if error.kind() == ErrorKind::Interrupted => {
                        totals.sheets[index + 1..]
                            .iter_mut()
                            .for_each(|sheet| sheet.end_block(0, Money::ZERO));
                        return Ok(totals);
                    }
                    Err(error) => {
                        let cards = simulator.sitting.shoe.on_table().to_vec();
                        let round = Some((index, number(*left), cards));
                        return Err(Failure { error, round });
                    }
                }
            }

            if untold >= BLOCK_ROUNDS && !goes_on(std::mem::take(&mut untold), simulators) {
                return Ok(totals);
            }
        }
        untold += lefts.iter().sum::<u64>();
        // A last, shorter trip is not like the others.
        if plan.bankroll.is_some() && (len == plan.trip || trip == 0) {
            for (sheet, simulator) in totals.sheets.iter_mut().zip(&*simulators) {
                sheet.end_trip(simulator.bankroll(), simulator.is_broke());
            }
        }
    }
    goes_on(untold, simulators);
    Ok(totals)
}
