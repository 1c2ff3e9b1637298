//! Random changes between and during random rounds, with saves and reopenings among them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::request;
use crate::card_table::{CardSupply, CardTable, SavedTable, TableAction};
use crate::cards::Seed;
use crate::host::Host;
use crate::request::Request;
use crate::script::Override;
use crate::sitting::{Accounts, Belongings, PlayerId};
use crate::table::{Money, SeatId};
use crate::testing::seeded;

/// Between them, these have a pot, a kitty, a memory, a bank that passes, stakes that ride, side bets, no bets and no dealer.
const GAMES: [&str; 9] = [
    "tests/data/kitty.rhai",
    "ochko",
    "home-pontoon",
    "vingt-et-un",
    "siete-y-media",
    "blackjack",
    "vingt-un",
    "solo",
    "playground",
];
const ENTRIES: [&str; 7] = ["@Ann", "@Ben", "@Cy", "@Di", "you", "stand-at", "stand-at"];
const NAMES: [&str; 6] = ["Ann", "BEN", "Cy", "Di", "Eve", "you"];
const SETTINGS: [&str; 6] = ["DECKS=2", "DECKS=3", "MAX_BET=4", "HANDS=2", "BETS=true", "BETS=false"];
const BANKROLL: u64 = 40;

#[derive(Clone, Debug)]
enum Step {
    /// Deals or replies, once for each index.
    Play(Vec<Index>),
    Bet(Index, u32),
    SideBet(Index),
    BuyIn(Index, u64),
    Rename(Index, &'static str),
    Seats(Vec<&'static str>),
    Set(&'static str),
    Reload,
    Bank(Option<Index>),
    Game(&'static str),
    CallOff,
    Reopen(Option<&'static str>),
}

fn seats() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(&ENTRIES[..], 1..=4).prop_shuffle()
}

fn step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    prop_oneof![
        12 => prop::collection::vec(index(), 1..30).prop_map(Step::Play),
        2 => (index(), 0..12u32).prop_map(|(who, bet)| Step::Bet(who, bet)),
        1 => index().prop_map(Step::SideBet),
        2 => (index(), 1..50u64).prop_map(|(who, amount)| Step::BuyIn(who, amount)),
        2 => (index(), select(&NAMES[..])).prop_map(|(who, name)| Step::Rename(who, name)),
        4 => seats().prop_map(Step::Seats),
        3 => select(&SETTINGS[..]).prop_map(Step::Set),
        1 => Just(Step::Reload),
        3 => prop::option::weighted(0.9, index()).prop_map(Step::Bank),
        2 => select(&GAMES[..]).prop_map(Step::Game),
        1 => Just(Step::CallOff),
        3 => prop::option::weighted(0.2, select(&GAMES[..])).prop_map(Step::Reopen),
    ]
}

fn person(table: &CardTable, who: Index) -> (SeatId, PlayerId) {
    let seat = *who.get(&Vec::from_iter(table.sitting().people()));
    (seat, table.sitting().seats()[seat].id)
}

fn play(table: &mut CardTable, pick: Index) {
    let Some((asked, to)) = table.awaited_reply() else {
        // Everyone may be broke.
        let dealt = table.act(person(table, pick).1, TableAction::Deal { on_auto: false });
        return assert!(
            dealt.as_ref().err().is_none_or(|error| error.message().contains("bankroll")),
            "{dealt:?}"
        );
    };
    let reply = *pick.get(&table.sitting().ask().unwrap().question.replies());
    table.act(asked, TableAction::Reply { to, reply }).unwrap();
}

/// Takes a step that plays no card. Returns whether the table took it.
fn change(table: &mut CardTable, step: &Step) -> bool {
    let name_of = |table: &CardTable, who| table.sitting().seats()[person(table, who).0].name.clone();
    match *step {
        Step::Play(_) => unreachable!("play is no change"),
        Step::Bet(who, bet) => table.act(person(table, who).1, TableAction::Bet(bet)),
        Step::SideBet(who) => table.offer_side_bet("21+3").and_then(|()| {
            table.act(person(table, who).1, TableAction::SideStake { side_bet: "21+3".to_owned(), stake: 2 })
        }),
        Step::BuyIn(who, amount) => table.buy_in(person(table, who).0, Money::whole(amount)),
        Step::Rename(who, name) => table.rename(&name_of(table, who), name).map(drop),
        Step::Seats(ref seats) => table.change_seats(seats.iter().map(ToString::to_string).collect()),
        Step::Set(setting) => table.change_setting(setting.parse().unwrap()),
        Step::Reload => table.reload().map(drop),
        Step::Bank(who) => table.change_bank(who.map(|who| name_of(table, who)).as_deref()),
        Step::Game(game) => table.change_game(Request::of_game(game)),
        Step::CallOff => {
            table.call_round_off();
            Ok(())
        }
        Step::Reopen(game) => {
            let saved = SavedTable::from_json(&table.saved().to_json()).unwrap();
            assert!(saved == table.saved(), "{}", saved.to_json());
            let request = game.map_or_else(Request::default, Request::of_game);
            let reopened =
                CardTable::reopen(saved, request, CardSupply::new(None, Seed(2)), &Host::default());
            assert!(reopened.is_ok() || game.is_some(), "{:?}", reopened.err());
            reopened.map(|reopened| *table = reopened)
        }
    }
    .is_ok()
}

fn assert_money_adds_up(accounts: &Accounts) {
    let sum = |amount: fn(&Belongings) -> Money| accounts.everyone().map(amount).sum::<Money>();
    let held = sum(|each| each.bankroll)
        + accounts.pot.unwrap_or_default()
        + accounts.kitty.unwrap_or_default()
        + accounts.house;
    assert_eq!(held, sum(|each| each.bought), "{accounts:#?}");
}

/// What each player has bought and holds, unless that is just what they came with.
fn fortunes(accounts: &Accounts) -> BTreeMap<PlayerId, [Money; 2]> {
    let all = accounts.standings().into_iter().map(|each| (each.id, [each.bought, each.holds]));
    all.filter(|(_, money)| *money != [Money::whole(BANKROLL); 2]).collect()
}

/// If the kitty has been shared out, each player who was seated has gained the same, to within rounding.
fn assert_fortunes_are_kept(before: &Accounts, after: &Accounts, expected: BTreeMap<PlayerId, [Money; 2]>) {
    let is_shared_out = after.kitty.is_none() && before.is_for_money;
    let kitty = match before.kitty {
        Some(kitty) if is_shared_out => kitty,
        _ => return assert_eq!(fortunes(after), expected),
    };
    let holds = |all: &BTreeMap<PlayerId, [Money; 2]>, id| {
        all.get(id).map_or(Money::whole(BANKROLL), |money| money[1])
    };
    for each in &before.seated {
        let gain = holds(&fortunes(after), &each.id) - holds(&expected, &each.id);
        assert!(
            (gain.units() - kitty.units() / before.seated.len() as f64).abs() < 1e-8,
            "{before:#?}{after:#?}"
        );
    }
}

fn riding(accounts: &Accounts) -> BTreeMap<PlayerId, &[u32]> {
    accounts
        .everyone()
        .filter(|each| !each.riding.is_empty())
        .map(|each| (each.id, &each.riding[..]))
        .collect()
}

/// Checks what a change has kept of the bank, the pot and the riding stakes.
fn assert_bank_is_kept(before: &Accounts, table: &CardTable, is_same_game: bool) {
    let after = table.saved().accounts;
    let banker_stays = after.seated.iter().any(|each| Some(each.id) == before.banker);
    let can_bank = after.seated.len() > 1 && table.sitting().house().has_dealer();
    if before.banker.is_none() || banker_stays && can_bank {
        assert_eq!(after.banker, before.banker);
    } else {
        assert_eq!(after.banker.is_some(), can_bank, "the bank passes to another seat");
    }
    if !is_same_game {
        return assert!(
            riding(&after).is_empty()
                && after.rounds_dealt == 0
                && after.kitty.is_none()
                && after.memory.keys() == 0
        );
    }
    assert_eq!((riding(&after), &after.memory), (riding(before), &before.memory));
    assert!(after.kitty == before.kitty || after.is_for_money != before.is_for_money);
    if after.banker == before.banker && after.is_for_money == before.is_for_money {
        assert_eq!((after.pot, after.rounds_dealt), (before.pot, before.rounds_dealt));
    }
}

/// Makes a change, and checks what it has kept. `settings` are those that have been set, for each game.
fn check_change(table: &mut CardTable, step: &Step, settings: &mut BTreeMap<String, Vec<Override>>) {
    let before = table.saved();
    let mut expected = fortunes(&before.accounts);
    let buyer =
        if let Step::BuyIn(who, amount) = *step { Some((person(table, who).1, amount)) } else { None };
    if !change(table, step) {
        return assert!(table.saved() == before, "a change that fails changes nothing");
    }
    if let Some((buyer, amount)) = buyer {
        let money = expected.entry(buyer).or_insert([Money::whole(BANKROLL); 2]);
        *money = money.map(|each| each + Money::whole(amount));
    }
    let after = table.saved();
    assert_fortunes_are_kept(&before.accounts, &after.accounts, expected);
    match step {
        Step::Bank(who) => assert_eq!(after.accounts.banker.is_some(), who.is_some()),
        _ => assert_bank_is_kept(&before.accounts, table, after.game == before.game),
    }

    let set = settings.entry(after.game).or_default();
    if let Step::Set(setting) = step {
        let setting: Override = setting.parse().unwrap();
        set.retain(|earlier| earlier.name != setting.name);
        set.push(setting);
    }
    assert_eq!(table.latest().overrides, *set);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..seeded(40) })]

    #[test]
    fn the_money_adds_up_and_each_change_keeps_what_it_should(
        game in select(&GAMES[..6]),
        steps in prop::collection::vec(step(), 1..40),
        seed: u64,
    ) {
        let request = request(game, &["@Ann", "@Ben", "stand-at"], Some("@Ben"));
        let cards = CardSupply::new(None, Seed(seed));
        let mut table = CardTable::open(request, cards, Money::whole(BANKROLL), &Host::default()).unwrap();
        let mut settings = BTreeMap::new();
        for step in &steps {
            let Step::Play(picks) = step else {
                check_change(&mut table, step, &mut settings);
                take_up_any_waiting_change(&mut table);
                continue;
            };
            for &pick in picks {
                play(&mut table, pick);
                take_up_any_waiting_change(&mut table);
            }
        }
    }
}

fn take_up_any_waiting_change(table: &mut CardTable) {
    let before = table.saved().accounts;
    assert_money_adds_up(&before);
    table.take_up_waiting_change();
    assert_fortunes_are_kept(&before, &table.saved().accounts, fortunes(&before));
    assert_bank_is_kept(&before, table, true);
    assert_money_adds_up(&table.saved().accounts);
}
