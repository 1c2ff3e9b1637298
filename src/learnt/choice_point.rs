//! What the learnt play goes by. It is read from a [`Scene`], so it holds no hidden card.

use arrayvec::ArrayVec;

use crate::chart::Row;
use crate::hooks::{Fact, HandFact, Scene};
use crate::table::{Move, Question, Reply, Side, Stakes};

/// Longer hands are played as a hand of this many cards is.
const MOST_CARDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct ChoicePoint {
    /// Where there is a ladder, the stakes of this question are the places on the ladder.
    pub(super) question: Question,
    pub(super) ladder: Option<Ladder>,
    pub(super) totals: TotalsInView,
    pub(super) build: Build,
    /// How many bets are on the hand, or the most that may be staked.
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

/// A long list of stakes, cut to its two smallest, its middle one and its largest. A pot changes such a list in every round,
/// and what is learnt of one ladder holds for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ladder([u16; 4]);

impl Ladder {
    const PLACES: Stakes = Stakes([0b1111, 0]);

    fn of(stakes: Stakes) -> Option<Ladder> {
        let all: ArrayVec<u16, { Stakes::MAX as usize + 1 }> = stakes.iter().collect();
        (all.len() >= 4).then(|| Ladder([0, 1, all.len() / 2, all.len() - 1].map(|place| all[place])))
    }

    /// The stake that a lesson's reply stands for.
    pub fn meant(self, reply: Reply) -> Reply {
        if let Reply::Stake(place) = reply { Reply::Stake(self.0[usize::from(place)]) } else { reply }
    }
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
        let hand = &scene.shape(Side::Player).tally;
        let dealer = &scene.shape(Side::Dealer).tally;
        let totals = TotalsInView {
            hand: Row::of_total(hand),
            dealer: Row::of_total(dealer),
            dealers_cards: dealer.len() as u8,
            switch: if question == Question::Switch { cards_to_switch(scene) } else { [0; 4] },
        };
        let ladder = if let Question::Stake(stakes) = question { Ladder::of(stakes) } else { None };
        let stake = match question {
            Question::Stake(stakes) => stakes.nearest(Stakes::MAX.into()).into(),
            _ => scene.table.map_or(1, |table| table.stake.whole()),
        };
        let first_guess = match question {
            Question::Move(moves) => {
                let is_low = 3 * hand.lowest() < 2 * scene.shapes.scoring().target();
                let plain = if is_low { [Move::Hit, Move::Stand] } else { [Move::Stand, Move::Hit] };
                let legal = plain.into_iter().find(|&each| moves.can(each)).or_else(|| moves.iter().next());
                Reply::Move(legal.unwrap_or(Move::Stand))
            }
            Question::Stake(stakes) if ladder.is_some() => Reply::Stake(stakes.may_fold().into()),
            Question::Stake(stakes) => Reply::Stake(stakes.nearest(1)),
            Question::Offer(_) => Reply::Decline,
            _ => question.houses_way().unwrap_or(Reply::Keep),
        };
        ChoicePoint {
            question: if ladder.is_some() { Question::Stake(Ladder::PLACES) } else { question },
            ladder,
            totals,
            build: if hand.pair() { Build::Pair } else { Build::Cards(hand.len().min(MOST_CARDS) as u8) },
            stake: stake.max(1).into(),
            first_guess,
        }
    }

    /// The reply to the question that was asked, for a reply to [`ChoicePoint::question`].
    #[inline]
    pub(super) fn meant(&self, reply: Reply) -> Reply {
        self.ladder.map_or(reply, |ladder| ladder.meant(reply))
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
