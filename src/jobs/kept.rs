//! Requests that are kept compiled, for a script or a program that makes them again and again. No result depends on it.

use super::deal::{RoundWanted, deal_with};
use super::record::Deal;
use crate::cards::{CardList, Seed};
use crate::hooks::Caching;
use crate::host::Host;
use crate::host::files::Readings;
use crate::request::{Matchup, Request};
use crate::sitting::Sitting;
use crate::solve::Solver;
use crate::text::Result;

const MOST_REQUESTS: usize = 8;

/// A request, compiled.
pub struct Loaded {
    request: Request,
    readings: Readings,
    /// One for each strategy, and never none.
    pub matchups: Vec<Matchup>,
    /// For rounds that the strategy plays, and for rounds whose moves are listed.
    sittings: [Option<Box<Sitting>>; 2],
    pub solver: Option<Solver>,
}

/// The request that was used last comes last.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "a request is large, and is moved at each use")]
pub struct KeptRequests(Vec<Box<Loaded>>);

impl KeptRequests {
    /// Lends `work` a request. The request is compiled unless it has been kept, and none of its files has changed.
    pub fn with<T>(
        &mut self,
        request: Request,
        host: &Host,
        work: impl FnOnce(&mut Loaded) -> Result<T>,
    ) -> Result<T> {
        let mut loaded = match self.take(&request) {
            Some(kept) => kept,
            None => Box::new(Loaded::of(request, host)?),
        };
        let outcome = work(&mut loaded);
        if self.0.len() == MOST_REQUESTS {
            self.0.remove(0);
        }
        self.0.push(loaded);
        outcome
    }

    fn take(&mut self, request: &Request) -> Option<Box<Loaded>> {
        let place = self.0.iter().position(|loaded| loaded.request == *request)?;
        let loaded = self.0.remove(place);
        loaded.readings.still_hold().then_some(loaded)
    }
}

impl Loaded {
    fn of(request: Request, host: &Host) -> Result<Loaded> {
        let (matchups, readings) = Readings::of(|| request.matchups(host));
        Ok(Loaded { matchups: matchups?, request, readings, sittings: [None, None], solver: None })
    }

    /// Deals one round, from any `cards` that are listed. Any `moves` take the place of the strategy's.
    pub fn deal(
        &mut self,
        cards: Option<&str>,
        moves: Option<&[String]>,
        seed: Option<Seed>,
        host: &Host,
    ) -> Result<Deal> {
        let matchup = Matchup::only(&self.matchups)?;
        let list = cards.map(|cards| CardList::parse("cards", cards)).transpose()?;
        let wanted = RoundWanted {
            cards: matchup.deck(list)?,
            moves: moves.map(|words| matchup.replies(words)).transpose()?,
            seed,
            ..RoundWanted::default()
        };
        let kept = &mut self.sittings[usize::from(moves.is_some())];
        let mut sitting = match kept.take() {
            Some(sitting) => sitting,
            None => Box::new(matchup.sitting(Caching::On, host)?),
        };
        // A sitting that stops in mid-round is not kept.
        let deal = deal_with(&mut sitting, matchup, &wanted, host)?;
        *kept = Some(sitting);
        Ok(deal)
    }
}
