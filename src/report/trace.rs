//! The questions of one round, as a table.

use super::section::{Section, word};
use crate::jobs::TraceLine;

pub fn trace(lines: &[TraceLine]) -> Section {
    let row = |TraceLine { hook, cards, answer, script, line, .. }: &TraceLine| {
        let place = line.map_or(script.clone(), |line| format!("{script}:{line}"));
        vec![word(hook), word(cards), word(answer), word(place)]
    };
    let heading = ["hook", "cards", "answer", "defined at"].map(word).into();
    Section::Table(std::iter::once(heading).chain(lines.iter().map(row)).collect())
}
