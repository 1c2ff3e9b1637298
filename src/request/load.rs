//! Loads a request: every game with every strategy and every swept value.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::strategy::Loader;
use super::{Matchup, Request, side_bet_names, sweep, trial};
use crate::host::{Entrant, Host};
use crate::script::{BEST, GameScript, LEARNT, Lineage, Override, Owner, Role, Setting, SideBetScript};
use crate::text::{Error, Result, did_you_mean, listed};

const MAX_MATCHUPS: usize = 256;

/// A strategy for your seat, before it is loaded.
#[derive(Clone, Copy)]
enum Contender<'a> {
    Named(&'a str),
    Entered(&'a Arc<Entrant>),
    GamesOwn,
}

impl Request {
    /// Loads a request of one game, one strategy and no sweep.
    pub fn matchup(&self, host: &Host) -> Result<Matchup> {
        Matchup::only(&self.matchups(host)?).cloned()
    }

    pub fn matchups(&self, host: &Host) -> Result<Vec<Matchup>> {
        self.check()?;
        let games = self.games_to_play(host);
        if let [only] = &games[..] {
            return self.matchups_at(only, host);
        }
        let mut all = Vec::new();
        for game in &games {
            let mut matchups =
                self.matchups_at(game, host).map_err(|error| error.note(format!("this is at `{game}`")))?;
            let is_alone = matchups.len() == 1;
            for matchup in &mut matchups {
                matchup.label = if is_alone { game.clone() } else { format!("{game} {}", matchup.label) };
            }
            all.extend(matchups);
        }
        Ok(all)
    }

    /// The faults that show before any file is read.
    pub fn check(&self) -> Result<()> {
        let unswept = self.games.len().max(1) * self.contenders().len();
        let count = self.sweeps.iter().fold(unswept, |count, sweep| count.saturating_mul(sweep.0.len()));
        if count > MAX_MATCHUPS {
            return Err(Error::usage(format!("that is more than {MAX_MATCHUPS} things to compare"))
                .note("name fewer games or strategies, or sweep fewer values"));
        }
        let mut earlier: Vec<&Override> = self.overrides.iter().collect();
        for swept in self.sweeps.iter().map(|sweep| &sweep.0[0]) {
            if earlier.iter().any(|other| other.is_of_same_setting(swept)) {
                return Err(Error::usage(format!("`{}` is swept, and also given another value", swept.name))
                    .note("list all its values in one sweep"));
            }
            earlier.push(swept);
        }
        let is_shared = |name: &&str| self.strategies.iter().filter(|each| each == name).count() > 1;
        if let Some(name) = self.strategy_texts.iter().map(|text| text.name()).find(is_shared) {
            return Err(Error::usage(format!("two strategies are named `{name}`"))
                .note("give each text a name of its own"));
        }
        Ok(())
    }

    fn matchups_at(&self, game_name: &str, host: &Host) -> Result<Vec<Matchup>> {
        let lineage = self.game_lineage(game_name)?;
        let game_settings = self.settings_of_strategy(&lineage, host)?;
        let contenders = self.contenders();
        let mut matchups = Vec::new();
        for swept in sweep::combinations(&self.sweeps) {
            let overrides = [&game_settings.applied[..], &self.overrides, &swept].concat();
            let mut of_game = lineage.own_overrides(&overrides, &Owner::Game);
            if !self.seats.is_empty() {
                of_game.insert(0, Override::new("SEATS", &self.seats.len().to_string()));
            }
            let game = GameScript::load(lineage.clone(), &of_game, host)?;
            let loader = Loader { game: &game, overrides: &overrides, owner: &Owner::Strategy, host };
            let first = matchups.len();
            for &contender in &contenders {
                let mut matchup = self.match_up(game_name, contender, matchups.get(first), loader)?;
                let mut label: Vec<String> = swept.iter().map(Override::to_string).collect();
                if contenders.len() > 1 || swept.is_empty() {
                    label.insert(0, matchup.strategy.name.clone());
                }
                matchup.label = label.join(" ");
                matchup.swept = swept.clone();
                matchup.game_settings = game_settings.clone();
                matchups.push(matchup);
            }
        }
        let scripts: Vec<_> = matchups.iter().filter_map(|matchup| matchup.strategy.script()).collect();
        matchups[0].game.warn_of_unread(&scripts, host);
        let is_stray =
            |change: &&Override| matchups.iter().all(|matchup| !matchup.overrides.contains(change));
        match self.given_settings().find(is_stray) {
            Some(stray) => Err(no_such_setting(stray, &matchups)),
            None => Ok(matchups),
        }
    }

    /// The strategies for your seat, of which there is at least one.
    fn contenders(&self) -> Vec<Contender<'_>> {
        let named = self.strategies.iter().map(|name| Contender::Named(name));
        let all: Vec<Contender> = named.chain(self.entrants.iter().map(Contender::Entered)).collect();
        if all.is_empty() { vec![Contender::GamesOwn] } else { all }
    }

    /// `rival` is another contender's matchup at the same table. The two share the other seats and the banker's best play,
    /// so that a comparison solves its game only once.
    fn match_up(
        &self,
        game_name: &str,
        contender: Contender,
        rival: Option<&Matchup>,
        loader: Loader,
    ) -> Result<Matchup> {
        let is_played_best = self.prefers_best && loader.game.house.is_for_money();
        let contender = match contender {
            Contender::GamesOwn if is_played_best => Contender::Named(BEST),
            other => other,
        };
        let strategy = match contender {
            Contender::Named(name) => loader.load(name, None, self.strategy_text(name))?,
            Contender::Entered(entrant) => loader.load_entrant(entrant)?,
            Contender::GamesOwn => loader.default_strategy()?,
        };
        let (mut seats, bank) = match rival {
            Some(rival) => (rival.seats.clone(), rival.bank),
            None => self.seating(loader)?,
        };
        for (seat, (_, other)) in seats.iter_mut().enumerate() {
            if Some(seat) != bank
                && let Some(other) = other
            {
                other.share_best_play_of(&strategy);
            }
        }
        let mut matchup = Matchup {
            game_name: game_name.to_owned(),
            game: loader.game.clone(),
            strategy,
            is_named: !matches!(contender, Contender::GamesOwn),
            seats,
            listed_seats: self.seats.clone(),
            side_bets: self.load_side_bets(loader)?,
            bank,
            overrides: Vec::new(),
            swept: Vec::new(),
            game_settings: Default::default(),
            label: String::new(),
            note_on_bets: None,
            equilibrium: rival.map(|rival| rival.equilibrium.clone()).unwrap_or_default(),
            learnt: Default::default(),
            side_bet_follows_play: false,
        };
        matchup.side_bet_follows_play = matchup.find_whether_a_side_bet_follows_play(loader.host);
        if matchup.side_bet_follows_play && !matchup.is_named {
            matchup.strategy = loader.load(LEARNT, None, None)?;
        }
        matchup.overrides = taken_by(&matchup, loader.overrides)?;
        side_bet_names::check(&matchup)?;
        trial::try_table(&matchup, loader.host)?;
        matchup.note_on_bets = trial::note_on_raised_bets(&matchup, loader.host);
        Ok(matchup)
    }

    fn load_side_bets(&self, Loader { game, overrides, host, .. }: Loader) -> Result<Vec<SideBetScript>> {
        let mut loaded: Vec<SideBetScript> = Vec::new();
        for path in &self.side_bets {
            let name = SideBetScript::name_of(path);
            let lineage = Lineage::named(path, None, Role::SideBet, None)?;
            if loaded.iter().any(|other| other.name == name) {
                return Err(Error::usage(format!("two side bets are named `{name}`"))
                    .note("name each once, or rename a file"));
            }
            let own = lineage.own_overrides(overrides, &Owner::SideBet(name));
            loaded.push(SideBetScript::load(path, lineage, &own, game, host)?);
        }
        Ok(loaded)
    }
}

/// The overrides that one of the matchup's scripts takes. It is an error for two scripts to take the same one.
fn taken_by(matchup: &Matchup, overrides: &[Override]) -> Result<Vec<Override>> {
    let scripts = matchup.settings_by_owner();
    let mut taken = Vec::new();
    for change in overrides {
        let takes_it = |(owner, settings): &&(Owner, &[Setting])| {
            change.is_for(owner) && settings.iter().any(|setting| change.names(&setting.name))
        };
        let owners: Vec<&Owner> = scripts.iter().filter(takes_it).map(|script| &script.0).collect();
        match owners[..] {
            [] => {}
            [_] => taken.push(change.clone()),
            _ => {
                let spellings = listed(owners.iter().map(|owner| format!("{owner}.{change}")), "or");
                return Err(Error::usage(format!("more than one script has a setting `{}`", change.name))
                    .note(format!("say whose it is: write {spellings}")));
            }
        }
    }
    Ok(taken)
}

fn no_such_setting(stray: &Override, matchups: &[Matchup]) -> Error {
    let scripts: Vec<_> = matchups.iter().flat_map(Matchup::settings_by_owner).collect();
    let mut settings = scripts
        .iter()
        .flat_map(|(owner, settings)| settings.iter().map(move |setting| (owner, setting.name.as_str())));
    let names: BTreeSet<&str> =
        settings.clone().filter(|(owner, _)| stray.is_for(owner)).map(|setting| setting.1).collect();
    let advice = if stray.name.starts_with('_') {
        "a name that starts with _ is private, and cannot be set".to_owned()
    } else if let Some((owner, name)) = settings.find(|setting| stray.names(setting.1)) {
        format!("`{name}` is {}'s: write {owner}.{name}", owner.in_words())
    } else if names.is_empty() {
        "no script of that kind at this table has any settings".to_owned()
    } else {
        did_you_mean(&stray.name.replace('-', "_"), names.iter().copied())
            .unwrap_or_else(|| format!("the settings are {}", Vec::from_iter(names).join(", ")))
    };
    let whose = match &stray.owner {
        Some(owner) => format!("{} has no", owner.in_words()),
        None => "neither the game nor the strategy has a".to_owned(),
    };
    Error::usage(format!("{whose} setting `{}`", stray.name)).note(advice)
}
