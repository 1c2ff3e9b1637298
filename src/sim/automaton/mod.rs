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
use crate::table::{Count, Hidden, House, Payout, SeatId, Shoe, Side, Step, VerdictId};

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
    /// For each hole card, how many of the dealer's steps and of the player's come before it.
    holes: Vec<(usize, usize)>,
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
    fn places(&self, spots: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.deal.iter().scan(0, move |next, &step| {
            let (first, stride) = (*next, usize::from(step.side() == Side::Player));
            *next += 1 + stride * (spots - 1);
            Some((first, stride))
        })
    }

    /// Which way a seat goes at a fork by the count, after this many cards of a round.
    #[inline(always)]
    fn by_count(
        &self,
        links: &[Link],
        shoe: &Shoe,
        seat: SeatId,
        spots: usize,
        cards: usize,
    ) -> Option<Link> {
        if spots > 1 && self.deal.contains(&Step::Down) {
            return None;
        }
        let hole = |&(dealers, players): &(usize, usize)| {
            Some(Hidden { card: *shoe.undealt().get(dealers + players * spots)?, holder: None })
        };
        let true_count = |holes: &[Hidden]| Count::new(shoe, holes, seat).after(cards).true_count();
        let count = match &self.holes[..] {
            [only] => true_count(&[hole(only)?]),
            all => true_count(
                &all.iter().map(hole).collect::<Option<ArrayVec<_, { House::MAX_OPENING_CARDS }>>>()?,
            ),
        };
        links.get((count - COUNTS.start) as usize).copied()
    }

    /// The opening cards of one of this many spots and of the dealer, in the order of the deal.
    #[inline]
    pub fn opening_cards(
        &self,
        cards: &[Card],
        spot: usize,
        spots: usize,
    ) -> impl Iterator<Item = (Step, Card)> + Clone {
        self.places(spots)
            .zip(&self.deal)
            .map(move |((first, stride), &step)| (step, cards[first + stride * spot]))
    }

    /// How the only hand at a table ends if it does not split, and after how many cards.
    #[inline(always)]
    pub fn recall(&self, shoe: &Shoe) -> Option<(Ending, usize)> {
        let cards = shoe.undealt();
        // The usual deal is unrolled, so that its four cards are looked up side by side.
        let start = match cards.get(..self.opening)? {
            &[a, b, c, d] => {
                let [ab, cd] =
                    [[a, b], [c, d]].map(|[high, low]| self.kind(high) * self.kinds + self.kind(low));
                self.links[ab * (self.kinds * self.kinds) + cd]
            }
            opening => self.start(opening.iter().copied()),
        };
        let (mut link, mut used) = (start, self.opening);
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
