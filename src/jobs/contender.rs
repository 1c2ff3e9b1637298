//! A strategy of any kind, loaded for one game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Matchup;
use super::seats::Occupant;
use crate::chart::{self, Chart, ChartFile, ChartPlayer};
use crate::hooks::{Caching, Hook, Player};
use crate::host::Host;
use crate::script::{
    BEST, DefaultPlayer, GameScript, HOUSE, Lineage, Override, Role, Setting, StrategyScript, is_data_path,
    is_path, path_from,
};
use crate::solve::{Best, Policy};
use crate::text::{Error, ErrorKind, Recipe, Result, Source, did_you_mean};

#[derive(Clone)]
pub enum Contender {
    House,
    Script(StrategyScript),
    Chart(ChartPlayer),
    /// Solved when it is first needed.
    Best(Arc<Mutex<Option<Arc<Policy>>>>),
}

/// A strategy that has been found, before its settings are known.
pub(super) enum Found {
    Ready(Contender),
    Script(Lineage),
}

impl Found {
    pub fn named(name: &str, folder: Option<&Path>, game: &GameScript, host: &Host) -> Result<Found> {
        if let Some(source) = host.given.strategy(name) {
            Found::given(source, game, host)
        } else if name.eq_ignore_ascii_case(BEST) {
            Ok(Found::Ready(Contender::Best(Arc::default())))
        } else if name.eq_ignore_ascii_case(HOUSE) && game.has_own_decide {
            Ok(Found::Ready(Contender::House))
        } else if name.eq_ignore_ascii_case(HOUSE) {
            Err(Error::new("this game has no house play")
                .note("`house` is a game's own `decide`; name another strategy, or none"))
        } else if is_data_path(name) {
            let path = path_from(folder, name);
            Found::chart(&path.display().to_string(), &chart::open(&path, "chart")?, game, host)
        } else {
            let found = Lineage::named(name, folder, Role::Strategy, host)
                .map_err(|error| error.notes(did_you_mean(name, [BEST, HOUSE]).filter(|_| !is_path(name))));
            Ok(Found::Script(found?))
        }
    }

    fn given(source: &Source, game: &GameScript, host: &Host) -> Result<Found> {
        let name = source.name();
        if name.to_lowercase().ends_with(".csv") {
            Found::chart(
                name,
                &[ChartFile { name: name.to_owned(), bytes: source.text().into() }],
                game,
                host,
            )
        } else {
            Lineage::named(name, None, Role::Strategy, host).map(Found::Script)
        }
    }

    fn chart(name: &str, files: &[ChartFile], game: &GameScript, host: &Host) -> Result<Found> {
        let chart = Chart::read(name, files, &game.house)?;
        let (player, warning) = ChartPlayer::new(name, &chart, &mut game.rules(Caching::On, &host.muted())?)?;
        warning.iter().for_each(|warning| host.warn(warning));
        Ok(Found::Ready(Contender::Chart(player)))
    }

    pub fn load(self, overrides: &[Override], game: &GameScript, host: &Host) -> Result<Contender> {
        match self {
            Found::Ready(contender) => Ok(contender),
            Found::Script(lineage) => {
                StrategyScript::load(lineage, overrides, game, host).map(Contender::Script)
            }
        }
    }
}

impl Contender {
    pub fn settings(&self) -> &[Setting] {
        if let Contender::Script(script) = self { &script.settings } else { &[] }
    }

    pub fn is_best(&self) -> bool {
        matches!(self, Contender::Best(_))
    }

    /// Whether it is a script with this hook.
    pub fn has(&self, hook: Hook) -> bool {
        matches!(self, Contender::Script(script) if script.hooks.contains(&hook))
    }

    pub fn player(&self, matchup: &Matchup, caching: Caching, host: &Host) -> Result<Box<dyn Player>> {
        let game = &matchup.game;
        Ok(match self {
            Contender::House => Box::new(game.own_player(caching, host)?),
            Contender::Script(script) => Box::new(script.player(game, caching, host)?),
            Contender::Chart(chart) => Box::new(chart.clone()),
            Contender::Best(shared) => {
                let mut shared = shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                let against_the_house = |error: Error| {
                    if matchup.bankers_strategy().is_none()
                        || error.kind() == ErrorKind::Interrupted
                        || error.has_place()
                    {
                        return Err(error);
                    }
                    let policy = Matchup { bank: None, ..matchup.clone() }.policy(host)?;
                    host.warn(
                        &Error::new("`best` plays as it would against the house's way").note(error.message()),
                    );
                    Ok(policy)
                };
                let solve = || matchup.policy(host).or_else(against_the_house);
                let advice = |error: Error| {
                    let another = Recipe::default().with("strategy", "STRATEGY");
                    error.suggest("the strategy `best` needs the game solved, so name another", another)
                };
                let policy = shared.take().map_or_else(|| solve().map(Arc::new).map_err(advice), Ok)?;
                Box::new(Best(shared.insert(policy).clone()))
            }
        })
    }
}

impl Matchup {
    fn policy(&self, host: &Host) -> Result<Policy> {
        let mut solver = self.solver(host)?;
        let picks = solver.solve(&[], None)?.picks;
        Ok(solver.into_policy(picks))
    }
    /// The files of the game and of the strategy; and those of the game's own strategy, which the game
    /// needs even while another plays.
    pub fn files(&self) -> Vec<PathBuf> {
        let of_script = |lineage: &Lineage| -> Vec<PathBuf> {
            lineage.files().iter().filter_map(|file| file.path()).map(PathBuf::from).collect()
        };
        let of_chart = |folder, name| chart::files_at(&path_from(folder, name)).unwrap_or_default();
        let playing = match &self.contender {
            Contender::Script(script) => of_script(&script.lineage),
            Contender::Chart(_) if self.is_named => of_chart(None, &self.strategy_name),
            _ => Vec::new(),
        };
        let of_seats = self.seats.iter().flat_map(|seat| match &seat.occupant {
            Occupant::Strategy(_, Contender::Script(script)) => of_script(&script.lineage),
            Occupant::Strategy(name, Contender::Chart(_)) => of_chart(None, name),
            _ => Vec::new(),
        });
        let at_table =
            of_seats.chain(self.side_bets.iter().flat_map(|side_bet| of_script(&side_bet.lineage))).collect();
        let own = match &self.game.default_player {
            DefaultPlayer::Named(name, folder) if is_data_path(name) => of_chart(folder.as_deref(), name),
            DefaultPlayer::Named(name, folder) if is_path(name) => {
                let loaded = Lineage::load(name, folder.as_deref(), Some(Role::Strategy));
                loaded.map_or_else(|_| vec![path_from(folder.as_deref(), name)], |own| of_script(&own.0))
            }
            _ => Vec::new(),
        };
        [of_script(&self.game.lineage), playing, at_table, own].concat()
    }
}
