//! A game, a strategy and their settings, from the names that a user gave.

use std::str::FromStr;

use serde_json::{Map, Value};

use super::contender::{Contender, Found};
use super::probe;
use super::seats::Seat;
use crate::cards::{Card, CardList};
use crate::host::Host;
use crate::script::{BEST, GameScript, Lineage, Override, Owner, Role, SHARED_NAMES, SideBetScript};
use crate::table::{Reply, SeatId};
use crate::text::{Error, Recipe, Result, did_you_mean};

const MAX_MATCHUPS: usize = 256;

/// For this many matchups, each with every value of the sweeps.
pub(super) fn check_size(count: usize, sweeps: &[Sweep]) -> Result<()> {
    if sweeps.iter().fold(count, |count, sweep| count.saturating_mul(sweep.0.len())) > MAX_MATCHUPS {
        return Err(Error::usage(format!("that is more than {MAX_MATCHUPS} things to compare"))
            .note("name fewer, or sweep fewer values"));
    }
    Ok(())
}

/// `--sweep NAME=a,b,c`. A comma within brackets or quotes parts no values.
#[derive(Clone, Debug)]
pub struct Sweep(Vec<Override>);

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sweep> {
        let all: Override = text.parse()?;
        let (mut depth, mut is_quoted) = (0, false);
        let parts = |letter: char| {
            is_quoted ^= letter == '"';
            depth += i32::from(!is_quoted)
                * (i32::from("[{(".contains(letter)) - i32::from("]})".contains(letter)));
            letter == ',' && depth == 0 && !is_quoted
        };
        let values: Vec<&str> = all.value.split(parts).map(str::trim).collect();
        if values.contains(&"") || depth != 0 || values.len() == 1 && all.value.starts_with(['[', '#']) {
            return Err(Error::usage(format!("`{text}` is not a list of values"))
                .note("put commas between the values, as in DECKS=1,2,6 or RAMP=[1,2,4],[1,4,8]"));
        }
        Ok(Sweep(
            values.into_iter().map(|value| Override { value: value.to_owned(), ..all.clone() }).collect(),
        ))
    }
}

/// What was asked for, by name.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub game: String,
    /// The game's own, if there are none.
    pub strategies: Vec<String>,
    pub overrides: Vec<Override>,
    pub sweeps: Vec<Sweep>,
    /// In the order of play: strategies, `you`, and people as `@Ann`. The game's `SEATS`, if none.
    pub seats: Vec<String>,
    pub side_bets: Vec<String>,
    /// A strategy, `you` or `@Ann`. The house draws its own way, if there is none.
    pub bank: Option<String>,
    /// The `GAME_SETTINGS` that apply. Loading works them out.
    pub game_settings: Vec<Override>,
}

#[derive(Clone)]
pub struct Matchup {
    pub game_name: String,
    pub game: GameScript,
    pub strategy_name: String,
    pub contender: Contender,
    pub seats: Vec<Seat>,
    /// The seats as they were listed, if they were.
    pub seat_list: Vec<String>,
    pub side_bets: Vec<SideBetScript>,
    /// The seat that holds the bank at first, if one does.
    pub bank: Option<SeatId>,
    /// Whether the strategy was asked for by name.
    pub is_named: bool,
    /// Those that apply to this game or strategy.
    pub overrides: Vec<Override>,
    /// What tells it from the others that it is compared with.
    pub label: String,
    /// The `GAME_SETTINGS` that apply, of this strategy or of one that it is compared with.
    pub game_settings: Vec<Override>,
}

impl Selection {
    pub fn of_game(game: &str) -> Selection {
        Selection { game: game.to_owned(), ..Selection::default() }
    }

    /// With the best play, if no strategy is named.
    pub fn or_best(mut self) -> Selection {
        self.strategies.extend(self.strategies.is_empty().then(|| BEST.to_owned()));
        self
    }

    /// For a choice of one strategy and no sweep.
    pub fn matchup(&self, host: &Host) -> Result<Matchup> {
        match <[Matchup; 1]>::try_from(self.matchups(host)?) {
            Ok([only]) => Ok(only),
            Err(_) => {
                Err(Error::usage("only one strategy can play here").note("`sim` and `solve` compare several"))
            }
        }
    }

    /// Every strategy with every value of every sweep.
    pub fn matchups(&self, host: &Host) -> Result<Vec<Matchup>> {
        self.with_owners(host).with_settings_of_strategy(host)?.load(host)
    }

    /// Gives the strategy those of the [`SHARED_NAMES`] that it has.
    fn with_owners(&self, host: &Host) -> Selection {
        let is_shared =
            |change: &Override| change.owner.is_none() && SHARED_NAMES.iter().any(|name| change.names(name));
        let (mut owned, mut plain) = (
            self.clone(),
            Selection { strategies: self.strategies.clone(), ..Selection::of_game(&self.game) },
        );
        plain.overrides.extend(self.overrides.iter().filter(|change| change.names("STRATEGY")).cloned());
        let mut shared = owned
            .overrides
            .iter_mut()
            .chain(owned.sweeps.iter_mut().flat_map(|sweep| &mut sweep.0))
            .filter(|change| is_shared(change))
            .peekable();
        let matchups = shared.peek().and_then(|_| plain.load(&host.muted()).ok()).unwrap_or_default();
        for change in shared {
            if matchups
                .iter()
                .flat_map(|matchup| matchup.contender.settings())
                .any(|setting| change.names(&setting.name))
            {
                change.owner = Some(Owner::Strategy);
            }
        }
        owned
    }

    fn load(&self, host: &Host) -> Result<Vec<Matchup>> {
        let lineage = Lineage::named(&self.game, None, Role::Game, host)?;
        let names: Vec<Option<&str>> = if self.strategies.is_empty() {
            vec![None]
        } else {
            self.strategies.iter().map(|name| Some(name.as_str())).collect()
        };
        check_size(names.len(), &self.sweeps)?;
        self.check_sweeps()?;
        let combine = |so_far: Vec<Vec<Override>>, sweep: &Sweep| {
            so_far
                .iter()
                .flat_map(|head| sweep.0.iter().map(|last| [&head[..], std::slice::from_ref(last)].concat()))
                .collect()
        };
        let (mut matchups, mut known) =
            (Vec::new(), lineage.settings().map(String::from).collect::<Vec<_>>());
        for swept in self.sweeps.iter().fold(vec![Vec::new()], combine) {
            let overrides = [&self.overrides[..], &swept].concat();
            let listed =
                (!self.seats.is_empty()).then(|| Override::new("SEATS", &self.seats.len().to_string()));
            let of_game: Vec<Override> =
                listed.into_iter().chain(owned_by(Owner::Game, &lineage, &overrides)).collect();
            let game = GameScript::load(lineage.clone(), &of_game, host)?;
            for &name in &names {
                let mut matchup = self.match_up(name, &game, &overrides, &mut known, host)?;
                let strategy = (names.len() > 1 || swept.is_empty()).then(|| matchup.strategy_name.clone());
                matchup.label = strategy
                    .into_iter()
                    .chain(swept.iter().map(Override::to_string))
                    .collect::<Vec<_>>()
                    .join(" ");
                matchups.push(matchup);
            }
        }
        let scripts: Vec<_> =
            matchups
                .iter()
                .filter_map(|matchup| {
                    if let Contender::Script(script) = &matchup.contender { Some(script) } else { None }
                })
                .collect();
        matchups.iter().take(1).for_each(|matchup| matchup.game.warn_of_unread(&scripts, host));
        match self
            .given_settings()
            .find(|change| matchups.iter().all(|matchup| !matchup.overrides.contains(change)))
        {
            Some(stray) => Err(no_such_setting(stray, &known)),
            None => Ok(matchups),
        }
    }

    /// Every value that is set or swept.
    pub(super) fn given_settings(&self) -> impl Iterator<Item = &Override> {
        self.overrides.iter().chain(self.sweeps.iter().flat_map(|sweep| &sweep.0))
    }

    fn check_sweeps(&self) -> Result<()> {
        let mut earlier: Vec<&Override> = self.overrides.iter().collect();
        for swept in self.sweeps.iter().map(|sweep| &sweep.0[0]) {
            if earlier.iter().any(|other| other.is_of_same_setting(swept)) {
                return Err(Error::usage(format!("`{}` is swept, and also given another value", swept.name))
                    .note("list all its values in one sweep"));
            }
            earlier.push(swept);
        }
        Ok(())
    }

    fn match_up(
        &self,
        name: Option<&str>,
        game: &GameScript,
        overrides: &[Override],
        known: &mut Vec<String>,
        host: &Host,
    ) -> Result<Matchup> {
        let strategy_name = name.unwrap_or(game.default_strategy().0);
        let found = match name {
            Some(name) => Found::named(name, None, game, host)?,
            None => Found::default_of(game, host)?,
        };
        let (of_game, mut of_strategy) = (owned_by(Owner::Game, &game.lineage, overrides), Vec::new());
        if let Found::Script(lineage) = &found {
            of_strategy = owned_by(Owner::Strategy, lineage, overrides);
            known.extend(lineage.settings().map(String::from));
        }
        if let Some(both) = of_strategy.iter().find(|change| of_game.contains(change)) {
            return Err(Error::usage(format!(
                "both the game and the strategy have a setting `{}`",
                both.name
            ))
            .note(format!("write game.{both} or strategy.{both}")));
        }
        let (mut overrides_taken, mut side_bets) = ([of_game, of_strategy.clone()].concat(), Vec::new());
        for (side_bet, taken) in self.offer_side_bets(overrides, game, host)? {
            if let Some(both) = taken.iter().find(|change| overrides_taken.contains(change)) {
                return Err(Error::usage(format!("more than one script has a setting `{}`", both.name))
                    .note(format!("say whose it is, as in {}.{both}", side_bet.name)));
            }
            known.extend(side_bet.lineage.settings().map(String::from));
            overrides_taken.extend(taken);
            side_bets.push(side_bet);
        }
        let mut seats = self.seat(game, host)?;
        let matchup = Matchup {
            bank: self.give_bank(&mut seats, overrides, &mut overrides_taken, game, host)?,
            seats,
            seat_list: self.seats.clone(),
            side_bets,
            game_name: self.game.clone(),
            game: game.clone(),
            strategy_name: strategy_name.to_owned(),
            contender: found.load(&of_strategy, game, host)?,
            is_named: name.is_some(),
            overrides: overrides_taken,
            label: String::new(),
            game_settings: self.game_settings.clone(),
        };
        known.extend(matchup.bankers_settings().map(|setting| setting.0));
        probe::try_side_bets(&matchup, host)?;
        probe::try_banker(&matchup, host);
        if matchup.is_named
            && !matches!(matchup.contender, Contender::Best(_) | Contender::House)
            && !probe::leaves_a_choice(&matchup, host)
        {
            let warning = Error::new(format!(
                "the strategy `{strategy_name}` is never asked for a move, since the game leaves no choice"
            ));
            host.warn(
                &warning.note(
                    "a single legal move is made without asking: see the game's `moves` and its settings",
                ),
            );
        }
        Ok(matchup)
    }
}

fn owned_by(owner: Owner, lineage: &Lineage, overrides: &[Override]) -> Vec<Override> {
    overrides.iter().filter(|change| lineage.takes(change, owner)).cloned().collect()
}

fn no_such_setting(stray: &Override, known: &[String]) -> Error {
    let whose = match stray.owner {
        Some(Owner::Game) => "the game has no",
        Some(Owner::Strategy) => "the strategy has no",
        None => "neither the game nor the strategy has a",
    };
    let names: std::collections::BTreeSet<&str> = known.iter().map(String::as_str).collect();
    let listing = || format!("the settings are {}", names.iter().copied().collect::<Vec<_>>().join(", "));
    let private = stray
        .name
        .starts_with('_')
        .then(|| "a name that starts with _ is private, and cannot be set".to_owned());
    let the_others = names.iter().find(|name| stray.owner.is_some() && stray.names(name)).map(|name| {
        let other = if stray.owner == Some(Owner::Game) { "strategy" } else { "game" };
        format!("`{name}` is the {other}'s: write {other}.{name}, or just {name}")
    });
    Error::usage(format!("{whose} setting `{}`", stray.name)).note(
        private
            .or(the_others)
            .or_else(|| did_you_mean(&stray.name.replace('-', "_"), names.iter().copied()))
            .unwrap_or_else(listing),
    )
}

impl Matchup {
    /// Reads a list of moves, in the game's words or ours.
    pub fn replies(&self, words: &[String]) -> Result<Vec<Reply>> {
        words.iter().map(|word| self.game.house.labels.reply(word)).collect()
    }

    /// A fixed deck, checked against the game's shoe.
    pub fn deck(&self, list: Option<CardList>) -> Result<Option<Vec<Card>>> {
        let list = list.map(CardList::not_empty).transpose()?;
        self.game.house.admit(&list)?;
        Ok(list.map(|list| list.cards()))
    }

    /// The game's and the strategy's. A name that both have is the game's, and `strategy.NAME`; or, of
    /// the [`SHARED_NAMES`], the strategy's and `game.NAME`. A side bet's have its name before them.
    pub fn settings(&self) -> Map<String, Value> {
        let mut all: Map<String, Value> =
            self.game.settings.iter().map(|setting| (setting.name.clone(), setting.json.clone())).collect();
        for setting in self.contender.settings() {
            if SHARED_NAMES.contains(&setting.name.as_str()) {
                all.shift_remove(&setting.name)
                    .map(|games| all.insert(format!("game.{}", setting.name), games));
            }
            let prefix = if all.contains_key(&setting.name) { "strategy." } else { "" };
            all.insert(format!("{prefix}{}", setting.name), setting.json.clone());
        }
        for side_bet in &self.side_bets {
            all.extend(
                side_bet
                    .settings
                    .iter()
                    .map(|each| (format!("{}.{}", side_bet.name, each.name), each.json.clone())),
            );
        }
        all.extend(self.bankers_settings());
        all
    }

    /// Whether an override is of one of the strategy's settings.
    pub fn is_strategys(&self, change: &Override) -> bool {
        !self.game.lineage.takes(change, Owner::Game)
            && self.contender.settings().iter().any(|setting| change.names(&setting.name))
    }

    /// How to deal a round of this game.
    pub fn recipe(&self, with_strategy: bool) -> Recipe {
        let applies = |change: &&Override| with_strategy || !self.is_strategys(change);
        Recipe::job("deal")
            .of(&self.game_name)
            .with_each("strategy", (with_strategy && self.is_named).then_some(&self.strategy_name))
            .with_each("set", self.overrides.iter().filter(applies))
            .with_each("seats", (!self.seat_list.is_empty()).then(|| self.seat_list.join(",")))
            .with_each("bank", self.bankers_strategy().map(|banker| banker.0))
            .with_each("side", self.side_bets.iter().map(|side_bet| &side_bet.path))
    }
}
