//! The key under which the simulator's fast path remembers how a round goes on.

use super::machine::{Round, Stage};
use crate::cards::Scoring;
use crate::table::{Layout, Payout, PlayerHand, ShapeId, Spot, Stake, VerdictId};

/// A round of one hand, with the shapes of the hands in place of their cards. Rounds with the same outline go
/// on alike, for as long as the rules and the player go by shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    stage: Stage,
    step: usize,
    stake: Stake,
    is_raised: bool,
    verdict: Option<VerdictId>,
    owed: (u8, bool),
    /// What insurance pays if it wins, and what it pays as the dealer's cards stand.
    insurance: Option<[Payout; 2]>,
    hand: ShapeId,
    dealer: ShapeId,
    face_up: ShapeId,
}

impl Outline {
    pub fn without_hand(self) -> Outline {
        Outline { hand: ShapeId::default(), ..self }
    }
}

impl Round {
    /// The outline of a round that wants a card. There is none for a round of several hands.
    ///
    /// Every field of the round is named here, with the reason if it is left out. So a new field does not
    /// compile until someone has decided whether it belongs in the key.
    pub fn outline(&self, scoring: &Scoring) -> Option<Outline> {
        let Round {
            layout,
            stage,
            step,
            // These are a record of the past, which changes nothing to come.
            replies: _,
            record: _,
            // There is one hand, and no question waits.
            hand: _,
            stakes: _,
            offers: _,
            moves: _,
            withheld: _,
            // This says who is asked, which changes no card and no verdict.
            asks_without_choice: _,
            // This is only room to work in.
            verdicts: _,
        } = self;
        let Layout {
            hands,
            spots,
            dealer,
            face_up,
            // The fast path is used only where the limits cover anything that a hand may stake.
            limits: _,
            is_raised,
            // The fast path plays no table that has either. An automaton that only measures luck may be wrong.
            banker: _,
            pot: _,
            // A hook that reads these has noted a fact of the table, which no link may depend on.
            number: _,
            surroundings: _,
            // There are none before the round is over.
            transfers: _,
            // This is the same in every round that one automaton learns.
            side_stakes: _,
            // These follow from the deal and from the dealer's cards.
            hidden: _,
            bankers_shape: _,
            // A hook cannot read the discards, and a player that does must note a fact beyond the shapes.
            discards: _,
        } = layout;
        let [
            PlayerHand {
                hand,
                stake,
                owed,
                is_owed_down,
                spot: _,
                seat: _,
                // This follows from the deal and from the hand's shape.
                down: _,
                verdict,
                // The stage tells whether the hand's turn is over.
                stood: _,
            },
        ] = &hands[..]
        else {
            return None;
        };
        let Spot {
            insurance,
            // Payouts are for a bet of 1, and nothing is paid before the round is over.
            seat: _,
            bet: _,
            payout: _,
            unpaid: _,
            rides: _,
            // A player that goes by these must note a fact beyond the shapes.
            parted: _,
            opening: _,
            unsplit_discards: _,
        } = spots.first()?;
        Some(Outline {
            stage: *stage,
            step: *step,
            stake: *stake,
            is_raised: *is_raised,
            verdict: *verdict,
            owed: (*owed, *is_owed_down),
            insurance: insurance.map(|insurance| {
                [insurance.pays(true), insurance.pays(scoring.starts_with_natural(dealer.cards()))]
            }),
            hand: hand.shape(),
            dealer: dealer.shape(),
            // Nothing looks at the face-up cards alone once the hole cards are turned.
            face_up: if *stage == Stage::DealerDraws { ShapeId::default() } else { face_up.shape() },
        })
    }
}
