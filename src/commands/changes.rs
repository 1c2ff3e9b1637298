//! The commands that change the table, and what they say. A command that fails changes nothing.

use super::{Prompt, Response};
use crate::card_table::CardTable;
use crate::cards::{Seed, Stream};
use crate::request::{Matchup, Request};
use crate::script::Override;
use crate::sitting::YOU;
use crate::text::{Result, listed};

impl Prompt {
    /// A new shoe, bankroll and statistics. What several players had won is said once more, since it is wiped out.
    pub(super) fn start_afresh(&mut self, seed: Seed) -> Response {
        let standings = self.sitting().accounts().standings();
        let mut said = format!("Starting afresh, with the seed {}.", seed.0);
        if self.matchup().friend().is_some() {
            let results = standings.iter().map(|each| format!("{} {:+}", each.name, each.won.units()));
            said += &format!(" The standings were {}.", listed(results, "and"));
        }
        self.table.start_afresh(seed);
        self.chance = seed.generator(Stream::Script, 1);
        self.drill = None;
        Response::Said(said)
    }

    pub(super) fn change_game(&mut self, name: &str) -> Result<Response> {
        let was_in_a_round = self.table.is_in_a_round();
        self.change_table(|table| table.change_game(Request::of_game(name)))?;
        if was_in_a_round && !self.table.is_in_a_round() {
            self.skip_untold_play();
        }
        let latest = self.latest();
        let mut said = format!("This is {name}. {}", latest.game.lineage.description()).trim_end().to_owned();
        if !latest.overrides.is_empty() {
            said += &format!("\nAs you set it before, it has {}.", listed(&latest.overrides, "and"));
        }
        Ok(self.announce(said))
    }

    /// Plays on with all else as it is, under a script that may be given as text.
    pub fn change_script(&mut self, game: Request) -> Result<Response> {
        let done = format!("This is {}.", game.games.join(", "));
        let before = self.change_table(|table| table.change_script(game))?;
        Ok(self.explain(done, &before))
    }

    pub(super) fn change_strategy(&mut self, name: &str) -> Result<Response> {
        let before = self.change_table(|table| table.change_strategy(name))?;
        Ok(self.explain(format!("The strategy is {name}."), &before))
    }

    pub(super) fn change_seats(&mut self, seats: Vec<String>) -> Result<Response> {
        let before = self.change_table(|table| table.change_seats(seats))?;
        let latest = self.latest();
        let players = &latest.seats[..latest.seats.len() - usize::from(latest.banker().is_some())];
        let done = format!("The seats are {}.", listed(players.iter().map(|seat| &seat.0), "and"));
        Ok(self.explain(done, &before))
    }

    pub(super) fn change_bank(&mut self, who: Option<&str>) -> Result<Response> {
        let before = self.change_table(|table| table.change_bank(who))?;
        let latest = self.latest();
        let banker = latest.bank.map_or("the house".to_owned(), |seat| latest.entry_of(seat));
        let done = format!("The bank goes to {}.", banker.trim_start_matches('@'));
        Ok(self.explain(done, &before))
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) -> Result<Response> {
        let (old, new) = self.table.rename(old, new)?;
        let who = if old == YOU { "You are".to_owned() } else { format!("{old} is") };
        Ok(Response::Said(format!("{who} now called {new}.")))
    }

    pub(super) fn change_setting(&mut self, change: Override) -> Result<Response> {
        let owner = change.owner.as_ref().map_or(String::new(), |owner| format!("{owner}."));
        let name = change.name.to_uppercase().replace('-', "_");
        let help = match self.latest().setting_of(&change) {
            Some(setting) if self.manner.explains_changes => setting.help.as_str(),
            _ => "",
        };
        let done = format!("{owner}{name} is {}. {help}", change.value);
        let before = self.change_table(|table| table.change_setting(change))?;
        Ok(self.explain(done.trim_end().to_owned(), &before))
    }

    pub(super) fn reload(&mut self, done: &str) -> Result<Response> {
        let mut sentences = vec![done.to_owned()];
        let before = self.change_table(|table| {
            sentences.extend(table.reload()?);
            Ok(())
        })?;
        Ok(self.explain(sentences.join(" "), &before))
    }

    /// Between rounds, takes up any edit of a file that is loaded.
    pub fn take_up_edits(&mut self) -> Result<()> {
        let Some(file) = self.table.edited_file() else { return Ok(()) };
        let done = format!("{} has changed, and is read again.", file.display());
        if let Response::Said(said) = self.reload(&done)? {
            for line in said.lines() {
                self.table.notice(line);
            }
        }
        Ok(())
    }

    /// Goes on at another table, with the same Rhai variables. What that table has said so far is not told.
    pub fn move_to(&mut self, mut other: CardTable) -> Result<()> {
        other.take_record();
        let replace = |table: &mut CardTable| {
            *table = other;
            Ok(())
        };
        self.change_table(replace).map(drop)
    }

    /// Makes a change, and has the console and any drill follow it. Returns what was to be played before.
    pub(super) fn change_table(
        &mut self,
        change: impl FnOnce(&mut CardTable) -> Result<()>,
    ) -> Result<Matchup> {
        let before = self.latest().clone();
        change(&mut self.table)?;
        self.console.follow(&self.table.latest().game)?;
        let drills_the_strategy = self.exercise().is_none_or(|each| each.playing_count.is_some());
        let has_other_strategy = self.latest().strategy.name != before.strategy.name;
        if !self.latest().is_same_table(&before) || drills_the_strategy && has_other_strategy {
            self.stop_drill();
        }
        Ok(before)
    }

    /// Says what has been done and, where the rules have changed, what that is worth.
    fn explain(&mut self, mut done: String, before: &Matchup) -> Response {
        if self.manner.explains_changes
            && let Some(line) = self.change_of_edge_since(before)
        {
            done += &format!("\n{line}");
        }
        self.announce(done)
    }

    fn announce(&self, done: String) -> Response {
        let when =
            if self.table.has_waiting_change() { " The new rules start with the next round." } else { "" };
        Response::Said(done + when)
    }
}
