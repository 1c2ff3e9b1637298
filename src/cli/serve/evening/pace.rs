//! When a round is dealt, and when the table stops waiting for someone.

use std::time::{Duration, Instant};

use super::Evening;
use super::guests::{Guest, Presence};
use crate::card_table::{QuestionNumber, TableAction};
use crate::sitting::{Occupant, PlayerId, Seat};
use crate::table::SeatId;
use crate::text::{Error, Result};

/// The question that the round waits on, and when it was put.
pub struct Turn {
    question: (PlayerId, QuestionNumber),
    since: Instant,
}

impl Evening {
    pub(super) fn guest_at(&self, seat: &Seat) -> Option<&Guest> {
        self.guests.named(&seat.name).filter(|_| seat.is_person())
    }

    /// Whether a seat would take part in a round that was dealt now.
    pub(super) fn would_play(&self, seat: SeatId) -> bool {
        let sitting = self.table().sitting();
        let seated = &sitting.seats()[seat];
        let is_there =
            seated.occupant == Occupant::Bot || self.guest_at(seated).is_some_and(Guest::is_waited_for);
        is_there && !sitting.is_broke(seat)
    }

    /// The people who would take part.
    fn players(&self) -> impl Iterator<Item = &Guest> {
        let sitting = self.table().sitting();
        let seats = sitting.people().filter(|&seat| self.would_play(seat));
        seats.filter_map(|seat| self.guest_at(&sitting.seats()[seat]))
    }

    pub(super) fn unready_names(&self) -> Vec<&str> {
        self.players().filter(|guest| !guest.is_ready).map(|guest| guest.name.as_str()).collect()
    }

    /// A round needs a person. Where one of the seats holds the bank, it also needs someone to play against that seat.
    pub(super) fn has_enough_players(&self) -> bool {
        let sitting = self.table().sitting();
        let playing = (0..sitting.seats().len()).filter(|&seat| self.would_play(seat)).count();
        self.players().next().is_some() && playing > usize::from(sitting.bank_can_pass())
    }

    pub(super) fn take_attendance(&mut self, now: Instant) {
        for place in 0..self.guests.0.len() {
            let guest = &mut self.guests.0[place];
            let presence = Presence::after(now.saturating_duration_since(guest.last_heard));
            let before = std::mem::replace(&mut guest.presence, presence);
            guest.is_ready &= presence != Presence::Gone;
            self.has_changed |= presence != before;

            let guest = &self.guests.0[place];
            if presence == before || guest.person(self.table()).is_none() {
                continue;
            }
            if presence == Presence::Gone {
                self.tell_host(&format!("{} is away, and sits out.", guest.name));
            } else if before == Presence::Gone {
                self.tell_host(&format!("{} is back.", guest.name));
            }
        }
    }

    pub(super) fn put_clocks_back(&mut self, lost: Duration) {
        let awaited = self.guests.0.iter_mut().filter(|guest| guest.presence != Presence::Gone);
        for since in
            awaited.map(|guest| &mut guest.last_heard).chain(self.turn.as_mut().map(|turn| &mut turn.since))
        {
            *since += lost;
        }
    }

    /// Goes on until the table must wait for someone.
    pub(super) fn play_on(&mut self, now: Instant) {
        if let Err(error) = self.hurry_turns(now).and_then(|()| self.deal_if_ready(now)) {
            self.tell_of_fault(&error);
        }
    }

    /// An error may name a path of the host's, so the phones are told only that there was one.
    pub(super) fn tell_of_fault(&mut self, error: &Error) {
        self.complain_to_host(error);
        self.take_record();
        self.tell_phones("The round could not be played. The host has been told why.");
    }

    fn hurry_turns(&mut self, now: Instant) -> Result<()> {
        while let Some(question @ (person, _)) = self.table().awaited_reply() {
            let earlier = self.turn.take().filter(|turn| turn.question == question);
            let since = self.turn.insert(earlier.unwrap_or(Turn { question, since: now })).since;
            let seat = &self.table().sitting().seats()[self.prompt.seat()];
            let cause = if !self.guest_at(seat).is_some_and(Guest::is_waited_for) {
                "is away"
            } else if self.timer.is_some_and(|timer| now.saturating_duration_since(since) >= timer) {
                "is out of time"
            } else {
                return Ok(());
            };
            self.tell_everyone(format!("{} {cause}, so the turn is finished in the safest way.", seat.name));
            self.prompt.table.finish_turn_safely(person)?;
        }
        Ok(())
    }

    fn deal_if_ready(&mut self, now: Instant) -> Result<()> {
        if self.table().is_in_a_round() || self.is_closed {
            return Ok(());
        }
        let shows_a_result = !self.table().sitting().layout().hands.is_empty();
        if self.seats_are_to_change() && (!shows_a_result || self.unready_names().is_empty()) {
            self.change_seats();
        }
        if self.unready_names().is_empty() && self.has_enough_players() {
            self.deal()?;
            self.hurry_turns(now)?;
        }
        Ok(())
    }

    /// Takes up a change that the host made during the last round, and any edit of a script. A script with a fault leaves
    /// the old rules in play.
    pub(super) fn take_up_changes(&mut self) {
        self.prompt.table.take_up_waiting_change();
        if let Err(error) = self.prompt.take_up_edits() {
            self.complain_to_host(&error.note("the table plays on under the old rules"));
        }
    }

    /// Clears the last round's news away, and says who sits out. Returns one of the people who play.
    pub(super) fn prepare_round(&mut self) -> Result<PlayerId> {
        self.take_record();
        self.news.clear();
        self.reckoning.clear();
        self.guests.unready_all();
        self.has_changed = true;
        self.take_up_changes();

        let sitting = self.table().sitting();
        let (playing, idle): (Vec<SeatId>, Vec<SeatId>) =
            sitting.people().partition(|&seat| self.would_play(seat));
        if !self.has_enough_players() {
            return Err(Error::usage("there are too few players for a round").note("`who` lists the people"));
        }
        let player = sitting.seats()[playing[0]].id;
        let idle: Vec<PlayerId> = idle.into_iter().map(|seat| sitting.seats()[seat].id).collect();
        self.prompt.table.let_sit_out(&idle);
        self.prompt.table.load_bots()?;
        Ok(player)
    }

    pub(super) fn deal(&mut self) -> Result<()> {
        let player = self.prepare_round()?;
        self.prompt.table.act(player, TableAction::Deal { on_auto: false })
    }
}
