//! The rounds begun at each count.

use serde::Serialize;

use super::reading::{Reading, allowance_for_prize, variance};

/// The table by true count takes in all beyond this with it, and no table goes beyond the other.
const TRUE_COUNT_LIMIT: i32 = 8;
const LIMIT: i32 = 1000;

/// The rounds begun at one true count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CountRow {
    /// A count far from zero is taken in by the lowest or the highest row that there can be.
    pub true_count: i32,
    /// How many.
    pub rounds: u64,
    /// Their share of all rounds, from 0 to 1.
    pub share: f64,
    /// The mean net for one unit, whatever was bet.
    pub ev: f64,
    /// The standard error of `ev`.
    pub se: f64,
    /// The mean opening bet.
    pub mean_bet: f64,
}

/// The rounds begun at one betting count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BettingRow {
    /// The first and the last row take in the rare counts beyond them.
    pub count: i32,
    /// How many.
    pub rounds: u64,
    /// Their share of all rounds, from 0 to 1.
    pub share: f64,
    /// The mean net for one unit, whatever was bet.
    pub ev: f64,
    /// The standard error of `ev`.
    pub se: f64,
    /// The standard deviation of that net.
    pub sd: f64,
    /// The mean opening bet.
    pub mean_bet: f64,
}

/// Sums over rounds, of the net for each unit bet.
#[derive(Clone, Copy, Debug, Default)]
pub struct AtCount {
    pub rounds: u64,
    pub sum: f64,
    pub wagered: f64,
    /// Of the nets, and of the nets less their luck.
    pub squares: [f64; 2],
    pub luck: f64,
}

#[derive(Clone, Debug, Default)]
pub struct ByCount {
    lowest: i32,
    rows: Vec<AtCount>,
}

impl AtCount {
    fn add(&mut self, other: &AtCount) {
        *self = AtCount {
            rounds: self.rounds + other.rounds,
            sum: self.sum + other.sum,
            wagered: self.wagered + other.wagered,
            squares: [0, 1].map(|which| self.squares[which] + other.squares[which]),
            luck: self.luck + other.luck,
        };
    }
}

impl ByCount {
    #[inline]
    pub fn at(&mut self, count: i32) -> &mut AtCount {
        let place = Some((count - self.lowest) as usize).filter(|&place| place < self.rows.len());
        let place = place.unwrap_or_else(|| self.make_room(count.clamp(-LIMIT, LIMIT)));
        &mut self.rows[place]
    }

    #[cold]
    fn make_room(&mut self, count: i32) -> usize {
        let below = (self.lowest - count).max(0);
        self.rows.splice(..0, std::iter::repeat_n(AtCount::default(), below as usize));
        self.lowest -= below;
        let place = (count - self.lowest) as usize;
        self.rows.resize(self.rows.len().max(place + 1), AtCount::default());
        place
    }

    fn each(&self) -> impl DoubleEndedIterator<Item = (i32, &AtCount)> + Clone {
        self.rows
            .iter()
            .enumerate()
            .map(|(place, at)| (self.lowest + place as i32, at))
            .filter(|row| row.1.rounds > 0)
    }

    pub fn add(&mut self, other: &ByCount) {
        other.each().for_each(|(count, at)| self.at(count).add(at));
    }

    /// Each count that came up, with those beyond the two ends taken in by them.
    fn rows(&self, [low, high]: [i32; 2], reading: Reading) -> Vec<BettingRow> {
        let (mut folded, all) = (ByCount::default(), self.each().map(|row| row.1.rounds).sum::<u64>());
        self.each().for_each(|(count, at)| folded.at(count.clamp(low, high)).add(at));
        let (is_adjusted, prize) = (reading.is_adjusted, reading.sheet.largest_prize_for_one());
        let row = |(count, at): (i32, &AtCount)| {
            let squares = at.squares[usize::from(is_adjusted)];
            let (sum, rounds) = (at.sum - if is_adjusted { at.luck } else { 0.0 }, at.rounds as f64);
            BettingRow {
                count,
                rounds: at.rounds,
                share: rounds / all as f64,
                ev: sum / rounds,
                se: (variance(sum, squares, at.rounds) * rounds + allowance_for_prize(prize, squares)).sqrt()
                    / rounds,
                sd: variance(at.sum, at.squares[0], at.rounds).sqrt(),
                mean_bet: at.wagered / rounds,
            }
        };
        folded.each().map(row).collect()
    }

    pub fn of_true_counts(&self, reading: Reading) -> Vec<CountRow> {
        let row = |BettingRow { count, rounds, share, ev, se, mean_bet, .. }| CountRow {
            true_count: count,
            rounds,
            share,
            ev,
            se,
            mean_bet,
        };
        self.rows([-TRUE_COUNT_LIMIT, TRUE_COUNT_LIMIT], reading).into_iter().map(row).collect()
    }

    /// Each end takes in a 400th of the rounds, or a little more.
    pub fn of_betting_counts(&self, reading: Reading) -> Vec<BettingRow> {
        let rare = self.each().map(|row| row.1.rounds).sum::<u64>() / 400;
        let end = |rows: &mut dyn Iterator<Item = (i32, &AtCount)>| {
            let mut beyond = 0;
            let mut is_enough = |at: &AtCount| {
                beyond += at.rounds;
                beyond > rare
            };
            rows.skip_while(|row| !is_enough(row.1)).map(|row| row.0).next().unwrap_or(0)
        };
        self.rows([end(&mut self.each()), end(&mut self.each().rev())], reading)
    }
}
