//! Finds what is wrong with a file: all that shows when it loads, and then all that shows in play.

use std::path::Path;

use super::examples::{examples_of, faults_of_examples};
use super::faults::{fault_of_deck, faults_of_game, faults_of_play};
use super::likeness::{ROUNDS_OF_LIKENESS, difference_from};
use super::runner::runner;
use crate::cards::{CardList, Seed};
use crate::chart::{self, ChartFile};
use crate::host::{Host, files};
use crate::request::{Matchup, Request};
use crate::script::{
    DEFAULT_GAME, Example, FreeForm, GameScript, Lineage, Override, Role, SideBetScript, StrategyScript,
    WrittenFor, built_ins, check_ending, is_data_path,
};
use crate::text::{Error, Recipe, Result, grouped, plural};

pub struct Checked {
    pub faults: Vec<Error>,
    /// What the file was taken for, unless it could not be read that far.
    pub kind: Option<&'static str>,
    /// The same with how the file was tried.
    pub summary: String,
}

#[derive(Clone, Copy)]
pub struct CheckTerms<'a> {
    /// A strategy, a chart or a deck is tried at this game, or else at the one that it most likely is for.
    pub game: Option<&'a str>,
    pub overrides: &'a [Override],
    /// With no rounds to play, only the faults that show on loading are found.
    pub rounds: u64,
}

/// A game or a strategy that other files are held to.
pub struct Model<'a> {
    terms: CheckTerms<'a>,
    role: Role,
    matchup: Matchup,
    examples: Vec<Result<Example>>,
}

struct Checker<'a> {
    name: &'a str,
    terms: CheckTerms<'a>,
    /// What the file has been found to be.
    kind: Option<&'static str>,
    /// The table at which a game, a strategy or a chart has been played, with the file's role there.
    played: Option<(Role, Matchup)>,
    host: &'a Host,
}

/// A file's faults, and how it was tried.
type Tried = (Vec<Error>, String);

impl Checked {
    fn of(kind: Option<&'static str>, tried: Result<Tried>) -> Checked {
        let (faults, summary) = tried.unwrap_or_else(|fault| (vec![fault], String::new()));
        Checked { faults, kind, summary }
    }
}

impl<'a> CheckTerms<'a> {
    pub fn check(self, name: &str, host: &Host) -> Checked {
        Checker::new(name, self, host).check()
    }

    /// It is an error for the model to have a fault.
    pub fn model(self, name: &str, host: &Host) -> Result<Model<'a>> {
        let mut checker = Checker::new(name, self, host);
        let Checked { faults, kind, .. } = checker.check();
        if let Some(fault) = faults.into_iter().next() {
            return Err(fault.note("mend the model first"));
        }
        let Some((role, matchup)) = checker.played else {
            let kind = kind.unwrap_or("file");
            return Err(Error::usage(format!("`{name}` is a {kind}, which cannot be a model"))
                .note("name a game, a strategy or a chart"));
        };
        // Another script may give its verdicts in other words.
        let without_reason = |example| Example { reason: None, ..example };
        let examples = examples_of(&matchup, role, host)?.into_iter().flatten().map(without_reason);
        let expects_something = |example: &Example| role == Role::Strategy || example.has_outcome();
        Ok(Model {
            terms: self,
            role,
            examples: examples.filter(expects_something).map(Ok).collect(),
            matchup,
        })
    }

    fn table_of(self, game: &str) -> Request {
        Request { overrides: self.overrides.to_vec(), ..Request::of_game(game) }
    }

    /// The likeliest game at which a strategy loads, or else the strategy's faults at the likeliest game of all.
    fn game_of(self, strategy: &Lineage, host: &Host) -> Result<std::result::Result<String, Vec<Error>>> {
        let faults_at = |name: &str, host: &Host| {
            StrategyScript::faults(strategy, &Request::of_game(name).matchup(&host.muted())?.game, host)
        };
        let written_for = WrittenFor::of(strategy, host).ok().flatten();
        let games: Vec<&str> = match (self.game, &written_for) {
            (Some(game), _) => vec![game],
            (None, Some(written_for)) => [&*written_for.game].into_iter().chain(likely_games()).collect(),
            (None, None) => likely_games(),
        };
        // It may read a setting that only one game has.
        let fitting =
            games.iter().find(|game| faults_at(game, &host.muted()).is_ok_and(|faults| faults.is_empty()));
        Ok(match fitting {
            Some(game) => Ok(game.to_string()),
            None => Err(faults_at(games[0], host)?),
        })
    }
}

impl Model<'_> {
    /// Plays the model's examples with a file, and then varied rounds with both.
    pub fn check(&self, name: &str, host: &Host) -> Checked {
        Checked::of(Some(self.role.name()), self.compare(name, host))
    }

    fn compare(&self, name: &str, host: &Host) -> Result<Tried> {
        let (request, model) = match self.role {
            Role::Game => (self.terms.table_of(name), &self.matchup.game_name),
            _ => (
                self.terms.table_of(&self.matchup.game_name).played_by(name, None),
                &self.matchup.strategy.name,
            ),
        };
        let matchup = request.matchup(host)?;
        let mut faults = faults_of_examples(self.examples.clone(), &request, self.role, host)?;
        faults.extend(difference_from(&self.matchup, &matchup, self.role, host).unwrap_or_else(Some));
        let examples = in_words(self.examples.len());
        Ok((faults, format!("like {model} in {examples}{} rounds", grouped(ROUNDS_OF_LIKENESS))))
    }
}

/// What goes before the number of rounds in a summary.
fn in_words(examples: usize) -> String {
    if examples == 0 { String::new() } else { format!("{} and ", plural(examples, "example")) }
}

/// The built-in games, starting with the one that most others extend.
fn likely_games() -> Vec<&'static str> {
    let games = || built_ins().filter(|script| script.is_playable_game()).map(|script| script.name);
    let lineages: Vec<Lineage> =
        games().filter_map(|name| Lineage::named(name, None, Role::Game, None).ok()).collect();
    let mut names: Vec<&str> = games().collect();
    names.sort_by_key(|name| {
        std::cmp::Reverse(lineages.iter().filter(|lineage| lineage.extends(name)).count())
    });
    names
}

/// The faults of a game's script, and then those that show in play. A game is not solved for this, so `best` is
/// not tried.
pub fn check_game(lineage: &Lineage, request: &Request, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let faults = GameScript::faults(lineage, host)?;
    if !faults.is_empty() {
        return Ok(faults);
    }
    faults_of_table(&request.matchup(host)?, rounds, false, host)
}

/// The faults of a game in play, and then those of the strategy that plays the game by default. `with_best` is
/// whether to try that strategy if it is `best`, which takes a solve.
fn faults_of_table(matchup: &Matchup, rounds: u64, with_best: bool, host: &Host) -> Result<Vec<Error>> {
    let mut faults = faults_of_game(matchup, rounds, host)?;
    // The solver would only stop at the game's own faults again.
    if matchup.strategy.is_worked_out() && !(with_best && faults.is_empty()) {
        return Ok(faults);
    }
    let of_strategy = faults_of_play(matchup, rounds, host).unwrap_or_else(|fault| {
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

impl<'a> Checker<'a> {
    fn new(name: &'a str, terms: CheckTerms<'a>, host: &'a Host) -> Checker<'a> {
        Checker { name, terms, kind: None, played: None, host }
    }

    fn check(&mut self) -> Checked {
        let tried = self.try_file();
        Checked::of(self.kind, tried)
    }

    fn try_file(&mut self) -> Result<Tried> {
        let path = Path::new(self.name);
        check_ending(self.name)?;
        if is_data_path(self.name) {
            let is_chart =
                files::is_folder(path) || chart::open(path, "file")?.iter().any(ChartFile::is_chart);
            self.kind = Some(if is_chart { "chart" } else { "deck" });
            return if is_chart { self.play("a chart", self.likely_game()) } else { self.deck(path) };
        }
        let (lineage, role) = Lineage::load(self.name, None, None)?;
        self.kind = Some(role.name());
        match role {
            Role::Game => self.game(&lineage),
            Role::Strategy => match self.terms.game_of(&lineage, self.host)? {
                Ok(game) => self.play("a strategy", &game),
                Err(faults) => Ok((faults, String::new())),
            },
            Role::SideBet => self.side_bet(&lineage),
            Role::FreeForm => {
                let script = FreeForm::compile(&lineage, self.terms.overrides, Seed(0), runner(), self.host)?;
                Ok((script.faults(), "a free-form script, read but not run".to_owned()))
            }
        }
    }

    fn likely_game(&self) -> &'a str {
        self.terms.game.unwrap_or_else(|| likely_games()[0])
    }

    fn deck(&self, path: &Path) -> Result<Tried> {
        let list = CardList::read(path)?;
        let game = self.terms.game.unwrap_or(DEFAULT_GAME);
        let matchup = self.terms.table_of(game).matchup(self.host)?;
        matchup.game.house.admit([&list])?;
        let advice = |fault: Error| {
            fault
                .note(format!("no round of {game} ends with this deck, however it is played"))
                .suggest("if it is for another game, name that", Recipe::default().with("game", "GAME"))
        };
        let fault = fault_of_deck(&matchup, &list.cards(), self.terms.rounds, self.host)?;
        let summary = format!("a deck of {} for {game}", plural(list.entries().len(), "card"));
        Ok((fault.map(advice).into_iter().collect(), summary))
    }

    fn game(&mut self, lineage: &Lineage) -> Result<Tried> {
        let request = self.terms.table_of(self.name);
        let mut faults = GameScript::faults(lineage, self.host)?;
        let matchup = if faults.is_empty() {
            let matchup = request.matchup(self.host)?;
            faults = faults_of_table(&matchup, self.terms.rounds, true, self.host)?;
            matchup
        } else {
            // A game with some faults still loads, and its examples may then show more.
            let Ok(matchup) = request.matchup(&self.host.muted()) else { return Ok((faults, String::new())) };
            matchup
        };
        let played = self.play_examples(matchup, &request, Role::Game, &mut faults)?;
        Ok((faults, format!("a game, played for {played}")))
    }

    fn side_bet(&self, lineage: &Lineage) -> Result<Tried> {
        let mut faults = SideBetScript::faults(lineage, self.host)?;
        let game = self.likely_game();
        if faults.is_empty() {
            let request = Request { side_bets: vec![self.name.to_owned()], ..self.terms.table_of(game) };
            faults = faults_of_game(&request.matchup(self.host)?, self.terms.rounds, self.host)?;
        }
        Ok((faults, format!("a side bet, played for {} rounds of {game}", grouped(self.terms.rounds))))
    }

    fn play(&mut self, what: &str, game: &str) -> Result<Tried> {
        let request = self.terms.table_of(game).played_by(self.name, None);
        let matchup = request.matchup(self.host)?;
        let mut faults = faults_of_play(&matchup, self.terms.rounds, self.host)?;
        let played = self.play_examples(matchup, &request, Role::Strategy, &mut faults)?;
        Ok((faults, format!("{what}, played for {played} of {game}")))
    }

    /// Adds the faults of the file's examples. Returns all that has been played, in words.
    fn play_examples(
        &mut self,
        matchup: Matchup,
        request: &Request,
        role: Role,
        faults: &mut Vec<Error>,
    ) -> Result<String> {
        let examples =
            if self.terms.rounds == 0 { Vec::new() } else { examples_of(&matchup, role, self.host)? };
        let played = format!("{}{} rounds", in_words(examples.len()), grouped(self.terms.rounds));
        faults.extend(faults_of_examples(examples, request, role, self.host)?);
        self.played = Some((role, matchup));
        Ok(played)
    }
}
