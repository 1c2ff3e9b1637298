//! All who are compared in one `sim` or `solve`: every game with every strategy and every swept value.

use super::matchup::check_size;
use super::{Matchup, Selection, probe};
use crate::host::Host;
use crate::text::{Error, ErrorKind, Result, plural};

/// An entry plays this many rounds alone, so that few faults are left to start a whole run again.
const TRIAL_ROUNDS: u64 = 2000;

#[derive(Clone, Debug)]
pub struct Field {
    pub selection: Selection,
    pub more_games: Vec<String>,
    /// More strategies, any of which is left out if it is broken.
    pub entries: Vec<String>,
}

/// An error, and the place of the matchup that brought it, if one did.
#[derive(Debug)]
pub struct Blamed(pub Error, pub Option<usize>);

/// A field, loaded.
pub struct Entered {
    pub matchups: Vec<Matchup>,
    /// The entries that are still in, and those that are not.
    entries: Vec<String>,
    left_out: Vec<String>,
}

impl From<Blamed> for Error {
    fn from(blamed: Blamed) -> Error {
        blamed.0
    }
}

impl From<Error> for Blamed {
    fn from(error: Error) -> Blamed {
        Blamed(error, None)
    }
}

impl Field {
    /// With the best play, if no strategy is named.
    pub fn or_best(self) -> Field {
        if self.entries.is_empty() { Field { selection: self.selection.or_best(), ..self } } else { self }
    }

    pub fn enter(&self, host: &Host) -> Result<Entered> {
        let games: Vec<&String> = std::iter::once(&self.selection.game).chain(&self.more_games).collect();
        let strategies = (self.selection.strategies.len() + self.entries.len()).max(1);
        check_size(games.len() * strategies, &self.selection.sweeps)?;
        let mut entered =
            Entered { matchups: Vec::new(), entries: self.entries.clone(), left_out: Vec::new() };
        for game in games.iter().filter(|_| !self.entries.is_empty()) {
            // A fault of the game is no entry's.
            Selection::of_game(game).or_best().matchups(&host.muted())?;
            for entry in entered.entries.clone() {
                if let Err(error) = try_entry(&self.selection, game, &entry, host) {
                    entered.leave_out(&entry, error, host)?;
                }
            }
        }
        let strategies = [&self.selection.strategies[..], &entered.entries].concat();
        if strategies.is_empty() && !self.entries.is_empty() {
            return entered.verdict().map(|()| entered);
        }
        for &game in &games {
            let at_game =
                |error: Error| error.notes((games.len() > 1).then(|| format!("this is at `{game}`")));
            let selection =
                Selection { game: game.clone(), strategies: strategies.clone(), ..self.selection.clone() };
            let mut matchups = selection.matchups(host).map_err(at_game)?;
            let is_alone = matchups.len() == 1;
            for matchup in matchups.iter_mut().filter(|_| games.len() > 1) {
                matchup.label = if is_alone { game.clone() } else { format!("{game} {}", matchup.label) };
            }
            entered.matchups.extend(matchups);
        }
        Ok(entered)
    }
}

/// A setting that it lacks may be another's, so that is no fault of its own.
fn try_entry(selection: &Selection, game: &str, entry: &str, host: &Host) -> Result<()> {
    let alone = Selection { game: game.to_owned(), strategies: vec![entry.to_owned()], ..selection.clone() };
    let matchups = match alone.matchups(&host.muted()) {
        Err(error) if error.kind() == ErrorKind::Usage => {
            Selection { strategies: alone.strategies, ..Selection::of_game(game) }
                .matchups(&host.muted())
                .map(|_| Vec::new())
        }
        loaded => loaded,
    }?;
    let Some(first) = matchups.first() else { return Ok(()) };
    probe::faults_of_play(first, TRIAL_ROUNDS, host)?.into_iter().next().map_or(Ok(()), Err)
}

impl Entered {
    /// Does the work again each time that it fails through an entry, which is left out.
    pub fn run<T>(
        &mut self,
        host: &Host,
        mut work: impl FnMut(&[Matchup]) -> std::result::Result<T, Blamed>,
    ) -> Result<T> {
        loop {
            let Blamed(error, place) = match work(&self.matchups) {
                Ok(done) => return Ok(done),
                Err(blamed) => blamed,
            };
            let blamed = place.map(|place| self.matchups[place].strategy_name.clone());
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
        self.matchups.retain(|matchup| matchup.strategy_name != entry);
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
