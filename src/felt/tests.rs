use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::replay::{self, Still};
use super::{Drawing, Nicknames, Scenery, Seen, news};
use crate::card_table::{CardSupply, CardTable, TableAction};
use crate::cards::{Card, CardList, Seed};
use crate::host::Host;
use crate::report::markup;
use crate::request::Request;
use crate::round::Event;
use crate::script::built_ins;
use crate::sitting::{Occupant, PlayerId};
use crate::table::{Money, Move, Reply};
use crate::testing::seeded;

const ANN: PlayerId = PlayerId(0);

fn table(game: &str, seats: &[&str], bank: Option<&str>, cards: CardSupply) -> CardTable {
    let seats = seats.iter().map(ToString::to_string).collect();
    let request = Request { seats, bank: bank.map(String::from), ..Request::of_game(game) };
    CardTable::open(request, cards, Money::whole(100), &Host::default()).unwrap()
}

fn stacked(cards: &str) -> CardSupply {
    CardSupply::new(Some(CardList::parse("cards", cards).unwrap()), Seed(1))
}

fn faces(still: &Still) -> Vec<Vec<Option<Card>>> {
    still.hands.iter().flatten().chain([&still.dealer]).map(|hand| hand.faces.clone()).collect()
}

fn games() -> Vec<&'static str> {
    let built_in = built_ins().filter(|script| script.is_playable_game()).map(|script| script.name);
    built_in.chain(["tests/data/prying.rhai"]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(120) })]

    /// So no card jumps as the last still is shown, and no still has a card that the viewer may not see.
    #[test]
    fn the_events_lead_to_the_cards_that_the_viewer_sees(
        game in select(games()),
        ann_banks: bool,
        viewer in select(&[None, Some(ANN), Some(PlayerId(1))][..]),
        picks in prop::collection::vec(any::<Index>(), 60),
        seed: u64,
    ) {
        let mut table = table(game, &["@Ann", "@Ben", "@Cy"], None, CardSupply::new(None, Seed(seed)));
        if ann_banks && table.sitting().house().has_dealer() {
            table.change_bank(Some("Ann")).unwrap();
        }
        let mut now = Still::default();
        let mut told = 0;
        for pick in picks {
            let acted = match table.awaited_reply() {
                Some((person, to)) => {
                    let reply = *pick.get(&table.sitting().ask().unwrap().question.replies());
                    table.act(person, TableAction::Reply { to, reply })
                }
                None => {
                    now = Still::default();
                    told = 0;
                    table.act(ANN, TableAction::Deal { on_auto: false })
                }
            };
            // Play at random may leave everyone broke.
            if acted.is_err() {
                break;
            }
            table.take_record();
            let scenery = Scenery::of(&table, viewer);
            now = replay::followed(now, &table.play_of_round()[told..], &scenery).now;
            told = table.play_of_round().len();
            prop_assert_eq!(faces(&now), faces(&replay::stills(None, &[], &scenery)[0]), "{}", game);
        }
    }
}

#[test]
fn the_money_and_the_result_come_after_the_last_card() {
    // Ann stands on 20, the bot hits 12 and stands on 19, and the dealer draws to 16 and busts.
    let mut table = table("blackjack", &["@Ann", "stand-at"], None, stacked("KS 10H 6C QS 2H 10C 7H KC"));
    let mut seen = Seen::default();
    table.act(ANN, TableAction::Deal { on_auto: false }).unwrap();
    table.take_record();
    assert_eq!(seen.catch_up(&Scenery::of(&table, Some(ANN))).len(), 1);
    let (_, to) = table.awaited_reply().unwrap();
    table.act(ANN, TableAction::Reply { to, reply: Reply::Move(Move::Stand) }).unwrap();
    table.take_record();

    let stills = seen.catch_up(&Scenery::of(&table, Some(ANN)));
    let [earlier @ .., last_card, result] = &stills[..] else { panic!("there are too few stills") };
    let chips = |still: &Still| Vec::from_iter(still.money.chips.iter().map(|each| each.1.units()));
    assert!(earlier.iter().chain([last_card]).all(|still| chips(still) == [100.0, 100.0]));
    assert_eq!((chips(result), faces(result)), (vec![101.0, 101.0], faces(last_card)));
    assert_eq!((last_card.hands[0][0].won, result.hands[0][0].won), (None, Some(Money::whole(1))));
    let cards = |still: &Still| faces(still).iter().flatten().flatten().count();
    assert!(stills.windows(2).all(|pair| cards(&pair[1]) - cards(&pair[0]) <= 1));
}

#[test]
fn a_screen_that_is_passed_on_keeps_nothing_of_its_last_viewer() {
    let mut table = table("siete-y-media", &["@Ann", "@Ben"], None, stacked("5S 6H 4C"));
    let mut seen = Seen::default();
    Drawing::of(&table, None, &mut seen, &|_| None);
    table.act(ANN, TableAction::Deal { on_auto: false }).unwrap();
    table.take_record();
    for (viewer, shown) in
        [(Some(ANN), [true, false]), (None, [false, false]), (Some(PlayerId(1)), [false, true])]
    {
        let drawing = serde_json::to_string(&Drawing::of(&table, viewer, &mut seen, &|_| None)).unwrap();
        assert_eq!(["5 of spades", "6 of hearts"].map(|card| drawing.contains(card)), shown);
    }
}

#[test]
fn a_bot_has_a_nickname_that_no_one_else_has() {
    let players = [(0, "Deuce", Occupant::Person), (1, "best", Occupant::Bot), (2, "best 2", Occupant::Bot)];
    let names =
        Nicknames::among(players.into_iter().map(|(id, name, occupant)| (PlayerId(id), name, occupant)));
    assert_eq!(
        names.put_into("The bank passes from best 2 to best, and not to Deuce or best-of-all."),
        "The bank passes from Pip to Trey, and not to Deuce or best-of-all."
    );
}

#[test]
fn a_player_is_not_told_what_to_type() {
    let mut table = table("ochko", &["@Ann", "@Ben"], None, stacked("6S"));
    let events: Vec<Event> =
        table.take_record().iter().filter_map(|each| each.as_told_to(None)).cloned().collect();
    assert!(format!("{events:?}").contains("type bank Ann"));
    let said = markup::sections(&news(&table, &events)).into_string();
    assert_eq!(said, "<p>The house holds the bank and keeps it.</p>");
}
