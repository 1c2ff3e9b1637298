//! Finds a chart's files on the disk, and opens them. Nothing else of a chart touches the disk.

use std::path::{Path, PathBuf};

use super::ChartFile;
use super::read::names_a_block;
use crate::host::files;
use crate::text::{Error, Result, listed};

/// The endings that mark a file as a chart.
pub const ENDINGS: [&str; 3] = ["csv", "xlsx", "ods"];

const MAX_FILES: usize = 16;

fn is_member(path: &Path) -> bool {
    let ends_in = |endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|each| ending.eq_ignore_ascii_case(each)))
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // A spreadsheet keeps a lock file beside each file that is open.
    let is_hidden = name.starts_with(['.', '~']);
    let is_table = ends_in(&ENDINGS) || ends_in(&["txt", "tsv"]) && names_a_block(&name);
    is_table && !is_hidden && files::is_file(path)
}

/// The file itself, or those of a folder that make up a chart.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !files::is_folder(path) {
        return Ok(vec![path.to_owned()]);
    }
    let name = path.display().to_string();
    let mut files = files::list(path)?;
    files.retain(|file| is_member(file));
    let fault = match files.len() {
        0 => format!("has no file that ends in {}", listed(ENDINGS.map(|ending| format!(".{ending}")), "or")),
        1..=MAX_FILES => return Ok(files),
        _ => format!("has more than {MAX_FILES} tables"),
    };
    Err(Error::new(format!("the folder `{name}` is not a chart: it {fault}"))
        .note("name one file, or a folder of files such as hard.csv, soft.csv and pairs.csv"))
}

/// `what` names a file's role in errors.
pub fn open(path: &Path, what: &str) -> Result<Vec<ChartFile>> {
    let read =
        |path: &PathBuf| Ok(ChartFile { name: path.display().to_string(), bytes: files::read(path, what)? });
    files_at(path)?.iter().map(read).collect()
}
