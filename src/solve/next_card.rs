//! What the next card may do to a hand. That is all the advice there is where nothing is bet.

use serde::Serialize;

use super::Position;
use crate::cards::Tally;
use crate::table::House;

/// The chances of the next card, each from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct NextCard {
    /// The chance that the hand busts.
    pub bust: f64,
    /// The chance that the hand makes the game's `TARGET`, which is usually 21.
    pub target: f64,
}

impl NextCard {
    /// Gives nothing in a game that is played for money, or if no card is left.
    pub(crate) fn of(position: &Position, house: &House) -> Option<NextCard> {
        if house.is_for_money() {
            return None;
        }
        let mut unseen = if house.is_infinite() { house.deck() } else { house.shoe() };
        if !house.is_infinite() {
            for card in position.hand.iter().chain(&position.seen) {
                if let Some(place) = unseen.iter().position(|each| each == card) {
                    unseen.swap_remove(place);
                }
            }
        }
        if unseen.is_empty() {
            return None;
        }
        let scoring = &house.scoring;
        let held = scoring.tally(&position.hand);
        let hands: Vec<Tally> = unseen.iter().map(|&card| scoring.add(held, scoring.worth(card))).collect();
        let busts = hands.iter().filter(|hand| hand.busted()).count();
        let targets = hands.iter().filter(|hand| hand.total() == scoring.target()).count();
        let all = hands.len() as f64;
        Some(NextCard { bust: busts as f64 / all, target: targets as f64 / all })
    }
}
