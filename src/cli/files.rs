//! Files that a command writes, and the files that it refuses to write over.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::replacement::{Replacement, target_of};
use super::terminal::aside;
use crate::chart;
use crate::host::files::{self, is_same_file};
use crate::jobs::is_unedited_export;
use crate::request::Matchup;
use crate::script::is_path;
use crate::text::{Error, Result, printable};

const SCRIPT_ENDINGS: [&str; 1] = ["rhai"];
/// No output is a workbook, so a file with one of these endings would be lost or would not open.
const WORKBOOK_ENDINGS: [&str; 7] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "fods", "numbers"];

/// An output that is opened before the work starts, so that a bad path fails at once.
pub struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(Replacement),
    /// A pipe, a device or a file that the shell opened. It is written to directly, and never emptied.
    Stream {
        writer: BufWriter<Box<dyn Write + Send>>,
        is_stdout: bool,
    },
}

/// Where vingtun keeps what it saves by itself.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "vingtun")?.data_dir().to_owned())
}

pub fn cannot_write(path: &Path, fault: &io::Error) -> Error {
    let advice = match fault.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room, or write to another disk"
        }
        _ => "check that the folder exists, and that you may write to it",
    };
    // The library's own message would name the temporary file.
    let fault = fault.raw_os_error().map_or_else(|| fault.kind().to_string(), |_| fault.to_string());
    Error::new(format!("cannot write `{}`: {fault}", path.display())).note(advice)
}

/// Writes a file that does not exist yet.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    let written = Replacement::of(path).and_then(|mut file| {
        file.write(text)?;
        file.commit_as_new()
    });
    written.map_err(|fault| match fault.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new(format!("`{}` already exists, and was left as it is", path.display()))
                .note("give another name")
        }
        _ => cannot_write(path, &fault),
    })
}

/// How a script that is written to `file` names another script, since a path in a script starts from the
/// script's own folder.
pub fn seen_from(file: &Path, name: &str) -> String {
    if !is_path(name) {
        return name.to_owned();
    }
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let file = absolute(file);
    let target = absolute(Path::new(name));
    let relative = file.parent().and_then(|folder| target.strip_prefix(folder).ok());
    relative.unwrap_or(&target).display().to_string()
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|each| ending.eq_ignore_ascii_case(each)))
}

/// Refuses a path that leads to a script, to a workbook, or to any of `inputs`.
pub fn check_is_free(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let target = target_of(path).unwrap_or_default();
    let another_name = "give the output another name";
    let (why, advice) = match inputs.iter().find(|input| is_same_file(path, input)) {
        _ if ends_in(path, &SCRIPT_ENDINGS) => {
            ("is named like a script".to_owned(), "give the output another ending")
        }
        Some(input) if input == path => ("is being read".to_owned(), another_name),
        Some(input) => (format!("is being read, as `{}`", input.display()), another_name),
        None if ends_in(&target, &SCRIPT_ENDINGS) => ("leads to a script".to_owned(), another_name),
        None if ends_in(path, &WORKBOOK_ENDINGS) || ends_in(&target, &WORKBOOK_ENDINGS) => (
            "names a workbook".to_owned(),
            "vingtun writes only text: end a chart's name in .csv, which any spreadsheet opens",
        ),
        None => return Ok(()),
    };
    Err(Error::usage(format!("`{}` {why}, so it will not be written over", path.display())).note(advice))
}

/// Refuses to replace any script but one that is just as `tune` wrote it.
fn check_is_unedited(path: &Path) -> Result<()> {
    let is_replaceable = |text: &str| text.trim().is_empty() || is_unedited_export(text);
    if !files::is_file(path) || files::read_source(path, "script").is_ok_and(|old| is_replaceable(old.text()))
    {
        return Ok(());
    }
    Err(Error::usage(format!(
        "`{}` may hold work of your own, so it will not be written over",
        path.display()
    ))
    .note("`tune` replaces only an export whose last line has a checksum that still matches")
    .note("give the output another name, or delete the file first"))
}

/// The files of a strategy that was named, whether or not the strategy could be loaded.
fn files_of_entry(name: &str) -> Vec<PathBuf> {
    let path = Path::new(name);
    chart::files_at(path).or_else(|_| files::list(path)).unwrap_or_default()
}

impl Output {
    /// Opens the files of two options, each given with its name. `entries` names the strategies that are
    /// in no matchup if they are left out.
    pub fn open_both(
        [(one, first), (other, second)]: [(&str, &Option<PathBuf>); 2],
        matchups: &[Matchup],
        entries: &[String],
    ) -> Result<[Option<Output>; 2]> {
        if first.is_none() && second.is_none() {
            return Ok([None, None]);
        }
        let mut inputs: Vec<PathBuf> = matchups.iter().flat_map(Matchup::files).collect();
        inputs.extend(entries.iter().flat_map(|name| files_of_entry(name)));
        let open = |path: &Path| check_is_free(path, &inputs).and_then(|()| Output::open(path));
        let outputs = [first.as_deref().map(open).transpose()?, second.as_deref().map(open).transpose()?];
        match &outputs {
            [Some(first), Some(second)] if first.is_same_file(second) => {
                Err(Error::usage(format!("{one} and {other} name the same file")).note("give each its own"))
            }
            _ => Ok(outputs),
        }
    }

    /// Opens the file for a tuned script, which [`Output::finish_script`] writes.
    pub fn of_script(path: &Path, matchups: &[Matchup]) -> Result<Output> {
        let why = if !ends_in(path, &SCRIPT_ENDINGS) {
            "does not end in .rhai, as a script must"
        } else if matchups.iter().flat_map(Matchup::files).any(|input| is_same_file(path, &input)) {
            "is being read, so it will not be written over"
        } else {
            check_is_unedited(path)?;
            return Output::open(path);
        };
        Err(Error::usage(format!("`{}` {why}", path.display()))
            .note("give the output another name, as in tuned.rhai"))
    }

    fn open(path: &Path) -> Result<Output> {
        let sink = Sink::open(path).map_err(|fault| cannot_write(path, &fault))?;
        Ok(Output { path: path.to_owned(), sink })
    }

    fn is_same_file(&self, other: &Output) -> bool {
        let have_one_target = matches!((&self.sink, &other.sink), (Sink::File(_), Sink::File(_)))
            && target_of(&self.path).ok() == target_of(&other.path).ok();
        have_one_target || is_same_file(&self.path, &other.path)
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        let written = match &mut self.sink {
            Sink::File(file) => file.write(text),
            Sink::Stream { writer, .. } => writer.write_all(text.as_ref()),
        };
        self.judge(written)
    }

    /// Writes the last of the text. Only now does the new file take the place of the old one.
    pub fn finish(mut self, text: &str) -> Result<()> {
        self.write(text)?;
        let finished = match &mut self.sink {
            Sink::File(file) => file.commit(),
            Sink::Stream { writer, .. } => writer.flush(),
        };
        self.judge(finished)
    }

    /// Like [`Output::finish`], but the text of a run that `is_interrupted` never takes the place of an old file.
    pub fn finish_run(mut self, text: &str, is_interrupted: bool) -> Result<()> {
        if !is_interrupted {
            return self.finish(text);
        }
        let Sink::File(file) = &mut self.sink else { return self.finish(text) };
        let committed = file.write(text).and_then(|()| file.commit_as_partial());
        let name = self.path.display();
        let said = match committed.map_err(|fault| cannot_write(&self.path, &fault))? {
            Some(partial) => {
                format!("`{name}` is left as it was. The partial result is in `{}`.", partial.display())
            }
            None => format!("The partial result is in `{name}`."),
        };
        aside(printable(&said));
        Ok(())
    }

    /// Checks the old script again, since it may have been edited during the run.
    pub fn finish_script(self, text: &str) -> Result<()> {
        check_is_unedited(&self.path)?;
        self.finish(text)
    }

    /// A reader such as `head` closes its pipe when it has seen enough, which is no fault. If the
    /// results were to go down that pipe too, there is nothing left to do.
    fn judge(&mut self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(fault) if fault.kind() == io::ErrorKind::BrokenPipe => {
                if matches!(self.sink, Sink::Stream { is_stdout: true, .. }) {
                    std::process::exit(0);
                }
                self.sink = Sink::stream(io::sink(), false);
                Ok(())
            }
            _ => written.map_err(|fault| cannot_write(&self.path, &fault)),
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Sink> {
        let is_descriptor = ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
        // A file that may not be written to fails here, though its folder would allow a rename.
        let file = match File::options().write(true).append(is_descriptor).open(path) {
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => {
                return Replacement::of(path).map(Sink::File);
            }
            opened => opened?,
        };
        let identity = Handle::from_file(file.try_clone()?).ok();
        let is = |stream: io::Result<Handle>| identity.is_some() && identity == stream.ok();
        // Through the program's own stream, the text takes its turn with what else is printed there.
        Ok(if is(Handle::stdout()) {
            Sink::stream(io::stdout(), true)
        } else if is(Handle::stderr()) {
            Sink::stream(io::stderr(), false)
        } else if is_descriptor || !path.is_file() {
            Sink::stream(file, false)
        } else {
            Sink::File(Replacement::of(path)?)
        })
    }

    fn stream(writer: impl Write + Send + 'static, is_stdout: bool) -> Sink {
        Sink::Stream { writer: BufWriter::new(Box::new(writer)), is_stdout }
    }
}
