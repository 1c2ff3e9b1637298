//! The value of each move for one hand.

use super::graph::HandState;
use super::opening::{Root, Upcards};
use super::pass::{Chooser, OtherHands};
use super::shown::{Shown, ShownStart};
use super::subgame::Subgame;
use super::{Attempt, Halt, Solver};
use crate::cards::Card;
use crate::table::{Marks, Move, Stake};
use crate::text::{Error, Result};

/// A hand in play, and all that its player has seen.
#[derive(Clone, Debug)]
pub struct Position {
    pub hand: Vec<Card>,
    pub marks: Marks,
    pub stake: Stake,
    /// The cards that the round was opened with.
    pub opening: Vec<Card>,
    pub face_up: Vec<Card>,
    /// Every other card that is out of the shoe.
    pub seen: Vec<Card>,
}

/// Values for each unit of the original bet, given that the round got this far.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub value: f64,
    /// Best first. A hand that is already over has none.
    pub moves: Vec<(Move, f64)>,
    /// For an opening hand, what taking each offer is worth, and what declining it is.
    pub offers: Vec<(Move, [f64; 2])>,
    pub ignores_suits: bool,
}

impl Solver {
    pub fn advise(&mut self, position: &Position) -> Result<Advice> {
        let Position { opening, hand, face_up, seen, .. } = position.clone();
        self.begin(Shown { opening, held: hand, face_up, elsewhere: seen }, false);
        self.refining(|solver| solver.advise_once(position))
    }

    fn advise_once(&mut self, position: &Position) -> Attempt<Advice> {
        self.oracle.pace(0, 1);
        let [face_up, opening, held] = [&position.face_up, &position.opening, &position.hand]
            .map(|cards| self.detail().kinds.each(cards));
        let upcards = Upcards::new(&face_up, &self.shoe(), self)?;
        // Unless suits are read, the same hands serve one position after another.
        let reads_suits = self.oracle.reads_suits();
        let is_opening = position.hand == position.opening;
        let [at_first, now] =
            [ShownStart::Opening, if is_opening { ShownStart::Opening } else { ShownStart::Held }].map(
                |origin| HandState {
                    origin: if reads_suits { origin } else { ShownStart::Deal },
                    ..HandState::FRESH
                },
            );
        let opening = self.hands.number(
            opening,
            HandState { origin: at_first.origin, ..HandState::at_first(position.marks) },
            &mut self.oracle,
        )?;
        let hand = self.hands.number(
            held,
            HandState { marks: position.marks, stake: position.stake, ..now },
            &mut self.oracle,
        )?;

        let mut root =
            Root { opened: upcards.open(opening, self)?, chance: 1.0, followed: 1.0, surrendered: 0.0 };
        self.value_surrenders(&upcards, vec![&mut root])?;
        let got_here = root.opened.peek.chance(&upcards.stock, self.hands.nodes[hand].key.pile);
        let mut advice = Advice { value: root.opened.ended, ..Advice::default() };
        let mut played = 0.0;
        if got_here > 1e-12 {
            let mut subgame = Subgame::new(self, &upcards, &root.opened.peek);
            let valued_hands = subgame.pass(
                &[hand],
                OtherHands { final_splits: position.marks.splits, ..OtherHands::NONE },
                &mut Chooser::Best,
            )?;
            played = subgame.value(hand);
            advice.value = played / got_here;
            advice.moves = valued_hands.last().map(|valued| valued.ranked(got_here)).unwrap_or_default();
        }
        if self.oracle.reads_suits() != reads_suits {
            return Err(Halt::Refine);
        }
        if root.opened.peek.always_stops() && position.hand.len() > position.opening.len() {
            let opening = self.oracle.rules.house.notation.cards(&position.opening);
            return Err(Error::usage(format!(
                "the round is over at {opening}, so the hand can draw no more cards"
            ))
            .note("list the cards in the order dealt")
            .into());
        }
        if hand == opening {
            advice.offers = root.opened.weigh_offers(played, root.surrendered).0;
        }
        advice.ignores_suits = reads_suits;
        let scale = f64::from(self.detail().scale(position.marks));
        advice.value *= scale;
        for (_, value) in &mut advice.moves {
            *value *= scale;
        }
        for (_, values) in &mut advice.offers {
            *values = values.map(|value| value * scale);
        }
        Ok(advice)
    }
}
