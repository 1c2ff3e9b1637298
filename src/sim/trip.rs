//! Plays trips.
//!
//! Rounds from one shoe are correlated, so they are counted in blocks of whole shoes, which are
//! not. Everyone plays a block before anyone starts the next, which pairs their results.

use std::ops::Range;

use super::totals::{Block, Sheet, Totals};
use super::{FailedRound, Failure, Plan};
use crate::cards::Stream;
use crate::round::{Money, Player, Rules, Table};
use crate::text::{ErrorKind, Result};

/// A run is cut into about this many blocks, of at most about this many rounds.
const BLOCKS: u64 = 2000;
const BLOCK_ROUNDS: u64 = 2000;
const TABLED_COUNTS: usize = 64;

/// A game and its player, on one thread.
pub struct Sitter {
    pub rules: Rules,
    pub player: Box<dyn Player>,
    /// The bets that depend on nothing but the true count, from `-TABLED_COUNTS / 2` up.
    bets: [Option<u32>; TABLED_COUNTS],
    /// Whether every bet so far has been one of those.
    bets_by_count: bool,
}

/// Is shown the table after each round, with the round's number in the whole run.
pub type Watcher<'a> = &'a mut dyn FnMut(&Table, &Rules, u64) -> Result<()>;

impl Sitter {
    /// No one else is to play by these rules.
    pub fn new(mut rules: Rules, player: Box<dyn Player>) -> Sitter {
        rules.has_one_player = true;
        Sitter { rules, player, bets: [None; TABLED_COUNTS], bets_by_count: true }
    }

    /// A fresh shoe, bankroll and memory.
    pub fn begin_trip(&mut self, plan: &Plan, trip: u64) -> Table {
        self.player.begin_trip(plan.seed.generator(Stream::Choices, trip));
        plan.table(&self.rules.house, self.player.tags().unwrap_or_default(), trip)
    }

    /// Plays a round that has begun, for no more than a limited bankroll covers.
    #[inline(always)]
    pub fn play(&mut self, table: &mut Table, true_count: i32, is_limited: bool) -> Result<()> {
        let place = (true_count + TABLED_COUNTS as i32 / 2) as usize;
        let mut bet = match self.bets.get(place) {
            Some(&Some(known)) => known,
            _ => self.ask_bet(table, place)?,
        };
        if is_limited && table.purse.bankroll < Money::whole(bet.into()) {
            bet = table.purse.bankroll.covers();
        }
        table.play(bet, &mut self.rules, &mut *self.player)
    }

    #[inline(never)]
    fn ask_bet(&mut self, table: &Table, place: usize) -> Result<u32> {
        table.before_the_deal(&self.rules, |scene| {
            let bet = self.player.bet(scene)?;
            self.bets_by_count = self.bets_by_count && self.player.bets_by_count(scene);
            if let Some(known) = self.bets.get_mut(place).filter(|_| self.bets_by_count) {
                *known = Some(bet);
            }
            Ok(bet)
        })
    }

    fn rounds_in_a_shoe(&self) -> u64 {
        let house = &self.rules.house;
        let cards = house.penetration * (house.decks as usize * house.ranks.len() * 4) as f64;
        (cards / (house.deal.len() + 1) as f64) as u64 + 1
    }

    /// Plays until a number of shoes are used up, or the rounds, or the money if that is limited.
    #[inline(never)]
    fn play_block<const MAY_BE_LIMITED: bool>(
        &mut self,
        seat: &mut Seat,
        mut shoes: u64,
        sheet: &mut Sheet,
        mut watch: impl FnMut(&Table, &Rules) -> Result<()>,
    ) -> Result<()> {
        let (table, left, is_limited) = (&mut seat.table, &mut seat.left, MAY_BE_LIMITED && seat.is_limited);
        let counts = sheet.by_count.is_some();
        while *left > 0 && !(is_limited && table.purse.is_broke()) {
            if table.shoe.is_due() {
                if shoes == 0 {
                    break;
                }
                shoes -= 1;
                if self.rules.forget_shapes_if_many() {
                    self.player.forget_shapes();
                }
            }
            table.begin_round();
            let true_count = if counts { table.shoe.count().true_count() } else { 0 };
            self.play(table, true_count, is_limited)?;
            sheet.enter(&table.round, true_count, &self.rules);
            watch(table, &self.rules)?;
            *left -= 1;
        }
        Ok(())
    }
}

/// One sitter's trip so far.
struct Seat {
    table: Table,
    left: u64,
    is_limited: bool,
}

/// `goes_on` is told how many rounds have been played since it was last told.
pub(super) fn play(
    plan: &Plan,
    trips: Range<u64>,
    sitters: &mut [Sitter],
    watcher: &mut Option<Watcher>,
    goes_on: &mut dyn FnMut(u64, &[Sitter]) -> bool,
) -> std::result::Result<Totals, Failure> {
    let longest_shoe = sitters.iter().map(Sitter::rounds_in_a_shoe).max().unwrap_or(1);
    let shoes = ((plan.rounds / BLOCKS).min(BLOCK_ROUNDS) / longest_shoe).max(1);
    let mut totals = Totals::new(sitters.iter().map(|sitter| sitter.player.tags().is_some()));
    let (mut blocks, mut untold) = (vec![Block::default(); sitters.len()], 0);
    for trip in trips {
        let len = plan.trip.min(plan.rounds - trip * plan.trip);
        let seat = |sitter: &mut Sitter| Seat {
            table: sitter.begin_trip(plan, trip),
            left: len,
            is_limited: plan.bankroll.is_some(),
        };
        let mut seats: Vec<Seat> = sitters.iter_mut().map(seat).collect();
        totals.sheets.iter_mut().for_each(|sheet| sheet.sketch.begin_trip(trip, len));
        loop {
            for (index, (sitter, seat)) in sitters.iter_mut().zip(&mut seats).enumerate() {
                let sheet = &mut totals.sheets[index];
                let (rounds, bankroll, wagered) = (seat.left, seat.table.purse.bankroll, sheet.wagered);
                let played = if watcher.is_none() && !plan.sketches && !seat.is_limited {
                    sitter.play_block::<false>(seat, shoes, sheet, |_, _| Ok(()))
                } else {
                    let mut sketch = std::mem::take(&mut sheet.sketch);
                    let mut number = trip * plan.trip + len - seat.left;
                    let played = sitter.play_block::<true>(seat, shoes, sheet, |table, rules| {
                        if plan.sketches {
                            sketch.enter(&table.purse);
                        }
                        number += 1;
                        watcher.as_mut().map_or(Ok(()), |watch| watch(table, rules, number))
                    });
                    sheet.sketch = sketch;
                    played
                };
                blocks[index] = Block {
                    net: seat.table.purse.bankroll - bankroll,
                    rounds: rounds - seat.left,
                    wagered: sheet.wagered - wagered,
                };
                match played {
                    Ok(()) => {}
                    // The round under way has left no trace, so the block just ends before it.
                    Err(error) if error.kind() == ErrorKind::Interrupted => {
                        blocks[index + 1..].fill(Block::default());
                        totals.enter(&blocks);
                        return Ok(totals);
                    }
                    Err(error) => {
                        let (number, cards) =
                            (trip * plan.trip + len - seat.left + 1, seat.table.shoe.on_table().to_vec());
                        return Err(Failure {
                            error,
                            round: Some(FailedRound { sitter: index, number, cards }),
                        });
                    }
                }
            }
            let rounds: u64 = blocks.iter().map(|block| block.rounds).sum();
            if rounds == 0 {
                break;
            }
            totals.enter(&blocks);
            untold += rounds;
            if untold >= BLOCK_ROUNDS && !goes_on(std::mem::take(&mut untold), sitters) {
                return Ok(totals);
            }
        }
        for (sheet, seat) in totals.sheets.iter_mut().zip(&seats) {
            untold += seat.left;
            // A last, shorter trip is not like the others.
            if seat.is_limited && (len == plan.trip || trip == 0) {
                sheet.end_trip(seat.table.purse.bankroll, seat.table.purse.is_broke());
            }
        }
    }
    goes_on(untold, sitters);
    Ok(totals)
}
