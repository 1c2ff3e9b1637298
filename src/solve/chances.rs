//! The chances of the dealer's final hands, for many shoes at once. Most of a solve is spent here.
//!
//! A final hand that holds `m[k]` cards of each kind `k`, and can be drawn in `ways` orders, has
//! the chance `ways · Π falling(n[k], m[k]) / falling(Σn, Σm)` from a shoe of `n[k]`. Few hands
//! share all their cards, but many share their small cards, or their large ones. So each half's
//! product is worked out once, and a hand then costs two multiplications.

use rustc_hash::FxHashMap;

use super::kinds::{Kind, Pile};
use super::stock::Stock;

/// How many shoes are worked side by side, for the compiler to vectorise.
const LANES: usize = 8;
type Lanes = [f64; LANES];

/// Kinds below this make a hand's first half.
const SMALL_KINDS: Kind = 3;

/// A half that is another one and one card more.
struct Half {
    shorter: usize,
    kind: Kind,
    /// How many of that kind the shorter half holds.
    held: f64,
}

struct Term {
    halves: [u32; 2],
    ways: f64,
}

/// Final hands of one class and one length.
struct FinalGroup {
    class: usize,
    len: usize,
    terms: Vec<Term>,
}

pub struct Chances {
    pub classes: usize,
    /// Half 0 is empty, and is not listed.
    halves: Vec<Half>,
    groups: Vec<FinalGroup>,
    slots: FxHashMap<Pile, usize>,
    waiting: Vec<Pile>,
    /// By slot, then by class.
    results: Vec<f64>,
}

impl Chances {
    /// Each final hand is its class, the cards that it took from the stock, and its ways.
    pub fn new(classes: usize, finals: impl Iterator<Item = (usize, Pile, f64)>) -> Chances {
        let mut chances = Chances {
            classes,
            halves: Vec::new(),
            groups: Vec::new(),
            slots: FxHashMap::default(),
            waiting: Vec::new(),
            results: Vec::new(),
        };
        let mut halves = FxHashMap::default();
        let mut groups = FxHashMap::default();
        for (class, pile, ways) in finals {
            let mut ends = [(0, Pile::EMPTY); 2];
            for kind in pile.kinds() {
                let (shorter, part) = &mut ends[usize::from(kind >= SMALL_KINDS)];
                *shorter = *halves.entry((*shorter, kind)).or_insert_with(|| {
                    chances.halves.push(Half { shorter: *shorter, kind, held: part.count(kind).into() });
                    chances.halves.len()
                });
                *part = *part + Pile::one(kind);
            }
            let group = *groups.entry((class, pile.len())).or_insert_with(|| {
                chances.groups.push(FinalGroup { class, len: pile.len(), terms: Vec::new() });
                chances.groups.len() - 1
            });
            chances.groups[group].terms.push(Term { halves: ends.map(|end| end.0 as u32), ways });
        }
        chances
    }

    /// Asks for the chances with `out` gone from the stock. They are ready after [`Chances::work`].
    #[inline]
    pub fn request(&mut self, out: Pile) -> usize {
        let next = self.slots.len();
        *self.slots.entry(out).or_insert_with(|| {
            self.waiting.push(out);
            next
        })
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &[f64] {
        &self.results[slot * self.classes..][..self.classes]
    }

    /// How many products [`Chances::work`] would take.
    pub fn products_to_do(&self) -> usize {
        if self.waiting.is_empty() {
            return 0;
        }
        let terms: usize = self.groups.iter().map(|group| group.terms.len() + 4).sum();
        self.waiting.len().next_multiple_of(LANES).saturating_mul(terms + self.halves.len())
    }

    /// How many chances have been asked for.
    pub fn results(&self) -> usize {
        self.slots.len().saturating_mul(self.classes)
    }

    pub fn work(&mut self, stock: &Stock) {
        if self.waiting.is_empty() {
            return;
        }
        let longest = self.groups.iter().map(|group| group.len).max().unwrap_or(0);
        let mut products = vec![[1.0; LANES]; self.halves.len() + 1];
        let mut scales = vec![[1.0; LANES]; longest + 1];
        let mut sums = vec![[0.0; LANES]; self.classes];
        // Counts are taken as shares of the stock, so that no product overflows.
        let share = 1.0 / stock.total;
        let step = stock.depletion / stock.total;
        for batch in std::mem::take(&mut self.waiting).chunks(LANES) {
            let lanes = |of: &dyn Fn(Pile) -> f64| -> Lanes {
                std::array::from_fn(|lane| batch.get(lane).map_or(0.0, |&out| of(out)))
            };
            let left: Vec<Lanes> =
                (0..stock.counts.len()).map(|kind| lanes(&|out| stock.left(kind, out) * share)).collect();
            for (index, half) in self.halves.iter().enumerate() {
                let shorter = products[half.shorter];
                let left = left[half.kind];
                let gone = half.held * step;
                products[index + 1] = std::array::from_fn(|lane| shorter[lane] * (left[lane] - gone));
            }
            let totals = lanes(&|out| stock.total_left(out));
            for len in 0..longest {
                let cards = totals.map(|total| total - stock.depletion * len as f64);
                scales[len + 1] = std::array::from_fn(|lane| {
                    if cards[lane] > 0.0 { scales[len][lane] * stock.total / cards[lane] } else { 0.0 }
                });
            }
            sums.fill([0.0; LANES]);
            for group in &self.groups {
                let sum = sum_of(&group.terms, &products);
                let scale = scales[group.len];
                let so_far = sums[group.class];
                sums[group.class] = std::array::from_fn(|lane| so_far[lane] + sum[lane] * scale[lane]);
            }
            for lane in 0..batch.len() {
                self.results.extend(sums.iter().map(|sum| sum[lane]));
            }
        }
    }
}

#[inline]
fn sum_of(terms: &[Term], products: &[Lanes]) -> Lanes {
    let mut sum = [0.0; LANES];
    for term in terms {
        let small = &products[term.halves[0] as usize];
        let large = &products[term.halves[1] as usize];
        for lane in 0..LANES {
            sum[lane] += small[lane] * large[lane] * term.ways;
        }
    }
    sum
}
