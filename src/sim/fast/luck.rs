//! The luck of a round's cards.
//!
//! Before a card is drawn, each kind `k` that it could be has a [rough value](super::values) `v(k)`,
//! and a share `p(k)` of the undealt shoe. The draw's luck is `v(the kind drawn) − Σ p(k)·v(k)`. With
//! a bust worth −1 and any other card +0.2, where 60% of the shoe would bust, that is −0.48 for a bust
//! and +0.72 otherwise. Its mean is 0, whatever `v` is. The lots that a strategy draws are treated
//! in the same way. This is AIVAT (Burch and others, 2018).
//!
//! For that to hold, `v` and whether a card is counted at all must depend on no later card. So the
//! cards are followed in the order dealt, and where the automaton cannot go on, the luck so far stands.
//! It does not matter if the real round goes another way: that only leaves more noise.

use std::rc::Rc;

use arrayvec::ArrayVec;

use super::automaton::Automaton;
use super::link::Link;
use super::run::KnownRound;
use super::side_values::{SideValues, luck_of_deal};
use super::values::{ByKind, RoughValues};
use super::walk::{Bet, Observer, Walk};
use crate::sim::stats::Luck;
use crate::sitting::Sitting;
use crate::table::{House, Shoe};

/// Bets beyond this many are left with their luck in.
const MAX_BETS: usize = House::MAX_SEATS.pow(2) + House::MAX_SEATS;

/// For each kind: 1 for that kind, and 0 for every other.
const ONE_OF_KIND: [ByKind; size_of::<ByKind>() / size_of::<f32>()] = {
    let mut ones = [[0.0; _]; _];
    let mut kind = 0;
    while kind < ones.len() {
        ones[kind][kind] = 1.0;
        kind += 1;
    }
    ones
};

/// Measures the luck of your bets in each round.
pub struct LuckMeter {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    side_bets: Vec<SideValues>,
    /// How many cards of each kind the full shoe holds.
    full_shoe: ByKind,
    /// For each card since the shuffle: 1 for its kind, less each kind's share before the card was drawn. A
    /// draw's luck is the sum of the products of these and the values.
    surprises: Vec<ByKind>,
}

/// Adds up the luck of the cards that a walk passes.
struct LuckSum<'a> {
    /// From the round's first card on.
    surprises: &'a [ByKind],
    /// What each bet's luck is multiplied by. Another seat's bet has no weight.
    weights: &'a [Option<Luck>],
    values: &'a RoughValues,
    /// The products of values and surprises since the last end of cards.
    products: ByKind,
    luck: Luck,
}

impl LuckSum<'_> {
    #[inline(always)]
    fn add(&mut self, values: &ByKind, card: usize) {
        let surprise = &self.surprises[card];
        self.products = std::array::from_fn(|kind| self.products[kind] + values[kind] * surprise[kind]);
    }
}

impl<'a> Observer<'a> for LuckSum<'a> {
    const FOLLOWS_GUESSES: bool = true;

    #[inline(always)]
    fn at_count(&mut self, automaton: &'a Automaton, count: usize) {
        self.values = &automaton.values[count];
    }

    #[inline(always)]
    fn opening_card(&mut self, step: usize, row: usize, card: usize) {
        self.add(self.values.after_opening_card(step, row), card);
    }

    #[inline(always)]
    fn card(&mut self, state: Link, card: usize) {
        self.add(self.values.after(state), card);
    }

    #[inline(always)]
    fn lot(&mut self, fork: Link, result: usize) {
        self.products[0] += self.values.luck_of_lot(fork, result);
    }

    #[inline(always)]
    fn end_of_cards(&mut self, bet: usize) {
        let products = std::mem::take(&mut self.products);
        let quarters: [f32; 4] = std::array::from_fn(|lane| products.iter().skip(lane).step_by(4).sum());
        let luck = f64::from((quarters[0] + quarters[2]) + (quarters[1] + quarters[3]));
        if let Some(weight) = self.weights[bet] {
            self.luck.net += luck * weight.net;
            self.luck.for_one += luck * weight.for_one;
            self.luck.on_the_side += luck * weight.on_the_side;
        }
    }
}

impl LuckMeter {
    /// The automata are by seat, and were learnt for luck at the `scratch` sitting.
    pub fn new(automata: Vec<Rc<Automaton>>, scratch: &mut Sitting) -> LuckMeter {
        let side_bets = 0..scratch.rules().side_bets.len();
        let side_bets = side_bets.map(|side_bet| SideValues::learn(side_bet, scratch)).collect();
        let mut full_shoe = ByKind::default();
        for card in scratch.house().shoe() {
            full_shoe[automata[0].kind(card)] += 1.0;
        }
        LuckMeter { automata, side_bets, full_shoe, surprises: Vec::new() }
    }

    /// Works out the surprises of a shoe that has just been shuffled. Burnt cards are unseen, so they count as undealt.
    pub fn after_shuffle(&mut self, shoe: &Shoe) {
        let automaton = &*self.automata[0];
        let is_finite = !shoe.is_infinite();
        let mut kinds_left = self.full_shoe;
        let mut cards_left: f32 = self.full_shoe.iter().sum();
        self.surprises.clear();
        self.surprises.extend(shoe.undealt().iter().map(|&card| {
            let drawn = &ONE_OF_KIND[automaton.kind(card) % ONE_OF_KIND.len()];
            let share = cards_left.recip();
            let surprise: ByKind = std::array::from_fn(|kind| drawn[kind] - kinds_left[kind] * share);
            if is_finite {
                kinds_left = std::array::from_fn(|kind| kinds_left[kind] - drawn[kind]);
                cards_left -= 1.0;
            }
            surprise
        }));
    }

    /// The luck of the round that follows the one `before` it in a run, at a table with one bet.
    #[inline(never)]
    pub fn of_one_bet(&self, sitting: &Sitting, before: KnownRound, bet: u32) -> Luck {
        let bets = [Bet::of_seat(&self.automata[0], 0, sitting.you(), sitting.seats())];
        let weights = [Some(Luck { net: bet.into(), for_one: 1.0, on_the_side: 0.0 })];
        self.of_cards(sitting.shoe(), before, 1, &bets, &weights)
    }

    /// The luck of the next round, whose bets are on the table.
    pub fn of_bets(&self, sitting: &Sitting) -> Luck {
        let layout = sitting.layout();
        let you = sitting.you();
        // A banker has the other side of every bet.
        let is_banker = layout.banker == Some(you);
        let sign = if is_banker { -1.0 } else { 1.0 };
        let your_spots = if is_banker { layout.spots.len() } else { layout.spots_of(you).count() };
        let for_one = sign / your_spots as f64;
        let mut bets = ArrayVec::<_, MAX_BETS>::new();
        let mut weights = ArrayVec::<_, MAX_BETS>::new();
        for (spot, each) in layout.spots.iter().enumerate() {
            let weight = Luck { net: sign * f64::from(each.bet), for_one, on_the_side: 0.0 };
            bets.push(Bet::of_seat(&self.automata[each.seat], spot, each.seat, sitting.seats()));
            weights.push((is_banker || each.seat == you).then_some(weight));
        }
        let mut on_the_deal = 0.0;
        for side in &layout.side_stakes {
            match &self.side_bets[side.side_bet] {
                SideValues::OnTheDeal(levels) => on_the_deal += luck_of_deal(levels, side, sitting),
                SideValues::AtTheEnd(automaton) if !bets.is_full() => {
                    bets.push(Bet::on_the_side(automaton, side.spot));
                    weights.push(Some(Luck {
                        net: side.stake.into(),
                        for_one: 0.0,
                        on_the_side: side.stake.into(),
                    }));
                }
                SideValues::AtTheEnd(_) | SideValues::Unknown => {}
            }
        }
        let luck = self.of_cards(sitting.shoe(), KnownRound::default(), layout.spots.len(), &bets, &weights);
        Luck { net: luck.net + on_the_deal, on_the_side: luck.on_the_side + on_the_deal, ..luck }
    }

    #[inline(always)]
    fn of_cards(
        &self,
        shoe: &Shoe,
        before: KnownRound,
        spots: usize,
        bets: &[Bet],
        weights: &[Option<Luck>],
    ) -> Luck {
        let from = usize::from(before.end);
        let automaton = bets[0].automaton;
        let surprises = self.surprises.get(shoe.dealt().len() + from..).unwrap_or_default();
        let sum = LuckSum {
            surprises,
            weights,
            values: &automaton.values[0],
            products: ByKind::default(),
            luck: Luck::default(),
        };
        let mut walk = Walk::new(shoe, from, spots, bets, sum).within(surprises.len());
        walk.lots[0] = before.lots;
        let is_alone = bets.len() == 1 && automaton.looks_up_whole_deal();
        let followed = if is_alone { walk.follow_alone() } else { walk.follow_turns() };
        if followed.is_some() {
            walk.follow_dealer_for_each(|bet| weights[bet].is_some());
        }
        walk.observer.luck
    }
}
