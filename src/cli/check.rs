//! `check`, for people and as JSON.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::json;

use super::args::CheckArgs;
use super::recipes::at_a_shell;
use super::terminal::{complain, say, say_json};
use crate::host::{Host, Listener};
use crate::jobs::{self, CheckTerms, Checked};
use crate::text::{Error, Result, plural, printable};

pub fn check(args: &CheckArgs, host: &Host) -> Result<()> {
    let terms =
        CheckTerms { game: args.game.as_deref(), overrides: &args.settings.set, rounds: jobs::TRIAL_ROUNDS };
    let model = args.like.as_ref().map(|name| terms.model(name, host)).transpose()?;
    let keeper = Arc::new(WarningKeeper { host: host.clone(), warnings: Mutex::default() });
    let host = &if args.json { Host::new(keeper.clone()) } else { host.clone() };
    let mut faults = 0;
    let mut results = Vec::new();
    for name in &args.files {
        let checked = match &model {
            Some(model) => model.check(name, host),
            None => terms.check(name, host),
        };
        host.check_interrupt()?;
        faults += checked.faults.len();
        if args.json {
            results.push(FileRecord::of(name, &checked, &keeper.take()));
        } else {
            tell(name, &checked);
        }
    }
    if args.json {
        say_json(&json!({ "format": jobs::FORMAT, "results": results }));
    }
    if faults == 0 { Ok(()) } else { Err(Error::new(format!("found {}", plural(faults, "fault")))) }
}

fn tell(name: &str, checked: &Checked) {
    for fault in &checked.faults {
        complain(fault);
    }
    say(printable(&match checked.faults.len() {
        0 => format!("{name}: ok ({})", checked.summary),
        count => format!("{name}: {}", plural(count, "fault")),
    }));
}

/// Keeps the warnings, in place of showing them.
struct WarningKeeper {
    host: Host,
    warnings: Mutex<Vec<Error>>,
}

impl WarningKeeper {
    fn take(&self) -> Vec<Error> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Listener for WarningKeeper {
    fn warn(&self, warning: &Error) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.iter().any(|known| known.to_string() == warning.to_string()) {
            warnings.push(warning.clone());
        }
    }

    fn is_interrupted(&self) -> bool {
        self.host.is_interrupted()
    }
}

#[derive(Serialize)]
struct FileRecord {
    file: String,
    kind: Option<&'static str>,
    ok: bool,
    faults: Vec<FaultRecord>,
    warnings: Vec<FaultRecord>,
}

#[derive(Serialize)]
struct FaultRecord {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// The file that the line is in, if that is not the file that was checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

impl FileRecord {
    fn of(name: &str, checked: &Checked, warnings: &[Error]) -> FileRecord {
        let record = |error: &Error| FaultRecord {
            message: error.worded(at_a_shell).in_one_line(),
            line: error.place().map(|place| place.line()),
            file: error
                .place()
                .map(|place| place.source.name())
                .filter(|&file| file != name)
                .map(String::from),
        };
        FileRecord {
            file: name.to_owned(),
            kind: checked.kind,
            ok: checked.faults.is_empty(),
            faults: checked.faults.iter().map(record).collect(),
            warnings: warnings.iter().map(record).collect(),
        }
    }
}
