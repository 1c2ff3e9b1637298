//! No round makes or loses a card or a unit.

use proptest::prelude::*;

use super::{games, matchup};
use crate::cards::{Card, Seed};
use crate::hooks::{Caching, Player, Scene};
use crate::host::Host;

use crate::sim::{Entrant, Plan};
use crate::table::{Move, Outcome};
use crate::testing::seeded;
use crate::text::Result;

/// Takes each bet, move and offer from a list of numbers, over and over.
struct Arbitrary(std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Player for Arbitrary {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        Ok(scene.moves().iter().cycle().nth(self.0.next().unwrap()).unwrap())
    }

    fn accept(&mut self, _: Move, _: &Scene) -> Result<bool> {
        Ok(self.0.next().unwrap() < 5)
    }

    fn bet(&mut self, _: &Scene) -> Result<u32> {
        Ok(self.0.next().unwrap() as u32)
    }
}

fn assert_conserved(mut entrant: Entrant, seed: u64, rounds: u64) {
    entrant.begin_trip(&Plan::new(rounds, Seed(seed)), 0);
    let house = entrant.table.rules.house.clone();
    let (mut in_shoe, mut bankroll) = (house.shoe(), 0.0);
    for _ in 0..rounds {
        if entrant.table.shoe.is_due() {
            in_shoe = house.shoe();
        }
        entrant.play(&mut Default::default()).unwrap();
        let table = &entrant.table;
        let round = &table.round.layout;

        let hands = round.hands.iter().map(|each| &each.hand).chain([&round.dealer]);
        let mut held: Vec<Card> = hands.flat_map(|hand| hand.cards().to_vec()).collect();
        let mut dealt = table.shoe.on_table().to_vec();
        held.sort();
        dealt.sort();
        assert_eq!(held, dealt);
        if !house.is_infinite() {
            for card in dealt {
                in_shoe.swap_remove(
                    in_shoe.iter().position(|&other| other == card).expect("a card was dealt twice"),
                );
            }
            assert_eq!(table.count(0).cards_left() as usize, in_shoe.len());
        }

        let is_natural = || house.scoring.tally(&round.dealer.cards()[..2]).natural(&house.scoring);
        let mut for_one = if round.spots[0].insurance.is_none() {
            0.0
        } else if is_natural() {
            1.0
        } else {
            -0.5
        };
        for hand in round.hands.iter() {
            let verdict = table.rules.verdict(hand.verdict.expect("a hand was left undecided"));
            for_one += verdict.odds.won().units()
                * match verdict.outcome {
                    Outcome::Win => f64::from(hand.stake.whole()),
                    Outcome::Lose => -f64::from(hand.stake.paid),
                    Outcome::Push => 0.0,
                };
        }
        bankroll += for_one * f64::from(round.spots[0].bet);
        assert_eq!(entrant.purse().bankroll.units(), bankroll);
    }
}

#[test]
fn random_play_conserves_cards_and_money_in_every_game() {
    for game in games() {
        assert_conserved(
            matchup(game, "random", "").entrant(Caching::On, &Host::default()).unwrap(),
            1,
            5000,
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_legal_moves_conserve_cards_and_money(
        game in prop::sample::select(games()),
        picks in prop::collection::vec(0..12usize, 1..40),
        seed: u64,
    ) {
        let rules = matchup(game, "random", "").game.rules(Caching::On, &Host::default()).unwrap();
        assert_conserved(Entrant::new(rules, Box::new(Arbitrary(picks.into_iter().cycle()))), seed, 200);
    }
}
