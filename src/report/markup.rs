//! Sets the sections of a report as HTML.

use maud::{Markup, html};

use super::{Field, Section, Tone};

pub fn sections(sections: &[Section]) -> Markup {
    html! { @for each in sections { (section(each)) } }
}

fn section(section: &Section) -> Markup {
    match section {
        Section::Lead(text) => html! { p.lead { (prose(text)) } },
        Section::Note(text) | Section::Verbatim(text) => html! { p { (prose(text)) } },
        Section::Toned(tone, text) => html! { p.(class_of(*tone)) { (prose(text)) } },
        Section::Table(rows) => table(rows, "figures"),
        Section::Chart(rows) => table(rows, "chart"),
        Section::Gap => html! { div.gap {} },
    }
}

fn class_of(tone: Tone) -> &'static str {
    match tone {
        Tone::Aside => "aside",
        Tone::Coach => "coach",
        Tone::Win => "win",
        Tone::Level => "level",
        Tone::Loss => "loss",
    }
}

/// What stands between backticks is code.
fn prose(text: &str) -> Markup {
    html! {
        @for (place, part) in text.split('`').enumerate() {
            @if place % 2 == 0 { (part) } @else { code { (part) } }
        }
    }
}

fn table(rows: &[Vec<Field>], class: &str) -> Markup {
    let class_of = |field: &Field| {
        field.tint.map_or(if field.is_number { "number" } else { "word" }, |tint| tint.name())
    };
    html! {
        table class=(class) {
            @for (index, row) in rows.iter().enumerate() {
                tr {
                    @for field in row {
                        @if index == 0 { th class=(class_of(field)) { (field.text) } }
                        @else { td class=(class_of(field)) { (field.text) } }
                    }
                }
            }
        }
    }
}
