//! Finds a strategy's index plays, by asking it about each opening hand at each count.

use std::collections::BTreeSet;

use super::drill::Exercise;
use crate::cards::{Generator, below};
use crate::chart::{Column, Row};
use crate::hooks::{self, HandView, Scene, TableView};
use crate::host::Host;
use crate::sitting::Sitting;
use crate::solve::Solved;
use crate::table::{Count, Marks, Question, Reply, Side};
use crate::text::{Result, signed};

const COUNTS: std::ops::Range<i32> = -60..60;

/// Two exercises for each index of your strategy: one at the index or just above, and one just below.
pub fn index_plays(
    sitting: &mut Sitting,
    solved: &Solved,
    chance: &mut Generator,
    host: &Host,
) -> Result<Vec<Exercise>> {
    let house = sitting.rules().house.clone();
    let mut met = BTreeSet::new();
    let mut pool = Vec::new();
    for played in solved.summary.close_calls.iter().map(Exercise::of) {
        let rules = sitting.rules_mut();
        let [hand, dealer] = [(Side::Player, &played.hand), (Side::Dealer, &played.face_up)]
            .map(|(side, cards)| HandView { cards, shape: rules.shapes.of(side, cards, Marks::NONE) });
        let offers = rules.offers(hand, dealer)?.iter().map(Question::Offer).collect::<Vec<_>>();
        for question in offers.into_iter().chain([played.question]) {
            host.check_interrupt()?;
            let replies = replies_by_count(sitting, question, [hand, dealer])?;
            for place in (1..replies.len()).filter(|&place| replies[place - 1] != replies[place]) {
                let index = COUNTS.start + place as i32;
                let [lower, higher] = [replies[place - 1], replies[place]];
                let row = (!matches!(question, Question::Offer(_)))
                    .then(|| Row::of_total(&house.scoring.tally(hand.cards)));
                if !met.insert((row, Column::of(dealer.cards, &house.scoring), index, lower, higher)) {
                    continue;
                }
                let [lower, higher] = [lower, higher].map(|reply| house.labels.word(reply));
                let why =
                    Some(format!("The play is {higher} from {}, and {lower} below that.", signed(index)));
                for [near, far] in [[place, place + 1], [place - 1, place.saturating_sub(2)]] {
                    let at = if below(chance, 2) == 0 && replies.get(far) == replies.get(near) {
                        far
                    } else {
                        near
                    };
                    pool.push(Exercise {
                        playing_count: Some(COUNTS.start + at as i32),
                        question,
                        answer: replies[at],
                        options: Vec::new(),
                        why: why.clone(),
                        ..played.clone()
                    });
                }
            }
        }
    }
    Ok(pool)
}

/// Your strategy's reply at each of [`COUNTS`].
fn replies_by_count(
    sitting: &mut Sitting,
    question: Question,
    [hand, dealer]: [HandView; 2],
) -> Result<Vec<Reply>> {
    let you = sitting.you();
    sitting.with_player(you, |player, sitting| {
        let has_own_counts = player.counter().is_some_and(|counter| counter.own.is_some());
        let mut table = TableView::new(Count::new(sitting.shoe(), &[], you), sitting.ledger().account(you));
        table.ask(question);
        let reply = |count| {
            let table = table.supposing(count, has_own_counts, &[]);
            let shapes = &sitting.rules().shapes;
            let scene = Scene { shapes, hand, dealer, table: Some(&table), round: None, trace: None };
            hooks::ask(player, question, &scene)
        };
        COUNTS.map(reply).collect()
    })
}
