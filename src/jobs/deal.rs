//! Deals one round.

use super::record::Deal;
use super::replay::{replay, with_moves, with_round};
use crate::cards::{Card, Seed};
use crate::hooks::{Caching, Listed};
use crate::host::Host;
use crate::request::Matchup;
use crate::sim::Plan;
use crate::sitting::Sitting;
use crate::table::Reply;
use crate::text::Result;

/// Which round to deal, and who plays it.
#[derive(Clone, Debug, Default)]
pub struct RoundWanted {
    /// A fixed deck, first card first, that the game's shoe could hold.
    pub cards: Option<Vec<Card>>,
    /// The replies to give in place of the strategy's.
    pub moves: Option<Vec<Reply>>,
    /// Without a seed, a fresh one is picked; but a fixed deck plays the same every time.
    pub seed: Option<Seed>,
    /// Which round of that seed's simulation to deal, from 1.
    pub round: Option<u64>,
    /// The trips, the bankroll and the bets of that simulation.
    pub plan: Plan,
}

/// Returns the round's record, and the sitting at which it was played.
pub fn deal(matchup: &Matchup, wanted: &RoundWanted, host: &Host) -> Result<(Deal, Sitting)> {
    let mut sitting = matchup.sitting(Caching::On, host)?;
    Ok((deal_with(&mut sitting, matchup, wanted, host)?, sitting))
}

/// One sitting of the matchup can deal many rounds, if all or none of them list their moves.
pub fn deal_with(
    sitting: &mut Sitting,
    matchup: &Matchup,
    wanted: &RoundWanted,
    host: &Host,
) -> Result<Deal> {
    let shuffled_by =
        if wanted.cards.is_none() { Some(wanted.seed.unwrap_or_else(Seed::random)) } else { None };
    let plan = Plan { seed: shuffled_by.or(wanted.seed).unwrap_or(Seed(0)), ..wanted.plan };
    let number = wanted.round.unwrap_or(1);
    if let Some(moves) = &wanted.moves {
        sitting.give_player(sitting.you(), "", Box::new(Listed::new(moves, &matchup.game.house.labels)));
    }
    sitting.load_players()?;
    let Err(error) = replay(sitting, &plan, number, wanted.cards.as_deref(), host) else {
        let mut deal = Deal::of(sitting, sitting.you(), shuffled_by);
        deal.number(wanted.round, plan.trip);
        return Ok(deal);
    };
    let cards = sitting.shoe().on_table();
    Err(match &wanted.moves {
        _ if !error.has_place() && wanted.cards.is_some() => error,
        Some(moves) => with_moves(error, matchup, cards, moves),
        None => with_round(error, matchup, &plan, number, cards, host),
    })
}
