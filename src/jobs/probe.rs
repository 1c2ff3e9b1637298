//! Rounds played behind the scenes: to find faults, and to find a command that brings one back.

use super::{Matchup, RoundWanted};
use crate::cards::{Card, Generator, Notation, Seed, Stream, below};
use crate::hooks::{Caching, Player, Scene};
use crate::host::{Host, Instant};
use crate::round::Table;
use crate::script::GameScript;
use crate::sim::{Entrant, FailedRound, Plan, Sheet};
use crate::table::{Move, Reply, SeatId, Shoe};
use crate::text::{Error, ErrorKind, Result};

/// Once a fault is found, no more than this is spent on finding others: a runaway is slow.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

const AGAIN: &str = "to see it again";

/// Makes any legal move.
struct Wanderer(Generator);

impl Player for Wanderer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        // Hitting is made likelier, so that long hands come up.
        let moves: Vec<Move> =
            scene.moves().iter().chain(scene.moves().can(Move::Hit).then_some(Move::Hit)).collect();
        Ok(moves[below(&mut self.0, moves.len())])
    }

    fn accept(&mut self, _: Move, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 4) == 0)
    }
}

fn wanderer(game: &GameScript, host: &Host) -> Result<Entrant> {
    let player = Wanderer(Seed(0).generator(Stream::Choices, 0));
    Ok(Entrant::new(game.rules(Caching::On, &host.muted())?, Box::new(player)))
}

/// A game that fails is given the benefit of the doubt: its fault will show soon enough.
pub fn leaves_a_choice(game: &GameScript, host: &Host) -> bool {
    let Ok(mut entrant) = wanderer(game, host) else { return true };
    let is_choice = |reply: &(SeatId, Reply)| matches!(reply.1, Reply::Move(made) if made != Move::Insure);
    (0..2000).any(|_| {
        entrant.play(&mut Sheet::default()).is_err() || entrant.table.round.replies.iter().any(is_choice)
    })
}

/// Plays rounds, and returns each way that they fail, once.
fn collect_faults(rounds: u64, mut play: impl FnMut(u64) -> Result<()>) -> Result<Vec<Error>> {
    let (mut faults, started) = (Vec::<Error>::new(), Instant::now());
    for round in 0..rounds {
        match play(round) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) if !faults.iter().any(|known| known.is_same_fault(&error)) => faults.push(error),
            _ => {}
        }
        if faults.len() >= 20 || !faults.is_empty() && started.elapsed() > PATIENCE {
            break;
        }
    }
    Ok(faults)
}

/// The faults that the game shows under random moves.
pub fn faults_of_game(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let plan = Plan::new(rounds, Seed(0));
    let mut entrant = wanderer(&matchup.game, host)?;
    collect_faults(rounds, |round| {
        entrant.begin_trip(&plan, round);
        entrant
            .play(&mut Sheet::default())
            .map_err(|error| matchup.with_table(error, &entrant.table, entrant.you))
    })
}

/// What stops a round that is dealt from these cards, if no random moves get it to its end.
pub fn fault_of_deck(matchup: &Matchup, cards: &[Card], tries: u64, host: &Host) -> Result<Option<Error>> {
    let mut entrant = wanderer(&matchup.game, host)?;
    let mut fault = None;
    for _ in 0..tries {
        entrant.table.shoe = Shoe::fixed(&matchup.game.house, cards.to_vec());
        match entrant.play(&mut Sheet::default()) {
            Ok(()) => return Ok(None),
            Err(error) if error.has_place() || error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => fault = Some(error),
        }
    }
    Ok(fault)
}

/// The faults that show when the strategy plays. A fault ends a trip.
pub fn faults_of_play(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let plan = Plan::new(rounds, Seed(0));
    let mut entrant = matchup.entrant(Caching::On, &host.muted())?;
    let (mut trip, mut played, mut unread) = (0, 0, Sheet::default());
    entrant.begin_trip(&plan, 0);
    let mut explained = Vec::<Error>::new();
    collect_faults(rounds, |_| {
        played += 1;
        let Err(error) = entrant.play(&mut unread) else { return Ok(()) };
        let round = FailedRound {
            entrant: 0,
            number: trip * plan.trip + played,
            cards: entrant.table.shoe.on_table().to_vec(),
        };
        (trip, played) = (trip + 1, 0);
        entrant.begin_trip(&plan, trip);
        if explained.iter().any(|known| known.is_same_fault(&error)) {
            return Ok(());
        }
        explained.push(error.clone());
        Err(matchup.with_round(error, &round, &plan, host))
    })
}

impl Matchup {
    /// Adds a command that deals the round on the table again, with this seat's replies.
    pub fn with_table(&self, error: Error, table: &Table, seat: SeatId) -> Error {
        self.with_moves(error, table.shoe.on_table(), &table.round.replies_of(seat))
    }

    /// Adds a command that deals these cards and makes these moves.
    pub fn with_moves(&self, error: Error, cards: &[Card], moves: &[Reply]) -> Error {
        let (cards, moves) = (
            Notation::RankFirst.cards(cards),
            moves.iter().map(Reply::to_string).collect::<Vec<_>>().join(","),
        );
        error.advise(AGAIN, self.recipe(false).with("cards", cards).with("moves", moves))
    }

    /// Adds a command that replays a round: by its cards if they are enough, and else by its seed.
    pub fn with_round(&self, error: Error, round: &FailedRound, plan: &Plan, host: &Host) -> Error {
        if error.kind() == ErrorKind::Interrupted {
            return error;
        }
        let order = RoundWanted { cards: Some(round.cards.clone()), ..RoundWanted::default() };
        let comes_back = || {
            let again = order
                .entrant(self, &host.muted())
                .and_then(|mut entrant| super::deal::play(&mut entrant, &order, host));
            again.is_err_and(|again| again.is_same_fault(&error))
        };
        if !round.cards.is_empty() && !error.is_slow() && comes_back() {
            return error
                .advise(AGAIN, self.recipe(true).with("cards", Notation::RankFirst.cards(&round.cards)));
        }
        let recipe = self
            .recipe(true)
            .with("seed", plan.seed.0)
            .with("round", round.number)
            .with_each("trip", (plan.trip != crate::sim::DEFAULT_TRIP).then_some(plan.trip))
            .with_each("bankroll", plan.bankroll);
        error.advise(AGAIN, recipe)
    }
}
