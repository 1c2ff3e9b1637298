//! Tells what a file is that was dropped on the page.

use serde::Serialize;

use crate::cards::CardList;
use crate::chart::{Chart, ChartFile};
use crate::host::{Host, files};
use crate::request::Request;
use crate::script::{Assistant, Lineage, Role, check_ending, is_data_path};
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

/// A script or a chart that has a fault is opened too, if it is text, so that it can be mended here.
pub fn read(game: &Request, name: String, bytes: Vec<u8>, host: &Host) -> Result<Dropped> {
    check_ending(&name)?;
    files::check_size(&name, &bytes, "file")?;
    let source = Source::of_bytes(&name, &bytes, "file");
    if !is_data_path(&name) && name.contains('.') {
        return script(source?);
    }
    let file = ChartFile { name, bytes };
    if !file.is_chart() {
        let source = source?;
        CardList::of_deck_file(source.clone())?;
        return Ok(Dropped { kind: "deck", name: file.name, text: source.text().to_owned() });
    }
    let text = match source {
        Ok(source) => source.text().to_owned(),
        Err(_) => csv_of_workbook(&file, game, host)?,
    };
    let stem = file.name.rsplit_once('.').map_or(&file.name[..], |parts| parts.0);
    Ok(Dropped { kind: Role::Strategy.name(), name: format!("{stem}.csv"), text })
}

fn script(source: Source) -> Result<Dropped> {
    let name = source.name().to_owned();
    let role =
        Lineage::role_of(source.clone()).unwrap_or_else(|_| Assistant::new(&source, None, None).role());
    if !matches!(role, Role::Game | Role::Strategy) {
        return Err(Error::usage(format!("`{name}` is a {}", role.name()))
            .note("the page opens games, strategies, charts and decks"));
    }
    Ok(Dropped { kind: role.name(), name, text: source.text().to_owned() })
}

/// The CSV lacks whatever is passed over at this game, so only this reading can warn of that.
fn csv_of_workbook(file: &ChartFile, game: &Request, host: &Host) -> Result<String> {
    let house = game.matchup(&host.muted())?.game.house.clone();
    let (chart, passed_over) = Chart::read(&file.name, std::slice::from_ref(file), &house)?;
    if let Some(warning) = passed_over {
        host.warn(&warning);
    }
    Ok(chart.to_csv(&house))
}
