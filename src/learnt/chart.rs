//! The learnt play as a chart.

use std::collections::BTreeMap;

use super::LearntPlay;
use super::lesson::Lesson;
use crate::chart::{Column, Row};
use crate::hooks::Scene;
use crate::solve::{Decisions, Summary};
use crate::table::{House, Marks, Move, Question, Reply, Side};

/// Where a lesson stands in a chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartPlace {
    total: Row,
    /// The row of the pair, if the hand may split.
    pair: Option<Row>,
    column: Column,
}

impl ChartPlace {
    /// A chart has no place for a hand that is bust, or that has doubled or surrendered.
    pub fn of(scene: &Scene) -> Option<ChartPlace> {
        let shape = scene.shape(Side::Player);
        let scoring = scene.shapes.scoring();
        let Marks { doubles, surrendered, .. } = shape.marks;
        (doubles == 0 && !surrendered && !shape.tally.busted()).then(|| ChartPlace {
            total: Row::of_total(&shape.tally),
            pair: scene.moves().can(Move::Split).then(|| Row::Pair(scoring.value(scene.hand.cards[0]))),
            column: Column::of(scene.dealer.cards, scoring),
        })
    }
}

impl LearntPlay {
    pub fn summary(&self, house: &House) -> Summary {
        let mut decisions = Decisions::default();
        let mut commonest_stakes = BTreeMap::<(Row, Column), &Lesson>::new();
        for (&(_, question), lesson) in &self.lessons {
            let Some(ChartPlace { total, pair, column }) = lesson.chart_place else { continue };
            match question {
                Question::Move(moves) => {
                    for each in &lesson.builds {
                        let values =
                            moves.iter().zip(lesson.gains(each.build)).map(|(made, gain)| (made, gain.mean));
                        let rows = [pair.unwrap_or(total), total];
                        decisions.file(
                            rows,
                            column,
                            each.build.cards(),
                            each.stakes,
                            moves,
                            &values.collect(),
                        );
                    }
                }
                Question::Stake(_) => {
                    let known = commonest_stakes.entry((total, column)).or_insert(lesson);
                    if lesson.samples() > known.samples() {
                        *known = lesson;
                    }
                }
                _ => {}
            }
        }
        let mut summary = decisions.summarise(house);
        let bets_in = |pot: u32| u16::try_from(pot / house.min_bet).ok();
        let most_in_fresh_pot = house.pot.and_then(bets_in).unwrap_or(u16::MAX);
        for (place, lesson) in commonest_stakes {
            let reply = lesson.replies[lesson.usual];
            if let Reply::Stake(multiple) = lesson.ladder.map_or(reply, |ladder| ladder.meant(reply)) {
                summary.chart.stakes.insert(place, multiple.min(most_in_fresh_pot));
            }
        }
        summary
    }
}
