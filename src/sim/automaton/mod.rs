//! A memory of how one hand goes, card by card, against the dealer.
//!
//! Each state wants a card, and each kind of card links it to the next state or to an ending. The
//! automaton knows no rule: it is [learnt](learn) from the plain round, and only where the game and
//! the player go by shapes or by the true count. Any other link says to play the plain round.
//! [Following links](walk) only peeks at the cards and asks no script, so the plain round can then
//! start as if nothing had been tried.

mod learn;
mod walk;

pub use walk::Walk;

use arrayvec::ArrayVec;

use crate::cards::Card;
use crate::table::{Count, Hand, Hidden, House, Payout, SeatId, Shapes, Shoe, Side, Step, VerdictId};
use crate::text::Result;

/// The place in `links` where a state's links start, or else one of the values below. The place is
/// odd if the card is the dealer's to draw.
type Link = u32;
/// Plus the number of an ending, and of a fork.
const ENDS: Link = 1 << 30;
const FORKS: Link = 2 << 30;
const PLAIN: Link = Link::MAX;
/// The true counts that a fork has links for.
const COUNTS: std::ops::Range<i32> = -12..13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub payout: Payout,
    pub verdict: VerdictId,
    /// The hand stood, so the verdict holds only if the dealer draws no more.
    stood: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Fork {
    /// A link for each true count: that after the deal if this is an offer, and otherwise that now.
    Count { is_offer: bool, links: Vec<Link> },
    /// The two hands of a split.
    Split([Link; 2]),
}

pub struct Automaton {
    /// Cards of one worth are one kind. By [`Card::index`].
    kind_of: [u8; Card::INDICES],
    kinds: usize,
    deal: Vec<Step>,
    /// How many of the first cards are looked up together. Their links come first.
    opening: usize,
    links: Vec<Link>,
    endings: Vec<Ending>,
    forks: Vec<Fork>,
}

impl Automaton {
    #[inline]
    fn kind(&self, card: Card) -> usize {
        self.kind_of[card.index()].into()
    }

    /// Takes as many cards as are looked up together.
    #[inline]
    fn start(&self, opening: impl Iterator<Item = Card>) -> Link {
        self.links[opening.fold(0, |place, card| place * self.kinds + self.kind(card))]
    }

    #[inline]
    fn after(&self, state: Link, card: Card) -> Link {
        self.links[state as usize + self.kind(card)]
    }

    #[inline]
    fn ending(&self, link: Link) -> Option<Ending> {
        self.endings.get(link.wrapping_sub(ENDS) as usize).copied()
    }

    #[inline]
    fn fork(&self, link: Link) -> Option<&Fork> {
        self.forks.get(link.wrapping_sub(FORKS) as usize)
    }

    /// For each step of a deal to this many spots, where its first card lies, and how far on each
    /// next spot's does.
    #[inline]
    fn places(&self, spots: usize) -> impl Iterator<Item = (usize, usize)> {
        self.deal.iter().scan(0, move |next, &step| {
            let (first, stride) = (*next, usize::from(step == Step::Player));
            *next += 1 + stride * (spots - 1);
            Some((first, stride))
        })
    }

    /// Which way a seat goes at a fork by the count, after this many cards of a round.
    #[inline]
    fn by_count(
        &self,
        links: &[Link],
        shoe: &Shoe,
        seat: SeatId,
        spots: usize,
        cards: usize,
    ) -> Option<Link> {
        let mut holes = ArrayVec::<Hidden, { House::MAX_OPENING_CARDS }>::new();
        for ((place, _), _) in self.places(spots).zip(&self.deal).filter(|each| *each.1 == Step::Hole) {
            holes.push(Hidden { card: *shoe.undealt().get(place)? });
        }
        let count = Count::new(shoe, &holes, seat).after(cards).true_count();
        links.get((count - COUNTS.start) as usize).copied()
    }

    /// The opening cards of one of this many spots, and the dealer's.
    #[inline]
    pub fn opening_hands(
        &self,
        cards: &[Card],
        spot: usize,
        spots: usize,
        shapes: &mut Shapes,
    ) -> Result<[Hand; 2]> {
        let mut hands = [Hand::default(); 2];
        for (first, stride) in self.places(spots) {
            let side = if stride > 0 { Side::Player } else { Side::Dealer };
            hands[side as usize].take(cards[first + stride * spot], side, shapes)?;
        }
        Ok(hands)
    }

    /// How the only hand at a table ends if it does not split, and after how many cards.
    #[inline]
    pub fn recall(&self, shoe: &Shoe) -> Option<(Ending, usize)> {
        let cards = shoe.undealt();
        let (mut link, mut used) = (self.start(cards.get(..self.opening)?.iter().copied()), self.opening);
        loop {
            while link < ENDS {
                (link, used) = (self.after(link, *cards.get(used)?), used + 1);
            }
            if let Some(ending) = self.ending(link) {
                return Some((ending, used));
            }
            let Fork::Count { links, .. } = self.fork(link)? else { return None };
            link = self.by_count(links, shoe, 0, 1, used)?;
        }
    }
}
