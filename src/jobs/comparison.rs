//! All who are compared in one `sim` or `solve`. An entrant that cannot take part is left out, and the rest go on.
//! So is one of several games.
//!
//! The work starts again whenever an entrant is left out, so the results are those of a run that never had that entrant.

use std::sync::Arc;

use serde::Serialize;

use super::faults::faults_on_terms;
use crate::hooks::Hook;
use crate::host::{Entrant, Host};
use crate::request::{Matchup, Request};
use crate::script::Owner;
use crate::sim::Plan;
use crate::text::{Error, ErrorKind, Result, plural};

/// An entrant plays this many rounds alone, so that few faults are left to start a whole run again.
const TRIAL_ROUNDS: u64 = 2000;

pub struct Comparison {
    pub matchups: Vec<Matchup>,
    /// Those that are still in.
    entrants: Vec<Arc<Entrant>>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
struct LeftOut {
    #[serde(flatten)]
    who: Absentee,
    reason: Exclusion,
    message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Absentee {
    Strategy(String),
    Game(String),
}

impl Absentee {
    fn name(&self) -> &str {
        let (Absentee::Strategy(name) | Absentee::Game(name)) = self;
        name
    }
}

/// Why an entrant or a game is left out.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Exclusion {
    Broken,
    Slow,
    /// The script works, but the solver has no exact value for it.
    Refused,
}

impl Exclusion {
    fn in_words(self) -> &'static str {
        match self {
            Exclusion::Broken => "broken",
            Exclusion::Slow => "too slow",
            Exclusion::Refused => "no exact value",
        }
    }
}

/// A job's record, with the entrants that it has no results for.
#[derive(Serialize)]
struct WithLeftOut<'a, T> {
    #[serde(flatten)]
    record: &'a T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    left_out: &'a [LeftOut],
}

impl Comparison {
    /// Each of the request's entrants is first tried alone, with the bankroll and the bets of the `plan`.
    pub fn load(request: &Request, plan: &Plan, host: &Host) -> Result<Comparison> {
        request.check()?;
        let mut comparison =
            Comparison { matchups: Vec::new(), entrants: request.entrants.clone(), left_out: Vec::new() };
        let request = &Request { games: comparison.games_that_load(request, host)?, ..request.clone() };
        if !request.entrants.is_empty() {
            for game in request.games_to_play(host) {
                comparison.try_entrants(request, &game, plan, host)?;
            }
        }
        if request.strategies.is_empty() && !request.entrants.is_empty() && comparison.entrants.is_empty() {
            comparison.verdict()?;
        }
        comparison.matchups =
            Request { entrants: comparison.entrants.clone(), ..request.clone() }.matchups(host)?;
        Ok(comparison)
    }

    /// A lone game is not tried, since its fault is the fault of the whole job.
    fn games_that_load(&mut self, request: &Request, host: &Host) -> Result<Vec<String>> {
        if request.games.len() < 2 {
            return Ok(request.games.clone());
        }
        let mut games = Vec::new();
        for game in &request.games {
            match Request::of_game(game).or_best().matchups(&host.muted()) {
                Err(error) if error.kind() != ErrorKind::Usage => self.leave_out_game(game, error, host)?,
                _ => games.push(game.clone()),
            }
        }
        if games.is_empty() {
            self.verdict()?;
        }
        Ok(games)
    }

    fn try_entrants(&mut self, request: &Request, game: &str, plan: &Plan, host: &Host) -> Result<()> {
        // The first strategy may set the rules. A fault of that strategy or of the game is no entrant's.
        let strategies = Vec::from_iter(request.strategies.first().cloned());
        let bare_table = Request { strategies: strategies.clone(), ..Request::of_game(game) };
        bare_table.clone().or_best().matchups(&host.muted())?;
        let table = Request { games: vec![game.to_owned()], strategies, ..request.clone() };
        for entrant in self.entrants.clone() {
            let tried = try_entrant(&entrant, &table, &bare_table, plan, host);
            match entrant.check_time().and(tried) {
                Err(error) if is_fault_of_game(&error) => return Err(error),
                Err(error) => self.leave_out(&entrant, error, host)?,
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// Does the work again each time that it fails through an entrant, which is then left out.
    pub fn run<T>(&mut self, host: &Host, mut work: impl FnMut(&[Matchup]) -> Result<T>) -> Result<T> {
        loop {
            let outcome = work(&self.matchups);
            let too_slow =
                self.entrants.iter().find_map(|entrant| Some((entrant.clone(), entrant.check_time().err()?)));
            match (too_slow, outcome) {
                (Some((entrant, error)), _) => self.leave_out(&entrant, error, host)?,
                (None, Ok(done)) => return Ok(done),
                (None, Err(error)) => match (self.entrant_to_blame(&error), self.game_to_blame(&error)) {
                    (Some(entrant), _) => self.leave_out(&entrant, error, host)?,
                    (None, Some(game)) => self.leave_out_game(&game, error, host)?,
                    (None, None) => return Err(error),
                },
            }
            if self.matchups.is_empty() {
                self.verdict()?;
            }
        }
    }

    fn entrant_to_blame(&self, error: &Error) -> Option<Arc<Entrant>> {
        if error.kind() == ErrorKind::Usage || is_fault_of_game(error) {
            return None;
        }
        self.matchups[error.matchup()?].strategy.entrant.clone()
    }

    /// Only one of several games is blamed, and never for the fault of a strategy that was named.
    fn game_to_blame(&self, error: &Error) -> Option<String> {
        let failed = &self.matchups[error.matchup()?];
        let has_rivals = self.matchups.iter().any(|other| other.game_name != failed.game_name);
        let is_of_game = is_fault_of_game(error) || !failed.is_named || failed.strategy.is_worked_out();
        (has_rivals && is_of_game && error.kind() != ErrorKind::Usage).then(|| failed.game_name.clone())
    }

    fn leave_out(&mut self, entrant: &Arc<Entrant>, error: Error, host: &Host) -> Result<()> {
        self.entrants.retain(|each| !Arc::ptr_eq(each, entrant));
        self.matchups.retain(|matchup| matchup.strategy.entrant.as_ref() != Some(entrant));
        self.note_absence(Absentee::Strategy(entrant.name.clone()), error, host)
    }

    fn leave_out_game(&mut self, game: &str, error: Error, host: &Host) -> Result<()> {
        self.matchups.retain(|matchup| matchup.game_name != game);
        self.note_absence(Absentee::Game(game.to_owned()), error, host)
    }

    fn note_absence(&mut self, who: Absentee, error: Error, host: &Host) -> Result<()> {
        host.check_interrupt()?;
        let reason = match error.kind() {
            ErrorKind::Refused => Exclusion::Refused,
            _ if error.is_slow() => Exclusion::Slow,
            _ => Exclusion::Broken,
        };
        let message = error.message().to_owned();
        host.warn(&error.note(format!("`{}` is left out", who.name())));
        self.left_out.push(LeftOut { who, reason, message });
        Ok(())
    }

    /// The record as it is printed in JSON.
    pub fn with_left_out<'a>(&'a self, record: &'a impl Serialize) -> impl Serialize {
        WithLeftOut { record, left_out: &self.left_out }
    }

    /// A sentence that names those who were left out, if any were.
    pub fn note(&self) -> Option<String> {
        Some(format!("This leaves out {}.", self.list_of_left_out()?))
    }

    /// An error, if any entrant has been left out.
    pub fn verdict(&self) -> Result<()> {
        let Some(list) = self.list_of_left_out() else { return Ok(()) };
        Err(Error::new(format!("left out {list}")).note("the reason for each is shown above"))
    }

    fn list_of_left_out(&self) -> Option<String> {
        if self.left_out.is_empty() {
            return None;
        }
        let with_reason = |each: &LeftOut| format!("{} ({})", each.who.name(), each.reason.in_words());
        let files: Vec<String> = self.left_out.iter().map(with_reason).collect();
        Some(format!("{}: {}", plural(files.len(), "file"), files.join(", ")))
    }
}

fn is_fault_of_game(error: &Error) -> bool {
    Hook::OF_GAMES.iter().any(|hook| error.hook() == Some(hook.name()))
}

/// `bare_table` is the `table` without the options that were given.
fn try_entrant(
    entrant: &Arc<Entrant>,
    table: &Request,
    bare_table: &Request,
    plan: &Plan,
    host: &Host,
) -> Result<()> {
    let seat_at = |table: &Request| -> Result<Matchup> {
        let request = Request { entrants: vec![entrant.clone()], ..table.clone() };
        Ok(request.matchups(&host.muted())?.swap_remove(table.strategies.len()))
    };
    let matchup = match seat_at(table) {
        // A setting that the entrant lacks may be another entrant's, so that is no fault of its own. It is a fault
        // to take a setting that is meant for the game.
        Err(error) if error.kind() == ErrorKind::Usage => {
            let bare = seat_at(bare_table)?;
            let is_taken_twice = table
                .given_settings()
                .any(|change| bare.is_strategys(change) && bare.game.lineage.takes(change, &Owner::Game));
            return if is_taken_twice { Err(error) } else { Ok(()) };
        }
        seated => seated?,
    };
    let terms = Plan { bankroll: plan.bankroll, flat: plan.flat, ..Plan::default() };
    let faults = faults_on_terms(&matchup, &terms, TRIAL_ROUNDS.min(plan.rounds), host)?;
    faults.into_iter().next().map_or(Ok(()), Err)
}
