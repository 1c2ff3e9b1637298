//! How a person gets the counts that a strategy goes by. That is found by watching the strategy count a shoe.

use crate::cards::{Seed, Stream};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Matchup;
use crate::table::{Count, Counter, House, Purpose, Shoe};
use crate::text::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CountMethod {
    /// The running count for each deck that is left, rounded down.
    TrueCount,
    /// The running count with this number added, rounded down.
    RunningPlus(i32),
    /// Only the script tells.
    Scripted,
}

impl CountMethod {
    /// The method of the playing count, and that of the betting count.
    pub(super) fn of_both_counts(matchup: &Matchup, host: &Host) -> Result<[CountMethod; 2]> {
        let player = matchup.player(&matchup.strategy, Caching::On, &host.muted())?;
        let Some(counter) = player.counter().filter(|counter| counter.own.is_some()) else {
            return Ok([CountMethod::TrueCount; 2]);
        };
        let house = &matchup.game.house;
        Ok([watch(&counter, Purpose::Playing, house)?, watch(&counter, Purpose::Betting, house)?])
    }
}

fn watch(counter: &Counter, purpose: Purpose, house: &House) -> Result<CountMethod> {
    let mut shoe = Shoe::shuffled(house, Seed(0).generator(Stream::Cards, 0));
    shoe.count_for(0, Some(counter.clone()));
    let start = Count::new(&shoe, &[], 0).wanted_for(purpose)?;
    let mut is_true_count = true;
    let mut is_running_count = true;
    for _ in 0..house.shoe().len() * 3 / 4 {
        shoe.draw()?;
        let count = Count::new(&shoe, &[], 0);
        let wanted = count.wanted_for(purpose)?;
        is_true_count &= wanted == count.true_count();
        is_running_count &= wanted == start + counter.tags.points(count.running()).floor() as i32;
    }
    Ok(if is_true_count {
        CountMethod::TrueCount
    } else if is_running_count {
        CountMethod::RunningPlus(start)
    } else {
        CountMethod::Scripted
    })
}
