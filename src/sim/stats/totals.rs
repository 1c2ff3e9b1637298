//! The sums that a simulation keeps. None of them grows with the number of rounds.

use super::by_count::ByCount;
use super::figure::{Block, Measure};
use super::histogram::Histogram;
use super::nets::Nets;
use super::reasons::{Reason, Reasons};
use super::side_bets::SideSheet;
use super::sketch::Sketch;
use crate::hooks::Rules;
use crate::table::{Layout, Money, Outcome, Party, Payout, SeatId, SideStake, VerdictId};

/// A round's luck, or what some luck is to be multiplied by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub net: f64,
    /// For a bet of 1, without side bets.
    pub for_one: f64,
    /// The part of `net` that is on side bets.
    pub on_the_side: f64,
}

/// Beyond this many, later blocks are added to the earlier ones in turn.
const MAX_BLOCKS: usize = 8192;

/// What one round came to for one seat.
#[derive(Clone, Copy, Default)]
pub struct Score {
    bet: u64,
    net: f64,
    /// The net of a bet of 1, as the mean over the seat's spots.
    for_one: f64,
}

impl Score {
    /// Takes each spot's payout and bet.
    #[inline]
    pub fn of(spots: impl Iterator<Item = (Payout, u32)>) -> Score {
        let mut score = Score::default();
        let mut count = 0.0;
        for (payout, bet) in spots {
            score.bet += u64::from(bet);
            score.net += payout.roughly() * f64::from(bet);
            score.for_one += payout.roughly();
            count += 1.0;
        }
        if count > 1.0 { Score { for_one: score.for_one / count, ..score } } else { score }
    }

    /// A seat's hands in the round that lies on the table. A banker has the other side of every bet.
    #[inline]
    pub fn of_seat(layout: &Layout, seat: SeatId) -> Score {
        let is_banker = layout.banker == Some(seat);
        let spots = layout.spots.iter().filter(|spot| is_banker || spot.seat == seat);
        let mut score = Score::of(spots.clone().map(|spot| (spot.payout, spot.bet)));
        if layout.pot.is_some() && spots.clone().any(|spot| spot.unpaid != Money::ZERO) {
            score.net -= spots.map(|spot| spot.unpaid.units()).sum::<f64>();
        }
        if is_banker {
            score.net = -score.net;
            score.for_one = -score.for_one;
        }
        if !layout.transfers.is_empty() {
            let paid = layout.net_of_payments(seat).units();
            score.net += paid;
            score.for_one += paid / score.bet.max(1) as f64;
        }
        score
    }
}

/// Rounds of one bet that ended in the same way.
#[derive(Clone, Copy, Default)]
pub struct AlikeRounds {
    pub rounds: u64,
    /// How many of the rounds had a bet of 0.
    pub watched: u64,
    pub wagered: u64,
}

/// Sums over rounds that are few enough to stay in the processor's registers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundSums {
    /// The smallest and the largest sum of the opening bets of a round.
    pub least_bet: u64,
    pub largest_bet: u64,
    pub squares: f64,
    pub fourth_powers: f64,
    pub wagered: u128,
    pub wins: u64,
    pub losses: u64,
    pub watched: u64,
}

impl Default for RoundSums {
    fn default() -> RoundSums {
        RoundSums {
            least_bet: u64::MAX,
            largest_bet: 0,
            squares: 0.0,
            fourth_powers: 0.0,
            wagered: 0,
            wins: 0,
            losses: 0,
            watched: 0,
        }
    }
}

impl RoundSums {
    #[inline(always)]
    fn with(self, score: Score) -> RoundSums {
        // Amounts of money differ by far more than this, and nets that cancel by far less.
        const LEVEL: f64 = 1e-11;
        let level = LEVEL * score.bet as i64 as f64;
        let is_bet = score.bet > 0;
        RoundSums {
            wagered: self.wagered + u128::from(score.bet),
            wins: self.wins + u64::from(is_bet & (score.net > level)),
            losses: self.losses + u64::from(is_bet & (score.net < -level)),
            watched: self.watched + u64::from(!is_bet),
            ..self.with_swing(score)
        }
    }

    #[inline(always)]
    fn with_swing(self, Score { bet, net, .. }: Score) -> RoundSums {
        RoundSums {
            least_bet: self.least_bet.min(bet),
            largest_bet: self.largest_bet.max(bet),
            squares: self.squares + net.powi(2),
            fourth_powers: self.fourth_powers + net.powi(4),
            ..self
        }
    }

    fn plus(self, other: RoundSums) -> RoundSums {
        RoundSums {
            least_bet: self.least_bet.min(other.least_bet),
            largest_bet: self.largest_bet.max(other.largest_bet),
            squares: self.squares + other.squares,
            fourth_powers: self.fourth_powers + other.fourth_powers,
            wagered: self.wagered + other.wagered,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            watched: self.watched + other.watched,
        }
    }
}

/// One simulator's sums.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub rounds: u64,
    /// How many of the rounds the fast path has played.
    pub fast_rounds: u64,
    pub net: Money,
    pub sums: RoundSums,
    /// The longest odds that the game pays, and the most times its bet that a hand has had at stake.
    longest_odds: f64,
    largest_stake: u16,
    /// The most that one payment of the game's may be, or has been.
    largest_payment: f64,
    pub luck: f64,
    /// The parts of the net and of the luck that are on side bets.
    side_net: f64,
    side_luck: f64,
    /// All that has been put at stake in the main game, in halves of a unit.
    staked_halves: u128,
    pub nets: Nets,
    /// Of the nets less their luck.
    pub adjusted_squares: f64,
    /// Each simulator's n-th is of the same shuffles.
    pub blocks: Vec<Block>,
    blocks_entered: usize,
    /// The totals when the last of them was.
    entered: Block,
    pub reasons: Reasons,
    /// For each verdict's number, where `reasons` counts it: for a hand of yours, and for a hand that you bank against.
    reason_of: Vec<[Option<u16>; 2]>,
    /// By the betting count, for a player that counts.
    pub by_count: Option<ByCount>,
    /// Whether the strategy has gone by its bankroll. A round then has no one mean and variance for all time.
    pub follows_bankroll: bool,
    pub side_bets: Vec<SideSheet>,
    pub final_bankrolls: Histogram,
    pub broke: u64,
    pub sketch: Sketch,
}

/// The entries of a sheet that tell how its hands ended. They do not depend on who has played the rounds.
#[derive(Debug, PartialEq)]
pub struct SheetDigest {
    sums: RoundSums,
    staked_halves: u128,
    largest_stake: u16,
    side_net: f64,
    reasons: Vec<Reason>,
}

#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub sheets: Vec<Sheet>,
}

impl Sheet {
    pub fn new(counts_cards: bool, rules: &Rules) -> Sheet {
        let side_bets = rules.side_bets.iter().map(|each| SideSheet::new(each, counts_cards)).collect();
        Sheet {
            by_count: counts_cards.then(ByCount::default),
            side_bets,
            longest_odds: rules.longest_odds(),
            largest_payment: rules.largest_payment(),
            ..Sheet::default()
        }
    }

    /// The most that one hand can win or lose for a bet of 1.
    pub fn largest_prize_for_one(&self) -> f64 {
        self.longest_odds * f64::from(self.largest_stake)
    }

    /// The most that one hand can win or lose at the largest bet that has been made, or else by a payment.
    pub fn largest_prize_of_hands(&self) -> f64 {
        (self.largest_prize_for_one() * self.sums.largest_bet as f64).max(self.largest_payment)
    }

    /// The same for one hand or one side bet.
    pub fn largest_prize(&self) -> f64 {
        self.side_bets.iter().map(SideSheet::largest_prize).fold(self.largest_prize_of_hands(), f64::max)
    }

    pub fn staked(&self) -> f64 {
        self.staked_halves as f64 / 2.0
    }

    /// Takes halves of a unit.
    #[inline]
    pub fn enter_staked(&mut self, halves: u64) {
        self.staked_halves += u128::from(halves);
    }

    /// Enters a seat's stakes and hands in the round on the table. A banker has the other side of every one.
    pub fn enter_hands_of(&mut self, layout: &Layout, seat: SeatId, rules: &Rules) {
        let is_banker = layout.banker == Some(seat);
        for spot in &layout.spots {
            if let Some(insurance) = spot.insurance
                && (is_banker || spot.seat == seat)
            {
                self.enter_staked(u64::from(insurance.multiple) * u64::from(spot.bet));
            }
        }
        // What the kitty pays out has been paid in within the same block, so it is no prize that a run may have missed.
        for transfer in layout.transfers.iter().filter(|each| each.from != Party::Kitty) {
            self.largest_payment = self.largest_payment.max(transfer.amount.units());
        }
        for hand in &layout.hands {
            let spot = &layout.spots[hand.spot];
            if !is_banker && spot.seat != seat {
                continue;
            }
            self.enter_staked(2 * u64::from(hand.stake.paid) * u64::from(spot.bet));
            if let Some(verdict) = hand.verdict {
                self.enter_verdicts(verdict, is_banker, hand.stake.whole() as u16, 1, rules);
            }
        }
    }

    /// Enters rounds in which the player is on the way to a fresh shoe, and so has no count.
    pub fn enter_walk(&mut self, rounds: u64) {
        self.sums = (0..rounds).fold(self.sums, |sums, _| sums.with(Score::default()));
    }

    /// Also adds its net to the round's.
    #[inline]
    pub fn enter_side_bet(&mut self, side: &SideStake, count: i32, score: &mut Score, rules: &Rules) {
        let pays = side.payout.roughly();
        let stake = f64::from(side.stake);
        if let Some(sheet) = self.side_bets.get_mut(side.side_bet) {
            sheet.enter(pays, stake, count);
            sheet.pay_table.enter(side, &rules.side_bets[side.side_bet]);
        }
        self.side_net += pays * stake;
        score.net += pays * stake;
    }

    #[inline]
    pub fn enter_luck(&mut self, luck: Luck, score: Score, count: i32) {
        self.luck += luck.net;
        self.side_luck += luck.on_the_side;
        self.adjusted_squares += (score.net - luck.net).powi(2);
        if let Some(at) = self.by_count.as_mut().map(|table| table.at(count)) {
            at.luck += luck.for_one;
            at.squares[1] += (score.for_one - luck.for_one).powi(2);
        }
    }

    #[inline]
    pub fn enter(&mut self, score: Score, count: i32) {
        self.sums = self.sums.with(score);
        if self.sums.least_bet == self.sums.largest_bet {
            self.nets.enter(score.net, 1);
        }
        self.enter_by_count(score, count);
    }

    /// Enters the sums of floats, which must be added in order to come out the same to the last bit. The rest of
    /// these rounds' figures are left for [`Sheet::enter_alike`].
    #[inline(always)]
    pub fn enter_swings(&mut self, rounds: impl Iterator<Item = (Score, i32)>) {
        let mut sums = self.sums;
        for (score, count) in rounds {
            sums = sums.with_swing(score);
            self.enter_by_count(score, count);
        }
        self.sums = sums;
    }

    #[inline(always)]
    fn enter_by_count(&mut self, Score { bet, for_one, .. }: Score, count: i32) {
        if let Some(table) = &mut self.by_count {
            table.at(count).enter(for_one, bet as i64 as f64);
        }
    }

    /// Completes the entry of rounds of one bet that all had this payout.
    pub fn enter_alike(&mut self, payout: Payout, AlikeRounds { rounds, watched, wagered }: AlikeRounds) {
        let sums = &mut self.sums;
        sums.wagered += u128::from(wagered);
        sums.watched += watched;
        sums.wins += u64::from(payout.roughly() > 0.0) * (rounds - watched);
        sums.losses += u64::from(payout.roughly() < 0.0) * (rounds - watched);
        if sums.least_bet == sums.largest_bet {
            self.nets.enter(payout.roughly() * sums.largest_bet as f64, rounds);
        }
    }

    /// Enters so many hands of yours, which have each had this many times their bet at stake.
    #[inline]
    pub fn enter_hands(&mut self, verdict: VerdictId, stake: u16, hands: u64, rules: &Rules) {
        self.enter_verdicts(verdict, false, stake, hands, rules);
    }

    #[inline]
    fn enter_verdicts(&mut self, verdict: VerdictId, is_banker: bool, stake: u16, hands: u64, rules: &Rules) {
        self.largest_stake = self.largest_stake.max(stake);
        let known = self.reason_of.get(verdict.index()).and_then(|places| places[usize::from(is_banker)]);
        let place = known.map_or_else(|| self.place_of(verdict, is_banker, rules), usize::from);
        self.reasons.enter(place, hands);
    }

    /// A hand that wins is a loss for the banker.
    #[cold]
    fn place_of(&mut self, id: VerdictId, is_banker: bool, rules: &Rules) -> usize {
        let verdict = rules.verdict(id);
        let outcome = match verdict.outcome {
            Outcome::Win if is_banker => Outcome::Lose,
            Outcome::Lose if is_banker => Outcome::Win,
            same => same,
        };
        let place = self.reasons.place_of(outcome, &verdict.reason);
        if id.lasts() {
            self.reason_of.resize(self.reason_of.len().max(id.index() + 1), [None; 2]);
            self.reason_of[id.index()][usize::from(is_banker)] = Some(place as u16);
        }
        place
    }

    pub fn digest(&self) -> SheetDigest {
        let Sheet { sums, staked_halves, largest_stake, side_net, .. } = *self;
        SheetDigest { sums, staked_halves, largest_stake, side_net, reasons: self.reasons.ranked() }
    }

    pub fn end_trip(&mut self, bankroll: Money, is_broke: bool) {
        self.final_bankrolls.enter(bankroll.units());
        self.broke += u64::from(is_broke);
    }

    pub fn totals(&self) -> Block {
        [
            self.net.units(),
            self.rounds as f64,
            self.sums.wagered as f64,
            self.sums.squares,
            self.luck,
            self.side_net,
            self.side_luck,
        ]
    }

    /// Takes the rounds since the last block, and their net.
    pub fn end_block(&mut self, rounds: u64, net: Money) {
        self.rounds += rounds;
        self.net += net;
        self.side_bets.iter_mut().for_each(SideSheet::end_block);
        let now = self.totals();
        let before = self.entered;
        self.entered = now;
        self.add_block(std::array::from_fn(|measure| now[measure] - before[measure]));
    }

    fn add_block(&mut self, block: Block) {
        match self.blocks.get_mut(self.blocks_entered % MAX_BLOCKS) {
            Some(earlier) => earlier.iter_mut().zip(block).for_each(|(sum, more)| *sum += more),
            None => self.blocks.push(block),
        }
        self.blocks_entered += 1;
    }

    pub fn blocks_played(&self) -> u64 {
        self.blocks.iter().filter(|block| block[Measure::Rounds as usize] > 0.0).count() as u64
    }

    fn add(&mut self, other: Sheet) {
        self.rounds += other.rounds;
        self.fast_rounds += other.fast_rounds;
        self.follows_bankroll |= other.follows_bankroll;
        other.blocks.into_iter().for_each(|block| self.add_block(block));
        self.luck += other.luck;
        self.side_net += other.side_net;
        self.side_luck += other.side_luck;
        self.staked_halves += other.staked_halves;
        self.nets.add(other.nets);
        self.largest_stake = self.largest_stake.max(other.largest_stake);
        self.largest_payment = self.largest_payment.max(other.largest_payment);
        self.adjusted_squares += other.adjusted_squares;
        self.net += other.net;
        self.sums = self.sums.plus(other.sums);
        self.reasons.add(other.reasons);
        self.by_count.iter_mut().zip(&other.by_count).for_each(|(mine, theirs)| mine.add(theirs));
        self.side_bets.iter_mut().zip(other.side_bets).for_each(|(mine, theirs)| mine.add(theirs));
        self.final_bankrolls.add(other.final_bankrolls);
        self.broke += other.broke;
        self.sketch.paths.extend(other.sketch.paths);
        if other.sketch.stretch == self.sketch.stretch {
            self.sketch.spread.add(other.sketch.spread);
        }
    }
}

impl Totals {
    pub fn add(&mut self, other: Totals) {
        if self.sheets.is_empty() {
            *self = other;
        } else {
            self.sheets.iter_mut().zip(other.sheets).for_each(|(mine, theirs)| mine.add(theirs));
        }
    }
}
