//! Tells what a file is that was dropped on the page.

use serde::Serialize;

use crate::cards::CardList;
use crate::chart::{Chart, ChartFile};
use crate::host::{Host, files};
use crate::request::Request;
use crate::script::{Lineage, Role, is_data_path};
use crate::text::{Error, Result, Source};

/// A file under a name, and with a text, that the engine takes for its kind. A workbook has become CSV.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dropped {
    #[cfg_attr(test, ts(type = r#""game" | "strategy" | "deck""#))]
    kind: &'static str,
    name: String,
    text: String,
}

pub fn read(game: &Request, name: String, bytes: Vec<u8>, host: &Host) -> Result<Dropped> {
    files::check_size(&name, &bytes, "file")?;
    let file = ChartFile { name, bytes };
    let (name, source) = (&file.name, Source::of_bytes(&file.name, &file.bytes, "file"));
    let found = |kind, name: &str, text: &str| Dropped { kind, name: name.to_owned(), text: text.to_owned() };
    if !is_data_path(name) && name.contains('.') {
        let source = source?;
        return match Lineage::role_of(source.clone())? {
            role @ (Role::Game | Role::Strategy) => Ok(found(role.name(), name, source.text())),
            role => {
                Err(Error::usage(format!("`{name}` is a {}, and neither a game nor a strategy", role.name()))
                    .note("the command line runs it"))
            }
        };
    }
    if !file.is_chart() {
        let source = source?;
        return CardList::of_deck_file(source.clone()).map(|_| found("deck", name, source.text()));
    }
    let house = game.matchup(host)?.game.house;
    let text = match source {
        Ok(source) => source.text().to_owned(),
        Err(_) => Chart::read(name, std::slice::from_ref(&file), &house)?.to_csv(&house),
    };
    let stem = name.rsplit_once('.').map_or(&name[..], |parts| parts.0);
    Ok(found(Role::Strategy.name(), &format!("{stem}.csv"), &text))
}
