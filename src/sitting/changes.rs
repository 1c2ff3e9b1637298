//! The commands that change the game, the strategy or the shoe. One that fails changes nothing.

use super::{Chair, Response, Sitting};
use crate::cards::{Card, Seed, Stream};
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::{Matchup, Selection};
use crate::round::Table;
use crate::script::Override;
use crate::table::Shoe;
use crate::text::{Result, listed};

impl Sitting {
    /// A new shoe, bankroll and statistics, as if the sitting had opened with this seed.
    pub(super) fn start_afresh(&mut self, seed: Seed) {
        self.table.round.clear();
        self.table.fill_purses(Some(self.opening.bankroll));
        self.table.is_limited = self.table.rules.house.bets;
        self.coach.start_afresh();
        (self.opening.seed, self.chance) = (seed, seed.generator(Stream::Script, 1));
        (self.shoes, self.drill, self.banker) = (0, None, self.matchup.bank);
        self.put_out_shoe(self.opening.deck.as_ref().map(|deck| deck.cards()));
        for (chair, places) in self.chairs.iter_mut().zip(-(self.table.you as isize)..) {
            chair
                .player
                .iter_mut()
                .for_each(|player| player.begin_trip(seed.of_seat(places).generator(Stream::Choices, 0)));
        }
    }

    fn put_out_shoe(&mut self, fixed: Option<Vec<Card>>) {
        let house = &self.table.rules.house;
        self.table.shoe = match fixed {
            Some(cards) => Shoe::fixed(house, cards),
            None => Shoe::shuffled(house, self.opening.seed.generator(Stream::Cards, self.shoes)),
        };
        for (seat, chair) in self.chairs.iter().enumerate() {
            self.table.shoe.count_for(seat, chair.player.as_ref().and_then(|player| player.counter()));
        }
    }

    /// A fixed deck goes on from where it is.
    fn renew_shoe(&mut self) {
        self.shoes += 1;
        self.put_out_shoe(self.opening.deck.is_some().then(|| self.table.shoe.undealt().to_vec()));
    }

    /// Drops the round under way, at no cost to the bankroll.
    pub(super) fn call_round_off(&mut self) {
        self.table.round.clear();
        self.coach.void_round();
        self.renew_shoe();
    }

    /// Another game comes with its own settings, strategy and side bets. Those who are seated stay.
    pub(super) fn change_game(&mut self, name: String) -> Result<Response> {
        let selection =
            Selection { seats: self.opening.selection.seats.clone(), ..Selection::of_game(&name) };
        let matchup = self.load(&selection)?;
        if self.ask().is_some() {
            self.call_round_off();
            self.notice("The round is called off.");
        }
        let done = format!("This is {name}. {}", matchup.game.lineage.description());
        self.adopt(selection, matchup, done.trim_end())
    }

    /// Goes on with the same seats and side bets, under a text that this host was given.
    pub fn change_script(&mut self, game: String, host: Host) -> Result<Response> {
        let (before, done) = (std::mem::replace(&mut self.host, host), format!("This is {game}."));
        self.change(Selection { game, ..self.opening.selection.clone() }, &done)
            .inspect_err(|_| self.host = before)
    }

    pub(super) fn change_strategy(&mut self, name: String) -> Result<Response> {
        let mut selection = Selection { strategies: vec![name.clone()], ..self.opening.selection.clone() };
        selection.overrides.retain(|change| !self.latest().is_strategys(change));
        self.change(selection, &format!("The strategy is {name}."))
    }

    pub(super) fn change_seats(&mut self, seats: Vec<String>) -> Result<Response> {
        let done = format!(
            "The seats are {}.",
            listed(seats.iter().map(|seat| seat.trim_start_matches('@')), "and")
        );
        let mut selection = Selection { seats, ..self.opening.selection.clone() };
        selection.overrides.retain(|change| !change.names("SEATS") || self.latest().is_strategys(change));
        self.change(selection, &done)
    }

    pub(super) fn change_bank(&mut self, bank: Option<String>) -> Result<Response> {
        let done = format!(
            "The bank goes to {}.",
            bank.as_deref().map_or("the house", |name| name.trim_start_matches('@'))
        );
        let mut selection = Selection { bank, ..self.opening.selection.clone() };
        selection.overrides.retain(|change| !change.name.to_lowercase().starts_with("bank."));
        self.change(selection, &done).inspect(|_| self.banker = self.matchup.bank)
    }

    pub(super) fn change_setting(&mut self, change: Override) -> Result<Response> {
        let mut selection = self.opening.selection.clone();
        let done = format!("{} is {}.", change.name.to_uppercase().replace('-', "_"), change.value);
        selection.overrides.retain(|earlier| !earlier.is_of_same_setting(&change));
        selection.overrides.push(change);
        self.change(selection, &done)
    }

    pub(super) fn change(&mut self, selection: Selection, done: &str) -> Result<Response> {
        let matchup = self.load(&selection).map_err(|error| error.note("nothing has changed"))?;
        self.adopt(selection, matchup, done)
    }

    fn load(&self, selection: &Selection) -> Result<Matchup> {
        let matchup = selection.matchup(&self.host)?;
        matchup.deck(self.opening.deck.clone())?;
        Ok(matchup)
    }

    fn adopt(&mut self, selection: Selection, matchup: Matchup, done: &str) -> Result<Response> {
        self.console.follow(&matchup.game)?;
        self.opening.selection = selection;
        if self.ask().is_some() && !matchup.is_same_table(&self.matchup) {
            self.waiting = Some(matchup);
            return Ok(Response::Said(format!("{done} The new rules start with the next round.")));
        }
        self.take_up(matchup)?;
        Ok(Response::Said(done.to_owned()))
    }

    pub(super) fn take_up_waiting_rules(&mut self) -> Result<()> {
        let is_between_rounds = self.ask().is_none();
        self.waiting.take_if(|_| is_between_rounds).map_or(Ok(()), |matchup| self.take_up(matchup))
    }

    /// Plays by this from now on. A round under way must be one of the same game.
    fn take_up(&mut self, matchup: Matchup) -> Result<()> {
        let (old, new) = (self.matchup.game.house.clone(), matchup.game.house.clone());
        if matchup.bank != self.matchup.bank
            || matchup.seats.iter().map(|seat| &seat.name).ne(&self.table.names)
        {
            self.banker = matchup.bank;
        }
        if !matchup.is_same_table(&self.matchup) {
            self.move_to(matchup.table(Caching::On, &self.host)?);
            self.stop_drill();
        }
        if matchup.strategy_name != self.matchup.strategy_name
            && self.exercise().is_none_or(|each| each.playing_count.is_some())
        {
            self.stop_drill();
        }
        for chair in &mut self.chairs {
            (chair.bet, chair.player) = (chair.bet.min(new.max_bet), None);
        }
        (self.matchup, self.waiting) = (matchup, None);
        if (old.decks, &old.ranks, old.penetration, old.burn)
            != (new.decks, &new.ranks, new.penetration, new.burn)
        {
            self.renew_shoe();
        }
        Ok(())
    }

    /// Takes the shoe along, and the money and bets of those who keep a seat.
    fn move_to(&mut self, mut table: Table) {
        table.fill_purses(Some(self.opening.bankroll));
        (table.is_limited, table.round.events) = (table.rules.house.bets, Some(Vec::new()));
        let mut chairs: Vec<Chair> = table.names.iter().map(|_| Chair::default()).collect();
        for (seat, name) in table.names.iter().enumerate() {
            if let Some(before) = self.table.names.iter().position(|known| known == name) {
                (table.purses[seat], chairs[seat]) =
                    (self.table.purses[before], std::mem::take(&mut self.chairs[before]));
            }
        }
        std::mem::swap(&mut table.shoe, &mut self.table.shoe);
        (self.table, self.chairs) = (table, chairs);
    }
}
