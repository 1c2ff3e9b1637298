//! The luck of a round's cards.
//!
//! Before a card is drawn, each kind `k` that it could be has a [rough value](super::values) `v(k)`,
//! and a share `p(k)` of the undealt shoe. The draw's luck is `v(the kind drawn) − Σ p(k)·v(k)`. With
//! a bust worth −1 and any other card +0.2, where 60% of the shoe would bust, that is −0.48 for a bust
//! and +0.72 otherwise. Its mean is 0, whatever `v` is. This is AIVAT (Burch and others, 2018).
//!
//! For that to hold, `v` and whether a card is counted at all must depend on no later card. So the
//! cards are followed in the order dealt, and where the automaton cannot go on, the luck so far stands.
//! It does not matter if the real round goes another way: that only leaves more noise.

use arrayvec::ArrayVec;

use super::values::{ByKind, Values};
use super::walk::MAX_HANDS;
use super::{Automaton, ENDS, FORKS, Fork, Link};
use crate::cards::Card;
use crate::table::{House, SeatId, Shoe, Step};

/// A round's luck, or what some luck is to be multiplied by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub net: f64,
    /// For a bet of 1, without side bets.
    pub for_one: f64,
}

/// For each card since the shuffle: 1 for its kind, less each kind's share before it was drawn. A
/// draw's luck is the sum of the products of these and the values.
pub struct Surprises {
    full: ByKind,
    of_cards: Vec<ByKind>,
}

/// Something that rides on the cards of a spot.
#[derive(Clone, Copy)]
pub struct Bet<'a> {
    pub automaton: &'a Automaton,
    pub spot: usize,
    /// A side bet has none, and draws no card.
    pub seat: Option<SeatId>,
    /// Another seat's has none.
    pub weight: Option<Luck>,
}

struct Follower<'a> {
    shoe: &'a Shoe,
    /// How many of the undealt cards come before the round.
    from: usize,
    /// Both start with the round's first card, and they are of one length.
    cards: &'a [Card],
    surprises: &'a [ByKind],
    spots: usize,
    dealt: usize,
    used: usize,
    /// Of the spot that is being played.
    splits: u8,
    /// Your hands that wait for the dealer.
    waiting: ArrayVec<(Bet<'a>, Link), MAX_HANDS>,
    luck: Luck,
}

#[inline(always)]
fn add_products(sums: &mut ByKind, values: &ByKind, surprise: &ByKind) {
    *sums = std::array::from_fn(|kind| sums[kind] + values[kind] * surprise[kind]);
}

impl Surprises {
    pub fn new(automaton: &Automaton, house: &House) -> Surprises {
        let mut full = ByKind::default();
        house.shoe().into_iter().for_each(|card| full[automaton.kind(card)] += 1.0);
        Surprises { full, of_cards: Vec::new() }
    }

    /// For a shoe that has just been shuffled. Burnt cards are unseen, so they count as undealt.
    pub fn look(&mut self, automaton: &Automaton, shoe: &Shoe) {
        const ONES: [ByKind; size_of::<ByKind>() / 4] = {
            let (mut ones, mut kind) = ([[0.0; _]; _], 0);
            while kind < ones.len() {
                (ones[kind][kind], kind) = (1.0, kind + 1);
            }
            ones
        };
        let (mut left, mut cards, is_finite) =
            (self.full, self.full.iter().sum::<f32>(), !shoe.is_infinite());
        self.of_cards.clear();
        self.of_cards.extend(shoe.undealt().iter().map(|&card| {
            let (one, share) = (&ONES[automaton.kind(card) % ONES.len()], cards.recip());
            let surprise: ByKind = std::array::from_fn(|kind| one[kind] - left[kind] * share);
            if is_finite {
                (left, cards) = (std::array::from_fn(|kind| left[kind] - one[kind]), cards - 1.0);
            }
            surprise
        }));
    }

    /// Of a round that starts `from` one of the undealt cards. The bets of its spots come first, in order.
    #[inline(always)]
    pub fn luck(&self, shoe: &Shoe, from: usize, spots: usize, bets: &[Bet]) -> Luck {
        let surprises = self.of_cards.get(shoe.dealt().len() + from..).unwrap_or_default();
        let cards = shoe.undealt().get(from..).unwrap_or_default();
        let ready = surprises.len().min(cards.len());
        let (cards, surprises, waiting, luck) =
            (&cards[..ready], &surprises[..ready], ArrayVec::new(), Luck::default());
        let mut follower =
            Follower { shoe, from, cards, surprises, spots, dealt: 0, used: 0, splits: 0, waiting, luck };
        match bets {
            [only] if only.automaton.opening == only.automaton.deal.len() => follower.follow_alone(*only),
            _ => follower.follow(bets),
        };
        follower.luck
    }
}

impl<'a> Follower<'a> {
    /// With no other hand to wait for, it goes straight on to the dealer's cards.
    #[inline(always)]
    fn follow_alone(&mut self, bet: Bet<'a>) -> Option<()> {
        let (automaton, mut sums, mut place) = (bet.automaton, ByKind::default(), 0);
        (self.dealt, self.used) = (automaton.opening, automaton.opening);
        let (seen, values) = self.values_in_deal(bet)?;
        for (step, &card) in self.cards[..automaton.opening].iter().enumerate() {
            place *= automaton.kinds;
            let values = values[usize::from(step >= seen)].after_opening_card(step, place);
            add_products(&mut sums, values, &self.surprises[step]);
            place += automaton.kind(card);
        }

        let link = self.draw(bet, automaton.links[place], 0, values[1], sums)?;
        if link >= FORKS {
            self.play_hand(bet, link)?;
            self.play_dealer();
        }
        Some(())
    }

    fn follow(&mut self, bets: &[Bet<'a>]) -> Option<()> {
        let (first, stride) = bets.first()?.automaton.places(self.spots).last()?;
        self.dealt = first + 1 + stride * (self.spots - 1);
        self.used = self.dealt;
        let starts: ArrayVec<_, MAX_HANDS> =
            bets.iter().take(MAX_HANDS).map(|&bet| self.deal(bet)).collect::<Option<_>>()?;
        for (place, &bet) in bets.iter().enumerate() {
            self.splits = 0;
            self.play_hand(bet, *starts.get(place)?)?;
        }
        self.play_dealer();
        Some(())
    }

    /// The place among its automaton's counts that is nearest to the count after this many cards.
    #[inline(always)]
    fn count(&self, bet: Bet, cards: usize) -> usize {
        let counts = bet.automaton.counts.len();
        let count = |seat| bet.automaton.count(self.shoe, seat, self.spots, self.from..self.from + cards);
        let found = bet.seat.filter(|_| counts > 1).and_then(count);
        found.map_or(counts / 2, |count| (count.max(0) as usize).min(counts - 1))
    }

    /// How many steps it takes to deal all that is no hole card; and the values by the count before the
    /// deal, and by that after those steps. Nothing, unless the cards of the deal are ready.
    #[inline(always)]
    fn values_in_deal(&self, bet: Bet<'a>) -> Option<(usize, [&'a Values; 2])> {
        let seen = bet.automaton.deal.iter().rposition(|&step| step != Step::Hole)? + 1;
        let values = || [0, self.dealt].map(|cards| &bet.automaton.values[self.count(bet, cards)]);
        (self.dealt <= self.cards.len()).then(|| (seen, values()))
    }

    /// The link after a spot's opening cards and the dealer's.
    fn deal(&mut self, bet: Bet<'a>) -> Option<Link> {
        let (seen, values) = self.values_in_deal(bet)?;
        let (automaton, mut sums, mut place, mut link) = (bet.automaton, ByKind::default(), 0, 0);
        for (step, (first, stride)) in automaton.places(self.spots).enumerate() {
            let (at, values) = (first + stride * bet.spot, values[usize::from(step >= seen)]);
            while let Some(&Fork::Guess(guess)) = automaton.fork(link) {
                link = guess;
            }
            let values = match step < automaton.opening {
                true => {
                    place *= automaton.kinds;
                    values.after_opening_card(step, place)
                }
                false if link < ENDS => {
                    place = link as usize;
                    values.after(link)
                }
                false => break,
            };
            if bet.weight.is_some() {
                add_products(&mut sums, values, &self.surprises[at]);
            }
            place += automaton.kind(self.cards[at]);
            link = if step + 1 < automaton.opening { 0 } else { automaton.links[place] };
        }
        self.enter(bet, sums);
        Some(link)
    }

    fn play_hand(&mut self, bet: Bet<'a>, mut link: Link) -> Option<()> {
        if bet.seat.is_some() {
            link = self.draw_on(bet, link, 1)?;
        }
        if bet.seat.is_none() || link < FORKS {
            return if bet.weight.is_some() { self.waiting.try_push((bet, link)).ok() } else { Some(()) };
        }
        let &Fork::Split(hands) = bet.automaton.fork(link)? else { return None };
        self.splits = self.splits.checked_add(1)?;
        hands.into_iter().try_for_each(|hand| self.play_hand(bet, hand))
    }

    fn play_dealer(&mut self) {
        let from = self.used;
        while let Some((bet, link)) = self.waiting.pop() {
            self.used = from;
            self.draw_on(bet, link, 0);
        }
    }

    fn draw_on(&mut self, bet: Bet<'a>, link: Link, until: Link) -> Option<Link> {
        self.draw(bet, link, until, &bet.automaton.values[self.count(bet, self.used)], ByKind::default())
    }

    /// Draws until a hand ends or splits, or gets to a link with the bit `until`. It enters the luck of
    /// that with `sums`, even if the cards run out.
    #[inline(always)]
    fn draw(
        &mut self,
        bet: Bet,
        mut link: Link,
        until: Link,
        values: &Values,
        mut sums: ByKind,
    ) -> Option<Link> {
        let automaton = bet.automaton;
        let reached = loop {
            if link & (FORKS | ENDS | until) == 0 {
                let Some(&card) = self.cards.get(self.used) else { break None };
                add_products(&mut sums, values.after(link), &self.surprises[self.used]);
                (link, self.used) = (automaton.after(link, card), self.used + 1);
                continue;
            }
            link = match automaton.fork(link) {
                Some(&Fork::Resplit { most_splits, otherwise, .. }) if self.splits >= most_splits => {
                    otherwise
                }
                Some(&Fork::Guess(guess) | &Fork::Resplit { again: guess, .. }) => guess,
                Some(Fork::Count { is_offer, links }) => {
                    links[self.count(bet, if *is_offer { self.dealt } else { self.used })]
                }
                _ => break Some(link),
            };
        };
        self.enter(bet, sums);
        reached
    }

    #[inline(always)]
    fn enter(&mut self, bet: Bet, sums: ByKind) {
        let quarters: [f32; 4] = std::array::from_fn(|lane| sums.iter().skip(lane).step_by(4).sum());
        let luck = f64::from((quarters[0] + quarters[2]) + (quarters[1] + quarters[3]));
        if let Some(weight) = bet.weight {
            self.luck.net += luck * weight.net;
            self.luck.for_one += luck * weight.for_one;
        }
    }
}
