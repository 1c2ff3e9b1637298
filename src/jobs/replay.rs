//! Plays one round of a simulation again, and finds the command that does so for a round that has failed.

use crate::cards::{Card, Notation};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Matchup;
use crate::sim::{DEFAULT_TRIP, Plan};
use crate::sitting::Sitting;
use crate::table::{Reply, Shoe};
use crate::text::{Error, ErrorKind, Result};

const AGAIN: &str = "to see it again";

/// Plays the trip of a plan that holds the round of this number, up to and including that round. `cards` is a
/// fixed deck to deal from.
pub(super) fn replay(
    sitting: &mut Sitting,
    plan: &Plan,
    number: u64,
    cards: Option<&[Card]>,
    host: &Host,
) -> Result<()> {
    sitting.forget_shapes_if_many();
    plan.begin_trip(sitting, (number - 1) / plan.trip);
    if let Some(cards) = cards {
        sitting.change_shoe(Shoe::fixed(sitting.house(), cards.to_vec()));
    }
    let wanted = (number - 1) % plan.trip;
    let mut passed = 0;
    while passed <= wanted {
        host.check_interrupt()?;
        if sitting.is_over() {
            return Err(Error::new("the bankroll is gone before that round")
                .note("ask for an earlier round, or give a larger bankroll"));
        }
        let is_played = sitting.play_round()?;
        passed += if is_played { 1 } else { sitting.house().walk };
        if !is_played && passed > wanted {
            return Err(Error::new("that round passes while the strategy walks to a fresh shoe")
                .note(format!("the next round that is dealt is number {}", number + passed - wanted)));
        }
    }
    sitting.with_player(sitting.you(), |player, _| player.finish())
}

/// Adds a command that deals the round on the table again, with your replies. There is none where other people
/// have played.
pub fn with_table(error: Error, matchup: &Matchup, sitting: &Sitting) -> Error {
    if matchup.person_banks() || matchup.friend().is_some() {
        return error;
    }
    with_moves(error, matchup, sitting.shoe().on_table(), &sitting.round().replies_of(sitting.you()))
}

/// Adds a command that deals these cards and makes these moves.
pub(super) fn with_moves(error: Error, matchup: &Matchup, cards: &[Card], moves: &[Reply]) -> Error {
    let moves: Vec<String> = moves.iter().map(|&reply| matchup.game.house.labels.ours(reply)).collect();
    error.advise(
        AGAIN,
        matchup
            .recipe("deal", false)
            .with("cards", Notation::RankFirst.cards(cards))
            .with("moves", moves.join(",")),
    )
}

/// Adds a command that replays the round of this number: by its cards if they are enough, and else by its seed.
pub(super) fn with_round(
    error: Error,
    matchup: &Matchup,
    plan: &Plan,
    number: u64,
    cards: &[Card],
    host: &Host,
) -> Error {
    if error.kind() == ErrorKind::Interrupted {
        return error;
    }
    let comes_back = || {
        let sitting = matchup.sitting(Caching::On, &host.muted());
        let again =
            sitting.and_then(|mut sitting| replay(&mut sitting, &Plan::default(), 1, Some(cards), host));
        again.is_err_and(|again| again.is_same_fault(&error))
    };
    let recipe = matchup.recipe("deal", true);
    if !cards.is_empty() && !error.is_slow() && comes_back() {
        return error.advise(AGAIN, recipe.with("cards", Notation::RankFirst.cards(cards)));
    }
    let recipe = recipe
        .with("seed", plan.seed.0)
        .with("round", number)
        .with_each("trip", (plan.trip != DEFAULT_TRIP).then_some(plan.trip))
        .with_each("flat", plan.flat.then_some(true))
        .with_each("bankroll", plan.bankroll);
    error.advise(AGAIN, recipe)
}
