//! Tells what a file is that was dropped on the page.

use serde_json::{Value, json};

use super::Lineup;
use crate::cards::CardList;
use crate::chart::{Chart, ChartFile};
use crate::host::files;
use crate::script::{Lineage, Role, is_data_path};
use crate::text::{Error, Result, Source};

/// Gives its kind, and a name and a text that the engine takes for that kind. A workbook becomes CSV.
pub fn read(lineup: &Lineup, name: String, bytes: Vec<u8>) -> Result<Value> {
    files::check_size(&name, &bytes, "file")?;
    let file = ChartFile { name, bytes };
    let (name, source) = (&file.name, Source::of_bytes(&file.name, &file.bytes, "file"));
    let found = |kind: &str, name: &str, text: &str| json!({ "kind": kind, "name": name, "text": text });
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
    let house = lineup.matchup()?.game.house;
    let text = match source {
        Ok(source) => source.text().to_owned(),
        Err(_) => Chart::read(name, std::slice::from_ref(&file), &house)?.to_csv(&house),
    };
    let stem = name.rsplit_once('.').map_or(&name[..], |parts| parts.0);
    Ok(found(Role::Strategy.name(), &format!("{stem}.csv"), &text))
}
