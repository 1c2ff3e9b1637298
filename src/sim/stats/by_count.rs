//! The rounds begun at each count.

use serde::Serialize;

use super::formulas::{allowance_for_prize, variance};

/// A count further from zero than this is entered at this limit.
const LIMIT: i32 = 1000;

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
    /// Takes the net for one unit, and the bet.
    #[inline(always)]
    pub fn enter(&mut self, for_one: f64, bet: f64) {
        self.rounds += 1;
        self.sum += for_one;
        self.squares[0] += for_one * for_one;
        self.wagered += bet;
    }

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

    /// A row for each count that came up. The rows at `low` and `high` take in the counts beyond them. `prize` is the
    /// most that one hand can win for a bet of 1.
    fn rows(&self, [low, high]: [i32; 2], is_adjusted: bool, prize: f64) -> Vec<BettingRow> {
        let mut folded = ByCount::default();
        let all = self.each().map(|row| row.1.rounds).sum::<u64>();
        self.each().for_each(|(count, at)| folded.at(count.clamp(low, high)).add(at));

        let row = |(count, at): (i32, &AtCount)| {
            let squares = at.squares[usize::from(is_adjusted)];
            let sum = at.sum - if is_adjusted { at.luck } else { 0.0 };
            let rounds = at.rounds as f64;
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

    /// Each end takes in a 400th of the rounds, or a little more.
    pub fn of_betting_counts(&self, is_adjusted: bool, prize: f64) -> Vec<BettingRow> {
        let rare = self.each().map(|row| row.1.rounds).sum::<u64>() / 400;
        let end = |rows: &mut dyn Iterator<Item = (i32, &AtCount)>| {
            let mut beyond = 0;
            let mut is_enough = |at: &AtCount| {
                beyond += at.rounds;
                beyond > rare
            };
            rows.skip_while(|row| !is_enough(row.1)).map(|row| row.0).next().unwrap_or(0)
        };
        self.rows([end(&mut self.each()), end(&mut self.each().rev())], is_adjusted, prize)
    }
}
