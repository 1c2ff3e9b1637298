//! What it is worth to stand: the ways that the dealer can finish, and what each of them pays.

use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::classes::{ClassId, Signature, signature};
use super::graph::NodeId;
use super::kinds::Pile;
use super::opening::{Peek, Upcards};
use super::oracle::MeanVerdict;
use super::{Attempt, Solver, WORK_OF_A_QUESTION};
use crate::hooks::Hook;
use crate::table::{Side, Stake};
use crate::text::Result;

/// The most chances kept for one way of drawing: 160 MB.
const MAX_RESULTS: usize = 20_000_000;

/// One way of drawing. A dealer who watches the player's hand has several.
struct Drawing {
    /// The final hands, each with the number of orders that it can be drawn in.
    finals: Vec<(NodeId, f64)>,
    /// One final hand of each class.
    members: Vec<NodeId>,
    chances: Chances,
}

/// How one class of the player's hands fares when it stands.
struct Showdowns {
    drawing: usize,
    /// Against each class of the drawing's final hands.
    verdicts: Vec<MeanVerdict>,
}

/// A value of standing that has been asked for.
#[derive(Clone, Copy)]
pub struct StandRequest {
    class: u32,
    slot: u32,
}

/// The dealer, with given face-up cards and given hole cards that let play go on.
#[derive(Default)]
pub struct DealerEndings {
    drawings: Vec<Drawing>,
    drawing_of: FxHashMap<Signature, usize>,
    /// By class of the player's hands.
    showdowns: Vec<Option<Showdowns>>,
}

impl DealerEndings {
    /// Asks what a hand of this class gets with `out` gone. It is ready after [`DealerEndings::work`].
    #[inline]
    pub fn request(
        &mut self,
        class: ClassId,
        out: Pile,
        upcards: &Upcards,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<StandRequest> {
        let drawing = match self.showdowns.get(class) {
            Some(Some(showdowns)) => showdowns.drawing,
            _ => self.ask_showdowns(class, upcards, peek, solver)?,
        };
        let out = if upcards.stock.depletion == 0.0 { Pile::EMPTY } else { out };
        Ok(StandRequest { class: class as u32, slot: self.drawings[drawing].chances.request(out) as u32 })
    }

    pub fn work(&mut self, upcards: &Upcards, solver: &mut Solver) -> Result<()> {
        for drawing in &mut self.drawings {
            let (products, results) = drawing.chances.cost();
            solver.spend(if results > MAX_RESULTS { f64::INFINITY } else { products })?;
            drawing.chances.work(&upcards.stock);
        }
        Ok(())
    }

    /// The value, and the chance of all the dealer's final hands together.
    #[inline]
    pub fn value(&self, stand: StandRequest, stake: Stake) -> (f64, f64) {
        let Some(showdowns) = &self.showdowns[stand.class as usize] else { return (0.0, 0.0) };
        let chances = self.drawings[showdowns.drawing].chances.get(stand.slot as usize);
        let (mut mean, mut total) = (MeanVerdict::default(), 0.0);
        for (chance, verdict) in chances.iter().zip(&showdowns.verdicts) {
            mean.on_paid += chance * verdict.on_paid;
            mean.on_free += chance * verdict.on_free;
            total += chance;
        }
        (mean.net(stake), total)
    }

    pub fn drawing_of(&self, stand: StandRequest) -> Option<usize> {
        self.showdowns[stand.class as usize].as_ref().map(|showdowns| showdowns.drawing)
    }

    /// Every hand that the dealer has been seen to end with.
    pub fn finals(&self) -> impl Iterator<Item = NodeId> {
        self.drawings.iter().flat_map(|drawing| drawing.finals.iter().map(|each| each.0))
    }

    fn ask_showdowns(
        &mut self,
        class: ClassId,
        upcards: &Upcards,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<usize> {
        let watched = signature(
            &solver.classes.watched,
            Side::Player,
            solver.classes.member(class, &solver.hands),
            &solver.oracle,
        );
        let drawing = match self.drawing_of.get(&watched) {
            Some(&known) => known,
            None => {
                let finals = draw_out(class, upcards, peek, solver)?;
                solver.standing_hands.note(solver.classes.member(class, &solver.hands));
                self.number(finals, upcards, solver)
            }
        };
        self.drawing_of.insert(watched, drawing);

        let members = &self.drawings[drawing].members;
        solver.spend(members.len() as f64 * WORK_OF_A_QUESTION)?;
        let Solver { oracle, hands, dealers, classes, .. } = solver;
        let mut verdicts = Vec::with_capacity(members.len());
        for &member in members {
            verdicts.push(oracle.judge(
                Hook::Showdown,
                classes.member(class, hands),
                dealers.witness(member),
            )?);
            classes.cover(Hook::Showdown, &oracle.reads)?;
        }
        self.showdowns.resize_with(self.showdowns.len().max(class + 1), || None);
        self.showdowns[class] = Some(Showdowns { drawing, verdicts });
        Ok(drawing)
    }

    fn number(&mut self, finals: Vec<(NodeId, f64)>, upcards: &Upcards, solver: &Solver) -> usize {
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
            .map(|&(id, ways)| (class_of(id), solver.dealers.nodes[id].key.pile - upcards.pile, ways))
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
fn draw_out(
    class: ClassId,
    upcards: &Upcards,
    peek: &Peek,
    solver: &mut Solver,
) -> Attempt<Vec<(NodeId, f64)>> {
    let mut level = std::collections::BTreeMap::new();
    for (hole, &goes_on) in upcards.holes.iter().zip(&peek.goes_on).filter(|each| *each.1 > 0.0) {
        let kinds: Vec<_> = hole.dealer.iter().map(|&card| solver.detail().kinds.of(card)).collect();
        *level.entry(solver.dealers.dealt(kinds, &mut solver.oracle)?).or_insert(0.0) += goes_on;
    }
    let (mut finals, draws) = (Vec::new(), solver.oracle.rules.house.has_dealer());
    let company = if draws { solver.waiting_beside(class) } else { Vec::new() };
    while !level.is_empty() {
        solver.spend(level.len() as f64 * WORK_OF_A_QUESTION)?;
        let Solver { oracle, hands, dealers, classes, .. } = solver;
        for (id, ways) in std::mem::take(&mut level) {
            let mut hits =
                draws && oracle.dealer_hits([classes.member(class, hands), dealers.witness(id)])?;
            classes.cover(Hook::DealerHits, if draws { &oracle.reads } else { &[] })?;
            for other in &company {
                hits = hits || oracle.dealer_hits([other.into(), dealers.witness(id)])?;
            }
            if !hits {
                finals.push((id, ways));
                continue;
            }
            let drawn = dealers.nodes[id].key.pile - upcards.pile;
            for kind in upcards.stock.kinds_left(drawn) {
                *level.entry(dealers.after(id, kind, oracle)?).or_insert(0.0) += ways;
            }
        }
    }
    Ok(finals)
}
