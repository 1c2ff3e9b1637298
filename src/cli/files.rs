//! Files that a command writes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::host::files::is_same_file;
use crate::jobs::Matchup;
use crate::text::{Error, Result};

/// A file that is opened before the work starts, so that a bad path fails at once, but is not
/// emptied until there is something to put in it.
pub struct Output {
    path: PathBuf,
    sink: BufWriter<Box<dyn Write + Send>>,
    /// The file, until it has been emptied. A stream that the shell opened is never emptied.
    stale: Option<File>,
    is_stdout: bool,
    existed: bool,
    written: bool,
}

pub fn cannot_write(path: &Path, fault: &io::Error) -> Error {
    let advice = match fault.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "make room, or write to another disk",
        _ => "check that the folder exists, and that you may write to it",
    };
    Error::new(format!("cannot write `{}`: {fault}", path.display())).note(advice)
}

/// Refuses a path that leads to a script, or to any of `inputs`.
fn check_is_free(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_script = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai"));
    let (why, other) = match inputs.iter().find(|input| is_same_file(path, input)) {
        _ if is_script(path) => ("is named like a script".to_owned(), "ending"),
        Some(input) if input == path => ("is being read".to_owned(), "name"),
        Some(input) => (format!("is being read, as `{}`", input.display()), "name"),
        None if path.canonicalize().is_ok_and(|target| is_script(&target)) => {
            ("leads to a script".to_owned(), "name")
        }
        None => return Ok(()),
    };
    Err(Error::usage(format!("`{}` {why}, so it will not be written over", path.display()))
        .note(format!("give the output another {other}")))
}

impl Output {
    /// Opens the files of two options, each given with its name.
    pub fn open_both(
        [(one, first), (other, second)]: [(&str, &Option<PathBuf>); 2],
        matchups: &[Matchup],
    ) -> Result<[Option<Output>; 2]> {
        let is_wanted = first.is_some() || second.is_some();
        let inputs: Vec<PathBuf> = matchups.iter().filter(|_| is_wanted).flat_map(Matchup::files).collect();
        let outputs = [Output::open(first, &inputs)?, Output::open(second, &inputs)?];
        match &outputs {
            [Some(first), Some(second)] if is_same_file(&first.path, &second.path) => {
                Err(Error::usage(format!("{one} and {other} name the same file")).note("give each its own"))
            }
            _ => Ok(outputs),
        }
    }

    /// For a script. It writes over no other than one whose first line has the `mark` of an earlier run.
    pub fn of_script(path: &Path, mark: &str, matchup: &Matchup) -> Result<Output> {
        let is_ours = || {
            fs::read_to_string(path)
                .is_ok_and(|text| text.lines().next().is_none_or(|line| line.contains(mark)))
        };
        let why = match path.extension() {
            ending if ending.is_none_or(|ending| !ending.eq_ignore_ascii_case("rhai")) => {
                "does not end in .rhai, as a script must"
            }
            _ if matchup.files().iter().any(|input| is_same_file(path, input)) => {
                "is being read, so it will not be written over"
            }
            _ if path.exists() && !is_ours() => "is a script of your own, so it will not be written over",
            _ => return Output::of(path).map_err(|fault| cannot_write(path, &fault)),
        };
        Err(Error::usage(format!("`{}` {why}", path.display()))
            .note("give the output another name, as in tuned.rhai"))
    }

    fn open(path: &Option<PathBuf>, inputs: &[PathBuf]) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        check_is_free(path, inputs)?;
        Output::of(path).map(Some).map_err(|fault| cannot_write(path, &fault))
    }

    fn of(path: &Path) -> io::Result<Output> {
        let existed = path.symlink_metadata().is_ok();
        let is_descriptor = ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
        let file =
            File::options().write(true).append(is_descriptor).create(true).truncate(false).open(path)?;
        let identity = Handle::from_file(file.try_clone()?).ok();
        let is = |stream: io::Result<Handle>| identity.is_some() && identity == stream.ok();
        let (is_stdout, mut stale) = (is(Handle::stdout()), None);
        // Through the program's own stream, the text takes its turn with what else is printed there.
        let sink: Box<dyn Write + Send> = if is_stdout {
            Box::new(io::stdout())
        } else if is(Handle::stderr()) {
            Box::new(io::stderr())
        } else {
            stale = Some(file.try_clone()?).filter(|_| path.is_file() && !is_descriptor);
            Box::new(file)
        };
        Ok(Output {
            path: path.to_owned(),
            sink: BufWriter::new(sink),
            stale,
            is_stdout,
            existed,
            written: false,
        })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.written = true;
        let emptied = self.stale.take().map_or(Ok(()), |file| file.set_len(0));
        let written = emptied.and_then(|()| self.sink.write_all(text.as_bytes()));
        self.judge(written)
    }

    /// Writes the last of the text, and reports a full disk.
    pub fn finish(mut self, text: &str) -> Result<()> {
        self.write(text)?;
        let flushed = self.sink.flush();
        self.judge(flushed)
    }

    /// A reader such as `head` closes its pipe when it has seen enough, which is no fault. If the
    /// results were to go down that pipe too, there is nothing left to do.
    fn judge(&mut self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(fault) if fault.kind() == io::ErrorKind::BrokenPipe => {
                if self.is_stdout {
                    std::process::exit(0);
                }
                self.sink = BufWriter::new(Box::new(io::sink()));
                Ok(())
            }
            _ => written.map_err(|fault| cannot_write(&self.path, &fault)),
        }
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
