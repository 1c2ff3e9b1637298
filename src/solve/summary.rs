//! The best play, boiled down to a chart that goes by totals.

use std::collections::BTreeMap;

use super::Attempt;
use super::by_move::ByMove;
use super::opening::Root;
use super::pass::ValuedHand;
use super::subgame::Subgame;
use crate::cards::Card;
use crate::chart::{Cell, Chart, Column, Row, required_rows};
use crate::table::{House, Marks, Move, Moves, Side};
use crate::text::listed;

/// The weight of hands that the best play never holds, so that their rows are filled too.
pub(super) const OFF_PATH: f64 = 1e-7;
/// A cell is flagged if it is wrong for this share of its hands, or if for some number of cards it
/// loses this much of a bet.
const COMMON: f64 = 0.02;
const COSTLY: f64 = 0.03;

const CANDIDATES: [Cell; 8] = [
    Cell::Hit,
    Cell::Stand,
    Cell::DoubleOrHit,
    Cell::DoubleOrStand,
    Cell::SurrenderOrHit,
    Cell::SurrenderOrStand,
    Cell::Split,
    Cell::SurrenderOrSplit,
];

pub struct Summary {
    pub chart: Chart,
    /// The cells where the best play depends on more than the total, and how.
    pub exceptions: BTreeMap<(Row, Column), String>,
    /// Whether there are choices after a double, which a chart does not show.
    pub plays_on_after_doubling: bool,
    /// Every choice on an opening hand, closest first.
    pub close_calls: Vec<CloseCall>,
}

#[derive(Clone, Debug)]
pub struct CloseCall {
    pub hand: Vec<Card>,
    pub face_up: Vec<Card>,
    /// Best first.
    pub moves: Vec<(Move, f64)>,
}

struct WeighedDecision {
    cards: usize,
    weight: f64,
    moves: Moves,
    /// What each legal move loses against the best.
    regrets: ByMove<f64>,
}

#[derive(Default)]
pub struct Decisions {
    cells: BTreeMap<(Row, Column), Vec<WeighedDecision>>,
    after_doubling: bool,
    close_calls: Vec<CloseCall>,
}

impl WeighedDecision {
    fn new(cards: usize, weight: f64, moves: Moves, values: &ByMove<f64>) -> WeighedDecision {
        let best = moves.iter().map(|each| values[each]).fold(f64::MIN, f64::max);
        WeighedDecision { cards, weight, moves, regrets: values.map(|value| best - value) }
    }

    fn regret(&self, wanted: &[Move]) -> f64 {
        let played = wanted.iter().copied().chain(Cell::last_resorts()).find(|&each| self.moves.can(each));
        played.map_or(0.0, |played| self.regrets[played])
    }
}

fn regret(decisions: &[&WeighedDecision], wanted: &[Move]) -> f64 {
    decisions.iter().map(|decision| decision.weight * decision.regret(wanted)).sum()
}

fn weight(decisions: &[&WeighedDecision]) -> f64 {
    decisions.iter().map(|decision| decision.weight).sum()
}

impl Decisions {
    pub fn add(&mut self, other: Decisions) {
        other
            .cells
            .into_iter()
            .for_each(|(key, decisions)| self.cells.entry(key).or_default().extend(decisions));
        self.after_doubling |= other.after_doubling;
        self.close_calls.extend(other.close_calls);
    }

    pub(super) fn collect(
        &mut self,
        subgame: &mut Subgame,
        valued_hands: &[ValuedHand],
        roots: &[Root],
    ) -> Attempt<()> {
        let chances: Vec<_> = roots.iter().map(|root| (root.opened.hand, root.chance)).collect();
        subgame.follow(valued_hands, &chances, |subgame, valued, chance| {
            let mut shares = ByMove::default();
            let Some((best, _)) = valued.best() else { return Ok(shares) };
            shares[Move::Hit] = if valued.moves.can(Move::Hit) { OFF_PATH } else { 0.0 };
            shares[best] = 1.0;
            self.record(subgame, valued, chance, Root::of(roots, valued.hand));
            Ok(shares)
        })?;
        Ok(())
    }

    fn record(&mut self, subgame: &Subgame, valued: &ValuedHand, chance: f64, root: Option<&Root>) {
        let node = &subgame.solver.hands.nodes[valued.hand];
        let tally = &subgame.solver.oracle.rules.shapes.get(Side::Player, node.shape).tally;
        let moves = valued.moves;
        let Marks { doubles, surrendered, switched, .. } = node.key.state.marks;
        if doubles > 0 || surrendered || switched || tally.busted() {
            self.after_doubling |= moves.forced().is_none();
            return;
        }
        let got_here = subgame.peek.chance(&subgame.upcards.stock, node.out);
        if root.is_some()
            && node.key.state.marks.multiple == 1
            && !node.key.state.marks.raised
            && moves.forced().is_none()
            && got_here > 1e-9
        {
            self.close_calls.push(CloseCall {
                hand: subgame.solver.hands.witness(valued.hand).cards.to_vec(),
                face_up: subgame.upcards.cards.clone(),
                moves: valued.ranked(got_here),
            });
        }
        let (moves, values) = valued.with_early_surrender(root);
        let rows = [subgame.row_of(valued.hand, moves), Row::of_total(tally)];
        self.file(rows, subgame.column(), tally.len(), chance, moves, &values);
    }

    /// Enters the choice of a hand of so many cards. `row` differs from `total` only for a pair that may split.
    pub fn file(
        &mut self,
        [row, total]: [Row; 2],
        column: Column,
        cards: usize,
        weight: f64,
        moves: Moves,
        values: &ByMove<f64>,
    ) {
        let mut file = |row, weight, moves| {
            let decision = WeighedDecision::new(cards, weight, moves, values);
            self.cells.entry((row, column)).or_default().push(decision);
        };
        file(row, weight, moves);
        if row != total && moves.forced().is_none() {
            file(total, weight * OFF_PATH, moves.without(Move::Split));
        }
    }

    pub fn summarise(mut self, house: &House) -> Summary {
        let mut chart = Chart::default();
        let mut exceptions = BTreeMap::new();
        let has_choice = |decisions: &[WeighedDecision]| {
            decisions.iter().any(|decision| decision.moves.forced().is_none())
        };
        let mut rows: std::collections::BTreeSet<Row> =
            self.cells.iter().filter(|cell| has_choice(cell.1)).map(|cell| cell.0.0).collect();
        let columns: std::collections::BTreeSet<Column> = self.cells.keys().map(|key| key.1).collect();
        if !rows.is_empty() {
            rows.extend(required_rows(house));
        }
        for key in rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column))) {
            let decisions: Vec<&WeighedDecision> = self.cells.get(&key).into_iter().flatten().collect();
            let cell = best_cell(key.0, &decisions);
            chart.cells.insert(key, cell);
            exceptions.extend(exception(cell, &decisions, house).map(|how| (key, how)));
        }
        self.close_calls
            .sort_by(|a, b| (a.moves[0].1 - a.moves[1].1).total_cmp(&(b.moves[0].1 - b.moves[1].1)));
        Summary {
            chart,
            exceptions,
            plays_on_after_doubling: self.after_doubling,
            close_calls: self.close_calls,
        }
    }
}

/// The code that loses least. Ties go to the one whose fallback would lose less, and then to one
/// that names a move which is legal.
fn best_cell(row: Row, decisions: &[&WeighedDecision]) -> Cell {
    let unsplit = |cell: &Cell| matches!(row, Row::Pair(_)) || !cell.is_for_pairs_only();
    let is_legal = |cell: &Cell| decisions.iter().any(|decision| decision.moves.can(cell.moves(true)[0]));
    let score = |cell: Cell| {
        (
            regret(decisions, &cell.moves(true)),
            regret(decisions, &cell.moves(true)[cell.moves(true).len() - 1..]),
        )
    };
    let scored = CANDIDATES
        .into_iter()
        .chain(Move::actions().flat_map(|each| [Cell::ActionOrHit(each), Cell::ActionOrStand(each)]))
        .filter(unsplit)
        .filter(is_legal)
        .map(|cell| (score(cell), cell));
    scored
        .min_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)))
        .map_or(Cell::Stand, |best| best.1)
}

fn exception(cell: Cell, decisions: &[&WeighedDecision], house: &House) -> Option<String> {
    let word = |each| house.labels.word(crate::table::Reply::Move(each));
    let wanted = &cell.moves(true);
    let whole = weight(decisions);
    let mut by_count = BTreeMap::<usize, Vec<&WeighedDecision>>::new();
    decisions.iter().for_each(|&decision| by_count.entry(decision.cards).or_default().push(decision));

    let mut better = BTreeMap::<Move, Vec<usize>>::new();
    let mut notable = false;
    for (&count, group) in &by_count {
        let legal =
            Cell::last_resorts().filter(|&each| group.iter().all(|decision| decision.moves.can(each)));
        let gains =
            legal.map(|each| ((regret(group, wanted) - regret(group, &[each])) / weight(group), each));
        if let Some((gain, other)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 1e-12) {
            better.entry(other).or_default().push(count);
            notable |= gain > COSTLY || weight(group) > COMMON * whole;
        }
    }
    if notable {
        let most = by_count.keys().next_back().copied().unwrap_or(0);
        let span = |run: &[usize]| match *run {
            [first, .., last] if last == most => format!("{first} or more"),
            [first, _, .., last] => format!("{first} to {last}"),
            _ => listed(run, "or"),
        };
        let phrase = |(other, counts): (&Move, &Vec<usize>)| {
            let spans: Vec<String> = counts.chunk_by(|a, b| a + 1 == *b).map(span).collect();
            format!(
                "{} with {} card{}",
                word(*other),
                spans.join(", or "),
                if counts == &[1] { "" } else { "s" }
            )
        };
        return Some(better.iter().map(phrase).collect::<Vec<_>>().join(", "));
    }
    let wrong: Vec<&WeighedDecision> =
        decisions.iter().copied().filter(|decision| decision.regret(wanted) > 1e-12).collect();
    let other =
        Cell::last_resorts().min_by(|&a, &b| regret(&wrong, &[a]).total_cmp(&regret(&wrong, &[b])))?;
    (weight(&wrong) > COMMON * whole).then(|| format!("{} with some cards", word(other)))
}
