//! What cards are worth, and what a hand of them comes to.

use super::{Card, Rank, Suit};

/// The values that a card may count, as a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Worth(u128);

impl Worth {
    /// Takes at least one value, and none above [`Scoring::MAX`].
    pub fn of(values: impl IntoIterator<Item = u8>) -> Worth {
        Worth(values.into_iter().fold(0, |bits, value| bits | 1 << value))
    }

    pub fn high(self) -> u8 {
        self.0.ilog2() as u8
    }

    pub fn low(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    fn values(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8);
            rest &= rest.wrapping_sub(1);
            lowest
        })
    }
}

/// A game's card values and target. They are whole numbers here: in a game that has halves, all of
/// them are counted in halves, and [`Scoring::points`] gives what a player would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// The different worths, and each card's place among them by [`Card::index`].
    worths: [Worth; Scoring::MAX_WORTHS],
    places: [u8; 64],
    target: u8,
    has_halves: bool,
}

/// All that the score of a hand, and of any hand drawn from it, depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// Bit `t` is set if the cards can count `t`, for totals up to the target.
    reachable: u128,
    lowest: u32,
    len: u16,
    /// The value of the only card of a one-card hand, else 0.
    lone: u8,
    pair: bool,
    /// What the hand counts and whether that is bust, if a game's own `score` has said so. Adding a card drops this.
    counted: Option<(OwnTotals, bool)>,
}

/// What a game's own `score` says of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnTotals {
    /// The highest total that is not over the target, or else the lowest.
    pub total: u16,
    pub lowest: u16,
}

impl OwnTotals {
    pub const MAX: u16 = 10_000;

    /// Of a hand that may count any of these totals. There must be at least one.
    pub fn of(totals: &[u16], scoring: &Scoring) -> Option<OwnTotals> {
        let lowest = *totals.iter().min()?;
        let best = totals.iter().copied().filter(|&total| u32::from(total) <= scoring.target()).max();
        Some(OwnTotals { total: best.unwrap_or(lowest), lowest })
    }
}

impl Default for Tally {
    fn default() -> Tally {
        Tally::EMPTY
    }
}

impl Default for Scoring {
    fn default() -> Scoring {
        let mut scoring =
            Scoring { worths: [Worth::of([0]); _], places: [0; _], target: 21, has_halves: false };
        for card in Card::all() {
            let pips = (card.rank().index() as u8 + 1).min(10);
            scoring.places[card.index()] = pips;
            scoring.worths[usize::from(pips)] = Worth::of([pips, if pips == 1 { 11 } else { pips }]);
        }
        scoring
    }
}

impl Scoring {
    /// The most that a target or a card's value may be: a tally keeps one bit for each total.
    pub const MAX: u8 = 127;

    /// How many different worths there may be. The joker's is one of its own.
    pub const MAX_WORTHS: usize = 15;

    /// The standard values, but for those that are `given`, of which a later one wins. Gives nothing
    /// if that makes too many different worths.
    pub fn new(target: u8, has_halves: bool, given: &[(Card, Worth)]) -> Option<Scoring> {
        let standard = Scoring::default();
        let mut known = Vec::new();
        let mut scoring = Scoring { target, has_halves, ..standard };
        for card in Card::every() {
            let usual =
                || Worth::of(standard.worth(card).values().map(|value| value << u8::from(has_halves)));
            let worth = given.iter().rfind(|given| given.0 == card).map_or_else(usual, |given| given.1);
            let place =
                known.iter().position(|&other| other == worth && card != Card::JOKER).unwrap_or(known.len());
            if place == known.len() {
                known.push(worth);
            }
            *scoring.worths.get_mut(place)? = worth;
            scoring.places[card.index()] = place as u8;
        }
        Some(scoring)
    }

    pub fn has_halves(&self) -> bool {
        self.has_halves
    }

    /// A value or a total, as a player would count it.
    pub fn points(&self, value: impl Into<f64>) -> f64 {
        value.into() / if self.has_halves { 2.0 } else { 1.0 }
    }

    /// The same in writing, as in `7½`.
    pub fn written(&self, value: impl Into<u32>) -> String {
        match (self.has_halves, value.into()) {
            (false, value) => value.to_string(),
            (true, 1) => "½".to_owned(),
            (true, halves) => format!("{}{}", halves / 2, if halves % 2 == 1 { "½" } else { "" }),
        }
    }

    /// Reads a value or a total. A half may be written `7½`, `7.5`, `7,5` or `71/2`.
    pub fn read(&self, text: &str) -> Option<u32> {
        let half = ["½", ".5", ",5", "1/2"]
            .iter()
            .find_map(|half| text.strip_suffix(half))
            .filter(|_| self.has_halves);
        let whole = half.map_or(text, |whole| if whole.is_empty() { "0" } else { whole });
        let whole: u16 = whole.parse().ok().filter(|_| !whole.starts_with('+'))?;
        Some((u32::from(whole) << u8::from(self.has_halves)) + u32::from(half.is_some()))
    }

    pub fn target(&self) -> u32 {
        self.target.into()
    }

    /// A number below [`Scoring::MAX_WORTHS`] that cards share if they have one worth.
    #[inline]
    pub fn place(&self, card: Card) -> usize {
        self.places[card.index() % 64].into()
    }

    pub fn worth(&self, card: Card) -> Worth {
        self.worths[self.place(card)]
    }

    /// What most of its cards are worth.
    pub fn worth_of_rank(&self, rank: Rank) -> Worth {
        let [spade, heart, club, _] = Suit::ALL.map(|suit| self.worth(Card::new(rank, suit)));
        if heart == club { heart } else { spade }
    }

    /// The highest value: an ace is 11.
    pub fn value(&self, card: Card) -> u8 {
        self.worth(card).high()
    }

    pub fn add(&self, tally: Tally, worth: Worth) -> Tally {
        let high = worth.high();
        let low = worth.low();
        let up_to_target = u128::MAX >> (Scoring::MAX - self.target);
        Tally {
            reachable: worth.values().fold(0, |totals, value| totals | tally.reachable << value)
                & up_to_target,
            lowest: tally.lowest + u32::from(low),
            len: tally.len.saturating_add(1),
            lone: if tally.len == 0 { high } else { 0 },
            pair: tally.len == 1 && tally.lone == high,
            counted: None,
        }
    }

    pub fn starts_with_natural(&self, cards: &[Card]) -> bool {
        cards.get(..2).is_some_and(|first| self.tally(first).natural(self))
    }

    pub fn tally(&self, cards: &[Card]) -> Tally {
        cards.iter().fold(Tally::EMPTY, |tally, card| self.add(tally, self.worth(*card)))
    }
}

impl Tally {
    pub const EMPTY: Tally = Tally { reachable: 1, lowest: 0, len: 0, lone: 0, pair: false, counted: None };

    pub fn counted_as(self, score: OwnTotals, scoring: &Scoring) -> Tally {
        Tally { counted: Some((score, u32::from(score.total) > scoring.target())), ..self }
    }

    /// The highest total that is not over the target, or else the lowest.
    pub fn total(&self) -> u32 {
        let by_values = || self.reachable.checked_ilog2().unwrap_or(self.lowest);
        self.counted.map_or_else(by_values, |(score, _)| score.total.into())
    }

    /// The total with every card at its lower value.
    pub fn lowest(&self) -> u32 {
        self.counted.map_or(self.lowest, |(score, _)| score.lowest.into())
    }

    pub fn soft(&self) -> bool {
        self.total() > self.lowest()
    }

    pub fn busted(&self) -> bool {
        self.counted.map_or(self.reachable == 0, |(_, is_bust)| is_bust)
    }

    pub fn pair(&self) -> bool {
        self.pair
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Two cards that make the target. Whether they come from a split is the caller's concern.
    pub fn natural(&self, scoring: &Scoring) -> bool {
        self.len == 2 && self.total() == scoring.target()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_card, seeded};

    /// Tries every value of every card.
    fn brute_force(scoring: &Scoring, cards: &[Card]) -> (u32, bool, bool) {
        let totals = cards.iter().fold(vec![0], |totals, &card| {
            scoring
                .worth(card)
                .values()
                .flat_map(|value| totals.iter().map(move |total| total + u32::from(value)))
                .collect()
        });
        match totals.iter().copied().filter(|&total| total <= scoring.target()).max() {
            Some(total) => (total, total > totals[0], false),
            None => (totals[0], false, true),
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn scoring_agrees_with_brute_force_over_all_values_of_each_card(
            cards in prop::collection::vec(any_card(), 0..9),
            changes in prop::collection::vec((any_card(), prop::collection::vec(0..25u8, 1..5)), 0..4),
            target in prop_oneof![Just(21), 1..=Scoring::MAX],
        ) {
            let given: Vec<_> = changes.into_iter().map(|(card, values)| (card, Worth::of(values))).collect();
            let scoring = Scoring::new(target, false, &given).unwrap();
            let tally = scoring.tally(&cards);
            prop_assert_eq!((tally.total(), tally.soft(), tally.busted()), brute_force(&scoring, &cards));
        }
    }
}
