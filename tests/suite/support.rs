//! Runs the binary, and reads the data files.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_vingtun");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files of one of the project's folders, in order.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

pub fn built_in_games() -> Vec<String> {
    files_in("scripts/games").iter().map(|path| stem(path)).collect()
}

/// The games whose whole round `solve` values. In `switch` two hands depend on each other, and in `quinze` a stake rides.
/// The other three see the table, or have a score of their own.
pub fn solvable_games() -> Vec<String> {
    let refused = ["switch", "quinze", "playground", "ban-luck", "australian-pontoon"];
    built_in_games().into_iter().filter(|game| !refused.contains(&game.as_str())).collect()
}

/// The rows of a file under `tests/data`, by the names in its header.
pub fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(project("tests/data").join(name)).unwrap();
    let mut lines =
        text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').map(String::from));
    let header: Vec<String> = lines.next().unwrap().collect();
    let rows: Vec<_> = lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}

/// `A=1 B=2` as options.
pub fn set(settings: &str) -> String {
    settings.split_whitespace().map(|setting| format!(" --set {setting}")).collect()
}

/// The records of a text that has one on each line.
#[track_caller]
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The text on one line, so that a test does not depend on where lines break.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((found - expected).abs() <= tolerance, "{what}: {found} is not within {tolerance} of {expected}");
}

/// Asserts that each of the parts is in the text, after the one before it.
#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is not where it should be in:\n{text}")
        };
        rest = after;
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// The first of the `results`.
    #[track_caller]
    pub fn result(self) -> Value {
        self.json()["results"][0].take()
    }

    /// For `sim --verbose`: how many rounds the fast path has played.
    #[track_caller]
    pub fn fast_rounds(&self) -> u64 {
        let (_, told) = self.err.split_once("The fast path played ").expect(&self.err);
        told.split(' ').next().unwrap().parse().unwrap()
    }

    /// Asserts that the program exits with this code, prints no result, and says these things.
    #[track_caller]
    pub fn fails(self, code: i32, says: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (Some(code), ""), "{}", self.err);
        assert_in_order(&self.err, says);
    }
}

/// A program to be run in a folder that is also the user's home. Of the tests' own environment it gets
/// only what Windows and a coverage report need, so that a test gives the same result on every machine.
pub fn at_home(folder: &Path, program: &str) -> Command {
    let needed = std::env::vars_os()
        .filter(|(name, _)| name == "LLVM_PROFILE_FILE" || name.eq_ignore_ascii_case("SystemRoot"));
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear().envs(needed).env("HOME", folder).env("TERM", "xterm");
    command
}

/// A command line, with a shell's quotes.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = at_home(folder, BINARY);
    command.args(shlex::split(line).unwrap());
    command
}

pub fn feed(mut command: Command, input: &str) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The program may be done before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("the fast path disagrees"), "{err}");
    Ran { code: output.status.code(), out, err }
}

/// Runs in an empty folder.
pub fn vingtun(line: &str) -> Ran {
    Folder::new().run(line)
}

/// A user's folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A folder with a copy of each file in one of the project's folders.
    pub fn copy_of(original: &str) -> Folder {
        let folder = Folder::new();
        for path in files_in(original) {
            folder.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        folder
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        self.write(name, contents);
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.typed(line, "")
    }

    pub fn typed(&self, line: &str, input: &str) -> Ran {
        feed(command(self.path(), line), input)
    }

    /// The last report that `play --json` gives when these lines are typed.
    #[track_caller]
    pub fn last_report(&self, options: &str, input: &str) -> Value {
        let out = self.typed(&format!("play --json {options}"), input).ok();
        json_lines(&out).pop().unwrap()
    }

    /// Runs under a limit of the shell's `ulimit`, such as `-v 400000`.
    #[cfg(target_os = "linux")]
    pub fn under_ulimit(&self, limit: &str, line: &str, input: &str) -> Ran {
        let mut shell = at_home(self.path(), "/bin/sh");
        shell.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh", BINARY]);
        shell.args(shlex::split(line).unwrap());
        feed(shell, input)
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
