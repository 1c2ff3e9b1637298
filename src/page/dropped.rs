//! Tells what a file is that was dropped on the page.

use serde::Serialize;

use crate::cards::CardList;
use crate::chart::{Chart, ChartFile, ChartPlayer};
use crate::hooks::Caching;
use crate::host::{Host, files};
use crate::jobs::likely_games;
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
    /// For a chart that does not fit the game on the table: a built-in game that it fits.
    game: Option<&'static str>,
}

pub fn read(game: &Request, name: String, bytes: Vec<u8>, host: &Host) -> Result<Dropped> {
    check_ending(&name)?;
    files::check_size(&name, &bytes, "file")?;
    let file = ChartFile { name, bytes };
    let (name, source) = (&file.name, Source::of_bytes(&file.name, &file.bytes, "file"));
    let found = |kind, name: &str, text: &str| Dropped {
        kind,
        name: name.to_owned(),
        text: text.to_owned(),
        game: None,
    };
    if !is_data_path(name) && name.contains('.') {
        let source = source?;
        // A script with a fault is opened too, so that it can be mended here.
        let role =
            Lineage::role_of(source.clone()).unwrap_or_else(|_| Assistant::new(&source, None, None).role());
        return match role {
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
    let stem = name.rsplit_once('.').map_or(&name[..], |parts| parts.0);
    let csv = format!("{stem}.csv");
    // The chart as text, and whether it fits the game with no row missing and none to spare.
    let at = |game: Request| -> Result<(String, bool)> {
        let matchup = game.matchup(&host.muted())?;
        let house = &matchup.game.house;
        let (chart, _) = Chart::read(name, std::slice::from_ref(&file), house)?;
        let (player, warning) =
            ChartPlayer::new(name, &chart, &mut matchup.rules(Caching::On, &host.muted())?)?;
        Ok((
            source.as_ref().map_or_else(|_| chart.to_csv(house), |source| source.text().to_owned()),
            warning.is_none() && !player.has_needless_pairs,
        ))
    };
    let chart = |text: &str, game| Dropped { game, ..found(Role::Strategy.name(), &csv, text) };
    let (here, others) = (at(game.clone()), likely_games());
    if let Ok((text, true)) = &here {
        return Ok(chart(text, None));
    }
    let elsewhere = others.iter().find_map(|&other| Some((other, at(Request::of_game(other)).ok()?)));
    match (here, elsewhere, &source) {
        (_, Some((other, (text, true))), _) | (Err(_), Some((other, (text, _))), _) => {
            Ok(chart(&text, Some(other)))
        }
        (Ok((text, _)), ..) => Ok(chart(&text, None)),
        (Err(_), None, Ok(source)) => Ok(chart(source.text(), None)),
        (Err(here), None, Err(_)) => Err(at(Request::of_game(others[0])).err().unwrap_or(here)),
    }
}
