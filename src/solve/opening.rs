//! The start of a round: the face-up cards, the hole cards, the peek and the offers.

use super::detail::Witness;
use super::graph::NodeId;
use super::kinds::{Kind, Pile};
use super::shown::ShownStart;
use super::stock::{Stock, runs_out};
use super::{Attempt, Solver, refusal};
use crate::cards::Card;
use crate::hooks::Hook;
use crate::table::{Marks, Move, Odds, Offers, Payout, ShapeId, Side, Step};
use crate::text::Result;

/// One way that the hole cards can be.
pub struct Hole {
    kinds: Vec<Kind>,
    /// The dealer's whole opening hand, in the order dealt.
    pub dealer: Vec<Card>,
    shape: ShapeId,
}

/// The face-up cards, and what they leave.
pub struct Upcards {
    pub cards: Vec<Card>,
    shape: ShapeId,
    pub pile: Pile,
    pub stock: Stock,
    pub holes: Vec<Hole>,
    pub hole_cards: usize,
}

/// Which hole cards let play go on.
#[derive(Clone, PartialEq)]
pub struct Peek {
    /// For each of [`Upcards::holes`]. Suits can make it other than 0 or 1.
    pub goes_on: Vec<f64>,
    /// The holes that may stop play, each with the chance that it does.
    stops: Vec<(Vec<Kind>, f64)>,
}

/// What is known of an opening hand before it is played.
pub struct Opened {
    pub hand: NodeId,
    pub peek: Peek,
    /// What the rounds that `opening` ends are worth.
    pub ended: f64,
    pub offers: Offers,
    /// What taking insurance adds, if it is offered.
    pub insurance: f64,
    /// The hand after an early surrender, if that is offered.
    pub surrendered: Option<NodeId>,
}

/// An opening hand, with its chance of being dealt.
pub struct Root {
    pub opened: Opened,
    pub chance: f64,
    /// The same under the strategy's stakes, times the [scale](super::detail::Detail::scale).
    pub followed: f64,
    /// Its value after an early surrender.
    pub surrendered: f64,
}

impl Root {
    /// The one of this hand, among roots that are in the order of their hands.
    pub fn of(roots: &[Root], hand: NodeId) -> Option<&Root> {
        roots.binary_search_by_key(&hand, |root| root.opened.hand).ok().map(|place| &roots[place])
    }
}

impl Peek {
    fn new(upcards: &Upcards, goes_on: Vec<f64>) -> Peek {
        let stops = upcards
            .holes
            .iter()
            .zip(&goes_on)
            .filter(|each| *each.1 < 1.0)
            .map(|(hole, goes_on)| (hole.kinds.clone(), 1.0 - goes_on));
        Peek { stops: stops.collect(), goes_on }
    }

    /// For a hand that has surrendered, since `opening` is then not asked.
    pub fn none(upcards: &Upcards) -> Peek {
        Peek::new(upcards, vec![1.0; upcards.holes.len()])
    }

    pub fn always_stops(&self) -> bool {
        self.goes_on.iter().all(|&goes_on| goes_on == 0.0)
    }

    /// The chance that play goes on, with `out` gone.
    #[inline]
    pub fn chance(&self, stock: &Stock, out: Pile) -> f64 {
        1.0 - self.stops.iter().map(|(hole, stops)| stops * stock.chance_of(hole, out)).sum::<f64>()
    }
}

impl Upcards {
    /// `shoe` still holds the face-up cards.
    pub fn new(face_up: &[Kind], shoe: &Stock, solver: &mut Solver) -> Result<Upcards> {
        let house = solver.oracle.rules.house.clone();
        let detail = &solver.oracle.detail;
        let shapes = &mut solver.oracle.rules.shapes;
        let pile = Pile::of(face_up.iter().copied());
        let hole_cards = house.dealt(Step::Hole);
        let stock = shoe.without(pile);
        let hole = |(kinds, _): (Vec<Kind>, f64)| {
            let mut ups = face_up.iter();
            let mut holes = kinds.iter();
            let next = |whom: &Step| match whom {
                Step::Player | Step::Down => None,
                Step::Up => ups.next(),
                Step::Hole => holes.next(),
            };
            let dealer: Vec<Card> =
                house.deal.iter().filter_map(next).map(|&kind| detail.kinds.witness(kind)).collect();
            Hole { shape: shapes.of(Side::Dealer, &dealer, Marks::NONE), dealer, kinds }
        };
        let holes = stock
            .runs(hole_cards, Pile::EMPTY)
            .ok_or_else(|| detail.too_large())?
            .into_iter()
            .map(hole)
            .collect();
        let cards: Vec<Card> = face_up.iter().map(|&kind| detail.kinds.witness(kind)).collect();
        Ok(Upcards {
            shape: shapes.of(Side::Dealer, &cards, Marks::NONE),
            cards,
            pile,
            stock,
            holes,
            hole_cards,
        })
    }

    pub fn witness(&self) -> Witness<'_> {
        Witness {
            cards: &self.cards,
            shape: self.shape,
            ordered: self.cards.len(),
            origin: ShownStart::FaceUp,
        }
    }

    pub fn open(&self, hand: NodeId, solver: &mut Solver) -> Attempt<Opened> {
        solver.check_workload()?;
        let Solver { oracle, hands, .. } = solver;
        let out = hands.nodes[hand].out;
        let state = hands.nodes[hand].key.state;
        if !self.stock.has(self.hole_cards, out) {
            return Err(runs_out().into());
        }
        let mut goes_on = Vec::new();
        let mut ended = 0.0;
        for hole in &self.holes {
            // The raise is news about the hole cards, just as the peek is. Holes that would have gone the other way get no weight.
            if oracle.raise(&hole.dealer)?.by_house != state.marks.raised {
                goes_on.push(0.0);
                continue;
            }
            let dealer = Witness {
                cards: &hole.dealer,
                shape: hole.shape,
                ordered: hole.dealer.len(),
                origin: ShownStart::Deal,
            };
            let verdict = oracle.judge(Hook::Opening, hands.witness(hand), dealer)?;
            ended += self.stock.chance_of(&hole.kinds, out) * verdict.net(state.stake);
            goes_on.push(verdict.goes_on);
        }
        let offers =
            oracle.steer(Hook::Offers, [hands.witness(hand), self.witness()], |rules, hand, dealer| {
                rules.offers(hand, dealer)
            })?;
        let house = &oracle.rules.house;
        if offers.first().is_some() && (house.has_raise() || house.pot.is_some()) {
            return Err(
                refusal("the game cannot be solved: it has an offer, and also a raise or a pot").into()
            );
        }
        let is_offered = |wanted| offers.iter().any(|offer| offer == wanted);
        let given_up = state.changed(hands.moving(hand).surrendered());
        let surrendered =
            is_offered(Move::Surrender).then(|| hands.with_state(hand, given_up, oracle)).transpose()?;
        oracle.may_insure |= is_offered(Move::Insure);
        let insurance = if is_offered(Move::Insure) {
            self.insurance(out, oracle.rules.odds_of_insurance(offers), solver)
                * f64::from(state.marks.multiple)
        } else {
            0.0
        };
        Ok(Opened { hand, peek: Peek::new(self, goes_on), ended, offers, insurance, surrendered })
    }

    /// Whichever of the dealer's first two cards are not face up are as good as the next in the shoe.
    fn insurance(&self, out: Pile, odds: Odds, solver: &Solver) -> f64 {
        let house = &solver.oracle.rules.house;
        let shown = house
            .deal
            .iter()
            .filter(|&&whom| whom.side() == Side::Dealer)
            .take(2)
            .filter(|&&whom| whom == Step::Up)
            .count();
        let value = |(run, chance): (Vec<Kind>, f64)| {
            let cards: Vec<Card> = run
                .iter()
                .map(|&kind| solver.detail().kinds.witness(kind))
                .chain(self.cards[..shown].iter().copied())
                .collect();
            chance * Payout::of_insurance(odds, house.scoring.tally(&cards).natural(&house.scoring)).units()
        };
        self.stock.runs(2 - shown, out).into_iter().flatten().map(value).sum()
    }
}

impl Opened {
    /// For each offer in turn, the best values of taking it and of declining it; and the hand's
    /// value. `played` is that of the rounds in which play goes on.
    pub fn weigh_offers(&self, played: f64, surrendered: f64) -> (Vec<(Move, [f64; 2])>, f64) {
        let mut value = self.ended + played;
        let mut weighed = Vec::new();
        for offer in self.offers.iter().collect::<Vec<_>>().into_iter().rev() {
            let taken = match offer {
                Move::Insure => value + self.insurance,
                Move::Surrender => surrendered,
                Move::Hit | Move::Stand | Move::Double | Move::Split | Move::Action(_) => {
                    unreachable!("`offers` cannot give {offer}")
                }
            };
            weighed.insert(0, (offer, [taken, value]));
            value = value.max(taken);
        }
        (weighed, value)
    }
}
