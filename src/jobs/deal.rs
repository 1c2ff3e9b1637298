//! Deals one round.

use super::{Deal, Matchup};
use crate::cards::{Card, Seed};
use crate::hooks::{Caching, Listed};
use crate::host::Host;
use crate::round::Table;
use crate::sim::{DEFAULT_TRIP, Entrant, FailedRound, Plan, Sheet};
use crate::table::{Money, Reply, Shoe};
use crate::text::{Error, Result};

/// Which round to deal, and who plays it.
#[derive(Clone, Debug, Default)]
pub struct RoundWanted {
    /// A fixed deck, first card first, that the game's shoe could hold.
    pub cards: Option<Vec<Card>>,
    /// Given instead of the strategy's.
    pub moves: Option<Vec<Reply>>,
    /// If not given, a fresh one; but a fixed deck plays the same every time.
    pub seed: Option<Seed>,
    /// Which round of that seed's simulation, from 1, with its trips and bankroll.
    pub round: Option<u64>,
    pub trip: Option<u64>,
    pub bankroll: Option<Money>,
    pub flat: bool,
}

impl RoundWanted {
    fn plan(&self) -> Plan {
        Plan {
            trip: self.trip.unwrap_or(DEFAULT_TRIP),
            bankroll: self.bankroll,
            flat: self.flat,
            ..Plan::new(1, self.seed.unwrap_or(Seed(0)))
        }
    }

    /// Who is to play it. One of these can deal many rounds, if all or none of them list their moves.
    pub fn entrant(&self, matchup: &Matchup, host: &Host) -> Result<Entrant> {
        match self.moves {
            Some(_) => matchup.entrant_with(Box::new(Listed::default()), Caching::On, host),
            None => matchup.entrant(Caching::On, host),
        }
    }
}

/// Returns the round's record, and the table that it lies on.
pub fn deal(matchup: &Matchup, wanted: &RoundWanted, host: &Host) -> Result<(Deal, Table)> {
    let mut entrant = wanted.entrant(matchup, host)?;
    Ok((deal_with(&mut entrant, matchup, wanted, host)?, entrant.table))
}

/// For the [`RoundWanted::entrant`] of this matchup.
pub fn deal_with(
    entrant: &mut Entrant,
    matchup: &Matchup,
    wanted: &RoundWanted,
    host: &Host,
) -> Result<Deal> {
    let seed = wanted.seed.or_else(|| wanted.cards.is_none().then(Seed::random));
    let wanted = RoundWanted { seed, ..wanted.clone() };
    let Err(error) = play(entrant, &wanted, host) else {
        let record = Deal::of(&entrant.table, entrant.table.you, seed.filter(|_| wanted.cards.is_none()));
        return Ok(record.numbered(wanted.round, wanted.plan().trip));
    };
    let cards = entrant.table.shoe.on_table().to_vec();
    Err(match &wanted.moves {
        _ if !error.has_place() && wanted.cards.is_some() => error,
        Some(moves) => matchup.with_moves(error, &cards, moves),
        None => {
            let round = FailedRound { entrant: 0, number: wanted.round.unwrap_or(1), cards };
            matchup.with_round(error, &round, &wanted.plan(), host)
        }
    })
}

pub(super) fn play(entrant: &mut Entrant, wanted: &RoundWanted, host: &Host) -> Result<()> {
    let (plan, before) = (wanted.plan(), wanted.round.unwrap_or(1) - 1);
    entrant.forget_shapes_if_many();
    if let Some(moves) = &wanted.moves {
        entrant.players[entrant.table.you] = Box::new(Listed::new(moves, &entrant.table.rules.house.labels));
    }
    entrant.begin_trip(&plan, before / plan.trip);
    if let Some(cards) = &wanted.cards {
        entrant.table.shoe = Shoe::fixed(&entrant.table.rules.house, cards.clone());
        entrant.keep_counts();
    }
    let mut unread = Sheet::default();
    for _ in 0..=before % plan.trip {
        host.check_interrupt()?;
        if entrant.is_broke() {
            return Err(Error::new("the bankroll is gone before that round")
                .note("ask for an earlier round, or give a larger bankroll"));
        }
        while !entrant.play(&mut unread)? {}
    }
    entrant.players[entrant.table.you].finish()
}
