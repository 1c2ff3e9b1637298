//! No round makes or loses a card or a unit.

use proptest::prelude::*;

use super::{Arbitrary, games, matchup, tables};
use crate::cards::{Card, Seed};
use crate::hooks::{Caching, Player};
use crate::host::Host;
use crate::round::Table;
use crate::sim::{Entrant, Plan};
use crate::table::{Outcome, SeatId, Stake, Verdict};
use crate::testing::seeded;

fn paid(verdict: &Verdict, stake: Stake) -> f64 {
    verdict.odds.won().units()
        * match verdict.outcome {
            Outcome::Win => f64::from(stake.whole()),
            Outcome::Lose => -f64::from(stake.paid),
            Outcome::Push => 0.0,
        }
}

/// What a seat has won, from the verdicts and stakes on the table.
fn owed(Table { round, rules, .. }: &Table, seat: SeatId) -> f64 {
    let (layout, scoring) = (&round.layout, &rules.house.scoring);
    let insured = layout.spots_of(seat).filter_map(|spot| {
        let (odds, is_natural) =
            (spot.insurance?.odds, scoring.tally(&layout.dealer.cards()[..2]).natural(scoring));
        Some(
            f64::from(spot.bet) * f64::from(spot.insurance?.multiple) / 2.0
                * if is_natural { odds.won().units() } else { -1.0 },
        )
    });
    let hands = layout.hands_of(seat).map(|(place, hand)| {
        let verdict = rules.verdict(hand.verdict.expect("a hand was left undecided"));
        f64::from(layout.spot_of(place).bet) * paid(verdict, hand.stake)
    });
    let sides = layout.side_stakes_of(seat).map(|side| {
        f64::from(side.stake)
            * side.verdict.map_or(-1.0, |id| paid(rules.side_bets[side.side_bet].verdict(id), Stake::ONE))
    });
    insured.chain(hands).chain(sides).sum()
}

fn assert_conserved(mut entrant: Entrant, seed: u64, rounds: u64) {
    entrant.begin_trip(&Plan::new(rounds, Seed(seed)), 0);
    let house = entrant.table.rules.house.clone();
    let (mut in_shoe, mut bankrolls) = (house.shoe(), vec![0.0; house.seats]);
    for _ in 0..rounds {
        if entrant.table.shoe.is_due() {
            in_shoe = house.shoe();
        }
        entrant.play(&mut Default::default()).unwrap();
        let table = &entrant.table;
        let round = &table.round.layout;

        let hands = round.hands.iter().map(|each| &each.hand).chain([&round.dealer]);
        let mut held: Vec<Card> =
            hands.flat_map(|hand| hand.cards().to_vec()).chain(round.discards.clone()).collect();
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

        for (seat, bankroll) in bankrolls.iter_mut().enumerate() {
            *bankroll += owed(table, seat);
            assert_eq!(table.purses[seat].bankroll.units(), *bankroll);
        }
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
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(60) })]

    #[test]
    fn any_legal_moves_conserve_cards_and_money(
        table in tables(&["stand-at"]),
        picks in prop::collection::vec(0..12usize, 1..40),
        seed: u64,
    ) {
        let table = table.matchup(&Host::default()).unwrap().table(Caching::On, &Host::default()).unwrap();
        let players = table.names.iter().map(|_| Box::new(Arbitrary::new(&picks)) as Box<dyn Player>).collect();
        assert_conserved(Entrant::new(table, players), seed, 200);
    }
}
