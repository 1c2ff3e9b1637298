//! Draws a drill's question, and then its answer beside the same cards.

use maud::{Markup, html};
use serde::Serialize;

use super::Drawing;
use super::controls::{buttons, choices, json};
use super::hands::{card, names_of_cards};
use super::hint::figures;
use super::words::capitalised;
use crate::cards::Card;
use crate::commands::Prompt;
use crate::report::prompt::verdict_of_drill;
use crate::report::{Section, markup, score_in_words};
use crate::sitting::{DealerHand, HandInPlay, Sitting};
use crate::table::{Scorer, Tags};
use crate::text::signed;
use crate::trainer::{Drilled, Exercise};

/// What a drill asks. It is a copy, since the drill goes on to its next question as soon as this one is answered.
pub enum DrillQuestion {
    Hand(Exercise),
    Count { cards: Vec<Card>, tags: Box<Tags> },
}

impl DrillQuestion {
    pub fn of(prompt: &Prompt) -> Option<DrillQuestion> {
        if let Some(counting) = prompt.count_drill() {
            return Some(DrillQuestion::Count {
                cards: counting.cards().to_vec(),
                tags: counting.tags().into(),
            });
        }
        prompt.exercise().cloned().map(DrillQuestion::Hand)
    }

    /// `answer` gives the press of each reply. The count is added to the press `count` as its field `count`.
    pub fn controls<P: Serialize>(
        &self,
        sitting: &Sitting,
        answer: impl Fn(usize) -> P,
        count: &P,
    ) -> Markup {
        match self {
            DrillQuestion::Hand(exercise) => {
                choices("what is the best play?", &buttons(sitting, exercise.question, None, answer))
            }
            DrillQuestion::Count { tags, .. } => {
                // A phone's keypad for numbers has no minus sign, so the buttons must reach every count.
                let form = html! {
                    form.staking data-press=(json(count)) {
                        span.amount {
                            button type="button" data-step="-1" aria-label="The running count: less" { "−" }
                            input #count name="count" type="number" required aria-label="The running count"
                                step=(if tags.has_halves { "0.5" } else { "1" }) value="0";
                            button type="button" data-step="1" aria-label="The running count: more" { "+" }
                        }
                        button.chief aria-keyshortcuts="Enter" { span { "Check" } }
                    }
                };
                choices("what is the running count now?", &form)
            }
        }
    }

    /// The cards, with the drill's verdict once the question has been answered.
    pub fn draw(&self, sitting: &Sitting, answered: Option<&Drilled>) -> Drawing {
        let (cards, spoken) = match self {
            DrillQuestion::Hand(exercise) => draw_exercise(exercise, sitting),
            DrillQuestion::Count { cards, tags } => draw_count(cards, tags, answered.is_some()),
        };
        let labels = &sitting.house().labels;
        let ending = answered.map(|drilled| {
            let options: Vec<_> =
                drilled.options.iter().map(|&(reply, value)| (labels.word(reply), value)).collect();
            let why = drilled.explanations().map(|text| Section::Note(text.to_owned()));
            let said: Vec<Section> = [verdict_of_drill(drilled, labels)].into_iter().chain(why).collect();
            html! { (markup::sections(&said)) @if !options.is_empty() { (figures(&options, false)) } }
        });
        let felt = html! { div.few.drill #hands { (cards) div #ending { (ending.unwrap_or_default()) } } };
        Drawing { felt: felt.into_string(), spoken, ..Drawing::default() }
    }
}

fn draw_exercise(exercise: &Exercise, sitting: &Sitting) -> (Markup, String) {
    let house = sitting.house();
    let scorer = &Scorer::plain(house.scoring);
    let dealer = DealerHand::showing(&exercise.face_up, house, scorer);
    let hand = HandInPlay::face_up(&exercise.hand, scorer);
    let mut seats = vec![("You".to_owned(), hand.faces, score_in_words(hand.tally, house))];
    if house.has_dealer() {
        seats.insert(0, (capitalised(house.labels.dealer()), dealer.faces, String::new()));
    }
    let drawn = html! {
        @for (name, faces, score) in &seats {
            div.seat role="group" aria-label=(name) {
                div.plate { b.name { (name) } span.score { (score) } }
                div.cards { @for &face in faces { (card(face, "dealt")) } }
            }
        }
        @if exercise.was_missed { p.aside { "You missed this hand earlier." } }
        @if let Some(count) = exercise.playing_count { p.lead { "The playing count is " (signed(count)) "." } }
    };
    let spoken = seats.iter().map(|(name, faces, _)| format!("{name}: {}.", names_of_cards(faces)));
    (drawn, spoken.collect::<Vec<_>>().join(" "))
}

fn draw_count(cards: &[Card], tags: &Tags, is_answered: bool) -> (Markup, String) {
    let drawn = html! {
        p #tags { (tags.in_words()) }
        div.counted {
            @for &each in cards {
                div { (card(Some(each), "dealt")) @if is_answered { span.score { (signed(tags.of(each))) } } }
            }
        }
    };
    (drawn, names_of_cards(&Vec::from_iter(cards.iter().copied().map(Some))) + ".")
}
