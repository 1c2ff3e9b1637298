//! All who are compared in one `sim` or `solve`, some of whom may be left out for being broken.

use super::faults::faults_of_play;
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::text::{Error, ErrorKind, Result, plural};

/// An entry plays this many rounds alone, so that few faults are left to start a whole run again.
const TRIAL_ROUNDS: u64 = 2000;

pub struct Comparison {
    pub matchups: Vec<Matchup>,
    /// The strategies that are left out if they prove broken, and those that have been.
    entries: Vec<String>,
    left_out: Vec<String>,
}

impl Comparison {
    /// `entries` are more strategies. A fault in one of them is reported, and leaves that one out.
    pub fn load(request: &Request, entries: &[String], host: &Host) -> Result<Comparison> {
        let with = |entries: &[String]| Request {
            strategies: [&request.strategies, entries].concat(),
            ..request.clone()
        };
        with(entries).check()?;
        let games = with(entries).games_to_play(host);
        let mut comparison =
            Comparison { matchups: Vec::new(), entries: entries.to_vec(), left_out: Vec::new() };
        for game in games.iter().filter(|_| !entries.is_empty()) {
            // A fault of the game is no entry's.
            Request::of_game(game).or_best().matchups(&host.muted())?;
            for entry in comparison.entries.clone() {
                if let Err(error) = try_entry(request, game, &entry, host) {
                    comparison.leave_out(&entry, error, host)?;
                }
            }
        }
        let request = Request { games, ..with(&comparison.entries) };
        if request.strategies.is_empty() {
            comparison.verdict()?;
        }
        comparison.matchups = request.matchups(host)?;
        Ok(comparison)
    }

    /// Does the work again each time that it fails through an entry, which is then left out.
    pub fn run<T>(&mut self, host: &Host, mut work: impl FnMut(&[Matchup]) -> Result<T>) -> Result<T> {
        loop {
            let error = match work(&self.matchups) {
                Ok(done) => return Ok(done),
                Err(error) => error,
            };
            let blamed = error.matchup().map(|index| self.matchups[index].strategy.name.clone());
            let Some(entry) = blamed.filter(|name| self.entries.contains(name)) else { return Err(error) };
            self.leave_out(&entry, error, host)?;
            if self.matchups.is_empty() {
                self.verdict()?;
            }
        }
    }

    fn leave_out(&mut self, entry: &str, error: Error, host: &Host) -> Result<()> {
        host.check_interrupt()?;
        host.warn(&error.note(format!("`{entry}` is left out")));
        self.entries.retain(|each| each != entry);
        self.matchups.retain(|matchup| matchup.strategy.name != entry);
        self.left_out.push(entry.to_owned());
        Ok(())
    }

    /// An error, if any entry has been left out.
    pub fn verdict(&self) -> Result<()> {
        if self.left_out.is_empty() {
            return Ok(());
        }
        let count = plural(self.left_out.len(), "broken file");
        Err(Error::new(format!("left out {count}: {}", self.left_out.join(", ")))
            .note("each one's fault is shown above"))
    }
}

/// A setting that the entry lacks may be another entry's, so that is no fault of its own.
fn try_entry(request: &Request, game: &str, entry: &str, host: &Host) -> Result<()> {
    let alone = Request { games: vec![game.to_owned()], ..request.clone() }.played_by(entry, None);
    match alone.matchups(&host.muted()) {
        Ok(matchups) => {
            faults_of_play(&matchups[0], TRIAL_ROUNDS, host)?.into_iter().next().map_or(Ok(()), Err)
        }
        Err(error) if error.kind() == ErrorKind::Usage => {
            Request::of_game(game).played_by(entry, None).matchups(&host.muted()).map(drop)
        }
        Err(error) => Err(error),
    }
}
