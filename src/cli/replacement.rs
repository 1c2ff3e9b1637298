//! Writes a file beside its place and then renames it, so that a full disk or a signal leaves the old file whole.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;
/// A long log is written faster in pieces of this size than in the usual ones.
const BUFFER_BYTES: usize = 256 << 10;

/// The next contents of a file. If this is dropped before it is committed, the disk is left as it was.
pub struct Replacement {
    target: PathBuf,
    /// The draft is made at the first write, so that a run that is killed before then leaves nothing behind.
    draft: Option<BufWriter<NamedTempFile>>,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a path leads to through symbolic links, whether or not that file exists yet.
pub fn target_of(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let last =
        std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default();
    let names_a_folder = last.to_string_lossy().ends_with(std::path::is_separator);
    if names_a_folder {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let name = last.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(folder_of(&last).canonicalize()?.join(name))
}

impl Replacement {
    /// Fails at once if the folder cannot be written to.
    pub fn of(path: &Path) -> io::Result<Replacement> {
        let replacement = Replacement { target: target_of(path)?, draft: None };
        replacement.new_draft()?;
        Ok(replacement)
    }

    /// An empty file with the permissions of the old one, or else with those of any new file.
    fn new_draft(&self) -> io::Result<BufWriter<NamedTempFile>> {
        let draft = tempfile::Builder::new()
            .prefix("vingtun-")
            .suffix(".part")
            .make_in(folder_of(&self.target), |path| fs::File::create_new(path))?;
        if let Ok(old) = self.target.metadata() {
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(BufWriter::with_capacity(BUFFER_BYTES, draft))
    }

    fn take_draft(&mut self) -> io::Result<BufWriter<NamedTempFile>> {
        self.draft.take().map_or_else(|| self.new_draft(), Ok)
    }

    /// Lets only its owner read the new file. On Windows, a file goes by its folder.
    pub fn make_private(&mut self) -> io::Result<()> {
        let draft = self.take_draft()?;
        // Some file systems have no permissions to set.
        #[cfg(unix)]
        let _ =
            draft.get_ref().as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
        self.draft = Some(draft);
        Ok(())
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let draft = self.take_draft()?;
        self.draft.insert(draft).write_all(text.as_ref())
    }

    /// Puts the new file in the place of the old one.
    pub fn commit(&mut self) -> io::Result<()> {
        self.saved_draft()?.persist(&self.target)?;
        Ok(())
    }

    /// Puts the new file in its place, and fails if a file is already there.
    pub fn commit_as_new(&mut self) -> io::Result<()> {
        self.saved_draft()?.persist_noclobber(&self.target)?;
        Ok(())
    }

    /// Puts the new file in its place if that is free, and else beside the old one, as in `log.partial.jsonl`.
    /// Returns the new file's path, if that is not the target.
    pub fn commit_as_partial(&mut self) -> io::Result<Option<PathBuf>> {
        let mut draft = self.saved_draft()?;
        let mut path = self.target.clone();
        let mut names_taken = 0;
        loop {
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok((names_taken > 0).then_some(path)),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
                Err(failed) => return Err(failed.error),
            }
            names_taken += 1;
            path = self.partial_path(names_taken);
        }
    }

    /// The ending stays last, so that the same program opens the file.
    fn partial_path(&self, number: u32) -> PathBuf {
        let mut name = self.target.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".partial".to_owned() } else { format!(".partial-{number}") });
        if let Some(ending) = self.target.extension() {
            name.push(".");
            name.push(ending);
        }
        self.target.with_file_name(name)
    }

    fn saved_draft(&mut self) -> io::Result<NamedTempFile> {
        let draft = self.take_draft()?.into_inner()?;
        draft.as_file().sync_all()?;
        Ok(draft)
    }
}
