//! Solves a whole round: every set of face-up cards, and every opening hand against it.

use rustc_hash::FxHashMap;

use super::Position;
use super::best::{BestPlays, Policy};
use super::departures::{Departure, Losses};
use super::endings::Endings;
use super::graph::NodeId;
use super::kinds::{Kind, Pile};
use super::opening::{Peek, Root, Upcards};
use super::pass::{Chooser, OtherHands};
use super::shown::Shown;
use super::stakes::{Sight, Stakings};
use super::stock::{Stock, runs_out};
use super::subgame::Subgame;
use super::summary::{Decisions, Summary};
use super::work::{Task, Workload};
use super::{Attempt, Solver, Survey};
use crate::cards::Card;
use crate::hooks::Player;
use crate::host::Progress;
use crate::table::{Stakes, Step};
use crate::text::{Error, Result};

/// The mean net of one unit on the first round of a shoe.
pub struct Solved {
    /// Under the best play.
    pub best: f64,
    /// Under the strategy, if one was given, and otherwise the same.
    pub value: f64,
    /// How many times the bet is staked in the deal, on average, under the same play as `value`.
    pub mean_stake: f64,
    /// Where the strategy gives value away, costliest first.
    pub departures: Vec<Departure>,
    pub summary: Summary,
    /// Under the strategy, or else the best play. A game that is played for money has none.
    pub endings: Endings,
    /// Empty, unless it was [asked for](Solver::survey).
    pub survey: Survey,
    /// The cards of a deck, in groups that the rules tell apart by their suits at most.
    pub kinds: Vec<Vec<Card>>,
    /// For [`Solver::policy`].
    pub picks: Picks,
    /// Suits change a payout, and the best play is the best that ignores them.
    pub ignores_suits: bool,
    /// Whether the rules leave the banker a choice, and whether a hand may fold.
    pub banker_has_choice: bool,
    pub may_fold: bool,
    /// Why only `value` holds: the play that the rest is about may not be the best.
    pub doubt: Option<Error>,
    /// Those that have been [priced](Solver::price).
    pub side_bets: Vec<super::SideValue>,
    /// The effects of removal, if those have been worked out.
    pub removal: Vec<(crate::cards::Rank, f64)>,
}

/// Whether a solve boils the best play down to a chart, which is a good part of its work.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Charting {
    Wanted,
    Skipped,
}

/// What one set of face-up cards adds.
#[derive(Default)]
struct Share {
    /// Of each opening hand, under the best play.
    values: FxHashMap<NodeId, f64>,
    stakings: Stakings,
    losses: Losses,
    decisions: Decisions,
    endings: Endings,
    survey: Survey,
    plays: BestPlays,
}

type ByFaceUp = Vec<(Vec<Kind>, BestPlays)>;

/// The best plays and stakes, by the solver's numbers for the hands.
pub struct Picks(ByFaceUp, FxHashMap<Sight, (u16, f64)>);

impl Solver {
    /// Solves the shoe less the `seen` cards, and prices a strategy's play if one is given.
    pub fn solve(&mut self, seen: &[Card], strategy: Option<&mut dyn Player>) -> Result<Solved> {
        self.oracle.workload = Workload::default();
        self.solve_round(seen, strategy, Charting::Wanted)
    }

    /// Solves a full shoe for the best play alone. The result has an empty chart.
    pub fn solve_without_chart(&mut self) -> Result<Solved> {
        self.oracle.workload = Workload::default();
        self.solve_round(&[], None, Charting::Skipped)
    }

    /// The work is added to that of the present question.
    pub(super) fn solve_round(
        &mut self,
        seen: &[Card],
        mut strategy: Option<&mut dyn Player>,
        charting: Charting,
    ) -> Result<Solved> {
        self.show(Shown { elsewhere: seen.to_vec(), ..Shown::default() }, strategy.is_some());
        self.charting = charting;
        let before = self.oracle.workload.done();
        let solved = self.refining(|solver| solver.solve_once(&mut strategy));
        self.notes.work_of_round = self.oracle.workload.done() - before;
        self.host.progress(Progress::Finished);
        if solved.is_ok() && self.waiting.is_empty() && self.terms.is_none() {
            self.notes.round_solved_without = Some(seen.to_vec());
        }
        solved
    }

    /// The best play, from the picks of the last solve.
    pub fn policy(&self, Picks(plays, stakes): Picks) -> Policy {
        let rules = &self.oracle.rules;
        let detail = self.detail().clone();
        // Where the size of a stake changes nothing else, a hand that gains by staking the whole pot gains by
        // staking a larger pot too.
        let fills_pot = |stake: u16| self.oracle.pot.is_some_and(|pot| pot.cover(stake).is_spent());
        let wanted = |(stake, value): (u16, f64)| {
            let takes_any_pot = fills_pot(stake) && value > 0.0 && detail.stakes_only_multiply();
            if takes_any_pot { Stakes::MAX } else { stake }
        };
        let stakes = stakes.into_iter().map(|(sight, best)| (sight, wanted(best))).collect();
        Policy::new(self.hands.clone(), detail, plays, stakes, &rules.house, &rules.shapes)
    }

    /// The value of each stake, where the position holds the cards that it is chosen on.
    pub fn advise_stake(&mut self, position: &Position) -> Result<Vec<(u16, f64)>> {
        self.begin(Shown { elsewhere: position.seen.clone(), ..Shown::default() }, false);
        self.charting = Charting::Skipped;
        let whole = self.refining(|solver| {
            let only = [&position.hand, &position.face_up].map(|cards| solver.detail().kinds.each(cards));
            solver.shares(&only, &mut None)
        });
        self.host.progress(Progress::Finished);
        let stakings = whole?.0.stakings.0.into_values();
        Ok(stakings
            .flat_map(|each| {
                each.values.into_iter().map(move |(multiple, value)| (multiple, value / each.chance))
            })
            .collect())
    }

    /// Of the deals whose player's cards and face-up cards start with these kinds.
    fn shares(
        &mut self,
        only: &[Vec<Kind>; 2],
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<(Share, ByFaceUp)> {
        let house = self.oracle.rules.house.clone();
        let shoe = self.shoe();
        if !shoe.has(house.deal.len(), Pile::EMPTY) {
            return Err(runs_out().into());
        }
        let mut face_ups =
            shoe.runs(house.dealt(Step::Up), Pile::EMPTY).ok_or_else(|| self.detail().too_large())?;
        face_ups.retain(|face_up| face_up.0.starts_with(&only[1]));
        let mut whole = Share::default();
        let mut plays = Vec::new();
        let mut work_of_passes = 0.0;
        for (done, (face_up, chance)) in face_ups.iter().enumerate() {
            self.host.progress(Progress::Solved(done as u64, face_ups.len() as u64));
            self.oracle.pace(done, face_ups.len());
            let share = self.reclassifying(|solver| {
                let before = solver.oracle.workload.of_passes();
                let share = solver.solve_upcards(face_up, *chance, &only[0], &shoe, strategy)?;
                work_of_passes += solver.oracle.workload.of_passes() - before;
                Ok(share)
            })?;
            if self.oracle.workload.will_be_too_much(work_of_passes, done + 1, face_ups.len()) {
                return Err(self.detail().too_large().into());
            }
            whole.stakings.add(share.stakings);
            whole.losses.add(share.losses);
            whole.decisions.add(share.decisions);
            whole.survey.add(share.survey);
            whole.endings.add(share.endings);
            plays.push((face_up.clone(), share.plays));
        }
        Ok((whole, plays))
    }

    fn solve_once(&mut self, strategy: &mut Option<&mut dyn Player>) -> Attempt<Solved> {
        let (mut whole, plays) = self.shares(&Default::default(), strategy)?;
        if strategy.is_some() {
            whole.stakings.audit(&mut whole.losses);
        }
        let best = whole.stakings.value();
        let mut summary = whole.decisions.summarise(&self.oracle.rules.house);
        summary.chart.stakes = whole.stakings.by_totals();
        Ok(Solved {
            best,
            value: best - whole.losses.total(),
            mean_stake: whole.stakings.mean_stake(strategy.is_some()),
            departures: whole.losses.ranked(),
            summary,
            survey: whole.survey,
            endings: whole.endings,
            kinds: self.detail().kinds.all().map(|kind| self.detail().kinds.cards(kind).to_vec()).collect(),
            picks: Picks(plays, whole.stakings.best()),
            ignores_suits: self.oracle.reads_suits(),
            doubt: self.doubt.take(),
            banker_has_choice: self.oracle.banker_has_choice,
            may_fold: self.oracle.may_fold,
            side_bets: Vec::new(),
            removal: Vec::new(),
        })
    }

    fn solve_upcards(
        &mut self,
        face_up: &[Kind],
        chance: f64,
        only: &[Kind],
        shoe: &Stock,
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<Share> {
        let upcards = Upcards::new(face_up, shoe, self)?;
        let deals = self.deals(&upcards, chance, only, strategy)?;
        let mut by_peek: Vec<Vec<Root>> = Vec::new();
        for (&hand, &[chance, followed]) in &deals.roots {
            let opened = upcards.open(hand, self)?;
            let root = Root { opened, chance, followed, surrendered: 0.0 };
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
        share.stakings = deals.valued(&share.values);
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
        let hands: Vec<NodeId> = if peek.always_stops() {
            Vec::new()
        } else {
            roots.iter().map(|root| root.opened.hand).collect()
        };
        let valued_hands = subgame.pass(&hands, OtherHands::NONE, &mut Chooser::Best)?;
        let mut starts = Vec::new();
        let mut weighed = Vec::new();
        for root in roots {
            let played = if peek.always_stops() { 0.0 } else { subgame.value(root.opened.hand) };
            let (offers, value) = root.opened.weigh_offers(played, root.surrendered);
            share.values.insert(root.opened.hand, value);
            let got_here = peek.chance(&upcards.stock, subgame.solver.hands.nodes[root.opened.hand].key.pile);
            let taken =
                offers.iter().filter(|(_, [take, decline])| take > decline).map(|offer| offer.0).collect();
            starts.push((root.opened.hand, taken, if got_here > 1e-12 { played / got_here } else { 0.0 }));
            weighed.push(offers);
        }
        if subgame.solver.charting == Charting::Wanted {
            share.decisions.collect(&mut subgame, &valued_hands, roots)?;
            subgame.solver.spend(Task::ChartedHand, valued_hands.len())?;
        }
        share.survey.collect(&mut subgame, &valued_hands, roots)?;
        if !subgame.solver.oracle.rules.house.is_for_money() {
            share.endings.collect(&mut subgame, &valued_hands, roots, strategy)?;
        }
        share.plays.add(starts, subgame.choices.clone());
        if let Some(player) = strategy {
            share.losses.audit(&mut subgame, &valued_hands, roots, &weighed, *player)?;
        }
        Ok(())
    }
}
