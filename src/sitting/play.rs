//! Playing one round: drawing its cards, asking its seats, and settling it.

use arrayvec::ArrayVec;

use super::Sitting;
use crate::round::{Ask, Event, Want};
use crate::table::{House, Layout, Question, Reply, SeatId, Spot};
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

    /// Ends the round under way. A hand that has been decided is paid, and the other stakes are returned. Returns
    /// whether any hand has been paid.
    pub fn call_round_off(&mut self) -> bool {
        let paid = self.layout_if_called_off();
        if let Some(layout) = &paid {
            self.ledger.settle_round(layout);
            for seat in 0..self.seats.len() {
                self.seats[seat].riding = self.riding_after(layout, seat);
            }
        }
        self.round.clear();
        self.is_under_way = false;
        paid.is_some()
    }

    /// Gives nothing unless a round is under way, and one of its hands has been decided.
    pub(super) fn layout_if_called_off(&self) -> Option<Layout> {
        let is_anything_decided = self.round.layout.hands.iter().any(|each| each.verdict.is_some());
        (self.is_under_way && is_anything_decided).then(|| self.round.layout_if_called_off(&self.rules))
    }

    /// Between rounds, shuffles if that is due. Returns whether it shuffled.
    #[inline(always)]
    pub fn shuffle_if_due(&mut self) -> bool {
        let has_shuffled = self.shoe.begin_round();
        if has_shuffled && !self.shoe.is_infinite() {
            self.round.tell(|| Event::Shuffle { discards: false, fresh_cards: false });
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

    /// Says whether a seat that has a hidden card is asked even where there is no choice.
    pub fn ask_without_choice(&mut self, is_asked: bool) {
        self.round.asks_without_choice = is_asked;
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
        if !matches!(ask.question, Question::Forced(_)) {
            watcher(Moment::Reply { ask, reply, is_their_own: by.is_none() }, self)?;
        }
        self.round.tell_reply(ask, reply, by, &self.rules);
        self.round.take_reply(reply, &mut self.rules)?;
        self.play_on(watcher)
    }

    fn play_on(&mut self, watcher: Watcher) -> Result<()> {
        loop {
            while self.round.wants_card() {
                self.round.take_card(self.shoe.draw()?, &mut self.rules)?;
            }
            let reply = match self.known_reply() {
                Some(reply) => reply,
                None => match self.round.want() {
                    Want::Card => continue,
                    Want::Reply(ask) if self.seats[ask.seat].is_person() => return Ok(()),
                    Want::Reply(ask) => self.strategys_reply(ask)?,
                    Want::Nothing => return self.finish_round(watcher),
                },
            };
            self.round.take_reply(reply, &mut self.rules)?;
        }
    }

    /// Asks the strategy of a seat, and records its reply.
    #[inline(never)]
    fn strategys_reply(&mut self, ask: Ask) -> Result<Reply> {
        let reply = self.consult(ask)?;
        if self.round.record.is_some() {
            let strategy = self.seats[ask.seat].strategy_for(ask.question);
            self.round.tell_reply(ask, reply, Some(strategy), &self.rules);
        }
        Ok(reply)
    }

    fn finish_round(&mut self, watcher: Watcher) -> Result<()> {
        self.settle();
        if self.shoe.has_turned_over() {
            let fresh_cards = self.shoe.has_fresh_cards();
            self.round.tell(|| Event::Shuffle { discards: true, fresh_cards });
        }
        // The round has been settled, and is shown even if the game then fails.
        let after = self.pay_and_remember();
        watcher(Moment::RoundOver, self)?;
        self.close_round(after?.as_deref())
    }

    /// Enters the payouts on the layout in the ledger, and notes the stakes that ride.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        let layout = &self.round.layout;
        self.ledger.settle_round(layout);
        for spot in &layout.spots {
            self.seats[spot.seat].riding.clear();
        }
        if layout.spots.iter().any(|spot| spot.rides > 0) {
            for spots in layout.spots.chunk_by(|a, b| a.seat == b.seat) {
                self.seats[spots[0].seat].riding = riding_on(spots.iter());
            }
        }
        self.rounds_dealt = layout.number;
        self.is_under_way = false;
    }

    /// A seat's riding stakes after a round that has been called off. Unless a hand of the seat's has been decided,
    /// they ride as they did.
    pub(super) fn riding_after(&self, layout: &Layout, seat: SeatId) -> ArrayVec<u32, { House::MAX_SEATS }> {
        if layout.hands_of(seat).any(|(_, each)| each.verdict.is_some()) {
            riding_on(layout.spots_of(seat))
        } else {
            self.seats[seat].riding.clone()
        }
    }
}

/// The stake that rides on from each of one seat's spots. It is empty if none does.
fn riding_on<'a>(spots: impl Iterator<Item = &'a Spot> + Clone) -> ArrayVec<u32, { House::MAX_SEATS }> {
    if !spots.clone().any(|spot| spot.rides > 0 && spot.bet > 0) {
        return ArrayVec::new();
    }
    spots.map(|spot| spot.bet.saturating_mul(spot.rides)).collect()
}
