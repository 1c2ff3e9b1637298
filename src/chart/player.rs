//! A player that follows a chart.

use std::collections::{BTreeSet, HashSet};

use rustc_hash::FxHashMap;

use super::{Cell, Chart, Column, Row};
use crate::cards::{Card, Suit};
use crate::hooks::{Fact, HandFact, HandView, Player, Rules, Scene};
use crate::table::{Marks, Move, Moves, Side, Step};
use crate::text::{Error, Recipe, Result};

#[derive(Clone, Debug)]
pub struct ChartPlayer {
    name: String,
    cells: FxHashMap<(Row, Column), Cell>,
    surrenders: BTreeSet<(Row, Column)>,
    stakes: super::stakes::StakeCells,
    /// Any one of the chart's columns, which shows what kind they all are.
    sample: Column,
    splits_may_double: bool,
    /// A shape tells the value of a lone card, but not of the first of several or of one of a pair
    /// whose total another pair makes too.
    goes_by_shapes: bool,
}

impl ChartPlayer {
    /// Asks the rules which pairs split, since each of those needs a row. A chart with no pairs at
    /// all never splits, and gets a warning.
    pub fn new(name: &str, chart: &Chart, rules: &mut Rules) -> Result<(ChartPlayer, Option<Error>)> {
        let house = rules.house.clone();
        let cards: Vec<Card> =
            house.ranks.iter().map(|&rank| Card::new(rank, Suit::Spades)).chain(house.samples()).collect();
        let mut pairs = Vec::new();
        let mut splits_may_double = false;
        for &kept in &cards {
            if moves_of(rules, [kept, kept], Marks::default())?.can(Move::Split) {
                let split_from = house.scoring.value(kept);
                pairs.push(Row::Pair(split_from));
                let marks = Marks { splits: 1, split_from, ..Marks::default() };
                for &drawn in &cards {
                    splits_may_double |= moves_of(rules, [kept, drawn], marks)?.can(Move::Double);
                }
            }
        }
        let mut warning = None;
        let has_pairs = chart.rows().iter().any(|row| matches!(row, Row::Pair(_)));
        if has_pairs {
            let needed = pairs.into_iter().filter(|row| !matches!(row, Row::Pair(5 | 10)));
            chart.check_rows(name, needed, &house.scoring)?;
        } else if !pairs.is_empty() {
            warning = Some(
                Error::new(format!("the chart `{name}` has no rows for pairs, so it never splits"))
                    .note("add rows such as 8,8"),
            );
        }
        let sample = chart.columns().first().copied().unwrap_or(Column::Any);
        let worths: HashSet<_> = cards.iter().map(|&card| house.scoring.worth(card)).collect();
        let pair_tallies: HashSet<_> = cards.iter().map(|&card| house.scoring.tally(&[card, card])).collect();
        let goes_by_shapes = worths.len() == pair_tallies.len()
            && (house.dealt(Step::Up) <= 1 || !matches!(sample, Column::Upcard(_)));
        let player = ChartPlayer {
            name: name.to_owned(),
            cells: chart.cells.iter().map(|(&key, &cell)| (key, cell)).collect(),
            surrenders: chart.surrenders.clone(),
            stakes: chart.stakes.clone(),
            sample,
            splits_may_double,
            goes_by_shapes,
        };
        Ok((player, warning))
    }

    /// The first move that the chart gives and that is among `legal`.
    fn first_of(&self, legal: Moves, scene: &Scene) -> Result<Option<Move>> {
        let scoring = scene.shapes.scoring();
        let tally = &scene.shape(Side::Player).tally;
        if !self.goes_by_shapes {
            scene.note(&[Fact::Upcard]);
            if tally.pair() {
                scene.note(&[Fact::Hand(Side::Player, HandFact::ValueAt(0))]);
            }
        }
        let column = match self.sample {
            Column::Any => Column::Any,
            Column::Upcard(_) => Column::Upcard(scene.upcard()),
            _ => Column::of_total(&scene.shape(Side::Dealer).tally),
        };
        let first =
            |cell: Cell| cell.moves(self.splits_may_double).iter().copied().find(|&wanted| legal.can(wanted));
        let surrender = |row: Row| {
            (legal.can(Move::Surrender) && self.surrenders.contains(&(row, column)))
                .then_some(Move::Surrender)
        };
        if tally.pair()
            && let row = Row::Pair(scoring.value(scene.hand.cards[0]))
            && let Some(chosen) = surrender(row).or_else(|| first(*self.cells.get(&(row, column))?))
        {
            return Ok(Some(chosen));
        }
        let row = Row::of_total(tally);
        match self.cells.get(&(row, column)).copied().or_else(|| row.unwritten(scoring)) {
            Some(cell) => Ok(surrender(row).or(first(cell))),
            None => Err(Error::new(format!(
                "the chart `{}` has no cell for {} against {}",
                self.name,
                row.label(scoring),
                column.label(scoring)
            ))
            .suggest("add it; the solver can write a whole chart to start from", Recipe::export())),
        }
    }
}

fn moves_of(rules: &mut Rules, cards: [Card; 2], marks: Marks) -> Result<Moves> {
    let face_up = vec![cards[1]; rules.house.dealt(Step::Up)];
    let hand = HandView { cards: &cards, shape: rules.shapes.of(Side::Player, &cards, marks) };
    let dealer =
        HandView { cards: &face_up, shape: rules.shapes.of(Side::Dealer, &face_up, Marks::default()) };
    rules.moves(hand, dealer)
}

impl Player for ChartPlayer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        let legal = scene.moves();
        let last_resort = || Cell::last_resorts().find(|&wanted| legal.can(wanted));
        Ok(self.first_of(legal, scene)?.or_else(last_resort).unwrap_or(Move::Stand))
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let row = Row::of_total(&scene.shape(Side::Player).tally);
        let column = Column::of(scene.dealer.cards, scene.shapes.scoring());
        let multiple = self.stakes.get(&(row, column)).or(self.stakes.get(&(row, Column::Any)));
        Ok(multiple.map_or(1, |&multiple| multiple.into()))
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }

    /// A chart surrenders early wherever it would surrender, and never insures.
    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        let any = Move::ALL.into_iter().fold(Moves::NONE, |moves, each| moves.with(each, false));
        Ok(offer == Move::Surrender
            && !scene.shape(Side::Player).tally.busted()
            && self.first_of(any, scene)? == Some(Move::Surrender))
    }
}
