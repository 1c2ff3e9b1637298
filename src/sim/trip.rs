//! Plays trips.
//!
//! Rounds from one shoe are correlated, so they are counted in blocks of whole shoes, which are
//! not. Everyone plays a block before anyone starts the next, which pairs their results.

use std::ops::Range;

use super::totals::{Sheet, Sketch, Totals};
use super::{Entrant, FailedRound, Failure, Plan};
use crate::round::Table;
use crate::table::{House, Money};
use crate::text::{ErrorKind, Result};

/// A run is cut into about this many blocks, of at most about this many rounds.
const BLOCKS: u64 = 2000;
const BLOCK_ROUNDS: u64 = 2000;
/// Is shown the table after each round, with the round's number in the whole run.
pub type Watcher<'a> = &'a mut dyn FnMut(&Table, u64) -> Result<()>;

fn rounds_in_a_shoe(house: &House) -> u64 {
    let cards = house.penetration * (house.decks as usize * house.deck().len()) as f64;
    (cards / (house.deal.len() + 1 + 3 * (house.seats * house.hands - 1)) as f64) as u64 + 1
}

/// Plays until a number of shoes are used up, or the rounds, or the money if that is limited.
#[inline(never)]
fn play_block(
    entrant: &mut Entrant,
    left: &mut u64,
    mut shoes: u64,
    sheet: &mut Sheet,
    mut play: impl FnMut(&mut Entrant, &mut Sheet, &mut u64) -> Result<()>,
) -> Result<()> {
    while *left > 0 && !entrant.is_broke() {
        if entrant.table.shoe.is_due() {
            if shoes == 0 {
                break;
            }
            shoes -= 1;
            entrant.forget_shapes_if_many();
        }
        play(entrant, sheet, left)?;
    }
    Ok(())
}

/// `goes_on` is told how many rounds have been played since it was last told.
pub(super) fn play(
    plan: &Plan,
    trips: Range<u64>,
    entrants: &mut [Entrant],
    watcher: &mut Option<Watcher>,
    goes_on: &mut dyn FnMut(u64, &[Entrant]) -> bool,
) -> std::result::Result<Totals, Failure> {
    let longest_shoe =
        entrants.iter().map(|each| rounds_in_a_shoe(&each.table.rules.house)).max().unwrap_or(1);
    let shoes = ((plan.rounds / BLOCKS).min(BLOCK_ROUNDS) / longest_shoe).max(1);
    let sheets =
        entrants.iter().map(|each| Sheet::new(each.players[each.table.you].counter(), &each.table.rules));
    let (mut totals, mut untold) = (Totals { sheets: sheets.collect() }, 0);
    for trip in trips {
        let len = plan.trip.min(plan.rounds - trip * plan.trip);
        let number = |left: u64| trip * plan.trip + len - left + 1;
        let mut lefts = vec![len; entrants.len()];
        entrants.iter_mut().for_each(|entrant| entrant.begin_trip(plan, trip));
        let is_sketched = plan.sketches && Sketch::takes(trip, plan.trip);
        totals.sheets.iter_mut().filter(|_| is_sketched).for_each(|sheet| sheet.sketch.begin_trip(trip, len));
        while entrants.iter().zip(&lefts).any(|(entrant, &left)| left > 0 && !entrant.is_broke()) {
            for (index, (entrant, left)) in entrants.iter_mut().zip(&mut lefts).enumerate() {
                let sheet = &mut totals.sheets[index];
                let (rounds, bankroll) = (*left, entrant.purse().bankroll);
                let played = if watcher.is_none() && !is_sketched {
                    play_block(entrant, left, shoes, sheet, Entrant::play_some)
                } else {
                    play_block(entrant, left, shoes, sheet, |entrant, sheet, left| {
                        if !entrant.play(sheet)? {
                            return Ok(());
                        }
                        if is_sketched {
                            sheet.sketch.enter(entrant.purse());
                        }
                        watcher.as_mut().map_or(Ok(()), |watch| watch(&entrant.table, number(*left)))?;
                        *left -= 1;
                        Ok(())
                    })
                };
                sheet.end_block(rounds - *left, entrant.purse().bankroll - bankroll);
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
                        let cards = entrant.table.shoe.on_table().to_vec();
                        let round = Some(FailedRound { entrant: index, number: number(*left), cards });
                        return Err(Failure { error, round });
                    }
                }
            }

            if untold >= BLOCK_ROUNDS && !goes_on(std::mem::take(&mut untold), entrants) {
                return Ok(totals);
            }
        }
        untold += lefts.iter().sum::<u64>();
        // A last, shorter trip is not like the others.
        if plan.bankroll.is_some() && (len == plan.trip || trip == 0) {
            for (sheet, entrant) in totals.sheets.iter_mut().zip(&*entrants) {
                sheet.end_trip(entrant.purse().bankroll, entrant.is_broke());
            }
        }
    }
    goes_on(untold, entrants);
    Ok(totals)
}
