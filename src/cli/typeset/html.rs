//! Sets a report as one page that needs no other file.

use maud::{DOCTYPE, PreEscaped, html};

use crate::report::{Plot, Section, markup};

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
@media print {
  body { margin: 0; padding: 0; max-width: none; font-size: 10px; line-height: 1.2; }
  h1 { margin: 0 0 .2rem; font-size: 16px; }
  .lead { font-size: 11px; break-after: avoid; }
  .gap { height: .3rem; }
  th, td { padding: 0 .3rem; }
  .chart td, .chart th { font-size: 9px; min-width: 0; padding: 0 .25rem; }
  .columns { columns: 2; column-gap: 1rem; }
  .columns table.figures:has(tr:nth-child(25)) { break-inside: auto; }
  .columns ~ figure { display: inline-block; width: 49%; margin: .5rem 0 0; }
}
";

/// With `in_columns`, the sections are printed in two columns, so that they fit one sheet. Any plots follow them.
pub fn page(title: &str, sections: &[Section], plots: &[Plot], in_columns: bool) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (title) }
                div class=[in_columns.then_some("columns")] { (markup::sections(sections)) }
                @for plot in plots {
                    // Within HTML the namespace is implied.
                    figure { figcaption { (plot.caption) } (PreEscaped(plot.svg.replacen(NAMESPACE, "", 1))) }
                }
            }
        }
    };
    page.into_string() + "\n"
}
