//! Finds a strategy's index plays, by asking it about each opening hand at each count.

use std::collections::BTreeSet;

use super::Sitting;
use super::drill::Exercise;
use crate::cards::below;
use crate::chart::{Column, Row};
use crate::hooks::{self, HandView, Scene, TableView};
use crate::table::{Count, Marks, Question, Reply, Side};
use crate::text::{Error, Result, signed};

const COUNTS: std::ops::Range<i32> = -60..60;

impl Sitting {
    /// Two for each index: one at it or just above, and one just below.
    pub(super) fn index_plays(&mut self) -> Result<Vec<Exercise>> {
        let name = self.matchup.strategy_name.clone();
        let none = |place: &str| {
            Error::usage(format!("{name} has no index plays{place}"))
                .note("load a strategy that has some, as in `strategy hi-lo`")
        };
        let has_own_counts = self.own_counter()?.ok_or_else(|| none(""))?.own.is_some();
        let (solved, house) =
            (self.coach.solved(&self.matchup, &self.host)?, self.matchup.game.house.clone());
        let (mut met, mut pool) = (BTreeSet::new(), Vec::new());
        for played in solved.summary.close_calls.iter().map(Exercise::of) {
            let rules = &mut self.table.rules;
            let [hand, dealer] = [(Side::Player, &played.hand), (Side::Dealer, &played.face_up)]
                .map(|(side, cards)| HandView { cards, shape: rules.shapes.of(side, cards, Marks::NONE) });
            let offers = rules.offers(hand, dealer)?.iter().map(Question::Offer).collect::<Vec<_>>();
            for question in offers.into_iter().chain([played.question]) {
                let replies = self.replies_by_count(question, [hand, dealer], has_own_counts)?;
                for place in (1..replies.len()).filter(|&place| replies[place - 1] != replies[place]) {
                    let (index, [lower, higher]) =
                        (COUNTS.start + place as i32, [replies[place - 1], replies[place]]);
                    let row = (!matches!(question, Question::Offer(_)))
                        .then(|| Row::of_total(&house.scoring.tally(hand.cards)));
                    if !met.insert((row, Column::of(dealer.cards, &house.scoring), index, lower, higher)) {
                        continue;
                    }
                    let [lower, higher] = [lower, higher].map(|reply| house.labels.word(reply));
                    let why =
                        Some(format!("The play is {higher} from {}, and {lower} below that.", signed(index)));
                    for [near, far] in [[place, place + 1], [place - 1, place.saturating_sub(2)]] {
                        let at = if below(&mut self.chance, 2) == 0 && replies.get(far) == replies.get(near) {
                            far
                        } else {
                            near
                        };
                        let (playing_count, answer) = (Some(COUNTS.start + at as i32), replies[at]);
                        pool.push(Exercise {
                            playing_count,
                            question,
                            answer,
                            options: Vec::new(),
                            why: why.clone(),
                            ..played.clone()
                        });
                    }
                }
            }
        }
        if pool.is_empty() { Err(none(" on an opening hand")) } else { Ok(pool) }
    }

    /// For each of [`COUNTS`].
    fn replies_by_count(
        &mut self,
        question: Question,
        [hand, dealer]: [HandView; 2],
        has_own_counts: bool,
    ) -> Result<Vec<Reply>> {
        self.host.check_interrupt()?;
        let seat = self.seat();
        let (player, table) = self.strategy(seat)?;
        let mut view = TableView::new(Count::new(&table.shoe, &[], seat), &table.purses[seat]);
        view.ask(question);
        let reply = |count| {
            let view = view.supposing(count, has_own_counts);
            hooks::ask(
                player,
                question,
                &Scene { shapes: &table.rules.shapes, hand, dealer, table: Some(&view), trace: None },
            )
        };
        COUNTS.map(reply).collect()
    }
}
