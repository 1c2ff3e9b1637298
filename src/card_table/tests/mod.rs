mod changes;
mod secrets;

use super::{CardSupply, CardTable, SavedTable, TableAction};
use crate::cards::{CardList, Seed};
use crate::host::Host;
use crate::request::Request;
use crate::sitting::PlayerId;
use crate::table::{Money, Move, Reply};

fn request(game: &str, seats: &[&str], bank: Option<&str>) -> Request {
    let seats = seats.iter().map(ToString::to_string).collect();
    Request { seats, bank: bank.map(String::from), ..Request::of_game(game) }
}

fn table_with_cards(request: Request, cards: &str) -> CardTable {
    let cards = CardSupply::new(Some(CardList::parse("cards", cards).unwrap()), Seed(1));
    CardTable::open(request, cards, Money::whole(100), &Host::default()).unwrap()
}

#[test]
fn a_reply_is_taken_only_from_the_person_who_is_asked_and_only_once() {
    let mut table = table_with_cards(
        request("blackjack", &["@Ann", "@Ben", "basic"], None),
        "2S 2H 10C 7D 3S 3H 10D 10H 4S 4H",
    );
    let [ann, ben, bot] = [0, 1, 2].map(PlayerId);
    table.act(ben, TableAction::Deal { on_auto: false }).unwrap();
    let (asked, to) = table.awaited_reply().unwrap();
    assert_eq!(asked, ann);

    let hit = TableAction::Reply { to, reply: Reply::Move(Move::Hit) };
    let refusal =
        |table: &mut CardTable, author| table.act(author, hit.clone()).unwrap_err().message().to_owned();
    assert_eq!(refusal(&mut table, ben), "the table waits for Ann");
    assert_eq!(refusal(&mut table, bot), "you have no seat at this table");
    table.act(ann, hit.clone()).unwrap();
    assert_eq!(refusal(&mut table, ann), "that question has been answered already");
    assert_eq!(table.sitting().view(0).seats[0].hands[0].cards, ["2S", "3S", "4S"]);
}

#[test]
fn a_round_that_is_called_off_pays_the_hands_that_are_decided() {
    let mut table =
        table_with_cards(request("blackjack", &["@Ann", "@Ben"], None), "10S 10H 7D 6S 6H 10D KS");
    table.act(PlayerId(0), TableAction::Bet(5)).unwrap();
    table.act(PlayerId(1), TableAction::Bet(7)).unwrap();
    table.act(PlayerId(0), TableAction::Deal { on_auto: false }).unwrap();
    let (ann, to) = table.awaited_reply().unwrap();
    table.act(ann, TableAction::Reply { to, reply: Reply::Move(Move::Hit) }).unwrap();

    // Ann is bust, and Ben has yet to play.
    let saved = table.saved().accounts;
    table.call_round_off();
    assert_eq!(saved, table.sitting().accounts());
    assert_eq!(Vec::from_iter(saved.seated.iter().map(|each| each.bankroll.units())), [95.0, 100.0]);
}

#[test]
fn side_stakes_belong_to_one_person_at_one_game() {
    let stake = |table: &mut CardTable, stake| {
        table.offer_side_bet("perfect-pairs").unwrap();
        table
            .act(PlayerId(0), TableAction::SideStake { side_bet: "perfect-pairs".to_owned(), stake })
            .unwrap();
    };
    let stakes = |table: &CardTable| {
        Vec::from_iter(table.sitting().seats().iter().map(|seat| seat.side_stake("perfect-pairs")))
    };
    let mut table = table_with_cards(request("blackjack", &["@Ann"], None), "2S");
    stake(&mut table, 5);
    table.change_game(Request::of_game("pontoon")).unwrap();
    stake(&mut table, 2);
    table.change_seats(vec!["@Ann".to_owned(), "@Ben".to_owned()]).unwrap();
    assert_eq!(stakes(&table), [2, 0]);

    let saved = SavedTable::from_json(&table.saved().to_json()).unwrap();
    let cards = CardSupply::new(None, Seed(1));
    let mut reopened =
        CardTable::reopen(saved, Request::of_game("blackjack"), cards, &Host::default()).unwrap();
    table.change_game(Request::of_game("blackjack")).unwrap();
    for table in [&mut table, &mut reopened] {
        assert_eq!(stakes(table), [5, 0]);
        table.change_game(Request::of_game("pontoon")).unwrap();
        assert_eq!(stakes(table), [2, 0]);
    }
}
