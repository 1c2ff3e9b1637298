//! Nothing that a seat is shown depends on a card that is hidden from it.

use proptest::prelude::*;

use super::{arbitrary_sitting, tables};
use crate::cards::{Card, Seed, Stream, below};
use crate::hooks::{Fact, Scene};
use crate::host::Host;
use crate::learnt::ChoicePoint;
use crate::request::Matchup;
use crate::sitting::{Funding, Occupant, unwatched};
use crate::table::{Counter, Move, Shoe, Side, Step, Tags};
use crate::testing::seeded;

fn all_that_shows(scene: &Scene) -> String {
    let of_table = [
        Fact::TrueCount,
        Fact::Offer,
        Fact::CardsLeft,
        Fact::Withheld,
        Fact::RunningCount,
        Fact::Bankroll,
        Fact::LastNet,
        Fact::Stakes(false),
    ];
    let of_moves = Move::every().flat_map(|each| [Fact::Can(each), Fact::IsFree(each)]);
    let facts: Vec<i64> = of_moves.chain(of_table).map(|fact| scene.read(fact)).collect();
    let (others, count) = (scene.others().collect::<Vec<_>>(), scene.table.unwrap().count);
    format!(
        "{:?} {:?} {others:?} {:?} {facts:?} {:?} {:?}",
        scene.hand.cards,
        scene.dealer.cards,
        scene.second(),
        count.unseen(),
        count.seen().len()
    )
}

/// What a strategy, the learnt play and your view are shown at each of your questions, with how many hands have been decided by then.
fn shown(matchup: &Matchup, cards: Vec<Card>, picks: &[usize]) -> Vec<(usize, String)> {
    let mut table = arbitrary_sitting(matchup, picks, 0, Funding::Credit);
    let tags = Tags::new(|card| 1 << card.rank().index());
    table.change_shoe(Shoe::fixed(&matchup.game.house, cards));
    table.count_for_you(Counter { tags, own: None });
    table.occupy_every_seat(Occupant::Person);
    table.take_bets(false, &mut unwatched).unwrap();
    table.start(&mut unwatched).unwrap();
    let mut shown = Vec::new();
    while let Some(ask) = table.ask() {
        let decided = table.layout().hands.iter().filter(|each| each.verdict.is_some()).count();
        // Hands that the peek ends are shown, and differ.
        if table.layout().hands.iter().skip(ask.hand + 1).any(|each| each.verdict.is_some()) {
            break;
        }
        if ask.seat == table.you() {
            let to_strategy = table.show(table.round(), ask, all_that_shows);
            let to_learnt = table.show(table.round(), ask, |scene| ChoicePoint::of(ask.question, scene));
            shown.push((decided, format!("{to_strategy} {to_learnt:?} {:?}", table.view(table.you()))));
        }
        let reply = table.consult(ask).unwrap();
        table.reply(ask, reply, None, &mut unwatched).unwrap();
    }
    shown
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(60) })]

    #[test]
    fn another_hidden_card_shows_the_same_at_any_table(
        table in tables(&["stand-at"]),
        picks in prop::collection::vec(0..12usize, 1..40),
        seed: u64,
    ) {
        let matchup = table.matchup(&Host::default()).unwrap();
        let (house, mut chance) = (&matchup.game.house, Seed(seed).generator(Stream::Choices, 0));
        let mut cards = house.shoe();
        (1..cards.len()).for_each(|place| cards.swap(place, below(&mut chance, place + 1)));
        let (mut changed, mut spare) = (cards.clone(), cards.len());
        let spots = |step: Step| if step.side() == Side::Player { house.seats * house.hands } else { 1 };
        let steps = house.deal.iter().flat_map(|&step| (0..spots(step)).map(move |spot| (step, spot / house.hands)));
        // A seat that plays before you may bust, and so show its cards. A raise is news of the hole cards.
        let is_hidden = |(step, seat)| step == Step::Hole && !house.has_raise() || step == Step::Down && seat > matchup.you();
        for (place, _) in steps.enumerate().filter(|each| is_hidden(each.1)) {
            spare -= 1;
            changed.swap(place, spare);
        }
        let [one, other] = [cards, changed].map(|cards| shown(&matchup, cards, &picks));
        // The peek may end hands, which all can see.
        for (one, other) in one.iter().zip(&other).take_while(|(one, other)| one.0 == other.0) {
            prop_assert_eq!(one, other);
        }
    }
}
