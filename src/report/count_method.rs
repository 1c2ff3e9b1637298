//! How to keep a tuned count, in words.

use super::section::Section;
use crate::jobs::{CountMethod, Tuning};
use crate::table::House;
use crate::text::signed;

pub(super) fn how_to_count(tuning: &Tuning, house: &House) -> Vec<Section> {
    let running =
        "Start the running count at 0 after each shuffle, and add the tag of every card that you see.";
    let counts = match tuning.count_methods {
        [playing, betting] if playing == betting => {
            format!("For betting and for playing, go by {}.", in_words(playing, house))
        }
        [playing, betting] => format!(
            "The playing count is {}. The betting count is {}.",
            in_words(playing, house),
            in_words(betting, house)
        ),
    };
    let mut sections = vec![Section::Note(format!("{running} {counts}"))];
    if tuning.count_methods.contains(&CountMethod::Scripted) {
        sections.push(Section::Verbatim(tuning.count_hooks.trim_end().to_owned()));
    }
    sections
}

fn in_words(method: CountMethod, house: &House) -> String {
    match method {
        CountMethod::TrueCount => format!(
            "the true count: divide the running count by the decks of {} cards that you have not seen, and round \
             down, so that +2.7 is +2 and -1.3 is -2",
            house.deck().len()
        ),
        CountMethod::RunningPlus(start) => {
            format!("the running count with {} added, and with no division", signed(start))
        }
        CountMethod::Scripted => "the script below".to_owned(),
    }
}
