//! The controls under the felt, where everyone shares one screen.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use crate::card_table::{CardTable, QuestionNumber};
use crate::felt::{self, DrillQuestion, Press};
use crate::sitting::{PlayerId, Sitting, YOU};

/// What one of these controls sends.
#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Gesture {
    Deal,
    Hint {
        person: PlayerId,
        to: QuestionNumber,
    },
    /// Has the person's strategy finish their turn.
    Auto {
        person: PlayerId,
        to: QuestionNumber,
    },
    BuyIn {
        person: PlayerId,
        chips: u64,
    },
    /// The person whom the table waits for has the screen to themselves.
    ShowCards,
    /// Goes on from a person's last look at their cards, or from the answer in a drill.
    GoOn,
    /// `choice` is a place in the list of replies to the drill's hand.
    DrillReply {
        choice: usize,
    },
    DrillCount {
        count: f64,
    },
    EndDrill,
    #[serde(untagged)]
    Play(Press),
}

/// Each person's bet, and the deal. Someone who is broke is offered more chips instead.
pub fn between_rounds(table: &CardTable) -> Markup {
    let sitting = table.sitting();
    html! {
        div.bets {
            @for seat in sitting.people() {
                @let person = sitting.seats()[seat].id;
                @if sitting.is_broke(seat) {
                    @let press = Gesture::BuyIn { person, chips: 0 };
                    (felt::buy_in(&sitting.seats()[seat].name, table.starting_bankroll(), &press))
                } @else {
                    (felt::bet(table, person))
                }
            }
        }
        (felt::choices("", &felt::button("deal", &Gesture::Deal, Some("Enter"))))
    }
}

/// A hint and a strategy's move name the question that they are for, so neither can act for the next person.
pub fn in_a_turn(table: &CardTable, person: PlayerId, to: QuestionNumber) -> Markup {
    html! {
        div.helps {
            (felt::quiet_button("Hint", &Gesture::Hint { person, to }, Some("?")))
            (felt::quiet_button("Auto", &Gesture::Auto { person, to }, None))
        }
        (felt::replies(table, person).unwrap_or_default())
    }
}

pub fn after_a_turn() -> Markup {
    felt::choices("your turn is over", &felt::button("hide my cards", &Gesture::GoOn, Some("Enter")))
}

pub fn before_a_turn(name: &str) -> Markup {
    let whose = if name == YOU { "It is your turn".to_owned() } else { format!("Pass the table to {name}") };
    let reveal = felt::held_button("hold to show my cards", &Gesture::ShowCards, "v");
    felt::choices(&format!("{whose}. Everyone else, look away."), &reveal)
}

pub fn in_a_drill(question: &DrillQuestion, sitting: &Sitting, is_answered: bool) -> Markup {
    html! {
        div.helps { (felt::quiet_button("End the drill", &Gesture::EndDrill, None)) }
        @if is_answered {
            (felt::choices("", &felt::button("next", &Gesture::GoOn, Some("Enter"))))
        } @else {
            (question.controls(sitting, |choice| Gesture::DrillReply { choice }, &Gesture::DrillCount { count: 0.0 }))
        }
    }
}
