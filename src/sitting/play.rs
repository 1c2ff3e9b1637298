//! Playing one round: drawing its cards, asking its seats, and settling it.

use super::Sitting;
use crate::round::{Ask, Event, Want};
use crate::table::{Money, Reply, SeatId};
use crate::text::Result;

/// An event that a [`Watcher`] is told of while the table still stands as it was.
#[derive(Clone, Copy)]
pub enum Moment {
    /// A person is about to place the bet that they have chosen.
    Bet(SeatId),
    /// This reply is about to be given for a person's hand.
    Reply { ask: Ask, reply: Reply, is_their_own: bool },
    /// The round has been settled.
    RoundOver,
}

/// Follows the play. An error from a watcher stops the bet or the reply that it was told of.
pub type Watcher<'a> = &'a mut dyn FnMut(Moment, &mut Sitting) -> Result<()>;

/// The [`Watcher`] of a table that no one watches.
pub fn unwatched(_: Moment, _: &mut Sitting) -> Result<()> {
    Ok(())
}

impl Sitting {
    /// The question that the round waits on, if a round is under way.
    pub fn ask(&self) -> Option<Ask> {
        match self.round.want() {
            Want::Reply(ask) => Some(ask),
            Want::Card | Want::Nothing => None,
        }
    }

    /// Whether an error has stopped the round where no person can take it further.
    pub fn is_stuck(&self) -> bool {
        self.is_under_way && self.ask().is_none_or(|ask| !self.seats[ask.seat].is_person())
    }

    /// Drops the round under way, at no cost to anyone.
    pub fn call_round_off(&mut self) {
        self.round.clear();
        self.is_under_way = false;
    }

    /// Between rounds, shuffles if that is due. Returns whether it shuffled.
    pub fn shuffle_if_due(&mut self) -> bool {
        let has_shuffled = self.shoe.begin_round();
        if has_shuffled && !self.shoe.is_infinite() {
            self.round.tell(|| Event::Shuffle { discards: false });
        }
        has_shuffled
    }

    /// Plays a whole round at a table of strategies. Returns false if your strategy leaves the shoe instead.
    pub fn play_round(&mut self) -> Result<bool> {
        let is_played = self.take_bets(true, &mut unwatched)?;
        if is_played {
            self.start(&mut unwatched)?;
        }
        Ok(is_played)
    }

    /// Deals the round whose bets are made, and plays on until a person is asked or the round is over.
    pub fn start(&mut self, watcher: Watcher) -> Result<()> {
        self.is_under_way = true;
        self.round.start(&mut self.rules)?;
        self.play_on(watcher)
    }

    /// Gives the reply that a person has been asked for, and plays on. `by` is the strategy that chose the
    /// reply, unless the person did.
    pub fn reply(&mut self, ask: Ask, reply: Reply, by: Option<&str>, watcher: Watcher) -> Result<()> {
        watcher(Moment::Reply { ask, reply, is_their_own: by.is_none() }, self)?;
        self.round.tell_reply(ask, reply, by, &self.rules);
        self.round.take_reply(reply, &mut self.rules)?;
        self.play_on(watcher)
    }

    fn play_on(&mut self, watcher: Watcher) -> Result<()> {
        loop {
            match self.round.want() {
                Want::Card => self.round.take_card(self.shoe.draw()?, &mut self.rules)?,
                Want::Reply(ask) if self.seats[ask.seat].is_person() => return Ok(()),
                Want::Reply(ask) => self.take_strategys_reply(ask)?,
                Want::Nothing => return self.finish_round(watcher),
            }
        }
    }

    fn take_strategys_reply(&mut self, ask: Ask) -> Result<()> {
        let reply = self.consult(ask)?;
        let strategy = self.seats[ask.seat].strategy_for(ask.question);
        self.round.tell_reply(ask, reply, Some(strategy), &self.rules);
        self.round.take_reply(reply, &mut self.rules)
    }

    fn finish_round(&mut self, watcher: Watcher) -> Result<()> {
        self.settle();
        if self.shoe.has_turned_over() {
            self.round.tell(|| Event::Shuffle { discards: true });
        }
        watcher(Moment::RoundOver, self)?;
        self.close_round()
    }

    /// Enters the payouts on the layout in the ledger, and notes the stakes that ride.
    pub(super) fn settle(&mut self) {
        let layout = &self.round.layout;
        for spots in layout.spots.chunk_by(|a, b| a.seat == b.seat) {
            let seat = spots[0].seat;
            let largest_bet = spots.iter().map(|spot| spot.bet).max().unwrap_or(0);
            let mut net: Money = spots.iter().map(|spot| spot.net()).sum();
            for side in layout.side_stakes_of(seat) {
                net += side.payout.on_bet(side.stake);
            }
            self.ledger.settle(seat, largest_bet, net);

            let riding = &mut self.seats[seat].riding;
            riding.clear();
            if spots.iter().any(|spot| spot.rides > 0 && spot.bet > 0) {
                riding.extend(spots.iter().map(|spot| spot.bet.saturating_mul(spot.rides)));
            }
        }
        if let Some(banker) = layout.banker {
            self.ledger.settle(banker, 0, layout.net(banker));
        }
        if let (Some(before), Some(after)) = (layout.pot, layout.pot_after()) {
            self.ledger.add_to_pot(after - before);
        }
        self.rounds_dealt = layout.number;
        self.is_under_way = false;
    }
}
