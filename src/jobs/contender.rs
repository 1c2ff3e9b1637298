//! A strategy of any kind, loaded for one game.

use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::chart::{Chart, ChartPlayer};
use crate::host::Host;
use crate::round::{Player, Recall};
use crate::script::{
    BEST, GameScript, HOUSE, Lineage, Override, Role, Setting, StrategyScript, is_data_path, is_path,
    path_from,
};
use crate::solve::{Best, Policy};
use crate::text::{Error, Result, Source, did_you_mean};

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
        if name.eq_ignore_ascii_case(BEST) {
            Ok(Found::Ready(Contender::Best(Arc::default())))
        } else if name.eq_ignore_ascii_case(HOUSE) && game.has_own_decide {
            Ok(Found::Ready(Contender::House))
        } else if name.eq_ignore_ascii_case(HOUSE) {
            Err(Error::new("this game has no house play")
                .note("`house` is a game's own `decide`; name another strategy, or none"))
        } else if is_data_path(name) {
            let source = Source::read(&path_from(folder, name), "chart")?;
            Ok(Found::Ready(Contender::Chart(read_chart(&source, game, host)?)))
        } else {
            let found = Lineage::load(name, folder, Some(Role::Strategy))
                .map_err(|error| error.notes(did_you_mean(name, [BEST, HOUSE]).filter(|_| !is_path(name))));
            Ok(Found::Script(found?.0))
        }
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

fn read_chart(source: &Source, game: &GameScript, host: &Host) -> Result<ChartPlayer> {
    let chart = Chart::read(source, &game.house)?;
    let (player, warning) =
        ChartPlayer::new(source.name(), &chart, &mut game.rules(Recall::Remember, &host.muted())?)?;
    warning.iter().for_each(|warning| host.warn(warning));
    Ok(player)
}

impl Contender {
    pub fn settings(&self) -> &[Setting] {
        if let Contender::Script(script) = self { &script.settings } else { &[] }
    }

    pub fn is_best(&self) -> bool {
        matches!(self, Contender::Best(_))
    }

    /// Whether it sizes its own bets.
    pub fn bets(&self) -> bool {
        matches!(self, Contender::Script(script) if script.bets)
    }

    pub fn player(&self, game: &GameScript, recall: Recall, host: &Host) -> Result<Box<dyn Player>> {
        Ok(match self {
            Contender::House => Box::new(game.own_player(recall, host)?),
            Contender::Script(script) => Box::new(script.player(game, recall, host)?),
            Contender::Chart(chart) => Box::new(chart.clone()),
            Contender::Best(shared) => {
                let mut shared = shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                let solve = || game.solver(host)?.solve(&[], None);
                let advice = |error: Error| {
                    error.note("the strategy `best` needs the game solved; another, named with -s, does not")
                };
                let policy = shared
                    .take()
                    .map_or_else(|| solve().map(|solved| Arc::new(solved.policy)).map_err(advice), Ok)?;
                Box::new(Best(shared.insert(policy).clone()))
            }
        })
    }
}
