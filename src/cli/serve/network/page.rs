//! The files of the phone's page. They are the same for everyone, and hold nothing of the game.

use maud::{DOCTYPE, html};
use qrcode::render::svg;

use crate::cli::serve::address::Entrance;
use crate::cli::serve::greeting::qr_code;
use crate::felt;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The path, the type and the text of each file. The scripts lie as they do under `src/`, so that one can import the other.
pub fn files(entrance: &Entrance) -> [(&'static str, &'static str, String); 7] {
    [
        ("", HTML, page(entrance)),
        ("/", HTML, page(entrance)),
        ("/felt/felt.css", CSS, felt::STYLE.to_owned()),
        ("/felt/felt.js", SCRIPT, felt::SCRIPT.to_owned()),
        ("/cli/serve/phone.css", CSS, include_str!("../phone.css").to_owned()),
        ("/cli/serve/phone.js", SCRIPT, include_str!("../phone.js").to_owned()),
        ("/qr.svg", "image/svg+xml", qr_code(entrance).render::<svg::Color>().build()),
    ]
}

fn page(entrance: &Entrance) -> String {
    let file = |path: &str| format!("/{}/{path}", entrance.code);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { "vingtun" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href=(file("felt/felt.css"));
                link rel="stylesheet" href=(file("cli/serve/phone.css"));
                link rel="modulepreload" href=(file("felt/felt.js"));
                script type="module" src=(file("cli/serve/phone.js")) {}
            }
            body {
                main {
                    p #status role="status" { "Connecting…" }
                    noscript { p { "This table needs JavaScript." } }
                    div #table {}
                }
                aside {
                    figure #invitation {
                        img src=(file("qr.svg")) alt="The table's address as a QR code";
                        figcaption { (entrance.url()) }
                    }
                    section #standings {}
                    section #rules {}
                    button #leave hidden { "Leave the table" }
                }
            }
        }
    };
    page.into_string()
}
