//! The cards whose suits the player has seen. The suit of any other card is left to chance.

use crate::cards::{Card, Suit};
use crate::table::{House, Side, Step};

/// Which of the shown cards a hand starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ShownStart {
    /// For the player, none. The dealer's hand has the face-up cards where the deal put them.
    Deal,
    /// The dealer's face-up cards, without the hole cards.
    FaceUp,
    /// The player's cards when the round was opened, and now.
    Opening,
    Held,
    /// The one that it kept at a split.
    Kept(Card),
}

#[derive(Default)]
pub struct Shown {
    pub opening: Vec<Card>,
    pub held: Vec<Card>,
    pub face_up: Vec<Card>,
    /// The cards that are out of the shoe, and in neither hand.
    pub elsewhere: Vec<Card>,
}

impl Shown {
    /// The card at this place in a hand, if it has been shown.
    pub fn card(&self, side: Side, origin: ShownStart, place: usize, house: &House) -> Option<Card> {
        match (side, origin) {
            (Side::Player, ShownStart::Deal) => None,
            (Side::Dealer, ShownStart::Deal) => {
                let mut face_up = self.face_up.iter().copied();
                let dealers = house.deal.iter().filter(|&&whom| whom.side() == Side::Dealer);
                dealers.map(|&whom| if whom == Step::Up { face_up.next() } else { None }).nth(place)?
            }
            (_, ShownStart::FaceUp) => self.face_up.get(place).copied(),
            (_, ShownStart::Opening) => self.opening.get(place).copied(),
            (_, ShownStart::Held) => self.held.get(place).copied(),
            (_, ShownStart::Kept(card)) => (place == 0).then_some(card),
        }
    }

    /// How many of each suit are out of the shoe, among the cards that are `wanted`.
    pub fn gone(&self, wanted: impl Fn(Card) -> bool) -> [usize; 4] {
        let out = self.held.iter().chain(&self.face_up).chain(&self.elsewhere);
        Suit::ALL.map(|suit| out.clone().filter(|&&card| card.suit() == Some(suit) && wanted(card)).count())
    }
}
