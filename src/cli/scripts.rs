//! `run`, `list`, `show` and `new`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{ListArgs, NewArgs, RunArgs, ShowArgs};
use super::files::{seen_from, write_new};
use super::terminal::{BOLD, harmless, paint, say, say_json};
use super::typeset::wrapped;
use crate::cards::Seed;
use crate::host::Host;
use crate::jobs;
use crate::request::Request;
use crate::script::{
    DEFAULT_GAME, FOLDERS, Lineage, NATIVE, Role, Setting, built_ins, game_groups, script_text,
};
use crate::text::{Error, Result, printable, quoted_name};

pub fn run(args: &RunArgs, host: &Host) -> Result<()> {
    jobs::run_script(&args.file, &args.settings.set, args.seed.unwrap_or_else(Seed::random), host)
}

/// Each folder's names and summaries.
fn catalog() -> [(&'static str, Vec<(&'static str, &'static str)>); 4] {
    FOLDERS.map(|folder| {
        let scripts = built_ins()
            .filter(|script| script.folder == folder)
            .map(|script| (script.name, script.summary()));
        let mut entries: Vec<_> = scripts.collect();
        if folder == "strategies" {
            entries.extend(NATIVE);
        }
        entries.sort_unstable();
        (folder, entries)
    })
}

pub fn listing() -> String {
    let section = |(folder, entries): (&str, Vec<(&str, &str)>)| {
        let lines: Vec<String> =
            entries.iter().map(|(name, summary)| wrapped(&format!("  {name:<19}"), summary)).collect();
        let heading = folder[..1].to_uppercase() + &folder[1..].replace('-', " ")[..];
        format!("{}\n{}", paint(BOLD, heading), lines.join("\n"))
    };
    let games = game_groups()
        .into_iter()
        .map(|(heading, games)| (heading, games.iter().map(|game| (game.name, game.summary())).collect()));
    games
        .chain(catalog().into_iter().filter(|folder| folder.0 != "games"))
        .map(section)
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub fn list(args: &ListArgs) -> Result<()> {
    if args.json {
        let mut record = json!({ "format": jobs::FORMAT });
        for (folder, entries) in catalog() {
            record[folder.replace('-', "_")] =
                entries.iter().map(|(name, summary)| json!({ "name": name, "summary": summary })).collect();
        }
        say_json(&record);
    } else {
        say(listing());
    }
    Ok(())
}

pub fn show(args: &ShowArgs) -> Result<()> {
    say(harmless(script_text(&args.name)?.trim_end()));
    Ok(())
}

pub fn new(args: &NewArgs, host: &Host) -> Result<()> {
    let name = printable(&write_template(args, host)?.display().to_string());
    say(format!("Wrote {name}. Edit it, then try: vingtun check {}", quoted_name(&name)));
    Ok(())
}

/// The path of a new script, with `.rhai` added if it has no ending.
pub fn script_path(file: &Path) -> Result<PathBuf> {
    match file.extension() {
        None => Ok(file.with_extension("rhai")),
        Some(ending) if ending == "rhai" => Ok(file.to_owned()),
        Some(_) => Err(Error::usage("a script's name must end in .rhai")
            .note(format!("try `{}`", file.with_extension("rhai").display()))),
    }
}

/// Writes a new script, and returns its path.
pub fn write_template(args: &NewArgs, host: &Host) -> Result<PathBuf> {
    let path = script_path(&args.file)?;
    let parent = args.from.as_deref().unwrap_or(DEFAULT_GAME);
    let (template, settings) = if args.strategy {
        (include_str!("templates/strategy.rhai"), Vec::new())
    } else if args.side {
        (include_str!("templates/side-bet.rhai"), Vec::new())
    } else {
        template_from(parent, host)?
    };
    let commented = |setting: &Setting| {
        format!(
            "\n{}\n// const {} = {};\n",
            wrapped("// ", &setting.help).replace("\n   ", "\n// "),
            setting.name,
            setting.literal
        )
    };
    let settings: String = settings
        .iter()
        .filter(|setting| setting.is_own && !setting.help.is_empty() && setting.literal.len() < 40)
        .map(commented)
        .collect();
    let name = printable(&path.display().to_string());
    let example = if template.contains("{example}") { example_for(parent, host) } else { String::new() };
    let text = template
        .replace("{settings}", &settings)
        .replace("\"{parent}\"", &format!("{:?}", seen_from(&path, parent)))
        .replace("{example}", &example)
        .replace("{from}", &printable(&quoted_name(parent)))
        .replace("{file}", &quoted_name(&name));

    write_new(&path, &text)?;
    Ok(path)
}

/// A line for `EXAMPLES`, from a round of a game. It is empty if the round makes no example.
fn example_for(game: &str, host: &Host) -> String {
    let request = Request::of_game(game).played_by("stand-at", None);
    let host = &host.muted();
    let example = request.matchup(host).and_then(|matchup| {
        let wanted = jobs::RoundWanted { seed: Some(Seed(1)), ..Default::default() };
        let (_, sitting) = jobs::deal(&matchup, &wanted, host)?;
        jobs::example_of("a plain round", &sitting, &matchup, &request, host)
    });
    example.map_or(String::new(), |example| format!("    {example},\n"))
}

fn template_from(parent: &str, host: &Host) -> Result<(&'static str, Vec<Setting>)> {
    match Lineage::load(parent, None, None)?.1 {
        Role::Game => {
            Ok((include_str!("templates/game.rhai"), Request::of_game(parent).matchup(host)?.game.settings))
        }
        Role::Strategy => Ok((include_str!("templates/derived-strategy.rhai"), Vec::new())),
        Role::SideBet => Ok((include_str!("templates/derived-side-bet.rhai"), Vec::new())),
        Role::FreeForm => {
            Err(Error::usage(format!("`{parent}` is neither a game nor a strategy nor a side bet"))
                .note(format!("copy it instead: vingtun show {}", quoted_name(parent))))
        }
    }
}
