//! How the fast path has a sitting take the bets of rounds that it does not deal, and pay those rounds.
//!
//! The fast path says only how the cards have fallen. The sitting still asks for the bets and moves the money. All of
//! this is for a table at which the house holds the bank and there is no pot.

use super::known_bets::KnownBets;
use super::{Seat, Sitting};
use crate::cards::Card;
use crate::hooks::TableView;
use crate::table::{Account, Count, Money, Payout, Purpose, SeatId, VerdictId, Wager};
use crate::text::Result;

/// What one hand adds to the result of its spot.
pub struct SpotResult {
    pub spot: usize,
    pub payout: Payout,
    /// How many times the spot's bet rides on to the next round.
    pub rides: u32,
}

/// A side bet's verdict, and what each unit that is staked on it wins.
pub type SideResult = (Option<VerdictId>, Payout);

/// Rounds that you have played one after another, alone and with one bet in each.
pub struct KnownRun {
    pub rounds: u32,
    pub net: Money,
    pub last_bet: u32,
    pub last_net: Money,
    /// How many cards the run takes before its last round, and in all.
    pub cards_before_last: usize,
    pub cards: usize,
}

impl Sitting {
    /// Pays the round whose bets are on the table, and deals its cards away. There is a result for each side stake.
    #[inline(always)]
    pub fn settle_known_round(
        &mut self,
        cards: usize,
        hands: impl Iterator<Item = SpotResult>,
        side_results: &[SideResult],
    ) {
        let layout = &mut self.round.layout;
        for SpotResult { spot, payout, rides } in hands {
            layout.spots[spot].payout += payout;
            layout.spots[spot].rides += rides;
        }
        for (side, &(verdict, payout)) in layout.side_stakes.iter_mut().zip(side_results) {
            side.verdict = verdict;
            side.payout = payout;
        }
        self.shoe.skip(cards);
        self.settle();
    }

    /// Whether each seat is known to make the same bets and side bets in every round, unless a stake rides.
    pub fn do_bets_stand(&self) -> bool {
        let is_known = |known: &KnownBets| known.at(0).is_some();
        let bets_alike = |(index, seat): (SeatId, &Seat)| {
            self.shoe.counter(index).is_none()
                && is_known(&seat.known_bets)
                && !seat.sits_out
                && seat.riding.is_empty()
                && seat.waiting_wager.is_none()
        };
        let side_stakes = &self.seats[self.you].known_side_stakes;
        !self.ledger.limits_stakes()
            && self.seats.iter().enumerate().all(bets_alike)
            && side_stakes.len() == self.rules.side_bets.len()
            && side_stakes.iter().all(is_known)
    }

    /// After a known round whose [bets stand](Sitting::do_bets_stand), leaves those bets on the table for another known
    /// round. Returns false, and does nothing, if a shuffle is due or a stake rides.
    #[inline(always)]
    pub fn leave_bets_standing(&mut self) -> bool {
        let layout = &mut self.round.layout;
        if self.shoe.is_due() || layout.spots.iter().any(|spot| spot.rides > 0) {
            return false;
        }
        for spot in &mut layout.spots {
            spot.payout = Payout::ZERO;
        }
        layout.number = self.rounds_dealt.saturating_add(1);
        self.shoe.skip_rounds(0);
        true
    }

    /// See [`Shoe::ready_while`](crate::table::Shoe::ready_while).
    #[inline(always)]
    pub fn ready_cards_while(&mut self, most: usize, goes_on: impl FnMut(&[Card]) -> bool) {
        self.shoe.ready_while(most, goes_on);
    }

    /// Pays a run, and deals its cards away.
    #[inline(always)]
    pub fn settle_known_run(&mut self, run: KnownRun) {
        // A later round of the sitting's own may read its number.
        self.rounds_dealt = self.rounds_dealt.saturating_add(run.rounds);
        self.ledger.pay(self.you, run.net - run.last_net);
        self.ledger.settle(self.you, run.last_bet, run.last_net);
        self.shoe.skip_rounds(run.cards_before_last);
        self.shoe.skip(run.cards - run.cards_before_last);
    }

    /// A seat's betting count between rounds, after this many more cards. It is 0 for a seat that keeps no count.
    #[inline(always)]
    pub fn betting_count(&self, seat: SeatId, ahead: usize) -> Result<i32> {
        if self.shoe.counter(seat).is_none() {
            return Ok(0);
        }
        Count::new(&self.shoe, &[], seat).after(ahead).wanted_for(Purpose::Betting)
    }

    /// Your bet at a betting count, within the table's limits, if your strategy need not be asked for it.
    #[inline(always)]
    pub fn known_bet(&self, count: i32) -> Option<u32> {
        let bet = self.seats[self.you].known_bets.at(count)?;
        Some(self.rules.house.within_limits(bet))
    }

    /// Your bet in a later round of a run, which starts after `ahead` more cards, with this betting count and this
    /// account. Gives nothing unless that is one bet that `is_playable`. The strategy's answer then waits for
    /// [`Sitting::take_bets`], since asking again would repeat what the strategy has remembered or drawn.
    #[inline(always)]
    pub fn bet_ahead(
        &mut self,
        ahead: usize,
        count: i32,
        account: &Account,
        is_playable: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let seat = &mut self.seats[self.you];
        let house = &self.rules.house;
        let wager = match seat.repeat_bet(count, account) {
            Some(bet) if is_playable(house.within_limits(bet)) => return Some(house.within_limits(bet)),
            Some(bet) => Ok(Wager::Each(bet)),
            None => {
                let table = TableView::new(Count::new(&self.shoe, &[], self.you).after(ahead), account);
                seat.wager(count, &table, &self.rules.shapes)
            }
        };
        if let Ok(Wager::Each(bet)) = wager
            && is_playable(house.within_limits(bet))
        {
            return Some(house.within_limits(bet));
        }
        seat.waiting_wager = Some(wager);
        None
    }
}
