//! A table over many rounds: the seats, the ledger, the bets and the bank.
//!
//! Every front end plays through one [`Sitting`]. A round goes in three steps: [`Sitting::take_bets`],
//! then [`Sitting::start`], and then a [`Sitting::reply`] each time that a person is asked. The strategies
//! reply for themselves, and the round is settled as soon as it is over. A [`View`] is what one seat sees.
//!
//! Other modules may look at a sitting, but only this module changes one. In particular, no money moves elsewhere.

mod accounts;
mod attendance;
mod bank;
mod bets;
mod changes;
mod known_bets;
mod known_replies;
mod known_rounds;
mod ledger;
mod payments;
mod play;
mod players;
mod seat;
mod shortages;
mod trials;
mod view;

pub use accounts::{Accounts, Belongings, Fortune, PlayerId, SideStakes, is_same_name, strategy_and_number};
pub use bank::heir;
pub use changes::{Arrangement, Change, possessive};
pub use known_rounds::{KnownRun, SideResult, SpotResult};
pub use ledger::{Funding, Ledger};
pub use payments::Payment;
pub use play::{Moment, Watcher, unwatched};
pub use seat::{Occupant, Seat, YOU};
pub use view::{DealerHand, HandInPlay, HandMoney, SeatView, SideBet, View, whole_or_half};

use crate::cards::{Seed, Stream};
use crate::hooks::{Feature, Features, Rules};
use crate::round::{Event, Occurrence, Round};
use crate::table::{Count, GameMemory, House, Layout, SeatId, Shoe};

pub struct Sitting {
    rules: Rules,
    shoe: Shoe,
    round: Round,
    seats: Vec<Seat>,
    /// What belongs to those who have left the table.
    absent: Vec<Belongings>,
    /// The identity of the next newcomer.
    next_id: PlayerId,
    ledger: Ledger,
    you: SeatId,
    banker: Option<SeatId>,
    first_banker: Option<SeatId>,
    /// The seat that plays first, where no seat holds the bank.
    lead: SeatId,
    memory: GameMemory,
    /// How many rounds the banker has dealt.
    rounds_dealt: u32,
    /// The seed and the trip from which the strategies get their random numbers.
    choices: (Seed, u64),
    /// Whether a round has been started and is not yet settled.
    is_under_way: bool,
}

// What others may look at.
impl Sitting {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rules, to put questions to. Asking changes nothing but what the rules remember.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.rules
    }

    /// What lies on the table and in the shoe, with the rules to put questions to.
    pub fn cards_and_rules(&mut self) -> (&Layout, &Shoe, &mut Rules) {
        (&self.round.layout, &self.shoe, &mut self.rules)
    }

    pub fn house(&self) -> &House {
        &self.rules.house
    }

    pub fn shoe(&self) -> &Shoe {
        &self.shoe
    }

    /// The round under way, or the last one. After an error it shows how far the round got.
    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn layout(&self) -> &Layout {
        &self.round.layout
    }

    /// The seats in their order round the table.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The seat that results are about.
    pub fn you(&self) -> SeatId {
        self.you
    }

    /// The seat that holds the bank in the next round. Without one, the house does.
    pub fn banker(&self) -> Option<SeatId> {
        self.banker
    }

    /// How many rounds the present banker has dealt.
    pub fn rounds_dealt(&self) -> u32 {
        self.rounds_dealt
    }

    pub fn people(&self) -> impl Iterator<Item = SeatId> + Clone {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].is_person())
    }

    /// The cards that a seat has seen since the shuffle.
    pub fn count(&self, seat: SeatId) -> Count<'_> {
        Count::new(&self.shoe, &self.round.layout.hidden, seat)
    }

    /// The table's features, if it is played with this funding.
    pub fn features(&self, funding: Funding) -> Features {
        let features = self.rules.features().with_if(funding.limits_stakes(), Feature::Bankroll);
        match self.first_banker.map(|seat| self.seats[seat].occupant) {
            None => features,
            Some(Occupant::House) => features.with(Feature::StrategyBanks),
            Some(Occupant::Person | Occupant::Bot) => features.with(Feature::SeatBanks),
        }
    }
}

// Setting the table up.
impl Sitting {
    /// The shoe is empty and everyone plays on credit, until [`Sitting::start_afresh`].
    pub fn new(Arrangement { rules, mut seats, you, banker }: Arrangement) -> Sitting {
        for (seat, id) in seats.iter_mut().zip(0..) {
            seat.id = PlayerId(id);
        }
        let mut round = Round::default();
        round.layout.surroundings.names = seats.iter().map(|seat| seat.name.clone()).collect();
        Sitting {
            lead: 0,
            memory: GameMemory::default(),
            absent: Vec::new(),
            next_id: PlayerId(seats.len() as u32),
            shoe: Shoe::fixed(&rules.house, Vec::new()),
            round,
            ledger: Ledger::new(seats.len(), Funding::Credit),
            choices: (Seed(0), 0),
            first_banker: banker,
            rounds_dealt: 0,
            is_under_way: false,
            rules,
            seats,
            you,
            banker,
        }
    }

    /// Begins a trip of a seed: with a fresh shoe, fresh bankrolls, and strategies that remember nothing.
    pub fn start_afresh(&mut self, seed: Seed, trip: u64, funding: Funding) {
        self.round.clear();
        self.is_under_way = false;
        self.absent.clear();
        self.lead = 0;
        self.memory = GameMemory::default();
        self.ledger = Ledger::new(self.seats.len(), funding);
        self.choices = (seed, trip);
        self.give_bank(self.first_banker);
        self.shoe.renew(&self.rules.house, seed.generator(Stream::Cards, trip));
        for seat in 0..self.seats.len() {
            self.seats[seat].riding.clear();
            self.prepare_player(seat);
        }
    }

    /// Plays on from another shoe.
    pub fn change_shoe(&mut self, shoe: Shoe) {
        self.shoe = shoe;
        for (seat, each) in self.seats.iter().enumerate() {
            self.shoe.count_for(seat, each.player().and_then(|player| player.counter()));
        }
    }

    /// See [`Shoe::look_further`].
    pub fn look_further(&mut self) {
        self.shoe.look_further();
    }

    /// Has the next shuffle ready only the cards of one round. No card changes.
    #[inline]
    pub fn expect_one_round(&mut self) {
        self.shoe.expect_to_deal(0);
    }

    /// Has the next shuffle ready only the cards that so many rounds are likely to take. No card changes.
    pub fn expect_rounds(&mut self, rounds: u64) {
        let house = &self.rules.house;
        let cards_in_a_round = (house.deal.len() + 2) * house.seats * house.hands;
        let cards = usize::try_from(rounds).unwrap_or(usize::MAX).saturating_mul(cards_in_a_round);
        self.shoe.expect_to_deal(cards.saturating_add(house.burn));
    }
}

// What the people at the table are told.
impl Sitting {
    /// Records what happens from now on.
    pub fn keep_record(&mut self) {
        self.round.record = Some(Vec::new());
    }

    /// What has been recorded since the record was last taken.
    pub fn take_record(&mut self) -> Vec<Occurrence> {
        // Unlike `take`, this keeps the memory for the next events.
        let mut record = self.round.record.as_mut().map(|record| record.split_off(0)).unwrap_or_default();
        for occurrence in &mut record {
            // A bot's forced move must look like any other move of that bot's.
            if let Occurrence::Secret { to_others: Some(Event::Move { seat, by, .. }), .. } = occurrence
                && !self.seats[*seat].is_person()
            {
                *by = Some(self.seats[*seat].strategy.clone());
            }
        }
        record
    }

    /// Whether a seat has seen a card that is hidden from the others.
    pub fn has_secret(&self, seat: SeatId) -> bool {
        let layout = &self.round.layout;
        layout.hidden.iter().any(|hidden| hidden.holder.or(layout.banker) == Some(seat))
    }

    /// Records an event that may give a seat's cards away. While any of those is hidden, only that seat is told.
    pub fn confide(&mut self, seat: SeatId, event: Event) {
        let occurrence =
            if self.has_secret(seat) { Occurrence::private(seat, event) } else { Occurrence::Open(event) };
        if let Some(record) = &mut self.round.record {
            record.push(occurrence);
        }
    }

    /// Records an event that everyone may be told of.
    pub fn tell(&mut self, event: Event) {
        self.round.tell(|| event);
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.round.tell(|| Event::Notice { text: text.into() });
    }
}

// For tests that look at a table from within.
#[cfg(test)]
impl Sitting {
    pub fn put_on_the_table(&mut self, round: Round) {
        self.round = round;
    }

    pub fn occupy_every_seat(&mut self, occupant: Occupant) {
        for seat in &mut self.seats {
            seat.occupant = occupant;
        }
    }

    pub fn count_for_you(&mut self, counter: crate::table::Counter) {
        self.shoe.count_for(self.you, Some(counter));
    }
}
