//! A table over many rounds: the seats, the ledger, the bets and the bank.
//!
//! Every front end plays through one [`Sitting`]. A round goes in three steps: [`Sitting::take_bets`],
//! then [`Sitting::start`], and then a [`Sitting::reply`] each time that a person is asked. The strategies
//! reply for themselves, and the round is settled as soon as it is over. A [`View`] is what one seat sees.

mod bank;
mod bets;
mod known_bets;
mod ledger;
mod seat;
mod view;

pub use bank::{after_round, heir};
pub use known_bets::betting_count;
pub use ledger::{Funding, Ledger};
pub use seat::{Occupant, Seat, YOU};
pub use view::{DealerHand, HandInPlay, SeatView, SideBet, View, whole_or_half};

use crate::cards::{Seed, Stream};
use crate::hooks::{self, HandView, Player, Rules, Scene, TableView};
use crate::round::{Ask, Event, Round, Want};
use crate::table::{Count, Money, Reply, SeatId, Shoe};
use crate::text::Result;

pub struct Sitting {
    pub rules: Rules,
    pub shoe: Shoe,
    /// The round under way, or the last one. After an error it shows how far the round got.
    pub round: Round,
    /// In their order round the table.
    pub seats: Vec<Seat>,
    pub ledger: Ledger,
    /// The seat that results are about.
    pub you: SeatId,
    /// The seat that holds the bank in the next round. Without one, the house does.
    pub banker: Option<SeatId>,
    first_banker: Option<SeatId>,
    /// How many rounds the banker has dealt.
    rounds_dealt: u32,
    /// The seed and the trip from which the strategies get their random numbers.
    choices: (Seed, u64),
    /// Whether a round has been started and is not yet settled.
    is_under_way: bool,
}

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

impl Sitting {
    /// The shoe is empty and everyone plays on credit, until [`Sitting::start_afresh`].
    pub fn new(rules: Rules, seats: Vec<Seat>, you: SeatId, banker: Option<SeatId>) -> Sitting {
        Sitting {
            shoe: Shoe::fixed(&rules.house, Vec::new()),
            round: Round::default(),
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
        self.call_round_off();
        self.ledger = Ledger::new(self.seats.len(), funding);
        self.choices = (seed, trip);
        self.give_bank(self.first_banker);
        self.seats.iter_mut().for_each(|seat| seat.riding.clear());
        self.shoe = Shoe::shuffled(&self.rules.house, seed.generator(Stream::Cards, trip));
        (0..self.seats.len()).for_each(|seat| self.prepare_player(seat));
    }

    /// Plays on from another shoe.
    pub fn change_shoe(&mut self, shoe: Shoe) {
        self.shoe = shoe;
        for (seat, each) in self.seats.iter().enumerate() {
            self.shoe.count_for(seat, each.player.as_ref().and_then(|player| player.counter()));
        }
    }

    /// Takes over from the sitting that has been played until now: its shoe, its events, and each seat's money
    /// and bets. Whoever loses their seat keeps their bankroll, for when they sit down again. A pot starts afresh.
    pub fn take_over(&mut self, mut earlier: Sitting, funding: Funding) {
        let [before, now] = [&earlier, &*self]
            .map(|sitting| Vec::from_iter(sitting.seats.iter().map(|seat| seat.name.clone())));
        earlier.ledger.close_pot();
        self.ledger = earlier.ledger.reseated(&before, &now, funding);
        for seat in &mut self.seats {
            if let Some(same) = earlier.seats.iter_mut().find(|each| each.name == seat.name) {
                seat.bet = same.bet.min(self.rules.house.max_bet);
                seat.side_stakes = std::mem::take(&mut same.side_stakes);
                seat.riding = same.riding.take();
            }
        }
        self.choices = earlier.choices;
        let is_seated_alike = self.first_banker == earlier.first_banker && before == now;
        self.give_bank(if is_seated_alike { earlier.banker } else { self.banker });
        self.round.events = earlier.round.events;
        self.change_shoe(earlier.shoe);
    }

    /// Drops the round under way, at no cost to anyone.
    pub fn call_round_off(&mut self) {
        self.round.clear();
        self.is_under_way = false;
    }

    /// Whether an error has stopped the round where no person can take it further.
    pub fn is_stuck(&self) -> bool {
        self.is_under_way && self.ask().is_none_or(|ask| !self.seats[ask.seat].is_person())
    }

    /// The question that the round waits on, if a round is under way.
    pub fn ask(&self) -> Option<Ask> {
        if let Want::Reply(ask) = self.round.want() { Some(ask) } else { None }
    }

    pub fn people(&self) -> impl Iterator<Item = SeatId> + Clone {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].is_person())
    }

    /// Tells the people at the table something, if the events are being kept.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.round.tell(|| Event::Notice { text: text.into() });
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
                Want::Reply(ask) => {
                    let reply = self.consult(ask)?;
                    self.round.tell_reply(
                        ask,
                        reply,
                        Some(self.seats[ask.seat].strategy_for(ask.question)),
                        &self.rules,
                    );
                    self.round.take_reply(reply, &mut self.rules)?;
                }
                Want::Nothing => {
                    self.settle();
                    if self.shoe.has_turned_over() {
                        self.round.tell(|| Event::Shuffle { discards: true });
                    }
                    watcher(Moment::RoundOver, self)?;
                    return self.close_round();
                }
            }
        }
    }

    /// Enters the payouts on the layout in the ledger.
    #[inline]
    pub fn settle(&mut self) {
        let layout = &self.round.layout;
        for spots in layout.spots.chunk_by(|a, b| a.seat == b.seat) {
            let seat = spots[0].seat;
            let (bet, of_hands) =
                spots.iter().fold((0, Money::ZERO), |(bet, net), spot| (spot.bet.max(bet), net + spot.net()));
            self.ledger.settle(
                seat,
                bet,
                if layout.side_stakes.is_empty() { of_hands } else { layout.net(seat) },
            );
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
        (self.rounds_dealt, self.is_under_way) = (layout.number, false);
    }

    /// What the strategy of the seat that is asked would reply.
    #[inline]
    pub fn consult(&mut self, ask: Ask) -> Result<Reply> {
        self.load_player(ask.seat)?;
        if let Some(way) = ask.question.houses_way()
            && self.seats[ask.seat].follows_the_house(ask.question)
        {
            return Ok(way);
        }
        self.with_player(ask.seat, |player, sitting| {
            sitting.show(&sitting.round, ask, |scene| hooks::ask(player, ask.question, scene))
        })
    }

    /// Lends `work` the strategy of a seat, which is loaded when it is first needed.
    #[inline]
    pub fn with_player<T>(
        &mut self,
        seat: SeatId,
        work: impl FnOnce(&mut dyn Player, &Sitting) -> Result<T>,
    ) -> Result<T> {
        self.load_player(seat)?;
        let mut player = self.seats[seat].player.take().expect("the seat's player has just been loaded");
        let done = work(&mut *player, self);
        self.seats[seat].player = Some(player);
        done
    }

    /// Loads the strategy of every seat now, so that a fault in one shows before any round is played.
    pub fn load_players(&mut self) -> Result<()> {
        (0..self.seats.len()).try_for_each(|seat| self.load_player(seat))
    }

    #[inline]
    fn load_player(&mut self, seat: SeatId) -> Result<()> {
        if self.seats[seat].player.is_none() {
            let (name, player) = (self.seats[seat].load)()?;
            self.give_player(seat, &name, player);
        }
        Ok(())
    }

    /// Has this player play for a seat, in place of the seat's own strategy.
    pub fn give_player(&mut self, seat: SeatId, name: &str, player: Box<dyn Player>) {
        self.seats[seat].strategy = name.to_owned();
        self.seats[seat].player = Some(player);
        self.prepare_player(seat);
    }

    /// Gives a seat's player its random numbers, and has the shoe keep its count.
    fn prepare_player(&mut self, seat: SeatId) {
        let (seed, trip) = self.choices;
        if let Some(player) = &mut self.seats[seat].player {
            player
                .begin_trip(seed.of_seat(seat as isize - self.you as isize).generator(Stream::Choices, trip));
            self.shoe.count_for(seat, player.counter());
        }
    }

    /// Between rounds, bounds the memory of a game that has endless kinds of hand.
    pub fn forget_shapes_if_many(&mut self) {
        if self.rules.forget_shapes_if_many() {
            self.seats.iter_mut().flat_map(|seat| &mut seat.player).for_each(|player| player.forget_shapes());
        }
    }

    /// The cards that a seat has seen since the shuffle.
    #[inline]
    pub fn count(&self, seat: SeatId) -> Count<'_> {
        Count::new(&self.shoe, &self.round.layout.hidden, seat)
    }

    /// Shows `look` what a seat's strategy may see when it is asked for its stake on a side bet.
    #[inline]
    fn show_before_the_deal<T>(&self, seat: SeatId, side_bet: usize, look: impl FnOnce(&Scene) -> T) -> T {
        let (mut table, none) =
            (TableView::new(self.count(seat), self.ledger.account(seat)), HandView::default());
        table.pot = self.ledger.pot().unwrap_or_default();
        table.side_bet = Some((side_bet, &self.rules.side_bets[side_bet].name));
        look(&Scene {
            shapes: &self.rules.shapes,
            hand: none,
            dealer: none,
            table: Some(&table),
            trace: None,
        })
    }

    /// Shows `look` what the strategy of the seat that is asked may see of a round.
    #[inline]
    pub fn show<T>(&self, round: &Round, ask: Ask, look: impl FnOnce(&Scene) -> T) -> T {
        let (layout, playing) = (&round.layout, &round.layout.hands[ask.hand]);
        let mut table = TableView::new(self.count(ask.seat), self.ledger.account(ask.seat));
        table.ask(ask.question);
        (table.withheld, table.pot) = (round.withheld(), layout.pot.unwrap_or_default());
        let (hand, dealer) = if ask.question.is_for_banker() {
            table.take_bank(layout);
            ((&layout.bankers_hand).into(), HandView::default())
        } else {
            table.take_hand(layout, ask.hand);
            ((&playing.hand).into(), (&layout.face_up).into())
        };
        look(&Scene { shapes: &self.rules.shapes, hand, dealer, table: Some(&table), trace: None })
    }
}

/// The [`Watcher`] of a table that no one watches.
pub fn unwatched(_: Moment, _: &mut Sitting) -> Result<()> {
    Ok(())
}
