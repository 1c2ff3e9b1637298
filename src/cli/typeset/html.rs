//! Sets a report as one page that needs no other file.

use html_escape::encode_safe as escaped;

use crate::report::{Field, Figure, Section};

const NAMESPACE: &str = " xmlns=\"http://www.w3.org/2000/svg\"";

const STYLE: &str = "
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
p { margin: .3rem 0; } .lead { font-weight: 600; font-size: 1.1rem; } .gap { height: .7rem; }
table { border-collapse: collapse; margin: .4rem 0; font-variant-numeric: tabular-nums; break-inside: avoid; }
th, td { padding: .1rem .7rem; text-align: left; } th { border-bottom: 1px solid #888; } .number { text-align: right; }
.chart td, .chart th { border: 1px solid #aaa; text-align: center; padding: 0 .4rem; min-width: 1.7rem; font-size: .85rem; }
.chart td:first-child { text-align: left; white-space: nowrap; }
.stand { background: #fbe9a0; } .double { background: #b5e2b0; } .split { background: #b3dcf2; } .surrender { background: #ecc0e4; }
figure { margin: 1.5rem 0; break-inside: avoid; } figcaption { font-weight: 600; } svg { max-width: 100%; height: auto; }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
@media print { body { margin: 0; font-size: 11px; line-height: 1.25; } h1 { margin: .2rem 0; } .chart td, .chart th { font-size: 11px; } }
";

pub fn page(title: &str, sections: &[Section], figures: &[Figure]) -> String {
    let set = |section: &Section| match section {
        Section::Lead(text) => format!("<p class=\"lead\">{}</p>\n", prose(text)),
        Section::Note(text) | Section::Verbatim(text) | Section::Toned(_, text) => {
            format!("<p>{}</p>\n", prose(text))
        }
        Section::Table(rows) => table(rows, "figures"),
        Section::Chart(rows) => table(rows, "chart"),
        Section::Gap => "<div class=\"gap\"></div>\n".to_owned(),
    };
    let figure = |figure: &Figure| {
        // Within HTML the namespace is implied.
        let svg = figure.svg.replacen(NAMESPACE, "", 1);
        format!("<figure><figcaption>{}</figcaption>\n{svg}</figure>\n", escaped(&figure.caption))
    };
    let (title, body) =
        (escaped(title), sections.iter().map(set).chain(figures.iter().map(figure)).collect::<String>());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}

/// What stands between backticks is code.
fn prose(text: &str) -> String {
    let set = |(place, part)| match place % 2 {
        0 => escaped(part).into_owned(),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    text.split('`').enumerate().map(set).collect()
}

fn table(rows: &[Vec<Field>], class: &str) -> String {
    let row = |(index, row): (usize, &Vec<Field>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |field: &Field| {
            let class =
                field.tint.map_or(if field.is_number { "number" } else { "word" }, |tint| tint.name());
            format!("<{tag} class=\"{class}\">{}</{tag}>", escaped(&field.text))
        };
        format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>())
    };
    format!("<table class=\"{class}\">\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
}
