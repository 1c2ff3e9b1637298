//! What it is worth to stand: the ways that the dealer can finish, and what each of them pays.
//!
//! A dealer who watches the player's hand may tell thousands of classes of hands apart, and yet draw in only a few
//! ways. So a drawing keeps the choices that made it, one for each class of the dealer's hands. Another hand that
//! gets the same choices has the same drawing, and the dealer's hand is not played out again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::chances::Chances;
use super::classes::{ClassId, Classed, HandClasses, at_the_end};
use super::graph::{Graph, NodeId};
use super::kinds::Pile;
use super::opening::{Peek, Upcards};
use super::oracle::{MeanVerdict, Oracle};
use super::work::Task;
use super::{Attempt, Solver};
use crate::table::Stake;
use crate::text::Result;

/// The most chances kept for one way of drawing: 160 MB.
const MAX_RESULTS: usize = 20_000_000;

/// Whether the dealer draws on one hand, and so on all the hands of its class.
#[derive(Clone, Copy)]
struct DealersChoice {
    hand: NodeId,
    hits: bool,
}

/// One way of drawing. A dealer who watches the player's hand has several.
struct WayOfDrawing {
    /// In the order of play, so each hand can be reached if the choices before it are made.
    choices: Vec<DealersChoice>,
    finals: Vec<NodeId>,
    /// One final hand of each class that `showdown` tells apart.
    members: Vec<NodeId>,
    chances: Chances,
    /// The place in [`DealerEndings::showdowns`] of each class of the player's hands.
    showdowns: FxHashMap<ClassId, usize>,
}

/// How one class of the player's hands fares against one drawing.
struct Showdowns {
    drawing: usize,
    /// Against each class of the drawing's final hands.
    verdicts: Vec<MeanVerdict>,
}

/// A hand of the player's that stands.
#[derive(Clone, Copy)]
pub struct StoodHand {
    pub id: NodeId,
    /// How many splits the round ends with.
    pub final_splits: u8,
    pub classes: HandClasses,
}

/// A value of standing that has been asked for.
#[derive(Clone, Copy)]
pub struct StandRequest {
    showdowns: u32,
    slot: u32,
}

/// The dealer, with given face-up cards and given hole cards that let play go on.
#[derive(Default)]
pub struct DealerEndings {
    drawings: Vec<WayOfDrawing>,
    /// The place in `drawings` of each class of the player's hands.
    drawing_of: FxHashMap<ClassId, usize>,
    showdowns: Vec<Showdowns>,
}

impl DealerEndings {
    /// Asks what a hand gets with `out` gone. The value is ready after [`DealerEndings::work`].
    pub fn request(
        &mut self,
        hand: StoodHand,
        out: Pile,
        upcards: &Upcards,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<StandRequest> {
        let drawing = match self.drawing_of.get(&hand.classes.of_dealer_hits()) {
            Some(&known) => known,
            None => self.find_drawing(hand, upcards, peek, solver)?,
        };
        let showdowns = match self.drawings[drawing].showdowns.get(&hand.classes.of_showdown()) {
            Some(&known) => known,
            None => self.ask_showdowns(hand, drawing, solver)?,
        };
        let out = if upcards.stock.depletion == 0.0 { Pile::EMPTY } else { out };
        let slot = self.drawings[drawing].chances.request(out);
        Ok(StandRequest { showdowns: showdowns as u32, slot: slot as u32 })
    }

    pub fn work(&mut self, upcards: &Upcards, solver: &mut Solver) -> Result<()> {
        for drawing in &mut self.drawings {
            if drawing.chances.results() > MAX_RESULTS {
                return Err(solver.detail().too_large());
            }
            solver.spend(Task::Product, drawing.chances.products_to_do())?;
            drawing.chances.work(&upcards.stock);
        }
        Ok(())
    }

    /// The value, and the chance of all the dealer's final hands together.
    pub fn value(&self, stand: StandRequest, stake: Stake) -> (f64, f64) {
        let showdowns = &self.showdowns[stand.showdowns as usize];
        let chances = self.drawings[showdowns.drawing].chances.get(stand.slot as usize);
        let mut mean = MeanVerdict::default();
        let mut total = 0.0;
        for (chance, verdict) in chances.iter().zip(&showdowns.verdicts) {
            mean.on_paid += chance * verdict.on_paid;
            mean.on_free += chance * verdict.on_free;
            total += chance;
        }
        (mean.net(stake), total)
    }

    pub fn drawing_of(&self, stand: StandRequest) -> usize {
        self.showdowns[stand.showdowns as usize].drawing
    }

    /// Every hand that the dealer has been seen to end with.
    pub fn finals(&self) -> impl Iterator<Item = NodeId> {
        self.drawings.iter().flat_map(|drawing| drawing.finals.iter().copied())
    }

    /// How the dealer draws against a hand whose class has not stood before.
    fn find_drawing(
        &mut self,
        hand: StoodHand,
        upcards: &Upcards,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<usize> {
        let drawing = match self.known_drawing(hand, solver)? {
            Some(known) => known,
            None => {
                self.drawings.push(WayOfDrawing::against(hand, upcards, peek, solver)?);
                self.drawings.len() - 1
            }
        };
        solver.notes.most_drawings = solver.notes.most_drawings.max(self.drawings.len());
        self.drawing_of.insert(hand.classes.of_dealer_hits(), drawing);
        solver.standing_hands.note(hand.classed(&solver.hands, &mut solver.oracle).witness);
        solver.check_workload()?;
        Ok(drawing)
    }

    fn known_drawing(&self, hand: StoodHand, solver: &mut Solver) -> Attempt<Option<usize>> {
        'drawings: for (place, drawing) in self.drawings.iter().enumerate() {
            for choice in &drawing.choices {
                if solver.dealer_hits(hand, choice.hand)? != choice.hits {
                    continue 'drawings;
                }
            }
            return Ok(Some(place));
        }
        Ok(None)
    }

    fn ask_showdowns(&mut self, hand: StoodHand, drawing: usize, solver: &mut Solver) -> Attempt<usize> {
        solver.check_workload()?;
        let Solver { oracle, hands, dealers, classes, .. } = solver;
        let player = hand.classed(hands, oracle);
        let mut verdicts = Vec::new();
        for &member in &self.drawings[drawing].members {
            let dealer = classes.of_dealer(member, dealers, oracle);
            verdicts.push(classes.showdown(player, dealer, oracle)?);
        }
        let place = self.showdowns.len();
        self.showdowns.push(Showdowns { drawing, verdicts });
        self.drawings[drawing].showdowns.insert(hand.classes.of_showdown(), place);
        Ok(place)
    }
}

impl StoodHand {
    fn classed<'a>(self, hands: &'a Graph, oracle: &mut Oracle) -> Classed<'a> {
        Classed { witness: at_the_end(self.id, self.final_splits, hands, oracle), classes: self.classes }
    }
}

impl Solver {
    /// Whether the dealer draws on the hand `dealer`, against this hand and those that wait beside it.
    fn dealer_hits(&mut self, hand: StoodHand, dealer: NodeId) -> Attempt<bool> {
        let Solver { oracle, hands, dealers, classes, waiting, .. } = self;
        if !oracle.rules.house.has_dealer() {
            return Ok(false);
        }
        let dealer = classes.of_dealer(dealer, dealers, oracle);
        classes.dealer_hits(hand.classed(hands, oracle), dealer, waiting, oracle)
    }
}

/// Some of the dealer's hands, each with the number of orders that it can be drawn in.
type Ways = Vec<(NodeId, f64)>;

impl WayOfDrawing {
    /// Plays the dealer's hand out in every way, one card at a time.
    fn against(
        hand: StoodHand,
        upcards: &Upcards,
        peek: &Peek,
        solver: &mut Solver,
    ) -> Attempt<WayOfDrawing> {
        let mut level = FxHashMap::default();
        for (hole, &goes_on) in upcards.holes.iter().zip(&peek.goes_on) {
            if goes_on > 0.0 {
                let kinds = solver.detail().kinds.each(&hole.dealer);
                *level.entry(solver.dealers.dealt(kinds, &mut solver.oracle)?).or_insert(0.0) += goes_on;
            }
        }
        let mut choices = Vec::new();
        let mut classes_met = FxHashSet::default();
        let mut finals = Ways::new();
        while !level.is_empty() {
            solver.spend(Task::DealersHand, level.len())?;
            let mut hands: Ways = level.drain().collect();
            hands.sort_unstable_by_key(|&(id, _)| id);
            for (id, ways) in hands {
                let hits = solver.dealer_hits(hand, id)?;
                let Solver { oracle, dealers, classes, .. } = solver;
                if classes_met.insert(classes.of_dealer(id, dealers, oracle).classes.of_dealer_hits()) {
                    choices.push(DealersChoice { hand: id, hits });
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
        let is_raised = solver.hands.nodes[hand.id].key.state.marks.raised;
        solver.notes.dealers_finals.extend(finals.iter().map(|&(id, _)| (id, is_raised)));
        Ok(WayOfDrawing::new(choices, &finals, upcards, solver))
    }

    fn new(
        choices: Vec<DealersChoice>,
        finals: &Ways,
        upcards: &Upcards,
        solver: &mut Solver,
    ) -> WayOfDrawing {
        let Solver { oracle, dealers, classes, .. } = solver;
        let mut places = FxHashMap::default();
        let mut members = Vec::new();
        let mut terms = Vec::with_capacity(finals.len());
        for &(id, ways) in finals {
            let class = classes.of_dealer(id, dealers, oracle).classes.of_showdown();
            let place = *places.entry(class).or_insert(members.len());
            if place == members.len() {
                members.push(id);
            }
            terms.push((place, dealers.nodes[id].key.pile - upcards.pile, ways));
        }
        WayOfDrawing {
            choices,
            finals: finals.iter().map(|&(id, _)| id).collect(),
            chances: Chances::new(members.len(), terms.into_iter()),
            members,
            showdowns: FxHashMap::default(),
        }
    }
}
