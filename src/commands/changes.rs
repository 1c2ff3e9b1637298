//! The commands that change the game, the strategy or the shoe. One that fails changes nothing.

use super::{Prompt, Response, sitting_of};
use crate::cards::{Seed, Stream};
use crate::host::files::Readings;
use crate::request::{Matchup, Request};
use crate::script::{Override, Owner};
use crate::sitting::Funding;
use crate::table::Shoe;
use crate::text::{Error, Result, listed};

impl Prompt {
    /// A new shoe, bankroll and statistics, as if the prompt had opened with this seed.
    pub(super) fn start_afresh(&mut self, seed: Seed) {
        (self.seed, self.chance, self.shoes, self.drill) = (seed, seed.generator(Stream::Script, 1), 0, None);
        self.coach.start_afresh();
        self.sitting.start_afresh(seed, 0, self.funding());
        if let Some(deck) = &self.deck {
            self.sitting.change_shoe(Shoe::fixed(&self.matchup.game.house, deck.cards()));
        }
    }

    fn funding(&self) -> Funding {
        if self.matchup.game.house.bets {
            Funding::TableStakes(self.bankroll)
        } else {
            Funding::ForFun(self.bankroll)
        }
    }

    /// A fixed deck goes on from where it is.
    fn renew_shoe(&mut self) {
        self.shoes += 1;
        let house = &self.matchup.game.house;
        self.sitting.change_shoe(match self.deck {
            Some(_) => Shoe::fixed(house, self.sitting.shoe().undealt().to_vec()),
            None => Shoe::shuffled(house, self.seed.generator(Stream::Cards, self.shoes)),
        });
    }

    /// Drops the round under way, at no cost to the bankroll.
    pub(super) fn call_round_off(&mut self) {
        self.sitting.call_round_off();
        self.coach.void_round();
        self.renew_shoe();
    }

    /// Another game comes with its own settings, strategy and side bets. Those who are seated stay.
    pub(super) fn change_game(&mut self, name: String) -> Result<Response> {
        let request = Request { seats: self.request.seats.clone(), ..Request::of_game(&name) };
        let (matchup, readings) = self.load(&request);
        let matchup = matchup?;
        self.readings = readings;
        if self.sitting.ask().is_some() {
            self.call_round_off();
            self.sitting.notice("The round is called off.");
        }
        let done = format!("This is {name}. {}", matchup.game.lineage.description());
        self.adopt(request, matchup, done.trim_end())
    }

    /// Plays on with the same seats and side bets, at a game that may be given as text.
    pub fn change_script(&mut self, game: Request) -> Result<Response> {
        let done = format!("This is {}.", game.games.join(", "));
        self.change(Request { games: game.games, game_text: game.game_text, ..self.request.clone() }, &done)
    }

    pub(super) fn change_strategy(&mut self, name: String) -> Result<Response> {
        let mut request = Request { strategies: vec![name.clone()], ..self.request.clone() };
        request.overrides.retain(|change| !self.latest().is_strategys(change));
        self.change(request, &format!("The strategy is {name}."))
    }

    pub(super) fn change_seats(&mut self, seats: Vec<String>) -> Result<Response> {
        let done = format!(
            "The seats are {}.",
            listed(seats.iter().map(|seat| seat.trim_start_matches('@')), "and")
        );
        let mut request = Request { seats, ..self.request.clone() };
        request.overrides.retain(|change| !change.names("SEATS") || self.latest().is_strategys(change));
        self.change(request, &done)
    }

    pub(super) fn change_bank(&mut self, bank: Option<String>) -> Result<Response> {
        let done = format!(
            "The bank goes to {}.",
            bank.as_deref().map_or("the house", |name| name.trim_start_matches('@'))
        );
        let mut request = Request { bank, ..self.request.clone() };
        request.overrides.retain(|change| change.owner != Some(Owner::Bank));
        if self.sitting.ask().is_some() {
            return Err(
                Error::usage("the bank cannot change hands during a round").note("finish the round first")
            );
        }
        self.change(request, &done).inspect(|_| self.sitting.give_bank(self.matchup.bank))
    }

    pub(super) fn change_setting(&mut self, change: Override) -> Result<Response> {
        let mut request = self.request.clone();
        let owner = change.owner.as_ref().map_or(String::new(), |owner| format!("{owner}."));
        let done = format!("{owner}{} is {}.", change.name.to_uppercase().replace('-', "_"), change.value);
        request.overrides.retain(|earlier| !earlier.is_of_same_setting(&change));
        let help = self
            .latest()
            .setting_of(&change)
            .filter(|_| self.explains_changes)
            .map_or("", |setting| &setting.help);
        let done = format!("{done} {help}");
        request.overrides.push(change);
        self.change(request, done.trim_end())
    }

    /// Reads the scripts again. Where a file now gives another value to a setting that was `set`, the file wins.
    pub(super) fn reload(&mut self, done: &str) -> Result<Response> {
        let (edited, readings) = self.load(&self.request);
        self.readings = readings;
        let edited = edited.map_err(|error| error.note("nothing has changed"))?;
        let (mut request, mut done) = (self.request.clone(), done.to_owned());
        request.overrides.retain(|change| {
            let (Some(before), Some(after)) = (self.latest().setting_of(change), edited.setting_of(change))
            else {
                return true;
            };
            let (name, is_kept) = (&after.name, before.replaced == after.replaced);
            done += &match &after.replaced {
                Some(value) if !is_kept => format!(
                    " {name} is now {value}, as the file says, and no longer the {} that you set.",
                    after.literal
                ),
                _ => format!(" {name} stays {}, as you set it.", after.literal),
            }[..];
            is_kept
        });
        self.change(request, &done)
    }

    /// Between rounds, takes up any edit of a file that is loaded.
    pub(super) fn take_up_edits(&mut self) -> Result<()> {
        let Some(file) = self.readings.edited_file() else { return Ok(()) };
        let done = format!("{} has changed, and is read again.", file.display());
        let advice = "mend the file, or deal again to play on under the old rules";
        if let Response::Said(said) = self.reload(&done).map_err(|error| error.note(advice))? {
            said.lines().for_each(|line| self.sitting.notice(line));
        }
        Ok(())
    }

    pub(super) fn change(&mut self, request: Request, done: &str) -> Result<Response> {
        let (matchup, readings) = self.load(&request);
        let (matchup, mut done) =
            (matchup.map_err(|error| error.note("nothing has changed"))?, done.to_owned());
        self.readings = readings;
        if self.explains_changes && !matchup.game.is_same(&self.latest().game) {
            done.extend(
                self.change_of_edge(&self.latest().clone(), &matchup).map(|line| format!("\n{line}")),
            );
        }
        self.adopt(request, matchup, &done)
    }

    fn load(&self, request: &Request) -> (Result<Matchup>, Readings) {
        Readings::of(|| {
            let matchup = request.matchup(&self.host)?;
            matchup.deck(self.deck.clone())?;
            Ok(matchup)
        })
    }

    fn adopt(&mut self, request: Request, matchup: Matchup, done: &str) -> Result<Response> {
        self.console.follow(&matchup.game)?;
        self.request = request;
        if self.sitting.ask().is_some() && !matchup.is_same_table(&self.matchup) {
            self.waiting = Some(matchup);
            return Ok(Response::Said(format!("{done} The new rules start with the next round.")));
        }
        self.take_up(matchup)?;
        Ok(Response::Said(done.to_owned()))
    }

    pub(super) fn take_up_waiting_rules(&mut self) -> Result<()> {
        let is_between_rounds = self.sitting.ask().is_none();
        self.waiting.take_if(|_| is_between_rounds).map_or(Ok(()), |matchup| self.take_up(matchup))
    }

    /// Plays by this from now on. A round under way must be one at the same table.
    fn take_up(&mut self, matchup: Matchup) -> Result<()> {
        let new = sitting_of(&matchup, &self.host)?;
        let before = std::mem::replace(&mut self.matchup, matchup);
        self.waiting = None;
        let is_same_table = self.matchup.is_same_table(&before);
        if is_same_table {
            self.sitting.take_strategies_of(new);
        } else {
            let earlier = std::mem::replace(&mut self.sitting, new);
            self.sitting.take_over(earlier, self.funding());
        }
        let drills_the_strategy = self.exercise().is_none_or(|each| each.playing_count.is_some());
        if !is_same_table || drills_the_strategy && self.matchup.strategy.name != before.strategy.name {
            self.stop_drill();
        }
        let [old, new] = [&before, &self.matchup].map(|each| &each.game.house);
        if (old.decks, &old.ranks, old.penetration, old.burn)
            != (new.decks, &new.ranks, new.penetration, new.burn)
        {
            self.renew_shoe();
        }
        Ok(())
    }
}
