//! What the learnt play goes by. It is read from a [`Scene`], so it holds no hidden card.

use crate::chart::Row;
use crate::hooks::{Fact, HandFact, Scene};
use crate::table::{Move, Question, Reply, Side};

/// Longer hands are played as a hand of this many cards is.
const MOST_CARDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct ChoicePoint {
    pub(super) question: Question,
    pub(super) totals: TotalsInView,
    pub(super) build: Build,
    /// How many bets are on the hand.
    pub(super) stake: f64,
    /// The reply of a player who has learnt nothing.
    pub(super) first_guess: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TotalsInView {
    hand: Row,
    dealer: Row,
    dealers_cards: u8,
    /// The values of the four cards, if the question is whether to switch.
    switch: [u8; 4],
}

/// How a hand makes its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Build {
    Pair,
    Cards(u8),
}

impl Build {
    pub fn cards(self) -> usize {
        match self {
            Build::Pair => 2,
            Build::Cards(cards) => cards.into(),
        }
    }
}

impl ChoicePoint {
    #[inline]
    pub fn of(question: Question, scene: &Scene) -> ChoicePoint {
        let (hand, dealer) = (&scene.shape(Side::Player).tally, &scene.shape(Side::Dealer).tally);
        let totals = TotalsInView {
            hand: Row::of_total(hand),
            dealer: Row::of_total(dealer),
            dealers_cards: dealer.len() as u8,
            switch: if question == Question::Switch { cards_to_switch(scene) } else { [0; 4] },
        };
        let first_guess = match question {
            Question::Move(moves) => {
                let is_low = 3 * hand.lowest() < 2 * scene.shapes.scoring().target();
                let plain = if is_low { [Move::Hit, Move::Stand] } else { [Move::Stand, Move::Hit] };
                let legal = plain.into_iter().find(|&each| moves.can(each)).or_else(|| moves.iter().next());
                Reply::Move(legal.unwrap_or(Move::Stand))
            }
            Question::Stake(stakes) => Reply::Stake(stakes.nearest(1)),
            Question::Offer(_) => Reply::Decline,
            _ => question.houses_way().unwrap_or(Reply::Keep),
        };
        ChoicePoint {
            question,
            totals,
            build: if hand.pair() { Build::Pair } else { Build::Cards(hand.len().min(MOST_CARDS) as u8) },
            stake: scene.table.map_or(1, |table| table.stake.whole().max(1)).into(),
            first_guess,
        }
    }
}

/// Of the four orders that give the same hands with and without a switch, this gives the lowest.
fn cards_to_switch(scene: &Scene) -> [u8; 4] {
    let [first, second] = [0, 1].map(HandFact::ValueAt);
    let facts = [
        Fact::Hand(Side::Player, first),
        Fact::Hand(Side::Player, second),
        Fact::Second(first),
        Fact::Second(second),
    ];
    scene.note(&facts);
    let [a, b, c, d] = facts.map(|fact| scene.read(fact) as u8);
    [a, b, c, d].min([c, d, a, b]).min([b, a, d, c]).min([d, c, b, a])
}
