//! Changes of the game, its settings and its scripts. A change that fails changes nothing.

use std::path::Path;

use super::fitting::{Bots, fit};
use super::saved::{GameChoices, is_same_script};
use super::{CardTable, LoadedRequest};
use crate::host::files::Readings;
use crate::request::{Matchup, Request};
use crate::script::Override;
use crate::sitting::{Arrangement, Change};
use crate::text::Result;

impl CardTable {
    /// The people and the banker stay. A game that has been played before comes back with what was chosen at it.
    pub fn change_game(&mut self, game: Request) -> Result<()> {
        if is_same_script(&game.games[0], &self.request.games[0]) {
            return self.change_script(game);
        }
        let mut other_games = self.other_games.clone();
        let mut choices = GameChoices::take(&mut other_games, &game.games[0]);
        let side_stakes = std::mem::take(&mut choices.side_stakes);
        let left = GameChoices::of(&self.request).with_stakes_of(&self.sitting.accounts());
        other_games.extend(left.kept_for(&self.request.games[0]));
        let wanted = choices.added_to(Request {
            seats: self.request.seats.clone(),
            bank: self.request.bank.clone(),
            ..game
        })?;
        let (loaded, losses) = fit(wanted, Bots::Untried, &self.cards, &self.host)?;

        self.call_round_off();
        self.other_games = other_games;
        losses.into_iter().for_each(|loss| self.notice(loss));
        self.adopt(loaded, Change::OfGame);
        self.sitting.restore_side_stakes(&side_stakes);
        self.save();
        Ok(())
    }

    /// Plays on under another script, which may be given as text, as if the game's script had been edited.
    pub fn change_script(&mut self, game: Request) -> Result<()> {
        self.change(Request { games: game.games, game_text: game.game_text, ..self.request.clone() })
    }

    pub fn change_strategy(&mut self, name: &str) -> Result<()> {
        let mut request = Request { strategies: vec![name.to_owned()], ..self.request.clone() };
        request.overrides.retain(|change| !self.latest().is_strategys(change));
        self.change(request)
    }

    pub fn change_setting(&mut self, change: Override) -> Result<()> {
        let mut request = self.request.clone();
        request.set(change);
        self.change(request)
    }

    /// Puts another side bet on offer, with no one staking it.
    pub fn offer_side_bet(&mut self, path: &str) -> Result<()> {
        let mut request = self.request.clone();
        request.side_bets.push(path.to_owned());
        let loaded = self.load(request)?;
        for offered in &loaded.matchup.side_bets[self.latest().side_bets.len()..] {
            self.sitting.clear_side_stakes(&offered.name);
        }
        self.adopt(loaded, Change::WithinGame);
        Ok(())
    }

    /// A file that is loaded, and that has been edited since.
    pub fn edited_file(&self) -> Option<&Path> {
        self.readings.edited_file()
    }

    /// Reads the scripts again. Where a file now gives another value to a setting that was set, the file wins. Returns
    /// a sentence for each setting that was set.
    pub fn reload(&mut self) -> Result<Vec<String>> {
        let (edited, readings) = Readings::of(|| self.request.matchup(&self.host));
        // A faulty edit is reported once, and play can then go on under the old rules.
        self.readings = readings;
        let edited = edited.map_err(|error| error.note("nothing has changed"))?;
        let (mut request, mut sentences) = (self.request.clone(), Vec::new());
        request.overrides.retain(|change| {
            let (Some(before), Some(after)) = (self.latest().setting_of(change), edited.setting_of(change))
            else {
                return true;
            };
            let (name, literal) = (&after.name, &after.literal);
            let is_kept = before.replaced == after.replaced;
            sentences.push(match &after.replaced {
                Some(value) if !is_kept => {
                    format!(
                        "{name} is now {value}, as the file says, and no longer the {literal} that you set."
                    )
                }
                _ => format!("{name} stays {literal}, as you set it."),
            });
            is_kept
        });
        self.change(request).map(|()| sentences)
    }

    pub(super) fn change(&mut self, request: Request) -> Result<()> {
        let loaded = self.load(request)?;
        self.adopt(loaded, Change::WithinGame);
        Ok(())
    }

    pub(super) fn load(&self, request: Request) -> Result<LoadedRequest> {
        LoadedRequest::of(request, &self.cards, &self.host)
            .map_err(|error| error.note_for_terminal("nothing has changed"))
    }

    /// During a round, only another strategy is taken up at once. Any other change waits for the round to end.
    pub(super) fn adopt(&mut self, loaded: LoadedRequest, change: Change) {
        let LoadedRequest { request, matchup, arrangement, readings } = loaded;
        (self.request, self.readings, self.waiting) = (request, readings, None);
        if change == Change::WithinGame && matchup.is_same_table(&self.matchup) {
            self.sitting.take_strategies_of(arrangement.seats);
            self.matchup = matchup;
        } else if self.is_in_a_round() {
            self.waiting = Some((matchup, arrangement));
        } else {
            self.rearrange(matchup, arrangement, change);
        }
        self.save();
    }

    /// Between rounds, makes the change that was asked for during the last one. Until then, the last round can still be
    /// shown as it was played.
    pub fn take_up_waiting_change(&mut self) {
        let is_between_rounds = !self.is_in_a_round();
        if let Some((matchup, arrangement)) = self.waiting.take_if(|_| is_between_rounds) {
            self.rearrange(matchup, arrangement, Change::WithinGame);
            self.save();
        }
    }

    fn rearrange(&mut self, matchup: Matchup, arrangement: Arrangement, change: Change) {
        self.enter_record();
        let before = std::mem::replace(&mut self.matchup, matchup);
        self.sitting.change(arrangement, change, self.funding());
        let [old, new] = [&before, &self.matchup].map(|each| &each.game.house);
        if (old.decks, &old.ranks, old.penetration, old.burn)
            != (new.decks, &new.ranks, new.penetration, new.burn)
        {
            self.renew_shoe();
        }
    }
}
