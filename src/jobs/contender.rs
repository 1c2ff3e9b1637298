//! A strategy of any kind, loaded for one game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Matchup;
use super::best::BestPlay;
use super::seats::Occupant;
use crate::chart::{self, Chart, ChartFile, ChartPlayer};
use crate::hooks::{Caching, Hook, Player};
use crate::host::Host;
use crate::script::{
    BEST, DefaultPlayer, GameScript, HOUSE, Lineage, Override, Role, Setting, StrategyScript, is_data_path,
    is_path, path_from,
};

use crate::text::{Error, Result, Source, did_you_mean};

#[derive(Clone)]
pub enum Contender {
    House,
    Script(StrategyScript),
    Chart(ChartPlayer),
    Best(Arc<BestPlay>),
}

/// A strategy that has been found, before its settings are known.
pub(super) enum Found {
    Ready(Contender),
    Script(Lineage),
}

impl Found {
    /// The strategy that plays a game when none is named.
    pub fn default_of(game: &GameScript, host: &Host) -> Result<Found> {
        if let DefaultPlayer::BestOr(name, folder) = &game.default_player {
            return Ok(Found::Ready(Contender::Best(Arc::new(BestPlay::or(name, folder.clone())))));
        }
        let (name, folder) = game.default_strategy();
        Found::named(name, folder, game, host).map_err(|error| error.at(game.strategy_place.clone()))
    }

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
    /// The strategy that plays in place of `best`, with its name, once the solver has refused the game.
    pub fn stand_in(&self) -> Option<(&str, &Contender)> {
        if let Contender::Best(best) = self { best.stand_in() } else { None }
    }

    /// The script that plays, if a script does.
    pub fn script(&self) -> Option<&StrategyScript> {
        match self {
            Contender::Script(script) => Some(script),
            _ => self.stand_in()?.1.script(),
        }
    }

    pub fn settings(&self) -> &[Setting] {
        self.script().map_or(&[], |script| &script.settings)
    }

    pub fn is_best(&self) -> bool {
        matches!(self, Contender::Best(_)) && self.stand_in().is_none()
    }

    /// Whether it is a script with this hook.
    pub fn has(&self, hook: Hook) -> bool {
        self.script().is_some_and(|script| script.hooks.contains(&hook))
    }

    pub fn player(&self, matchup: &Matchup, caching: Caching, host: &Host) -> Result<Box<dyn Player>> {
        let game = &matchup.game;
        Ok(match self {
            Contender::House => Box::new(game.own_player(caching, host)?),
            Contender::Script(script) => Box::new(script.player(game, caching, host)?),
            Contender::Chart(chart) => Box::new(chart.clone()),
            Contender::Best(best) => best.player(matchup, caching, host)?,
        })
    }
}

impl Matchup {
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
            DefaultPlayer::Own => Vec::new(),
            DefaultPlayer::Named(name, folder) | DefaultPlayer::BestOr(name, folder) => {
                match folder.as_deref() {
                    folder if is_data_path(name) => of_chart(folder, name),
                    folder if is_path(name) => {
                        let loaded = Lineage::load(name, folder, Some(Role::Strategy));
                        loaded.map_or_else(|_| vec![path_from(folder, name)], |own| of_script(&own.0))
                    }
                    _ => Vec::new(),
                }
            }
        };
        [of_script(&self.game.lineage), playing, at_table, own].concat()
    }
}
