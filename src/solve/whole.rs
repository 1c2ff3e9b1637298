//! Solves a whole round: every set of face-up cards, and every opening hand against it.

use std::collections::BTreeMap;

use super::best::{Plays, Policy};
use super::departures::{Departure, Ledger};
use super::graph::{HandState, NodeId};
use super::kinds::{Kind, Pile};
use super::opening::{Peek, Root, Upcards};
use super::pass::{Chooser, OtherHands};
use super::shown::Shown;
use super::stock::{Stock, runs_out};
use super::subgame::Subgame;
use super::summary::{Decisions, Summary};
use super::{Attempt, MAX_WORK, Solver};
use crate::cards::Card;
use crate::hooks::Player;
use crate::host::Progress;
use crate::table::Step;
use crate::text::{Error, Result};

/// The mean net of one unit on the first round of a shoe.
pub struct Solved {
    /// Under the best play.
    pub best: f64,
    /// Under the strategy, if one was given, and otherwise the same.
    pub value: f64,
    /// Where the strategy gives value away, costliest first.
    pub departures: Vec<Departure>,
    pub summary: Summary,
    pub policy: Policy,
    /// Suits change a payout, and the best play is the best that ignores them.
    pub ignores_suits: bool,
    /// Why only `value` holds: the play that the rest is about may not be the best.
    pub doubt: Option<Error>,
    /// Those that have been [priced](Solver::price).
    pub side_bets: Vec<super::SideValue>,
}

/// What one set of face-up cards adds.
#[derive(Default)]
struct Share {
    best: f64,
    ledger: Ledger,
    decisions: Decisions,
    plays: Plays,
}

impl Solver {
    /// Solves the shoe less the `seen` cards, and prices a strategy's play if one is given.
    pub fn solve(&mut self, seen: &[Card], mut strategy: Option<&mut dyn Player>) -> Result<Solved> {
        self.begin(Shown { elsewhere: seen.to_vec(), ..Shown::default() }, strategy.is_some());
        let solved = self.refining(|solver| solver.solve_once(&mut strategy));
        self.host.progress(Progress::Finished);
        solved
    }

    fn solve_once(&mut self, strategy: &mut Option<&mut dyn Player>) -> Attempt<Solved> {
        let house = self.oracle.rules.house.clone();
        let shoe = self.shoe();
        if !shoe.has(house.deal.len(), Pile::EMPTY) {
            return Err(runs_out().into());
        }
        let face_ups =
            shoe.runs(house.dealt(Step::Up), Pile::EMPTY).ok_or_else(|| self.detail().too_large())?;
        let (mut whole, mut plays) = (Share::default(), Vec::new());
        for (done, (face_up, chance)) in face_ups.iter().enumerate() {
            self.host.progress(Progress::Upcards(done as u64, face_ups.len() as u64));
            self.oracle.pace(done, face_ups.len());
            let share = self.reclassifying(|solver| {
                // Each gets its part of the work, so a game that is too large is refused early.
                solver.work_left = 2.0 * MAX_WORK / face_ups.len() as f64;
                solver.solve_upcards(face_up, *chance, &shoe, strategy)
            })?;
            whole.best += share.best;
            whole.ledger.add(share.ledger);
            whole.decisions.add(share.decisions);
            plays.push((face_up.clone(), share.plays));
        }
        Ok(Solved {
            best: whole.best,
            value: whole.best - whole.ledger.total(),
            departures: whole.ledger.ranked(),
            summary: whole.decisions.summarise(&house),
            policy: Policy::new(
                self.hands.clone(),
                self.detail().clone(),
                plays,
                house.dealt(Step::Player),
                &self.oracle.rules.shapes,
            ),
            ignores_suits: self.oracle.reads_suits(),
            doubt: self.doubt.take(),
            side_bets: Vec::new(),
        })
    }

    fn solve_upcards(
        &mut self,
        face_up: &[Kind],
        chance: f64,
        shoe: &Stock,
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<Share> {
        let upcards = Upcards::new(face_up, shoe, self)?;
        let runs = upcards
            .stock
            .runs(self.oracle.rules.house.dealt(Step::Player), Pile::EMPTY)
            .ok_or_else(|| self.detail().too_large())?;
        let mut chances = BTreeMap::<NodeId, f64>::new();
        for (run, run_chance) in runs {
            *chances.entry(self.hands.dealt(run, &mut self.oracle)?).or_default() += chance * run_chance;
        }
        if self.oracle.rules.house.switch {
            // These are never dealt, but `best` has to know what they are worth, and how to play them.
            for hand in chances.keys().copied().collect::<Vec<_>>() {
                chances.insert(self.hands.with_state(hand, HandState::SWITCHED, &mut self.oracle)?, 0.0);
            }
        }
        let mut by_peek: Vec<Vec<Root>> = Vec::new();
        for (hand, chance) in chances {
            let opened = upcards.open(hand, self)?;
            let root = Root { opened, chance, surrendered: 0.0 };
            match by_peek.iter_mut().find(|roots| roots[0].opened.peek == root.opened.peek) {
                Some(roots) => roots.push(root),
                None => by_peek.push(vec![root]),
            }
        }
        self.value_surrenders(&upcards, by_peek.iter_mut().flatten().collect())?;
        let mut share = Share::default();
        for roots in by_peek {
            self.solve_subgame(&upcards, &roots, strategy, &mut share)?;
        }
        Ok(share)
    }

    pub(super) fn value_surrenders(&mut self, upcards: &Upcards, roots: Vec<&mut Root>) -> Attempt<()> {
        let peek = Peek::none(upcards);
        let mut subgame = Subgame::new(self, upcards, &peek);
        subgame.pass(
            &roots.iter().filter_map(|root| root.opened.surrendered).collect::<Vec<_>>(),
            OtherHands::NONE,
            &mut Chooser::Best,
        )?;
        for root in roots {
            root.surrendered = root.opened.surrendered.map_or(0.0, |hand| subgame.value(hand));
        }
        Ok(())
    }

    fn solve_subgame(
        &mut self,
        upcards: &Upcards,
        roots: &[Root],
        strategy: &mut Option<&mut dyn Player>,
        share: &mut Share,
    ) -> Attempt<()> {
        let peek = &roots[0].opened.peek;
        let mut subgame = Subgame::new(self, upcards, peek);
        let hands: Vec<NodeId> =
            roots.iter().map(|root| root.opened.hand).filter(|_| !peek.always_stops()).collect();
        let valued_hands = subgame.pass(&hands, OtherHands::NONE, &mut Chooser::Best)?;
        let (mut starts, mut weighed) = (Vec::new(), Vec::new());
        for root in roots {
            let played = if peek.always_stops() { 0.0 } else { subgame.value(root.opened.hand) };
            let (offers, value) = root.opened.weigh_offers(played, root.surrendered);
            share.best += root.chance * value;
            let got_here = peek.chance(&upcards.stock, subgame.solver.hands.nodes[root.opened.hand].key.pile);
            let taken =
                offers.iter().filter(|(_, [take, decline])| take > decline).map(|offer| offer.0).collect();
            starts.push((root.opened.hand, taken, if got_here > 1e-12 { played / got_here } else { 0.0 }));
            weighed.push(offers);
        }
        share.decisions.collect(&mut subgame, &valued_hands, roots)?;
        share.plays.add(starts, subgame.choices.clone());
        if let Some(player) = strategy {
            share.ledger.audit(&mut subgame, &valued_hands, roots, &weighed, *player)?;
        }
        Ok(())
    }
}
