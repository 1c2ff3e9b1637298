//! Rounds played behind the scenes: to find faults, and to find a command that brings one back.

use super::{DealOrder, Matchup};
use crate::cards::{Card, Generator, Notation, Seed, Stream, below};
use crate::host::Host;
use crate::round::{Move, Player, Recall, Scene, Shoe, Tags};
use crate::script::GameScript;
use crate::sim::{FailedRound, Plan};
use crate::text::{Error, ErrorKind, Result};

/// Once a fault is found, no more than this is spent on finding others: a runaway is slow.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

/// Makes any legal move, and keeps a list of those that it made in this round.
struct Wanderer {
    generator: Generator,
    made: Vec<Move>,
}

impl Player for Wanderer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        // Hitting is made likelier, so that long hands come up.
        let moves: Vec<Move> =
            scene.moves().iter().chain(scene.moves().can(Move::Hit).then_some(Move::Hit)).collect();
        self.made.push(moves[below(&mut self.generator, moves.len())]);
        Ok(self.made[self.made.len() - 1])
    }

    fn accept(&mut self, offer: Move, _: &Scene) -> Result<bool> {
        let taken = below(&mut self.generator, 4) == 0;
        self.made.extend(taken.then_some(offer));
        Ok(taken)
    }
}

/// Stops the round at its first question.
struct Silent;

impl Player for Silent {
    fn decide(&mut self, _: &Scene) -> Result<Move> {
        Err(Error::interrupted())
    }
}

/// A game that fails is given the benefit of the doubt: its fault will show soon enough.
pub fn leaves_a_choice(game: &GameScript, host: &Host) -> bool {
    let Ok(mut rules) = game.rules(Recall::Remember, &host.muted()) else { return true };
    let mut table = Plan::new(1, Seed(0)).table(&rules.house, Tags::default(), 0);
    (0..2000).any(|_| table.play_next(&mut rules, &mut Silent).is_err())
}

/// Plays rounds, and returns each way that they fail, once.
fn collect_faults(rounds: u64, mut play: impl FnMut(u64) -> Result<()>) -> Result<Vec<Error>> {
    let (mut faults, started) = (Vec::<Error>::new(), std::time::Instant::now());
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
    let mut rules = matchup.game.rules(Recall::Remember, &host.muted())?;
    let mut wanderer = Wanderer { generator: plan.seed.generator(Stream::Choices, 0), made: Vec::new() };
    collect_faults(rounds, |round| {
        let mut table = plan.table(&rules.house, Tags::default(), round);
        wanderer.made.clear();
        table
            .play_next(&mut rules, &mut wanderer)
            .map_err(|error| matchup.with_moves(error, table.shoe.on_table(), &wanderer.made))
    })
}

/// What stops a round that is dealt from these cards, if no random moves get it to its end.
pub fn fault_of_deck(matchup: &Matchup, cards: &[Card], tries: u64, host: &Host) -> Result<Option<Error>> {
    let mut rules = matchup.game.rules(Recall::Remember, &host.muted())?;
    let mut wanderer = Wanderer { generator: Seed(0).generator(Stream::Choices, 0), made: Vec::new() };
    let mut table = Plan::new(1, Seed(0)).table(&rules.house, Tags::default(), 0);
    table.shoe = Shoe::fixed(&rules.house, Tags::default(), cards.to_vec());
    let mut fault = None;
    for _ in 0..tries {
        match table.clone().play_next(&mut rules, &mut wanderer) {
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
    let mut sitter = matchup.sitter(Recall::Remember, &host.muted())?;
    let (mut trip, mut played, mut table) = (0, 0, sitter.begin_trip(&plan, 0));
    let mut explained = Vec::<Error>::new();
    collect_faults(rounds, |_| {
        played += 1;
        let Err(error) = table.play_next(&mut sitter.rules, &mut *sitter.player) else { return Ok(()) };
        let round = FailedRound {
            sitter: 0,
            number: trip * plan.trip + played,
            cards: table.shoe.on_table().to_vec(),
        };
        (trip, played, table) = (trip + 1, 0, sitter.begin_trip(&plan, trip + 1));
        if explained.iter().any(|known| known.is_same_fault(&error)) {
            return Ok(());
        }
        explained.push(error.clone());
        Err(matchup.with_round(error, &round, &plan, host))
    })
}

impl Matchup {
    /// Adds a command that deals these cards and makes these moves.
    pub fn with_moves(&self, error: Error, cards: &[Card], moves: &[Move]) -> Error {
        let (cards, moves) = (
            Notation::RankFirst.cards(cards),
            moves.iter().map(|each| each.name()).collect::<Vec<_>>().join(","),
        );
        error.note(self.command(false, &["--cards", &cards, "--moves", &moves]))
    }

    /// Adds a command that replays a round: by its cards if they are enough, and else by its seed.
    pub fn with_round(&self, error: Error, round: &FailedRound, plan: &Plan, host: &Host) -> Error {
        if error.kind() == ErrorKind::Interrupted {
            return error;
        }
        let order = DealOrder { cards: Some(round.cards.clone()), ..DealOrder::default() };
        let comes_back = || {
            super::deal::play(self, &order, &host.muted())
                .is_ok_and(|again| again.1.is_err_and(|again| again.is_same_fault(&error)))
        };
        if !round.cards.is_empty() && !error.is_slow() && comes_back() {
            return error.note(self.command(true, &["--cards", &Notation::RankFirst.cards(&round.cards)]));
        }
        let mut words = vec![
            "--seed".to_owned(),
            plan.seed.0.to_string(),
            "--round".to_owned(),
            round.number.to_string(),
        ];
        words.extend(
            (plan.trip != crate::sim::DEFAULT_TRIP)
                .then(|| ["--trip".to_owned(), plan.trip.to_string()])
                .into_iter()
                .flatten(),
        );
        words.extend(
            plan.bankroll
                .map(|bankroll| ["--bankroll".to_owned(), bankroll.to_string()])
                .into_iter()
                .flatten(),
        );
        error.note(self.command(true, &words.iter().map(String::as_str).collect::<Vec<_>>()))
    }
}
