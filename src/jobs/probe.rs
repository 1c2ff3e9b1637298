//! Rounds played behind the scenes: to find faults, and to find a command that brings one back.

use super::YOU;
use super::{Matchup, RoundWanted};
use crate::cards::{Card, Generator, Notation, Seed, Stream, below};
use crate::hooks::{Caching, Player, Scene};
use crate::host::{Host, Instant};
use crate::round::Table;
use crate::sim::{Entrant, FailedRound, Plan, Sheet};
use crate::table::{Move, Reply, SeatId, Shoe, Side, Stakes};
use crate::text::{Error, ErrorKind, Result, plural};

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

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let stakes: Vec<u16> =
            scene.table.and_then(|table| table.stakes).unwrap_or(Stakes::ONE).iter().collect();
        Ok(stakes[below(&mut self.0, stakes.len())].into())
    }

    fn swap(&mut self, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 2) == 0)
    }

    fn accept(&mut self, _: Move, _: &Scene) -> Result<bool> {
        Ok(below(&mut self.0, 4) == 0)
    }
}

/// A table with one of those in every seat.
fn wanderer(matchup: &Matchup, host: &Host) -> Result<Entrant> {
    let player = |seat| Box::new(Wanderer(Seed(0).generator(Stream::Choices, seat))) as Box<dyn Player>;
    let mut entrant = Entrant::new(
        matchup.table(Caching::On, &host.muted())?,
        (0..matchup.seats.len() as u64).map(player).collect(),
    );
    entrant.begin_trip(&Plan::new(1, Seed(0)), 0);
    Ok(entrant)
}

/// A side bet that looks for a card which the game does not deal fails within a few rounds.
pub fn try_side_bets(matchup: &Matchup, host: &Host) -> Result<()> {
    if matchup.side_bets.is_empty() {
        return Ok(());
    }
    let mut entrant = wanderer(matchup, host)?;
    let played = (0..300).try_for_each(|_| entrant.play(&mut Sheet::default()).map(drop));
    match played {
        Err(error) if error.in_one_line().contains("in `settle`") => {
            let dealt = [Side::Player, Side::Dealer]
                .map(|side| matchup.game.house.deal.iter().filter(|step| step.side() == side).count());
            Err(error.note(format!(
                "this game opens with {} for the player and {} for the dealer",
                plural(dealt[0], "card"),
                dealt[1]
            )))
        }
        _ => Ok(()),
    }
}

/// A game that fails is given the benefit of the doubt: its fault will show soon enough.
pub fn leaves_a_choice(matchup: &Matchup, host: &Host) -> bool {
    let Ok(mut entrant) = wanderer(matchup, host) else { return true };
    let is_choice = |reply: &(SeatId, Reply)| !matches!(reply.1, Reply::Move(Move::Insure) | Reply::Decline);
    (0..2000).any(|_| {
        entrant.play(&mut Sheet::default()).is_err() || entrant.table.round.replies.iter().any(is_choice)
    })
}

/// Warns if a strategy holds the bank in a game that leaves the banker no choice.
pub fn try_banker(matchup: &Matchup, host: &Host) {
    let Some(((name, _), Ok(mut entrant))) =
        matchup.bankers_strategy().map(|banker| (banker, wanderer(matchup, host)))
    else {
        return;
    };
    let is_asked = (0..2000).any(|_| {
        entrant.play(&mut Sheet::default()).is_err()
            || entrant.table.round.replies.iter().any(|reply| Some(reply.0) == matchup.bank)
    });
    if !is_asked {
        let warning = Error::new(format!(
            "the banker `{name}` is never asked, since the game says how the dealer draws"
        ));
        host.warn(&warning.note("a game leaves that to the banker with `at_will` in `dealer_hits`"));
    }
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
    let mut entrant = wanderer(matchup, host)?;
    collect_faults(rounds, |round| {
        entrant.begin_trip(&plan, round);
        entrant
            .play(&mut Sheet::default())
            .map(drop)
            .map_err(|error| matchup.with_table(error, &entrant.table))
    })
}

/// What stops a round that is dealt from these cards, if no random moves get it to its end.
pub fn fault_of_deck(matchup: &Matchup, cards: &[Card], tries: u64, host: &Host) -> Result<Option<Error>> {
    let mut entrant = wanderer(matchup, host)?;
    let mut fault = None;
    for _ in 0..tries {
        entrant.table.shoe = Shoe::fixed(&matchup.game.house, cards.to_vec());
        match entrant.play(&mut Sheet::default()) {
            Ok(_) => return Ok(None),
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
        let error = match entrant.play(&mut unread) {
            Ok(is_played) => {
                played -= u64::from(!is_played);
                return Ok(());
            }
            Err(error) => error,
        };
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
    /// Adds a command that deals the round on the table again, with your replies. There is none where
    /// other seats were played by friends.
    pub fn with_table(&self, error: Error, table: &Table) -> Error {
        if self.bank_passes() || self.seats.iter().any(|seat| seat.is_person() && seat.name != YOU) {
            return error;
        }
        self.with_moves(error, table.shoe.on_table(), &table.round.replies_of(table.you))
    }

    /// Adds a command that deals these cards and makes these moves.
    pub fn with_moves(&self, error: Error, cards: &[Card], moves: &[Reply]) -> Error {
        let (cards, moves) = (
            Notation::RankFirst.cards(cards),
            moves.iter().map(|&reply| self.game.house.labels.ours(reply)).collect::<Vec<_>>().join(","),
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
            .with_each("flat", plan.flat.then_some(true))
            .with_each("bankroll", plan.bankroll);
        error.advise(AGAIN, recipe)
    }
}
