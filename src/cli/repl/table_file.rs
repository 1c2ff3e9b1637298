//! The file in which a table is saved. Only one program at a time may have it open.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::card_table::SavedTable;
use crate::cli::files::{cannot_write, check_is_free, data_folder, seen_from};
use crate::cli::replacement::{Replacement, target_of};
use crate::host::files;
use crate::script::is_path;
use crate::text::{Error, Result};

pub struct TableFile {
    /// As the user gave it.
    path: PathBuf,
    /// The file that the path leads to, from the root.
    target: PathBuf,
    /// The table's own file is replaced after each round, so the lock is on a file beside it.
    _lock: File,
}

/// Where tables are saved that have not been given a file.
fn folder_of_tables() -> Result<PathBuf> {
    let folder = data_folder().ok_or_else(|| Error::new("this account has no data folder"))?;
    Ok(folder.join("tables"))
}

fn lock_path(target: &Path) -> PathBuf {
    target.with_file_name(format!(".{}.lock", target.file_name().unwrap_or_default().display()))
}

/// Keeps a relative path from passing for the name of a built-in script.
fn as_path(name: String) -> String {
    if is_path(&name) { name } else { format!("./{name}") }
}

impl TableFile {
    /// The file need not exist yet.
    pub fn open(path: &Path) -> Result<TableFile> {
        check_is_free(path, &[])?;
        if files::exists(path) && !files::is_file(path) {
            return Err(Error::usage(format!(
                "`{}` is not a file, so no table can be saved in it",
                path.display()
            ))
            .note("name a file, as in friday.json"));
        }
        let unwritable = |fault: io::Error| cannot_write(path, &fault);
        let target = target_of(path).map_err(unwritable)?;
        let lock = File::options().append(true).create(true).open(lock_path(&target)).map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(TableFile { path: path.to_owned(), target, _lock: lock }),
            Err(TryLockError::Error(fault)) => Err(unwritable(fault)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(format!("the table in `{}` is open in another vingtun", path.display()))
                    .note("leave the table there first, or start another table"))
            }
        }
    }

    /// A file in the data folder that no table has had before.
    pub fn new_in_data_folder() -> Result<TableFile> {
        let folder = folder_of_tables()?;
        fs::create_dir_all(&folder).map_err(|fault| cannot_write(&folder, &fault))?;
        let paths = (1..).map(|number| folder.join(format!("table-{number}.json")));
        let mut free = paths.filter(|path| !path.exists() && !lock_path(path).exists());
        TableFile::open(&free.next().expect("the numbers do not run out"))
    }

    /// The file in the data folder that was saved last.
    pub fn latest_in_data_folder() -> Result<TableFile> {
        let paths = files::list(&folder_of_tables()?).unwrap_or_default().into_iter();
        let tables = paths.filter(|path| path.extension().is_some_and(|ending| ending == "json"));
        let latest = tables.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        TableFile::open(&latest.ok_or_else(|| {
            Error::new("there is no table to resume")
                .note("a table is saved by itself once a named person sits at it, as in --seats @Ann,@Ben")
                .note("a table that was given a file opens with --table FILE")
        })?)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_in_data_folder(&self) -> bool {
        folder_of_tables().is_ok_and(|folder| self.path.starts_with(folder))
    }

    /// Gives nothing if the file is new or empty. A script's path in the file starts from the file's own folder.
    pub fn read(&self) -> Result<Option<SavedTable>> {
        if !files::exists(&self.path) {
            return Ok(None);
        }
        let source = files::read_source(&self.path, "table")?;
        if source.text().trim().is_empty() {
            return Ok(None);
        }
        let saved = SavedTable::from_json(source.text()).map_err(|error| {
            Error::new(format!("cannot open the table in `{}`: {}", self.path.display(), error.message()))
                .note("the file is left as it is; to start a new table, give another file")
        })?;
        let here = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
        Ok(Some(saved.with_paths(|name| {
            let path = self.target.with_file_name(name);
            as_path(path.strip_prefix(&here).unwrap_or(&path).display().to_string())
        })))
    }

    pub fn write(&self, table: &SavedTable) -> Result<()> {
        let text = table.clone().with_paths(|name| as_path(seen_from(&self.target, name))).to_json();
        let written = Replacement::of(&self.target).and_then(|mut file| {
            // Anyone who reads the code of a table that is served can come in and watch.
            if table.invitation.is_some() {
                file.make_private()?;
            }
            file.write(&text)?;
            file.commit()
        });
        written.map_err(|fault| cannot_write(&self.path, &fault))
    }
}

impl Drop for TableFile {
    fn drop(&mut self) {
        // A lock file that stays behind holds no lock, and does no harm.
        let _ = fs::remove_file(lock_path(&self.target));
    }
}
