//! Each round is dealt twice, with other cards wherever one person cannot see. That person is told the same both times,
//! until a hidden card is turned up or has had its say.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{request, table_with_cards};
use crate::card_table::TableAction;
use crate::cards::{Card, Seed, Stream, below};
use crate::host::Host;
use crate::request::Request;
use crate::round::Event;
use crate::sitting::PlayerId;
use crate::table::SeatId;
use crate::testing::seeded;
use crate::trainer::Coaching;

const GAMES: [&str; 10] = [
    "playground",
    "ban-luck",
    "tests/data/prying.rhai",
    "tests/data/prying.rhai",
    "siete-y-media",
    "home-pontoon",
    "ochko",
    "vingt-et-un",
    "pontoon",
    "blackjack",
];

/// One thing that a person is told.
#[derive(Clone, Debug, PartialEq)]
enum Told {
    Event(Event),
    /// At a question of their own: its number, their view of the table, and the cards that they have not seen.
    Question(String),
}

/// All that a seat is told of one round. Where it can, each other seat makes the move that `earlier` has at that place.
fn all_that_is_told(
    request: &Request,
    cards: &[Card],
    seat: SeatId,
    picks: &[Index],
    earlier: &[Told],
) -> Vec<Told> {
    let cards: Vec<String> = cards.iter().map(Card::to_string).collect();
    let mut table = table_with_cards(request.clone(), &cards.join(" "));
    let reader = table.sitting().seats()[seat].id;
    let mut told = Vec::new();
    table.switch_coach(Coaching::ByStrategy);
    table.act(PlayerId(0), TableAction::Deal { on_auto: false }).unwrap();
    loop {
        let record = table.take_record();
        told.extend(record.iter().filter_map(|each| each.as_told_to(Some(reader))).cloned().map(Told::Event));
        let Some((asked, to)) = table.awaited_reply() else { return told };
        let sitting = table.sitting();
        if asked == reader {
            told.push(Told::Question(format!(
                "{to:?} {:?} {:?}",
                sitting.view(seat),
                sitting.count(seat).unseen()
            )));
        }
        let replies = sitting.ask().unwrap().question.replies();
        let earlier_word = match earlier.get(told.len()) {
            Some(Told::Event(Event::Move { word, .. })) if asked != reader => Some(word),
            _ => None,
        };
        let as_earlier =
            replies.iter().find(|&&reply| earlier_word == Some(&sitting.house().labels.ours(reply)));
        let reply = *as_earlier.unwrap_or(picks[told.len() % picks.len()].get(&replies));
        table.act(asked, TableAction::Reply { to, reply }).unwrap();
    }
}

/// Whether two deals may part here by the rules: a card is shown, a hand is decided, the house raises, or another seat could not make the
/// move that it made in the first deal.
fn may_part(one: &Told, other: &Told, seat: SeatId) -> bool {
    let shows_a_card = |told| matches!(told, &Told::Event(Event::Turn { .. } | Event::Verdict { .. }));
    let move_of_another = |told: &Told| match told {
        Told::Event(Event::Move { seat: mover, word, .. }) if *mover != seat => Some(word.clone()),
        _ => None,
    };
    let moves = move_of_another(one).zip(move_of_another(other));
    let raises = |told: &Told| matches!(told, Told::Event(Event::Notice { text }) if text.contains("raises"));
    let takes_an_offer = |told: &Told| move_of_another(told).is_some_and(|word| word == "surrender");
    takes_an_offer(one)
        || takes_an_offer(other)
        || raises(one)
        || raises(other)
        || shows_a_card(one)
        || shows_a_card(other)
        || moves.is_some_and(|(one, other)| one != other)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(250) })]

    #[test]
    fn other_hidden_cards_tell_a_person_the_same(
        game in select(&GAMES[..]),
        bank in select(&[None, Some("@Ann"), Some("@Cy")][..]),
        seat in 0..3usize,
        picks in prop::collection::vec(any::<Index>(), 1..20),
        seed: u64,
    ) {
        let bank = if game == "playground" { None } else { bank };
        let request = request(game, &["@Ann", "@Ben", "@Cy"], bank).played_by("stand-at", None);
        let matchup = request.matchup(&Host::default()).unwrap();
        let mut cards = matchup.game.house.shoe();
        let mut chance = Seed(seed).generator(Stream::Choices, 0);
        for place in 1..cards.len() {
            cards.swap(place, below(&mut chance, place + 1));
        }
        let first = all_that_is_told(&request, &cards, seat, &picks, &[]);

        // A banker who may raise looks at the hole cards.
        let sees_hole_cards = matchup.bank == Some(seat) && matchup.game.house.has_raise();
        let is_unseen = first.iter().filter_map(|told| match told {
            Told::Event(Event::Card { card, seat, .. }) => Some(card.is_none() && (seat.is_some() || !sees_hole_cards)),
            _ => None,
        });
        let unseen = is_unseen.enumerate().filter(|each| each.1);
        for ((place, _), spare) in unseen.zip((0..cards.len()).rev()) {
            cards.swap(place, spare);
        }
        let second = all_that_is_told(&request, &cards, seat, &picks, &first);

        if let Some((one, other)) = first.iter().zip(&second).find(|(one, other)| one != other) {
            prop_assert!(may_part(one, other, seat), "{one:?}\n{other:?}");
        }
    }
}
