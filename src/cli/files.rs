//! Files that a command writes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::jobs::Matchup;
use crate::text::{Error, Result, is_same_file};

/// A file that is opened before the work starts, so that a bad path fails at once, but is not
/// emptied until there is something to put in it.
pub struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    existed: bool,
    written: bool,
}

pub fn cannot_write(path: &Path, fault: &std::io::Error) -> Error {
    let advice = match fault.kind() {
        std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded => {
            "make room, or write to another disk"
        }
        _ => "check that the folder exists, and that you may write to it",
    };
    Error::new(format!("cannot write `{}`: {fault}", path.display())).note(advice)
}

impl Output {
    /// Opens the files of two options, each given with its name.
    pub fn open_both(
        [(one, first), (other, second)]: [(&str, &Option<PathBuf>); 2],
        matchups: &[Matchup],
    ) -> Result<[Option<Output>; 2]> {
        let outputs = [Output::open(first, matchups)?, Output::open(second, matchups)?];
        match &outputs {
            [Some(first), Some(second)] if is_same_file(&first.path, &second.path) => {
                Err(Error::usage(format!("{one} and {other} name the same file")).note("give each its own"))
            }
            _ => Ok(outputs),
        }
    }

    fn open(path: &Option<PathBuf>, matchups: &[Matchup]) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        if path.extension().is_some_and(|ending| ending == "rhai") {
            return Err(Error::usage(format!(
                "`{}` is named like a script, so it will not be written over",
                path.display()
            ))
            .note("give the output another ending"));
        }
        let is_it = |name: &String| is_same_file(path, Path::new(name));
        if matchups.iter().flat_map(|each| [&each.game_name, &each.strategy_name]).any(is_it) {
            return Err(Error::usage(format!(
                "`{}` is being read, so it will not be written over",
                path.display()
            ))
            .note("give the output another name"));
        }
        let existed = path.exists();
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(|fault| cannot_write(path, &fault))?;
        Ok(Some(Output { path: path.clone(), file: BufWriter::new(file), existed, written: false }))
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        if !std::mem::replace(&mut self.written, true) && self.path.is_file() {
            self.file.get_ref().set_len(0).map_err(|fault| cannot_write(&self.path, &fault))?;
        }
        self.file.write_all(text.as_bytes()).map_err(|fault| cannot_write(&self.path, &fault))
    }

    /// Writes the last of the text, and reports a full disk.
    pub fn finish(mut self, text: &str) -> Result<()> {
        self.write(text)?;
        self.file.flush().map_err(|fault| cannot_write(&self.path, &fault))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if !self.written && !self.existed {
            // An empty file that cannot be removed does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}
