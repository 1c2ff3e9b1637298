//! No round makes or loses a card or a unit.

use proptest::prelude::*;

use super::both_ways::BothWays;
use super::{arbitrary_sitting, games, matchup, sitting, tables};
use crate::cards::{Card, Seed};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Matchup;
use crate::sitting::{Funding, Sitting};
use crate::table::{Money, Outcome, SeatId, Stake, Verdict};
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
fn owed(sitting: &Sitting, seat: SeatId) -> f64 {
    let layout = sitting.layout();
    let rules = sitting.rules();
    let scoring = &rules.house.scoring;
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
    let unpaid = layout.spots_of(seat).map(|spot| -spot.unpaid.units());
    insured.chain(hands).chain(sides).chain(unpaid).sum()
}

fn assert_conserved(mut table: Sitting, rounds: u64) {
    let house = table.rules().house.clone();
    let (mut in_shoe, mut bankrolls) = (house.shoe(), vec![0.0; house.seats]);
    for _ in 0..rounds {
        if table.shoe().is_due() {
            in_shoe = house.shoe();
        }
        assert!(table.play_round().unwrap());
        let (table, round) = (&table, table.layout());

        let hands = round.hands.iter().map(|each| &each.hand).chain([&round.dealer]);
        let mut held: Vec<Card> =
            hands.flat_map(|hand| hand.cards().to_vec()).chain(round.discards.clone()).collect();
        let mut dealt = table.shoe().on_table().to_vec();
        held.sort();
        dealt.sort();
        assert_eq!(held, dealt);
        // A shoe that runs out within a round takes its discards back, and then a second set of cards if it must.
        if table.shoe().has_turned_over() {
            let sets = dealt.len().div_ceil(house.shoe().len());
            assert_eq!(table.shoe().has_fresh_cards(), sets > 1);
            in_shoe = house.shoe().repeat(sets);
        }
        if !house.is_infinite() {
            for card in dealt {
                in_shoe.swap_remove(
                    in_shoe.iter().position(|&other| other == card).expect("a card was dealt twice"),
                );
            }
            let count = table.count(0);
            assert_eq!(count.cards_left() as usize, in_shoe.len());
            for card in house.deck() {
                let copies = in_shoe.iter().filter(|&&each| each == card).count();
                assert_eq!(count.unseen()[card.id()] as usize, copies);
            }
        }

        for (seat, bankroll) in bankrolls.iter_mut().enumerate() {
            *bankroll += owed(table, seat);
            assert!((table.ledger().account(seat).bankroll.units() - *bankroll).abs() < 1e-9);
        }
    }
}

/// The total of all accounts is constant, and no seat chooses to stake more than it has.
pub(super) fn assert_ledger_balances(matchup: &Matchup, bankroll: u64, picks: &[usize], seed: u64) {
    let mut table = arbitrary_sitting(matchup, picks, seed, Funding::TableStakes(Money::whole(bankroll)));
    let seats = 0..table.seats().len();
    for _ in 0..200 {
        if seats.clone().filter(|&seat| !table.is_broke(seat)).count()
            < 1 + usize::from(table.banker().is_some())
        {
            break;
        }
        let before = Vec::from_iter(seats.clone().map(|seat| table.ledger().worth(seat)));
        let house_before = table.ledger().house();
        table.play_round().unwrap();
        let (ledger, layout) = (table.ledger(), table.layout());
        let house = ledger.house();
        let bankrolls: Money = seats.clone().map(|seat| ledger.account(seat).bankroll).sum();
        let total = house + bankrolls + ledger.pot().unwrap_or_default() + ledger.kitty().unwrap_or_default();
        assert!(ledger.kitty().is_none_or(|kitty| kitty >= Money::ZERO));
        assert_eq!(total, Money::whole(bankroll * seats.len() as u64));
        assert!(table.ledger().pot().is_none_or(|pot| pot >= Money::ZERO));
        if layout.banker.is_some() && layout.side_stakes.is_empty() && layout.transfers.is_empty() {
            assert_eq!(house, house_before, "a banker pays and collects every hand");
        }
        for seat in seats.clone().filter(|&seat| layout.banker != Some(seat)) {
            let view = table.view(seat).seats.swap_remove(seat);
            let on_hands: u64 = view.hands.iter().map(|hand| hand.stake - hand.free_stake).sum();
            let staked = on_hands as f64 + view.side_bets.iter().map(|side| side.stake).sum::<f64>();
            assert!(staked <= before[seat].units().max(0.0), "{staked} of {}", before[seat]);
        }
    }
}

#[test]
fn random_play_conserves_cards_and_money_in_every_game() {
    for game in games() {
        let mut table = sitting(&matchup(game, "random", ""), Caching::On);
        table.start_afresh(Seed(1), 0, Funding::Credit);
        assert_conserved(table, 5000);
    }
}

/// The 20 cards count at most 60 between them, and three hands and the dealer's want more than that.
#[test]
fn a_shoe_that_is_too_small_for_its_rounds_conserves_cards_and_money_on_both_paths() {
    for settings in ["", "PENETRATION=1", "HANDS=2;BURN=2;PENETRATION=0.5", "HANDS=1;RANKS=2 3"] {
        let settings = format!("RANKS=A 2 3 4 5;VALUES=#{{ A: 1 }};HANDS=3;{settings}");
        for strategy in ["stand-at", "random"] {
            let matchup = matchup("twenty-one", strategy, &settings);
            let mut table = sitting(&matchup, Caching::On);
            table.start_afresh(Seed(1), 0, Funding::Credit);
            assert_conserved(table, 500);
            BothWays::of(300, Caching::Off).compare(&matchup);
        }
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
        let matchup = table.matchup(&Host::default()).unwrap();
        assert_conserved(arbitrary_sitting(&matchup, &picks, seed, Funding::Credit), 200);
    }

    #[test]
    fn the_ledgers_total_is_constant_and_no_seat_stakes_more_than_it_has(
        mut table in tables(&["stand-at"]),
        you_bank: bool,
        bankroll in 1..40u64,
        picks in prop::collection::vec(0..12usize, 1..40),
        seed: u64,
    ) {
        table.bank = you_bank.then(|| "you".to_owned());
        let Ok(matchup) = table.matchup(&Host::default()) else { return Ok(()) };
        assert_ledger_balances(&matchup, bankroll, &picks, seed);
    }
}
