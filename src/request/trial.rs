//! Rounds of random moves, played behind the scenes to find what is wrong with a table as it loads.

use super::Matchup;
use crate::cards::{Generator, Seed, Stream, below};
use crate::hooks::{Caching, Hook, Player, Scene};
use crate::host::Host;
use crate::sitting::{Funding, Occupant, Sitting};
use crate::table::{CallChoice, Money, Move, Reply, SeatId, Stakes};
use crate::text::{Error, Result, plural};

/// Makes any legal move.
pub struct RandomPlayer(pub Generator);

impl Player for RandomPlayer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        // Hitting is made likelier, so that long hands come up.
        let mut moves: Vec<Move> = scene.moves().iter().collect();
        if scene.moves().can(Move::Hit) {
            moves.push(Move::Hit);
        }
        Ok(moves[below(&mut self.0, moves.len())])
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let stakes: Vec<u16> =
            scene.table.and_then(|table| table.stakes).unwrap_or(Stakes::ONE).iter().collect();
        Ok(stakes[below(&mut self.0, stakes.len())].into())
    }

    fn banks(&self) -> bool {
        true
    }

    fn raise(&mut self, _: bool, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 2) == 0)
    }

    fn call(&mut self, choice: CallChoice) -> Option<u8> {
        choice.seats().find(|_| below(&mut self.0, 3) == 0)
    }

    fn swap(&mut self, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 2) == 0)
    }

    fn accept(&mut self, _: Move, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 4) == 0)
    }
}

impl Matchup {
    /// A sitting at which every seat makes random moves, and no script prints.
    pub fn random_sitting(&self, host: &Host) -> Result<Sitting> {
        let mut sitting = Sitting::new(self.arrangement(Occupant::Bot, Caching::On, &host.muted())?);
        for seat in 0..sitting.seats().len() {
            let player = RandomPlayer(Seed(0).generator(Stream::Choices, seat as u64));
            sitting.give_player(seat, "random", Box::new(player));
        }
        sitting.start_afresh(Seed(0), 0, Funding::Credit);
        Ok(sitting)
    }
}

/// Fails if a side bet does not fit the game, and warns of a strategy that is never asked.
pub(super) fn try_table(matchup: &Matchup, host: &Host) -> Result<()> {
    if !matchup.side_bets.is_empty() {
        try_side_bets(matchup, host)?;
    }
    if let Some(banker) = matchup.banker()
        && !is_ever_given(matchup, host, |&(seat, reply)| {
            Some(seat) == matchup.bank && (banker.is_best() || matches!(reply, Reply::Move(_)))
        })
    {
        let warning = Error::new(format!(
            "the banker `{}` is never asked, since the game says how the dealer draws",
            banker.name
        ));
        host.warn(&warning.note("a game leaves that to the banker with `at_will` in `dealer_hits`"));
    }
    let is_a_move =
        |(_, reply): &(SeatId, Reply)| !matches!(reply, Reply::Move(Move::Insure) | Reply::Decline);
    if matchup.is_named && matchup.strategy.is_written() && !is_ever_given(matchup, host, is_a_move) {
        let warning = Error::new(format!(
            "the strategy `{}` is never asked for a move, since the game leaves no choice",
            matchup.strategy.name
        ));
        host.warn(
            &warning
                .note("a single legal move is made without asking: see the game's `moves` and its settings"),
        );
    }
    Ok(())
}

/// A side bet that looks for a card which the game does not deal fails within a few rounds.
fn try_side_bets(matchup: &Matchup, host: &Host) -> Result<()> {
    let mut sitting = matchup.random_sitting(host)?;
    let house = &matchup.game.house;
    let fault = (0..300).find_map(|_| sitting.play_round().err());
    match fault {
        Some(error) if error.hook() == Some(Hook::Settle.name()) => Err(error.note(format!(
            "this game opens with {} for the player and {} for the dealer",
            plural(house.opening_cards(), "card"),
            house.deal.len() - house.opening_cards()
        ))),
        _ => Ok(()),
    }
}

/// Whether such a reply is given in many rounds. A game that fails gets the benefit of the doubt, since its
/// fault will show soon enough.
fn is_ever_given(matchup: &Matchup, host: &Host, is_such: impl Fn(&(SeatId, Reply)) -> bool) -> bool {
    let Ok(mut sitting) = matchup.random_sitting(host) else { return true };
    (0..2000).any(|_| sitting.play_round().is_err() || sitting.round().replies.iter().any(&is_such))
}

/// Says so if the table's smallest bet makes bets equal that the strategy means to differ.
pub(super) fn note_on_raised_bets(matchup: &Matchup, host: &Host) -> Option<String> {
    let least = matchup.game.house.min_bet;
    if least == 1 || matchup.strategy.script().is_none() {
        return None;
    }
    let mut sitting = Sitting::new(matchup.arrangement(Occupant::Bot, Caching::On, &host.muted()).ok()?);
    let you = sitting.you();
    let chooses_bets = sitting.with_player(you, |player, _| Ok(player.has(Hook::Bet))).ok()?;
    if !chooses_bets {
        return None;
    }
    let mut wanted = std::collections::BTreeSet::new();
    sitting.start_afresh(Seed(0), 0, Funding::of(Some(Money::whole(1000 * u64::from(least)))));
    for _ in 0..1000 {
        let Ok(wager) = sitting.strategys_wager(you) else { break };
        wanted.insert(wager.on(0));
        if sitting.play_round().is_err() {
            break;
        }
    }
    wanted.remove(&0);
    let smallest = *wanted.first()?;
    let name = &matchup.strategy.name;
    (smallest < least && wanted.len() > 1).then(|| {
        format!(
            "`{name}` asks for bets as small as {smallest}, but `MIN_BET` raises every bet to at least \
             {least}, which flattens the spread of the bets. Give the bets in the same money as `MIN_BET`. \
             Tuning does that for a count."
        )
    })
}
