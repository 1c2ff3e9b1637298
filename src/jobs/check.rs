//! Finds what is wrong with a file: all that shows when it loads, and then all that shows in play.

use std::path::Path;

use super::faults::{fault_of_deck, faults_of_game, faults_of_play};
use super::runner::runner;
use crate::cards::{CardList, Seed};
use crate::chart::{self, ChartFile};
use crate::host::{Host, files};
use crate::request::Request;
use crate::script::{
    DEFAULT_GAME, FreeForm, GameScript, Lineage, Override, Role, SideBetScript, StrategyScript, WrittenFor,
    built_ins, check_ending, is_data_path,
};
use crate::text::{Error, Recipe, Result, grouped, plural};

pub struct Checked {
    pub faults: Vec<Error>,
    /// What the file was taken for, and how it was tried.
    pub summary: String,
}

struct Checker<'a> {
    name: &'a str,
    game: Option<&'a str>,
    overrides: &'a [Override],
    rounds: u64,
    host: &'a Host,
}

/// A strategy, a chart or a deck is tried at `game`, or else at the one that it most likely is for.
/// With no `rounds` to play, only the faults that show on loading are found.
pub fn check(name: &str, game: Option<&str>, overrides: &[Override], rounds: u64, host: &Host) -> Checked {
    let checked = Checker { name, game, overrides, rounds, host }.check();
    checked.unwrap_or_else(|fault| Checked { faults: vec![fault], summary: String::new() })
}

/// The built-in games, starting with the one that most others extend.
pub fn likely_games() -> Vec<&'static str> {
    let games = || built_ins().filter(|script| script.is_playable_game()).map(|script| script.name);
    let lineages: Vec<Lineage> =
        games().filter_map(|name| Lineage::named(name, None, Role::Game, None).ok()).collect();
    let mut names: Vec<&str> = games().collect();
    names.sort_by_key(|name| {
        std::cmp::Reverse(lineages.iter().filter(|lineage| lineage.extends(name)).count())
    });
    names
}

/// The faults of a game's script, and then those of the strategy that plays the game by default. `with_best` is
/// whether to try that strategy if it is `best`, which takes a solve.
pub fn check_game(
    lineage: &Lineage,
    request: &Request,
    rounds: u64,
    with_best: bool,
    host: &Host,
) -> Result<Vec<Error>> {
    let faults = GameScript::faults(lineage, host)?;
    if !faults.is_empty() {
        return Ok(faults);
    }
    let matchup = request.matchup(host)?;
    let mut faults = faults_of_game(&matchup, rounds, host)?;
    // The solver would only stop at the game's own faults again.
    if matchup.strategy.is_worked_out() && !(with_best && faults.is_empty()) {
        return Ok(faults);
    }
    let of_strategy = faults_of_play(&matchup, rounds, host).unwrap_or_else(|fault| {
        let mend = format!(
            "`{}` plays this game unless another is named: set STRATEGY to one that can, or write a `decide`",
            matchup.strategy.name
        );
        vec![fault.at(matchup.game.strategy_place.clone()).note(mend)]
    });
    for fault in of_strategy {
        if !faults.iter().any(|known| known.is_same_fault(&fault)) {
            faults.push(fault);
        }
    }
    Ok(faults)
}

impl Checker<'_> {
    fn check(&self) -> Result<Checked> {
        let path = Path::new(self.name);
        check_ending(self.name)?;
        if is_data_path(self.name) {
            return match files::is_folder(path) || chart::open(path, "file")?.iter().any(ChartFile::is_chart)
            {
                true => self.play("a chart", self.game.unwrap_or(likely_games()[0])),
                false => self.deck(path),
            };
        }
        let (lineage, role) = Lineage::load(self.name, None, None)?;
        match role {
            Role::Game => self.game(&lineage),
            Role::Strategy => self.strategy(&lineage),
            Role::SideBet => self.side_bet(&lineage),
            Role::FreeForm => {
                let faults =
                    FreeForm::compile(&lineage, self.overrides, Seed(0), runner, self.host)?.faults();
                Ok(Checked { faults, summary: "a free-form script, read but not run".to_owned() })
            }
        }
    }

    fn choice(&self, game: &str) -> Request {
        Request { overrides: self.overrides.to_vec(), ..Request::of_game(game) }
    }

    fn deck(&self, path: &Path) -> Result<Checked> {
        let (list, game) = (CardList::read(path)?, self.game.unwrap_or(DEFAULT_GAME));
        let matchup = self.choice(game).matchup(self.host)?;
        matchup.game.house.admit([&list])?;
        let advice = |fault: Error| {
            fault
                .note(format!("no round of {game} ends with this deck, however it is played"))
                .suggest("if it is for another game, name that", Recipe::default().with("game", "GAME"))
        };
        Ok(Checked {
            faults: fault_of_deck(&matchup, &list.cards(), self.rounds, self.host)?
                .map(advice)
                .into_iter()
                .collect(),
            summary: format!("a deck of {} for {game}", plural(list.entries().len(), "card")),
        })
    }

    fn game(&self, lineage: &Lineage) -> Result<Checked> {
        let faults = check_game(lineage, &self.choice(self.name), self.rounds, true, self.host)?;
        Ok(Checked { faults, summary: format!("a game, played for {} rounds", grouped(self.rounds)) })
    }

    fn side_bet(&self, lineage: &Lineage) -> Result<Checked> {
        let (mut faults, game) =
            (SideBetScript::faults(lineage, self.host)?, self.game.unwrap_or(likely_games()[0]));
        if faults.is_empty() {
            let matchup =
                Request { side_bets: vec![self.name.to_owned()], ..self.choice(game) }.matchup(self.host)?;
            faults = faults_of_game(&matchup, self.rounds, self.host)?;
        }
        Ok(Checked {
            faults,
            summary: format!("a side bet, played for {} rounds of {game}", grouped(self.rounds)),
        })
    }

    fn strategy(&self, lineage: &Lineage) -> Result<Checked> {
        let faults_at = |name: &str, host: &Host| {
            StrategyScript::faults(lineage, &Request::of_game(name).matchup(&host.muted())?.game, host)
        };
        let written_for = WrittenFor::of(lineage, self.host).ok().flatten();
        let games: Vec<&str> = match (self.game, &written_for) {
            (Some(game), _) => vec![game],
            (None, Some(written_for)) => [&*written_for.game].into_iter().chain(likely_games()).collect(),
            (None, None) => likely_games(),
        };
        // It may read a setting that only one game has.
        let fitting = games
            .iter()
            .find(|game| faults_at(game, &self.host.muted()).is_ok_and(|faults| faults.is_empty()));
        match fitting {
            Some(game) => self.play("a strategy", game),
            None => Ok(Checked { faults: faults_at(games[0], self.host)?, summary: String::new() }),
        }
    }

    fn play(&self, what: &str, game: &str) -> Result<Checked> {
        let matchup = self.choice(game).played_by(self.name, None).matchup(self.host)?;
        let faults = faults_of_play(&matchup, self.rounds, self.host)?;
        Ok(Checked {
            faults,
            summary: format!("{what}, played for {} rounds of {game}", grouped(self.rounds)),
        })
    }
}
