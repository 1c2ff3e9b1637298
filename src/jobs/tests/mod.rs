//! Tests that need a loaded game, and also the inside of a round.

mod both_ways;
mod conditions;
mod conservation;
mod crossed;
mod crossed_rules;
mod crossed_solvers;
mod equilibrium;
mod hidden;
mod home;
mod walk;

use proptest::prelude::*;

use crate::cards::Seed;
use crate::hooks::{Caching, Player, Scene};
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::script::{Role, built_ins};
use crate::sitting::{Funding, Sitting};
use crate::table::{Move, Wager};
use crate::text::Result;

fn games() -> Vec<&'static str> {
    built_ins().filter(|script| script.role() == Some(Role::Game)).map(|script| script.name).collect()
}

/// `settings` are parted by `;`.
fn selection(game: &str, strategy: &str, settings: &str) -> Request {
    let overrides =
        settings.split(';').filter(|each| !each.is_empty()).map(|each| each.parse().unwrap()).collect();
    Request { strategies: vec![strategy.to_owned()], overrides, ..Request::of_game(game) }
}

fn matchup(game: &str, strategy: &str, settings: &str) -> Matchup {
    selection(game, strategy, settings).matchup(&Host::default()).unwrap()
}

/// Any game, with up to four seats of up to two hands, and the side bets that it can have.
fn tables(strategies: &'static [&'static str]) -> impl Strategy<Value = Request> {
    let seats = prop::collection::vec(prop::sample::select(strategies), 1..=4);
    let side_bets =
        prop::sample::subsequence(&["21+3", "perfect-pairs", "lucky-ladies", "buster"][..], 0..=2);
    let choices =
        (prop::sample::select(games()), seats, any::<prop::sample::Index>(), 1..=2, 0..=2, side_bets);
    choices.prop_map(|(game, mut seats, you, hands, burn, side_bets)| {
        let yours = std::mem::replace(you.get_mut(&mut seats), "you");
        let settings = format!("DECKS=4;HANDS={hands};BURN={burn}");
        let plain = Request {
            seats: seats.into_iter().map(String::from).collect(),
            ..selection(game, yours, &settings)
        };
        let with_side_bets =
            Request { side_bets: side_bets.into_iter().map(String::from).collect(), ..plain.clone() };
        if with_side_bets.matchup(&Host::default()).is_ok() { with_side_bets } else { plain }
    })
}

/// Takes each bet and reply from a list of numbers, over and over.
struct Arbitrary(std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Arbitrary {
    fn new(picks: &[usize]) -> Arbitrary {
        Arbitrary(Vec::from(picks).into_iter().cycle())
    }

    fn pick(&mut self) -> usize {
        self.0.next().unwrap()
    }
}

impl Player for Arbitrary {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        Ok(scene.moves().iter().cycle().nth(self.pick()).unwrap())
    }

    fn accept(&mut self, _: Move, _: &Scene) -> Result<bool> {
        Ok(self.pick() < 5)
    }

    fn stake(&mut self, _: &Scene) -> Result<u32> {
        Ok(self.pick() as u32 / 3)
    }

    fn swap(&mut self, _: &Scene) -> Result<bool> {
        Ok(self.pick() < 5)
    }

    fn bet(&mut self, _: &Scene) -> Result<Wager> {
        Ok(Wager::Each(self.pick() as u32))
    }

    fn side_bet(&mut self, _: &Scene) -> Result<u32> {
        Ok(self.pick() as u32)
    }
}

/// A sitting with a fresh shoe, at which every seat is played by [`Arbitrary`].
fn arbitrary_sitting(matchup: &Matchup, picks: &[usize], seed: u64, funding: Funding) -> Sitting {
    let mut sitting = Sitting::new(matchup.arrangement_for_people(&Host::default()).unwrap());
    sitting.occupy_every_seat(crate::sitting::Occupant::Bot);
    for seat in 0..sitting.seats().len() {
        sitting.give_player(seat, "arbitrary", Box::new(Arbitrary::new(picks)));
    }
    sitting.start_afresh(Seed(seed), 0, funding);
    sitting
}

fn sitting(matchup: &Matchup, caching: Caching) -> Sitting {
    let mut sitting = matchup.sitting(caching, &Host::default()).unwrap();
    sitting.load_players().unwrap();
    sitting
}

/// Gives `load` the name of a file that holds this script.
fn saved<T>(script: &str, load: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("script.rhai");
    std::fs::write(&path, script).unwrap();
    load(path.to_str().unwrap())
}

/// Blackjack with one more function.
fn house_rule(hook: &str, strategy: &str, settings: &str) -> Matchup {
    saved(&format!("const EXTENDS = \"blackjack\"; {hook}"), |game| matchup(game, strategy, settings))
}
