//! What it is worth to stand: the ways that the dealer can finish, and what each of them pays.

use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::classes::{ClassId, Signature, signature};
use super::graph::NodeId;
use super::opening::{Peek, View};
use super::oracle::Ending;
use super::stock::Pile;
use super::{Attempt, Solver};
use crate::hooks::Hook;
use crate::table::{Side, Stake};
use crate::text::Result;

/// The most chances kept for one way of drawing: 160 MB.
const MAX_RESULTS: usize = 20_000_000;
/// What asking a hook costs, against a product of chances.
pub const WORK_OF_A_QUESTION: f64 = 500.0;

/// One way of drawing. A dealer who watches the player's hand has several.
struct Drawing {
    /// The final hands, each with the number of orders that it can be drawn in.
    finals: Vec<(NodeId, f64)>,
    /// One final hand of each class.
    members: Vec<NodeId>,
    chances: Chances,
}

/// How one class of the player's hands fares.
struct Prospect {
    drawing: usize,
    /// Against each class of the drawing's final hands.
    endings: Vec<Ending>,
}

/// A value of standing that has been asked for.
#[derive(Clone, Copy)]
pub struct Standing {
    class: u32,
    slot: u32,
}

/// The dealer, with given face-up cards and given hole cards that let play go on.
#[derive(Default)]
pub struct Dealer {
    drawings: Vec<Drawing>,
    drawing_of: FxHashMap<Signature, usize>,
    prospects: Vec<Option<Prospect>>,
}

impl Dealer {
    /// Asks what a hand of this class gets with `out` gone. It is ready after [`Dealer::work`].
    #[inline]
    pub fn request(
        &mut self,
        class: ClassId,
        out: Pile,
        view: &View,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<Standing> {
        let drawing = match self.prospects.get(class) {
            Some(Some(prospect)) => prospect.drawing,
            _ => self.foresee(class, view, peek, solver)?,
        };
        let out = if view.stock.depletion == 0.0 { Pile::EMPTY } else { out };
        Ok(Standing { class: class as u32, slot: self.drawings[drawing].chances.request(out) as u32 })
    }

    pub fn work(&mut self, view: &View, solver: &mut Solver) -> Result<()> {
        for drawing in &mut self.drawings {
            let (products, results) = drawing.chances.cost();
            solver.spend(if results > MAX_RESULTS { f64::INFINITY } else { products })?;
            drawing.chances.work(&view.stock);
        }
        Ok(())
    }

    /// The value, and the chance of all the endings together.
    #[inline]
    pub fn value(&self, standing: Standing, stake: Stake) -> (f64, f64) {
        let Some(prospect) = &self.prospects[standing.class as usize] else { return (0.0, 0.0) };
        let chances = self.drawings[prospect.drawing].chances.get(standing.slot as usize);
        let (mut mean, mut total) = (Ending::default(), 0.0);
        for (chance, ending) in chances.iter().zip(&prospect.endings) {
            mean.on_paid += chance * ending.on_paid;
            mean.on_free += chance * ending.on_free;
            total += chance;
        }
        (mean.net(stake), total)
    }

    pub fn drawing_of(&self, standing: Standing) -> Option<usize> {
        self.prospects[standing.class as usize].as_ref().map(|prospect| prospect.drawing)
    }

    /// Every hand that the dealer has been seen to end with.
    pub fn finals(&self) -> impl Iterator<Item = NodeId> {
        self.drawings.iter().flat_map(|drawing| drawing.finals.iter().map(|each| each.0))
    }

    fn foresee(&mut self, class: ClassId, view: &View, peek: &Peek, solver: &mut Solver) -> Attempt<usize> {
        let watched = signature(
            &solver.classes.watched,
            Side::Player,
            solver.classes.member(class, &solver.hands),
            &solver.oracle,
        );
        let drawing = match self.drawing_of.get(&watched) {
            Some(&known) => known,
            None => self.number(draw_out(class, view, peek, solver)?, view, solver),
        };
        self.drawing_of.insert(watched, drawing);

        let members = &self.drawings[drawing].members;
        solver.spend(members.len() as f64 * WORK_OF_A_QUESTION)?;
        let Solver { oracle, hands, dealers, classes, .. } = solver;
        let mut endings = Vec::with_capacity(members.len());
        for &member in members {
            endings.push(oracle.judge(
                Hook::Showdown,
                classes.member(class, hands),
                dealers.witness(member),
            )?);
            classes.cover(Hook::Showdown, &oracle.reads)?;
        }
        self.prospects.resize_with(self.prospects.len().max(class + 1), || None);
        self.prospects[class] = Some(Prospect { drawing, endings });
        Ok(drawing)
    }

    fn number(&mut self, finals: Vec<(NodeId, f64)>, view: &View, solver: &Solver) -> usize {
        if let Some(same) = self.drawings.iter().position(|drawing| drawing.finals == finals) {
            return same;
        }
        let (mut numbers, mut members) = (FxHashMap::default(), Vec::new());
        let mut class_of = |id| {
            *numbers
                .entry(solver.classes.of_dealer(solver.dealers.witness(id), &solver.oracle))
                .or_insert_with(|| {
                    members.push(id);
                    members.len() - 1
                })
        };
        let terms: Vec<_> = finals
            .iter()
            .map(|&(id, ways)| (class_of(id), solver.dealers.nodes[id].key.pile - view.pile, ways))
            .collect();
        self.drawings.push(Drawing {
            finals,
            chances: Chances::new(members.len(), terms.into_iter()),
            members,
        });
        self.drawings.len() - 1
    }
}

/// Plays the dealer's hand out in every way, one card at a time.
fn draw_out(class: ClassId, view: &View, peek: &Peek, solver: &mut Solver) -> Attempt<Vec<(NodeId, f64)>> {
    let mut level = std::collections::BTreeMap::new();
    for (hole, &goes_on) in view.holes.iter().zip(&peek.goes_on).filter(|each| *each.1 > 0.0) {
        let kinds: Vec<_> = hole.dealer.iter().map(|&card| solver.detail().kinds.of(card)).collect();
        *level.entry(solver.dealers.dealt(kinds, &mut solver.oracle)?).or_insert(0.0) += goes_on;
    }
    let (mut finals, draws) = (Vec::new(), solver.oracle.rules.house.has_dealer());
    while !level.is_empty() {
        solver.spend(level.len() as f64 * WORK_OF_A_QUESTION)?;
        let Solver { oracle, hands, dealers, classes, .. } = solver;
        for (id, ways) in std::mem::take(&mut level) {
            let hits = draws
                && oracle.steer(
                    Hook::DealerHits,
                    [classes.member(class, hands), dealers.witness(id)],
                    |rules, hand, dealer| rules.dealer_hits(hand, dealer),
                )?;
            classes.cover(Hook::DealerHits, if draws { &oracle.reads } else { &[] })?;
            if !hits {
                finals.push((id, ways));
                continue;
            }
            let drawn = dealers.nodes[id].key.pile - view.pile;
            for kind in oracle.detail.kinds.all().filter(|&kind| view.stock.left(kind, drawn) > 0.0) {
                *level.entry(dealers.after(id, kind, oracle)?).or_insert(0.0) += ways;
            }
        }
    }
    Ok(finals)
}
