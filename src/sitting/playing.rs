//! The commands that play: dealing and replying.

use super::command::Typed;
use super::{Event, Sitting};
use crate::cards::Stream;
use crate::hooks::{Caching, Player};
use crate::round::{Ask, Round, Table};
use crate::script::HOUSE;
use crate::table::{Question, Reply, SeatId};
use crate::text::{Error, ErrorKind, Result};

impl Sitting {
    /// With `by_strategy`, a strategy that sizes its own bets does so.
    pub(super) fn deal(&mut self, by_strategy: bool) -> Result<()> {
        self.check_that_a_round_may_start()?;
        self.stop_drill();
        if self.table.rules.forget_shapes_if_many() {
            self.chairs
                .iter_mut()
                .flat_map(|chair| &mut chair.player)
                .for_each(|player| player.forget_shapes());
        }
        loop {
            if self.table.shoe.is_due() && !self.table.rules.house.is_infinite() {
                self.news.events.push(Event::Shuffle { discards: false });
            }
            self.table.begin_round();
            self.table.round.layout.banker = self.banker;
            if self.take_bets(by_strategy).inspect_err(|_| self.table.round.clear())? {
                return self.advance(None, Table::start);
            }
        }
    }

    fn check_that_a_round_may_start(&self) -> Result<()> {
        let purse = &self.table.purses[self.seat()];
        if self.ask().is_some() {
            Err(Error::usage("this round is not over")
                .note("make a move, or type `auto` to let the strategy finish it"))
        } else if self.table.shoe.is_spent() {
            Err(Error::new("the fixed deck has no cards left")
                .note("start again, or play without a fixed deck"))
        } else if self.people().into_iter().all(|seat| self.table.is_broke(seat) && self.chairs[seat].bet > 0)
        {
            Err(Error::usage(format!("your bankroll of {} does not cover a bet", purse.bankroll))
                .note("`bet 0` plays on for no stake, and `seed N` starts afresh"))
        } else {
            Ok(())
        }
    }

    pub(super) fn reply(&mut self, typed: Typed) -> Result<()> {
        let ask = self
            .ask()
            .ok_or_else(|| Error::usage("no round is under way").note("type `deal`, or press Enter"))?;
        let reply = typed.reply_to(ask.question, self.labels())?;
        self.grade_reply(ask, reply)
            .map_err(|error| error.note("`coach off` plays on without the strategy"))?;
        self.give(ask, reply, None)
    }

    pub fn is_on_auto(&self) -> bool {
        self.auto_rounds > 0
    }

    /// Lets the strategy deal, or give one reply. An error ends `auto`.
    pub fn play_on(&mut self) -> Result<()> {
        let played = self.host.check_interrupt().and_then(|()| match self.ask() {
            None => self.take_up_waiting_rules().and_then(|()| self.deal(true)),
            Some(ask) => {
                let (reply, by) = self
                    .strategys_reply(ask)
                    .map_err(|error| error.note("the round waits for your own move"))?;
                self.give(ask, reply, Some(by))
            }
        });
        self.auto_rounds =
            if played.is_ok() { self.auto_rounds - u64::from(self.ask().is_none()) } else { 0 };
        played
    }

    /// With the strategy's name. A seat that the bank has come to draws the house's way.
    pub(super) fn strategys_reply(&mut self, ask: Ask) -> Result<(Reply, String)> {
        match ask.question {
            Question::Bank(way) if self.matchup.bank_passes() => Ok((Reply::Move(way), HOUSE.to_owned())),
            _ => {
                let (player, table) = self.strategy(ask.seat)?;
                Ok((table.consult(ask, player)?, self.matchup.strategy_of(ask.seat).0.to_owned()))
            }
        }
    }

    /// To the seat of the first hand that earns it.
    fn pass_the_bank(&mut self) -> Result<()> {
        let Table { round: Round { layout, .. }, rules, .. } = &mut self.table;
        for (place, each) in layout.hands.iter().enumerate().filter(|_| self.matchup.bank_passes()) {
            if rules.bank_passes(&each.hand, &layout.dealer)? {
                let seat = layout.spot_of(place).seat;
                self.banker = Some(seat);
                self.news.events.push(Event::Bank { seat });
                break;
            }
        }
        Ok(())
    }

    fn give(&mut self, ask: Ask, reply: Reply, by: Option<String>) -> Result<()> {
        let remark = self.coach.watch(&self.matchup, &self.table, ask, reply, &self.host)?;
        self.news.events.extend(remark.map(|text| Event::Coach { text }));
        self.advance(by.as_deref(), |table| table.reply(reply))
    }

    /// Takes a step, and plays on until a person is asked or the round is over.
    fn advance(&mut self, by: Option<&str>, step: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let purses = (!self.table.rules.house.bets).then(|| self.table.purses.clone());
        let mut asked = self.step(by, step);
        while let Ok(Some(ask)) = asked
            && !self.matchup.seats[ask.seat].is_person()
        {
            asked = self
                .strategys_reply(ask)
                .and_then(|(reply, by)| self.step(Some(&by), |table| table.reply(reply)));
        }
        if asked.map_err(|error| self.void_round(error))?.is_none() {
            // Where no money is shown, none changes hands.
            for (purse, before) in self.table.purses.iter_mut().zip(purses.into_iter().flatten()) {
                purse.bankroll = before.bankroll;
            }
            self.news
                .events
                .extend(self.table.shoe.has_turned_over().then_some(Event::Shuffle { discards: true }));
            self.news.round_ended = true;
            self.coach.end_round(&self.matchup, &self.table);
            self.pass_the_bank()?;
        }
        Ok(())
    }

    fn step(&mut self, by: Option<&str>, step: impl FnOnce(&mut Table) -> Result<()>) -> Result<Option<Ask>> {
        let asked = step(&mut self.table).and_then(|()| self.table.carry_on());
        let events = self.table.round.events.replace(Vec::new()).into_iter().flatten();
        let alone = Some(self.people()).filter(|people| people.len() == 1).map(|people| people[0]);
        self.news.events.extend(events.map(|event| Event::of(event, by, alone, &self.table)));
        asked
    }

    fn void_round(&mut self, error: Error) -> Error {
        let is_of_a_script = error.has_place() && error.kind() != ErrorKind::Interrupted;
        let error = if is_of_a_script { self.matchup.with_table(error, &self.table) } else { error };
        self.call_round_off();
        error.note("the round is void, and nothing was won or lost")
    }

    /// A seat's strategy, with the table counted its way.
    pub(super) fn strategy(&mut self, seat: SeatId) -> Result<(&mut dyn Player, &Table)> {
        let player = match &mut self.chairs[seat].player {
            Some(player) => player,
            empty => {
                let player = empty.insert(self.matchup.strategy_of(seat).1.player(
                    &self.matchup,
                    Caching::On,
                    &self.host,
                )?);
                player.begin_trip(
                    self.opening
                        .seed
                        .of_seat(seat as isize - self.table.you as isize)
                        .generator(Stream::Choices, self.shoes),
                );
                self.table.shoe.count_for(seat, player.counter());
                player
            }
        };
        Ok((&mut **player, &self.table))
    }
}
