//! What each seat bets before the deal.

use arrayvec::ArrayVec;

use super::known_bets::KnownBets;
use super::{Moment, Occupant, Sitting, Watcher};
use crate::hooks::{Hook, Scene, TableView};
use crate::round::{Event, Occurrence};
use crate::table::{Count, Money, Payout, SeatId, SideStake, Wager};
use crate::text::{Error, Result};

impl Sitting {
    /// Sets the bet that a person makes from the next round on.
    pub fn choose_bet(&mut self, seat: SeatId, bet: u32) {
        self.seats[seat].bet = bet;
    }

    /// Sets what a person stakes on a side bet from the next round on.
    pub fn choose_side_stake(&mut self, seat: SeatId, side_bet: &str, stake: u32) {
        self.seats[seat].side_stakes.insert(side_bet.to_owned(), stake);
    }

    /// Has no one stake anything on a side bet, whether they are seated or absent.
    pub fn clear_side_stakes(&mut self, side_bet: &str) {
        let seated = self.seats.iter_mut().map(|seat| &mut seat.side_stakes);
        for stakes in seated.chain(self.absent.iter_mut().map(|each| &mut each.side_stakes)) {
            stakes.insert(side_bet.to_owned(), 0);
        }
    }

    /// Says whether every bet of yours is 1, whatever your strategy would bet.
    pub fn bet_flat(&mut self, is_flat: bool) {
        self.seats[self.you].known_bets.is_flat = is_flat;
    }

    /// Clears the last round away, shuffles if that is due, and places everyone's bets. With `on_auto`, a
    /// person's strategy sizes their bets if it has the hook for that. Returns false if your strategy leaves
    /// the shoe instead; the other seats cannot leave, and watch the round where they would.
    pub fn take_bets(&mut self, on_auto: bool, watcher: Watcher) -> Result<bool> {
        self.round.clear();
        self.rules.forget_passing_verdicts();
        self.relieve_a_broke_bank();
        self.shuffle_if_due();
        self.show_surroundings();
        let layout = &mut self.round.layout;
        layout.banker = self.banker;
        layout.number = self.rounds_dealt.saturating_add(1);
        layout.pot = self.ledger.pot();

        if !self.take_main_bets(on_auto, watcher)? {
            return Ok(false);
        }
        self.check_that_someone_plays()?;
        if !self.rules.side_bets.is_empty() {
            self.take_side_bets(on_auto)?;
        }

        let layout = &mut self.round.layout;
        if self.ledger.limits_stakes() {
            layout.limits.extend(self.ledger.bankrolls());
        }
        if let Some(record) = &mut self.round.record {
            let bets = layout.spots.iter().map(|spot| Event::Bet { seat: spot.seat, bet: spot.bet });
            record.extend(bets.map(Occurrence::Open));
        }
        Ok(true)
    }

    /// You are asked first, since no one bets if you leave the shoe. Returns false if you do.
    #[inline(always)]
    fn take_main_bets(&mut self, on_auto: bool, watcher: Watcher) -> Result<bool> {
        let mut your_bet = None;
        let mut your_wager = None;
        if self.banker != Some(self.you) {
            your_bet = self.repeat_bet(self.you);
            if your_bet.is_none() {
                your_wager = Some(self.wager(self.you, on_auto, watcher)?);
            }
        }
        if matches!(your_wager, Some(Wager::Leave)) && self.shoe.leave() {
            return Ok(false);
        }
        for seat in self.order_of_play() {
            let bet = if seat == self.you { your_bet } else { self.repeat_bet(seat) };
            match (bet, &your_wager) {
                (Some(bet), _) => self.place_on_each_hand(seat, bet),
                (None, Some(wager)) if seat == self.you => self.place(seat, wager),
                (None, _) => {
                    let wager = self.wager(seat, on_auto, watcher)?;
                    self.place(seat, &wager);
                }
            }
        }
        Ok(true)
    }

    /// The bet of a strategy's seat, if that is [known](super::Seat::repeat_bet) without showing the strategy the table.
    #[inline(always)]
    fn repeat_bet(&mut self, seat: SeatId) -> Option<u32> {
        let each = &self.seats[seat];
        if each.is_person()
            || each.sits_out
            || each.player.is_none()
            || !each.riding.is_empty()
            || each.waiting_wager.is_some()
        {
            return None;
        }
        let count = self.betting_count(seat, 0).ok()?;
        self.seats[seat].repeat_bet(count, self.ledger.account(seat))
    }

    /// Only you and the people at the table make side bets.
    fn take_side_bets(&mut self, on_auto: bool) -> Result<()> {
        for side_bet in 0..self.rules.side_bets.len() {
            for seat in 0..self.seats.len() {
                if seat == self.you || self.seats[seat].is_person() {
                    let stake = self.side_stake(seat, side_bet, on_auto)?;
                    self.place_on_the_side(seat, side_bet, stake);
                }
            }
        }
        Ok(())
    }

    /// A bet as the table's limits and the seat's bankroll allow it, beside the units that the seat has staked
    /// already. It is 0 if what is left does not cover the smallest bet.
    #[inline]
    pub fn allowed(&self, seat: SeatId, bet: u32, staked: u64) -> u32 {
        let house = &self.rules.house;
        let bet = self.cut_to_bankroll(seat, house.within_limits(bet), staked);
        if bet < house.min_bet { 0 } else { bet }
    }

    #[inline(always)]
    fn cut_to_bankroll(&self, seat: SeatId, stake: u32, staked: u64) -> u32 {
        match self.ledger.limit(seat) {
            Some(limit) if !self.ledger.covers(seat, staked + u64::from(stake)) => {
                (limit - Money::whole(staked)).covers()
            }
            _ => stake,
        }
    }

    /// Whether a seat's bankroll, with any pot that the seat has put up, is short of the smallest bet.
    #[inline(always)]
    pub fn is_broke(&self, seat: SeatId) -> bool {
        self.ledger.limit(seat).is_some()
            && self.seats[seat].occupant != Occupant::House
            && self.ledger.worth(seat) < Money::whole(self.rules.house.min_bet.into())
    }

    /// Whether you can play no further round: you are broke, or you hold the bank and every punter is broke.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.is_broke(self.you)
            || self.banker == Some(self.you) && self.order_of_play().all(|seat| self.is_broke(seat))
    }

    /// Whether a seat's strategy answers this hook for it, and not the person in the seat.
    #[inline(always)]
    fn leaves_to_strategy(&mut self, seat: SeatId, hook: Hook, on_auto: bool) -> Result<bool> {
        if !self.seats[seat].is_person() {
            return Ok(true);
        }
        Ok(on_auto && self.rules.house.bets && self.with_player(seat, |player, _| Ok(player.has(hook)))?)
    }

    /// A stake that rides is its spot's bet, and the seat chooses only the bets of its other spots.
    #[inline(never)]
    fn wager(&mut self, seat: SeatId, on_auto: bool, watcher: Watcher) -> Result<Wager> {
        if self.seats[seat].sits_out {
            return Ok(Wager::Hands(ArrayVec::new()));
        }
        if self.seats[seat].riding.is_empty() {
            return self.chosen_wager(seat, on_auto, watcher);
        }
        let mut bets = self.seats[seat].riding.clone();
        if bets.contains(&0) {
            let chosen = self.chosen_wager(seat, on_auto, watcher)?.on(0);
            for bet in bets.iter_mut().filter(|bet| **bet == 0) {
                *bet = chosen;
            }
        }
        Ok(Wager::Hands(bets))
    }

    fn chosen_wager(&mut self, seat: SeatId, on_auto: bool, watcher: Watcher) -> Result<Wager> {
        if self.leaves_to_strategy(seat, Hook::Bet, on_auto)? {
            return self.strategys_wager(seat);
        }
        if !self.rules.house.bets {
            return Ok(Wager::Each(1));
        }
        watcher(Moment::Bet(seat), self)?;
        Ok(Wager::Each(self.seats[seat].bet))
    }

    /// What a seat's strategy would bet now.
    pub fn strategys_wager(&mut self, seat: SeatId) -> Result<Wager> {
        self.load_player(seat)?;
        if let Some(wager) = self.seats[seat].waiting_wager.take() {
            return wager;
        }
        let count = self.betting_count(seat, 0)?;
        let seen = Count::new(&self.shoe, &self.round.layout.hidden, seat);
        let mut table = TableView::new(seen, self.ledger.account(seat));
        table.pot = self.ledger.pot().unwrap_or_default();
        table.kitty = self.ledger.kitty().unwrap_or_default();
        table.place = self.place_in_order(seat);
        self.seats[seat].wager(count, &table, &self.rules.shapes)
    }

    #[inline(always)]
    fn place_on_each_hand(&mut self, seat: SeatId, bet: u32) {
        let hands = self.rules.house.hands;
        let allowed = self.rules.house.within_limits(bet);
        let layout = &mut self.round.layout;
        let is_too_much_for = |pot: Money| {
            let placed: u64 = layout.spots.iter().map(|spot| u64::from(spot.bet)).sum();
            Money::whole(placed + hands as u64 * u64::from(allowed)) > pot
        };
        if self.ledger.limits_stakes() || layout.pot.is_some_and(is_too_much_for) {
            return self.place(seat, &Wager::Each(bet));
        }
        for _ in 0..hands {
            layout.place(seat, allowed);
        }
    }

    /// A hand is not dealt if the bankroll does not cover its bet. A bet of 0 watches, and costs nothing.
    fn place(&mut self, seat: SeatId, wager: &Wager) {
        let mut staked = 0;
        for hand in 0..wager.hands(self.rules.house.hands) {
            let bet = self.allowed(seat, wager.on(hand), staked);
            if bet == 0 && wager.on(hand) > 0 {
                let must = if staked == 0 { "sit out" } else { "leave a hand out" };
                return self.tell_of_shortage(seat, staked, must, "the smallest bet");
            }
            let wanted = self.rules.house.within_limits(wager.on(hand));
            if bet < wanted && self.seats[seat].is_person() {
                self.tell_of_shortage(seat, staked, &format!("bet {bet}"), &format!("a bet of {wanted}"));
            }
            let Some(placed) = self.cut_to_pot(bet) else {
                let name = &self.seats[seat].name;
                return self.round.tell(|| Event::Notice {
                    text: format!("The pot has no room for a bet from {name} in this round."),
                });
            };
            if placed < bet && self.seats[seat].is_person() {
                self.tell_of_cut(
                    seat,
                    &format!("bet is cut to {placed}, which is all that the pot has room for"),
                );
            }
            self.round.layout.place(seat, placed);
            staked += u64::from(placed);
        }
    }

    /// Gives nothing if the bets so far have left no room in the pot for the smallest bet.
    #[inline]
    fn cut_to_pot(&self, bet: u32) -> Option<u32> {
        let layout = &self.round.layout;
        let Some(pot) = layout.pot else { return Some(bet) };
        if bet == 0 {
            return Some(0);
        }
        let room = layout.spots.iter().fold(pot.covers(), |room, spot| room - spot.bet);
        (room >= self.rules.house.min_bet).then_some(bet.min(room))
    }

    #[inline(always)]
    fn side_stake(&mut self, seat: SeatId, side_bet: usize, on_auto: bool) -> Result<u32> {
        if !self.leaves_to_strategy(seat, Hook::SideBet, on_auto)? {
            return Ok(self.seats[seat].side_stake(&self.rules.side_bets[side_bet].name));
        }
        let known = self.seats[seat].known_side_stakes.get(side_bet);
        match known.and_then(|known| known.at(self.betting_count(seat, 0).ok()?)) {
            Some(stake) => Ok(stake),
            None => self.ask_for_side_stake(seat, side_bet),
        }
    }

    #[inline(never)]
    fn ask_for_side_stake(&mut self, seat: SeatId, side_bet: usize) -> Result<u32> {
        let (stake, goes_by_count) = self.with_player(seat, |player, sitting| {
            let mut table = sitting.before_the_deal(seat);
            table.side_bet = Some((side_bet, &sitting.rules.side_bets[side_bet].name));
            let scene = Scene::without_hands(&sitting.rules.shapes, &table);
            Ok((player.side_bet(&scene)?, player.stakes_side_by_count(&scene)))
        })?;
        if goes_by_count && let Ok(count) = self.betting_count(seat, 0) {
            let known = &mut self.seats[seat].known_side_stakes;
            known.resize_with(self.rules.side_bets.len(), KnownBets::default);
            known[side_bet].remember(count, &Wager::Each(stake), || true);
        }
        Ok(stake)
    }

    /// Puts a side bet on each of the seat's spots that has a bet. A side bet has no smallest size.
    fn place_on_the_side(&mut self, seat: SeatId, side_bet: usize, wanted: u32) {
        let wanted = wanted.min(self.rules.house.max_bet);
        for spot in 0..self.round.layout.spots.len() {
            let layout = &self.round.layout;
            if layout.spots[spot].seat != seat {
                continue;
            }
            if layout.spots[spot].bet == 0 {
                if wanted > 0 && self.seats[seat].is_person() {
                    let name = &self.rules.side_bets[side_bet].name;
                    self.tell_of_cut(
                        seat,
                        &format!("stake on {name} is left out, since a side bet needs a main bet"),
                    );
                }
                continue;
            }
            let staked = if self.ledger.limit(seat).is_some() { layout.staked(seat) } else { 0 };
            let stake = self.cut_to_bankroll(seat, wanted, staked);
            if stake < wanted {
                let name = &self.rules.side_bets[side_bet].name;
                let must =
                    if stake == 0 { format!("leave {name} out") } else { format!("stake {stake} on {name}") };
                self.tell_of_shortage(seat, staked, &must, &format!("a side stake of {wanted}"));
            }
            if stake > 0 {
                self.round.layout.side_stakes.push(SideStake {
                    side_bet,
                    spot,
                    stake,
                    verdict: None,
                    payout: Payout::ZERO,
                });
            }
        }
    }

    /// A round needs a punter, and at a table of people it needs one of the people.
    #[inline(always)]
    fn check_that_someone_plays(&self) -> Result<()> {
        let layout = &self.round.layout;
        let plays = |seat| layout.banker == Some(seat) || layout.spots_of(seat).next().is_some();
        if self.is_broke(self.you) && self.people().next().is_some() && !self.people().any(plays) {
            let bankroll = self.ledger.account(self.you).bankroll;
            return Err(Error::usage(format!("your bankroll of {bankroll} does not cover a bet"))
                .note("`buy-in N` adds to your bankroll, and `bet 0` plays on for no stake"));
        }
        if layout.spots.is_empty() {
            return Err(Error::usage("no punter has a bankroll that covers a bet")
                .note("`buy-in WHO N` adds to a bankroll"));
        }
        Ok(())
    }
}
