//! Reading files and folders, and knowing whether what was read has changed.
//!
//! On a machine with no files, nothing exists and every read is an error.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::text::{Error, Result, Source};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// How a file comes to have .txt after its own ending.
pub const ADDED_ENDING: &str =
    "some editors add .txt when they save a file, and the system may hide that ending";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

/// What a path leads to, if anything.
pub fn kind(path: impl AsRef<Path>) -> Option<FileKind> {
    Some(match path.as_ref().metadata().ok()? {
        found if found.is_file() => FileKind::File,
        found if found.is_dir() => FileKind::Folder,
        _ => FileKind::Other,
    })
}

pub fn exists(path: impl AsRef<Path>) -> bool {
    kind(path).is_some()
}

pub fn is_file(path: impl AsRef<Path>) -> bool {
    kind(path) == Some(FileKind::File)
}

pub fn is_folder(path: impl AsRef<Path>) -> bool {
    kind(path) == Some(FileKind::Folder)
}

/// Whether both paths lead to one file, by whatever links. A pipe is not one: to open it is to wait.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    is_file(a) && is_file(b) && same_file::is_same_file(a, b).unwrap_or(false)
}

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

/// Reads a file of at most 1 MiB. `what` names its role in errors, as in "deck file".
pub fn read(path: &Path, what: &str) -> Result<Vec<u8>> {
    let bytes = bytes_of(path).map_err(|fault| unreadable(path, what, &fault))?;
    check_size(&path.display().to_string(), &bytes, what)?;
    record(|| Reading::File(path.to_owned(), bytes.clone()));
    Ok(bytes)
}

pub fn check_size(name: &str, bytes: &[u8], what: &str) -> Result<()> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::new(format!("the {what} `{name}` is larger than 1 MiB"))
            .note("check that it is the file you meant"));
    }
    Ok(())
}

/// Reads a file as text.
pub fn read_source(path: &Path, what: &str) -> Result<Source> {
    Source::of_bytes(&path.display().to_string(), &read(path, what)?, what)
}

/// What is in a folder, in order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = paths_in(folder).map_err(|fault| unreadable(folder, "folder", &fault))?;
    record(|| Reading::Folder(folder.to_owned(), paths.clone()));
    Ok(paths)
}

/// From now on, this thread reads these texts in place of the files at their paths.
pub fn read_unsaved(texts: BTreeMap<PathBuf, String>) {
    UNSAVED.set(texts.into_iter().map(|(path, text)| (resolved(&path), text)).collect());
}

/// One spelling for all the paths that lead to a file, through `..` or links. The file need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let by_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or_else(|| path.to_owned())
}

fn unsaved_text(path: &Path) -> Option<String> {
    UNSAVED.with_borrow(|texts| if texts.is_empty() { None } else { texts.get(&resolved(path)).cloned() })
}

fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    if let Some(text) = unsaved_text(path) {
        return Ok(text.into_bytes());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn unreadable(path: &Path, what: &str, fault: &io::Error) -> Error {
    let name = path.display();
    let as_text = format!("{name}.txt");
    match fault.kind() {
        io::ErrorKind::NotFound if is_file(&as_text) => {
            Error::new(format!("the {what} `{name}` was not found"))
                .note(format!("there is a file `{as_text}`: rename it to `{name}`"))
                .note(ADDED_ENDING)
        }
        io::ErrorKind::NotFound => Error::new(format!("the {what} `{name}` was not found"))
            .note("check the spelling, and the folder that the path starts from"),
        io::ErrorKind::Unsupported => {
            Error::new(format!("cannot read the {what} `{name}`: there are no files here"))
                .note("name one that is built in, or give its text")
        }
        _ => Error::new(format!("cannot read the {what} `{name}`: {fault}")),
    }
}

enum Reading {
    File(PathBuf, Vec<u8>),
    Folder(PathBuf, Vec<PathBuf>),
}

/// All that some work read, as the work found it, so that an edit made meanwhile is not missed.
pub struct Readings(Vec<Reading>);

thread_local! {
    static UNSAVED: RefCell<BTreeMap<PathBuf, String>> = const { RefCell::new(BTreeMap::new()) };
    static RECORD: RefCell<Option<Vec<Reading>>> = const { RefCell::new(None) };
}

fn record(reading: impl FnOnce() -> Reading) {
    RECORD.with_borrow_mut(|record| {
        if let Some(record) = record {
            record.push(reading());
        }
    });
}

impl Readings {
    /// Runs `work`, which must read on this thread and must not itself call this.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Readings) {
        RECORD.set(Some(Vec::new()));
        let outcome = work();
        let readings = Readings(RECORD.take().unwrap_or_default());
        (outcome, readings)
    }

    /// The first file that now holds other text. A pipe does not count, and nor does a file that is gone, since an
    /// editor may be about to put it back.
    pub fn edited_file(&self) -> Option<&Path> {
        self.0.iter().find_map(|reading| match reading {
            Reading::File(path, then) if is_file(path) && bytes_of(path).is_ok_and(|now| now != *then) => {
                Some(&**path)
            }
            _ => None,
        })
    }

    /// Whether the work would read just the same now. Contents are compared, since a file's time can
    /// stay the same over a quick edit.
    pub fn still_hold(&self) -> bool {
        self.0.iter().all(|reading| match reading {
            Reading::File(path, then) => is_file(path) && bytes_of(path).is_ok_and(|now| now == *then),
            Reading::Folder(path, then) => paths_in(path).is_ok_and(|now| now == *then),
        })
    }
}
