//! A memory of how one hand goes, card by card, against the dealer.
//!
//! Each state wants a card, and each kind of card links it to the next state or to an ending. The
//! automaton knows no rule: it is [learnt](super::learn) from the sitting, and only where the game and
//! the player go by shapes or by the playing count. Any other link says to play the sitting.
//! [Following links](super::walk) only peeks at the cards and asks no script, so the sitting can then
//! start as if nothing had been tried.
//!
//! To take the [luck](super::luck) out of a run, it also learns a guess for each link that is not sure, and
//! gives each link a [value](super::values).

use std::ops::Range;

use arrayvec::ArrayVec;

use super::switches::Switches;
use super::values::Values;
use crate::cards::Card;
use crate::hooks::{Lot, Memory};
use crate::sitting::Ledger;
use crate::table::{Count, Hidden, House, Payout, Purpose, SeatId, Shoe, Side, Step, VerdictId};

/// The place in `links` where a state's links start, or else one of the values below. The place is
/// odd if the card is the dealer's to draw.
pub type Link = u32;
/// Plus the number of an ending, and of a fork.
pub const ENDS: Link = 1 << 30;
pub const FORKS: Link = 2 << 30;
pub const PLAIN: Link = Link::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub payout: Payout,
    pub verdict: VerdictId,
    /// How many times its bet the hand has at stake.
    pub stake: u16,
    /// What it has paid for that stake and for insurance, in halves of its bet.
    pub halves_paid: u16,
    /// The hand stood, so the verdict holds only if the dealer draws no more.
    pub stood: bool,
    /// See [`Verdict::rides`](crate::table::Verdict::rides).
    pub rides: u8,
}

/// The round of a single hand, and after which of the undealt cards it ends.
#[derive(Clone, Copy, Default)]
pub struct KnownRound {
    pub ending: u32,
    pub end: u16,
    /// How many lots the player has drawn by then.
    pub lots: u16,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fork {
    /// A link for each playing count: that after the deal if this is an offer, and otherwise that now.
    Count { is_offer: bool, links: Vec<Link> },
    /// A link for each result of the player's next lot.
    Lot { lot: Lot, links: Vec<Link> },
    /// The place of a split among the automaton's splits.
    Split(usize),
    /// How the round went on with the cards that it was learnt from. With others, it may not.
    Guess(Link),
    /// A guess that a split hand splits `again` as the first did, unless there have been that many splits.
    Resplit { again: Link, most_splits: u8, otherwise: Link },
}

pub struct Automaton {
    /// Cards of one worth are one kind. By [`Card::index`].
    pub kind_of: [u8; Card::INDICES],
    pub kinds: usize,
    pub deal: Vec<Step>,
    /// For each hole card, how many of the dealer's steps and of the player's come before it.
    pub holes: Vec<(usize, usize)>,
    /// The step of the deal that gives a hand its second card.
    pub second_card: usize,
    /// How many of the first cards are looked up together. Their links come first.
    pub opening: usize,
    pub links: Vec<Link>,
    /// The links that are states, each after all that it leads to.
    pub states: Vec<Link>,
    pub endings: Vec<Ending>,
    pub forks: Vec<Fork>,
    /// Where the two hands of each split start.
    pub splits: Vec<[Link; 2]>,
    /// The counts that a fork has links for.
    pub counts: Range<i32>,
    /// The rough values at each count in `counts`.
    pub values: Vec<Values>,
    /// Whether a hand may hold a card that the other seats cannot count.
    pub hides_cards: bool,
    /// Whether any fork is a lot.
    pub draws_lots: bool,
    /// At a table with switches: which hands are switched, and how they go on.
    pub switches: Option<Box<Switches>>,
    /// No hand is offered anything that would put more than this many times its bet at stake.
    pub most_at_stake: u64,
}

impl Automaton {
    #[inline]
    pub fn kind(&self, card: Card) -> usize {
        self.kind_of[card.index()].into()
    }

    /// Whether a seat with these opening bets can pay for anything that it may be offered. The automaton knows
    /// nothing of table stakes, so it holds only then.
    #[inline]
    pub fn is_covered(&self, bets: u64, seat: SeatId, ledger: &Ledger) -> bool {
        ledger.covers(seat, bets * self.most_at_stake)
    }

    /// How many cards the deal to this many spots takes.
    #[inline]
    pub fn cards_dealt(&self, spots: usize) -> usize {
        if spots == 1 {
            self.deal.len()
        } else {
            self.places(spots).last().map_or(0, |(first, stride)| first + 1 + stride * (spots - 1))
        }
    }

    /// Takes as many cards as are looked up together.
    #[inline]
    fn start(&self, opening: impl Iterator<Item = Card>) -> Link {
        self.links[opening.fold(0, |place, card| place * self.kinds + self.kind(card))]
    }

    #[inline]
    pub fn after(&self, state: Link, card: Card) -> Link {
        self.links[state as usize + self.kind(card)]
    }

    #[inline]
    pub fn ending(&self, link: Link) -> Option<Ending> {
        self.endings.get(link.wrapping_sub(ENDS) as usize).copied()
    }

    #[inline]
    pub fn fork(&self, link: Link) -> Option<&Fork> {
        self.forks.get(link.wrapping_sub(FORKS) as usize)
    }

    /// For each step of a deal to this many spots, where its first card lies, and how far on each
    /// next spot's does.
    #[inline]
    pub fn places(&self, spots: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.deal.iter().scan(0, move |next, &step| {
            let (first, stride) = (*next, usize::from(step.side() == Side::Player));
            *next += 1 + stride * (spots - 1);
            Some((first, stride))
        })
    }

    /// The place among a fork's links of a seat's count, once these of the undealt cards are a round so far:
    /// none, or at least its deal.
    #[inline(always)]
    pub fn count(&self, shoe: &Shoe, seat: SeatId, spots: usize, round: Range<usize>) -> Option<i32> {
        if spots > 1 && self.hides_cards {
            return None;
        }
        let places = self.holes.iter().map(|(dealers, players)| round.start + dealers + players * spots);
        let hole = |place| Some(Hidden { card: *shoe.undealt().get(place)?, holder: None });
        let (one, several): (_, ArrayVec<_, { House::MAX_OPENING_CARDS }>);
        let holes: &[Hidden] = match (self.holes.len(), places.clone().next()) {
            _ if round.is_empty() => &[],
            (1, Some(only)) => {
                one = [hole(only)?];
                &one
            }
            _ => {
                several = places.map(hole).collect::<Option<_>>()?;
                &several
            }
        };
        // A fault is left for the sitting to meet.
        let count = Count::new(shoe, holes, seat).after(round.end).wanted_for(Purpose::Playing).ok()?;
        Some(count - self.counts.start)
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

    /// Follows the rounds of a single hand up to the shuffle, or until one cannot be told from its ending
    /// alone. It goes on after those that are `known`, until `rounds` is full, and tells how many there are.
    ///
    /// The processor often guesses wrongly where a round ends, and then starts its work again. So this
    /// loop does as little as it can, and all else is left for afterwards.
    #[inline(never)]
    pub fn follow(
        &self,
        shoe: &Shoe,
        memory: Option<&Memory>,
        rounds: &mut [KnownRound],
        known: usize,
    ) -> usize {
        let (cards, links, kinds, opening) = (shoe.undealt(), &self.links[..], self.kinds, self.opening);
        let (cut, mut next) =
            (shoe.cards_to_cut(), rounds[..known].last().map_or(0, |round| round.end as usize));
        let mut lots = 0;
        for (ended, round) in rounds.iter_mut().enumerate().skip(known) {
            let from = next;
            next += opening;
            // The usual deal is unrolled, so that its four cards are looked up side by side.
            let mut link = match cards.get(from..next) {
                Some(&[a, b, c, d]) => {
                    links[self.kind(a) * kinds.pow(3)
                        + self.kind(b) * kinds.pow(2)
                        + self.kind(c) * kinds
                        + self.kind(d)]
                }
                Some(opening) => self.start(opening.iter().copied()),
                None => return ended,
            };
            loop {
                while link < ENDS {
                    let Some(&card) = cards.get(next) else { return ended };
                    (link, next) = (links[link as usize + self.kind(card)], next + 1);
                }
                if link < FORKS {
                    break;
                }
                let after = match (self.fork(link), memory) {
                    (Some(Fork::Lot { lot, links }), Some(memory)) => {
                        lots += 1;
                        links.get(usize::from(lot.result(memory.random(lots - 1)))).copied()
                    }
                    _ => self.by_count(link, shoe, from..next),
                };
                let Some(after) = after else { return ended };
                link = after;
            }
            *round = KnownRound { ending: link - ENDS, end: next as u16, lots: lots as u16 };
            if next >= cut {
                return ended + 1;
            }
        }
        rounds.len()
    }

    /// Which way a single hand goes, if the link is a fork by the count.
    #[inline(never)]
    fn by_count(&self, link: Link, shoe: &Shoe, round: Range<usize>) -> Option<Link> {
        let Fork::Count { links, .. } = self.fork(link)? else { return None };
        links.get(self.count(shoe, 0, 1, round)? as usize).copied()
    }

    #[inline(always)]
    pub fn ending_of(&self, round: KnownRound) -> Ending {
        self.endings[round.ending as usize]
    }
}
