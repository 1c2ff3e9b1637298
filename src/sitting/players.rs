//! The strategies at the table: loading them, and showing them what they may see.

use super::known_replies::{KnownReply, ReplyKey};
use super::{Seat, Sitting};
use crate::cards::Stream;
use crate::hooks::{self, Caching, HandView, Player, Scene, TableView, Trace};
use crate::round::{Ask, Round};
use crate::table::{Reply, SeatId, ShapeId};
use crate::text::Result;

impl Sitting {
    /// The reply that the round waits for, if it is a strategy's, is known, and need not be recorded.
    #[inline(always)]
    pub(super) fn known_reply(&self) -> Option<Reply> {
        if self.round.record.is_some() {
            return None;
        }
        self.round.look_at_question(
            #[inline(always)]
            |ask| {
                let seat = &self.seats[ask.seat];
                match seat.known_replies.get(self.key_of(ask)?)? {
                    KnownReply::Always(reply) if !seat.is_person() => Some(reply),
                    _ => None,
                }
            },
        )
    }

    #[inline(always)]
    fn key_of(&self, ask: Ask) -> Option<ReplyKey> {
        let layout = &self.round.layout;
        let (hand, dealer) = if ask.question.is_for_banker() {
            (layout.bankers_shape, ShapeId::default())
        } else {
            (layout.hands[ask.hand].hand.shape(), layout.face_up.shape())
        };
        ReplyKey::of(ask.question, self.round.withheld(), hand, dealer)
    }

    /// What the strategy of the seat that is asked would reply.
    #[inline]
    pub fn consult(&mut self, ask: Ask) -> Result<Reply> {
        let Some(asked) = self.key_of(ask) else { return self.ask_player(ask, None) };
        match self.seats[ask.seat].known_replies.get(asked) {
            Some(KnownReply::Always(reply)) => Ok(reply),
            Some(KnownReply::Varies) => self.ask_player(ask, None),
            None => self.ask_and_remember(ask, asked),
        }
    }

    #[cold]
    fn ask_and_remember(&mut self, ask: Ask, asked: ReplyKey) -> Result<Reply> {
        self.load_player(ask.seat)?;
        let seat = &self.seats[ask.seat];
        let may_remember = self.rules.caching == Caching::On
            && seat.known_replies.has_room_for(asked)
            && seat.player().is_some_and(Player::may_be_remembered);
        if !may_remember {
            return self.ask_player(ask, None);
        }
        let trace = Trace::beyond_shapes();
        let reply = self.ask_player(ask, Some(&trace))?;
        let shows_one_card = self.round.layout.face_up.cards().len() <= 1;
        let known = KnownReply::of(reply, ask.question, &trace.take(), shows_one_card);
        self.seats[ask.seat].known_replies.remember(asked, known);
        Ok(reply)
    }

    fn ask_player(&mut self, ask: Ask, trace: Option<&Trace>) -> Result<Reply> {
        self.load_player(ask.seat)?;
        if let Some(way) = ask.question.houses_way()
            && self.seats[ask.seat].follows_the_house(ask.question)
        {
            return Ok(way);
        }
        self.with_player(ask.seat, |player, sitting| {
            sitting.show(&sitting.round, ask, |scene| {
                hooks::ask(player, ask.question, &Scene { trace, ..*scene })
            })
        })
    }

    /// Lends `work` the strategy of a seat, which is loaded when it is first needed.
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
    pub(super) fn load_player(&mut self, seat: SeatId) -> Result<()> {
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
        self.seats[seat].forget_replies();
        self.prepare_player(seat);
    }

    /// Goes on with the strategies of these seats, which are like its own in all else. A round may be under way.
    pub fn take_strategies_of(&mut self, seats: Vec<Seat>) {
        for (seat, others) in self.seats.iter_mut().zip(seats) {
            seat.take_strategy_of(others);
        }
    }

    /// Gives a seat's player its random numbers, and has the shoe keep its count.
    pub(super) fn prepare_player(&mut self, seat: SeatId) {
        let Some(player) = &mut self.seats[seat].player else { return };
        let (seed, trip) = self.choices;
        let places_after_you = seat as isize - self.you as isize;
        player.begin_trip(seed.of_seat(places_after_you).generator(Stream::Choices, trip));
        self.shoe.count_for(seat, player.counter());
    }

    /// Between rounds, bounds the memory of a game that has endless kinds of hand.
    #[inline]
    pub fn forget_shapes_if_many(&mut self) {
        if self.rules.forget_shapes_if_many() {
            for seat in &mut self.seats {
                seat.forget_replies();
                if let Some(player) = &mut seat.player {
                    player.forget_shapes();
                }
            }
        }
    }

    /// The table as a seat's strategy sees it before the deal.
    pub(super) fn before_the_deal(&self, seat: SeatId) -> TableView<'_> {
        let mut table = TableView::new(self.count(seat), self.ledger.account(seat));
        table.pot = self.ledger.pot().unwrap_or_default();
        table.kitty = self.ledger.kitty().unwrap_or_default();
        table.place = self.place_in_order(seat);
        table
    }

    /// A seat's place in the next round's order of play.
    pub(super) fn place_in_order(&self, seat: SeatId) -> usize {
        self.order_of_play().take_while(|&other| other != seat).count()
    }

    /// Shows `look` what the strategy of the seat that is asked may see of a round.
    #[inline(always)]
    pub fn show<T>(&self, round: &Round, ask: Ask, look: impl FnOnce(&Scene) -> T) -> T {
        let layout = &round.layout;
        let mut table = TableView::new(self.count(ask.seat), self.ledger.account(ask.seat));
        table.ask(ask.question);
        table.withheld = round.withheld();
        table.pot = layout.pot.unwrap_or_default();
        table.kitty = layout.surroundings.kitty.unwrap_or_default();
        let (hand, dealer) = if ask.question.is_for_banker() {
            table.take_bank(layout);
            (HandView { cards: layout.dealer.cards(), shape: layout.bankers_shape }, HandView::default())
        } else {
            table.take_hand(layout, ask.hand);
            ((&layout.hands[ask.hand].hand).into(), (&layout.face_up).into())
        };
        look(&Scene {
            shapes: &self.rules.shapes,
            hand,
            dealer,
            table: Some(&table),
            round: None,
            trace: None,
        })
    }
}
