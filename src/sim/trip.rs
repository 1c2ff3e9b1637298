//! Plays trips.
//!
//! Rounds from one shoe are correlated, so they are counted in blocks of whole shoes, which are
//! not. A pot, a stake that rides or a bank that passes ties shoes together too, so a block goes on until the table
//! stands as it did at first. Everyone plays a block before anyone starts the next, which pairs their results.

use std::ops::{ControlFlow, Range};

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

/// One simulator's part in a trip.
struct TripPart<'a> {
    simulator: &'a mut Simulator,
    sheet: &'a mut Sheet,
    /// How many of the trip's rounds it has yet to play.
    left: u64,
}

impl TripPart<'_> {
    #[inline(always)]
    fn plays_on(&self) -> bool {
        self.left > 0 && !self.simulator.sitting.is_over()
    }

    /// Plays until a number of shoes are used up, or the rounds, or the money if that is limited.
    #[inline(never)]
    fn play_block(&mut self, mut shoes: u64, mut play: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while self.plays_on() {
            let sitting = &mut self.simulator.sitting;
            if sitting.shoe().is_due() {
                if shoes == 0 && sitting.stands_as_at_first() {
                    break;
                }
                shoes = shoes.saturating_sub(1);
                sitting.forget_shapes_if_many();
            }
            play(self)?;
        }
        Ok(())
    }

    fn play_some(&mut self) -> Result<()> {
        self.simulator.play_some(self.sheet, &mut self.left)
    }

    /// Plays one round of a trip that is sketched or logged. The round has this number in the run.
    fn play_one(&mut self, is_sketched: bool, log: &mut Option<Log>, number: u64) -> Result<()> {
        if !self.simulator.play(self.sheet)? {
            let walked = self.simulator.walk(self.sheet, &mut self.left);
            if is_sketched {
                (0..walked).for_each(|_| self.sheet.sketch.enter(Money::ZERO));
            }
            return Ok(());
        }
        let sitting = &self.simulator.sitting;
        if is_sketched {
            self.sheet.sketch.enter(sitting.ledger().account(sitting.you()).last_net);
        }
        if let Some(log) = log {
            log(sitting, number)?;
        }
        self.left -= 1;
        Ok(())
    }
}

/// Some trips that one thread plays one after another.
struct Batch<'a, 'b> {
    plan: &'a Plan,
    simulators: &'a mut [Simulator],
    log: &'a mut Option<Log<'b>>,
    goes_on: &'a mut dyn FnMut(u64, &[Simulator], &Totals) -> bool,
    totals: Totals,
    shoes_in_a_block: u64,
    /// How many rounds have been played since `goes_on` was last told.
    untold: u64,
}

/// `goes_on` is told how many rounds have been played since it was last told, and the totals of these trips so far.
pub(super) fn play(
    plan: &Plan,
    trips: Range<u64>,
    simulators: &mut [Simulator],
    log: &mut Option<Log>,
    goes_on: &mut dyn FnMut(u64, &[Simulator], &Totals) -> bool,
) -> std::result::Result<Totals, Failure> {
    let longest_shoe =
        simulators.iter().map(|each| rounds_in_a_shoe(each.sitting.house())).max().unwrap_or(1);
    let shoes_in_a_block = ((plan.rounds / BLOCKS).min(BLOCK_ROUNDS) / longest_shoe).max(1);
    let totals = Totals { sheets: simulators.iter().map(Simulator::new_sheet).collect() };
    let mut batch = Batch { plan, simulators, log, goes_on, totals, shoes_in_a_block, untold: 0 };
    for trip in trips {
        if batch.play_trip(trip)?.is_break() {
            return Ok(batch.totals);
        }
    }
    (batch.goes_on)(batch.untold, batch.simulators, &batch.totals);
    Ok(batch.totals)
}

impl Batch<'_, '_> {
    /// Breaks off if the run is to stop.
    fn play_trip(&mut self, trip: u64) -> std::result::Result<ControlFlow<()>, Failure> {
        let plan = self.plan;
        let rounds = plan.trip.min(plan.rounds - trip * plan.trip);
        let is_sketched = plan.sketches && Sketch::takes(trip, plan.trip);
        for (simulator, sheet) in self.simulators.iter_mut().zip(&mut self.totals.sheets) {
            plan.begin_trip(&mut simulator.sitting, trip);
            if is_sketched {
                sheet.sketch.begin_trip(trip, rounds);
            }
        }

        let last_number = trip * plan.trip + rounds;
        let mut lefts = vec![rounds; self.simulators.len()];
        while self.simulators.iter().zip(&lefts).any(|(each, &left)| left > 0 && !each.sitting.is_over()) {
            for (index, left) in lefts.iter_mut().enumerate() {
                let Err(error) = self.play_block(index, left, is_sketched, last_number) else { continue };
                if error.kind() != ErrorKind::Interrupted {
                    let cards = self.simulators[index].sitting.shoe().on_table().to_vec();
                    return Err(Failure { error, round: Some((index, last_number - *left + 1, cards)) });
                }
                // The round under way has left no trace, so the block just ends before it.
                for sheet in &mut self.totals.sheets[index + 1..] {
                    sheet.end_block(0, Money::ZERO);
                }
                return Ok(ControlFlow::Break(()));
            }
            if self.untold >= BLOCK_ROUNDS
                && !(self.goes_on)(std::mem::take(&mut self.untold), self.simulators, &self.totals)
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.untold += lefts.iter().sum::<u64>();

        // A last, shorter trip is not like the others.
        if plan.bankroll.is_some() && (rounds == plan.trip || trip == 0) {
            for (sheet, simulator) in self.totals.sheets.iter_mut().zip(&*self.simulators) {
                sheet.end_trip(simulator.bankroll(), simulator.sitting.is_broke(simulator.sitting.you()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Has one simulator play a block of a trip, whose last round has `last_number` in the run.
    fn play_block(
        &mut self,
        index: usize,
        left: &mut u64,
        is_sketched: bool,
        last_number: u64,
    ) -> Result<()> {
        let simulator = &mut self.simulators[index];
        let bankroll_before = simulator.bankroll();
        let mut part = TripPart { simulator, sheet: &mut self.totals.sheets[index], left: *left };
        let played = if self.log.is_none() && !is_sketched {
            part.play_block(self.shoes_in_a_block, TripPart::play_some)
        } else {
            part.play_block(self.shoes_in_a_block, |part| {
                part.play_one(is_sketched, self.log, last_number - part.left + 1)
            })
        };
        let rounds = *left - part.left;
        part.simulator.complete(part.sheet);
        part.sheet.end_block(rounds, part.simulator.bankroll() - bankroll_before);
        self.untold += rounds;
        *left -= rounds;
        played
    }
}
