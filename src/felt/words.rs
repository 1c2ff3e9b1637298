//! What the engine says, in a player's language.
//!
//! The engine's sentences are written for a prompt. A sentence that is of use only there names a script or a command
//! between backticks, or says what to type, and a player is not shown it.

use super::Nicknames;
use crate::card_table::CardTable;
use crate::report::prompt::shuffle;
use crate::report::{Section, Tone, standings as table_of_standings};
use crate::round::Event;
use crate::text::Error;
use crate::trainer::Standing;

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn is_for_a_player(sentence: &str) -> bool {
    !sentence.contains('`')
        && !sentence.starts_with("Type ")
        && !sentence.split(' ').any(|word| word == "type")
}

fn for_a_player(text: &str) -> Option<String> {
    let kept: String = text.split_inclusive(". ").filter(|sentence| is_for_a_player(sentence)).collect();
    (!kept.is_empty()).then(|| kept.trim_end().to_owned())
}

/// What there is to say of these events, which the cards do not show.
pub fn news(table: &CardTable, events: &[Event]) -> Vec<Section> {
    let names = Nicknames::at(table.sitting());
    let section = |event: &Event| match event {
        Event::Shuffle { .. } => shuffle(event, table.sitting().house()),
        Event::Coach { text } => Some(Section::Toned(Tone::Coach, format!("Coach: {}", for_a_player(text)?))),
        Event::Notice { text } => Some(Section::Note(capitalised(&names.put_into(&for_a_player(text)?)))),
        _ => None,
    };
    events.iter().filter_map(section).collect()
}

/// Why a press has done nothing.
pub fn refusal(error: &Error) -> Section {
    let advice = error.plain_notes().filter(|note| is_for_a_player(note));
    let parts = std::iter::once(error.message()).chain(advice);
    let sentences: Vec<String> = parts.map(|part| capitalised(&part.replace('`', "")) + ".").collect();
    Section::Toned(Tone::Loss, sentences.join(" "))
}

/// The standings as a table, with the bots under their nicknames.
pub fn standings(table: &CardTable, mut standings: Vec<Standing>) -> Option<Section> {
    let accounts = table.sitting().accounts();
    let names =
        Nicknames::among(accounts.everyone().map(|each| (each.id, each.name.as_str(), each.occupant)));
    for each in &mut standings {
        each.name = names.of(&each.name).to_owned();
    }
    table_of_standings(&standings)
}
