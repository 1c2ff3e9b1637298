//! One script file: finding it by name, and which files a script may name.

use std::path::{Path, PathBuf};

use rhai::Position;
use rustc_hash::FxHashSet;

use super::catalog::{self, BuiltIn, Role};
use super::misplaced::{FileRole, check_ending};
use crate::chart;
use crate::host::files::{self, FileKind};
use crate::text::{Error, Recipe, Result, Source, did_you_mean, listed};

#[derive(Clone, Debug)]
pub struct File {
    pub source: Source,
    pub origin: Origin,
    pub(super) lines_before: usize,
}

#[derive(Clone, Debug)]
pub enum Origin {
    BuiltIn(BuiltIn),
    Disk(PathBuf),
    /// A whole script, handed over as text.
    Given,
    Typed,
}

impl File {
    pub(super) fn find(name: &str, folder: Option<&Path>, role: Option<Role>) -> Result<(Source, Origin)> {
        let what = role.map_or("script", Role::name);
        if catalog::is_path(name) {
            check_ending(name)?;
            let path = catalog::path_from(folder, name);
            if catalog::is_data_path(name)
                && let Some(file_role) = FileRole::of_data(&path)
            {
                return Err(file_role.misplaced(name, role.unwrap_or(Role::FreeForm)));
            }
            let source = not_empty(files::read_source(&path, what)?, what)?;
            return Ok((source, Origin::Disk(path)));
        }
        let script = catalog::built_in(name).ok_or_else(|| no_such_built_in(name, role))?;
        Ok((Source::new(&format!("{}.rhai", script.name), script.text), Origin::BuiltIn(script)))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    /// The folder that paths in this file start from.
    pub fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }

    /// Where `base` is followed by `::`. Anywhere else it is a name like any other.
    pub(super) fn bases(&self) -> FxHashSet<Position> {
        let mut found = FxHashSet::default();
        for (index, line) in self.source.text().lines().enumerate() {
            for (start, word) in line.match_indices("base") {
                if line[start + word.len()..].trim_start().starts_with("::")
                    && let Ok(column) = u16::try_from(line[..start].chars().count() + 1)
                {
                    found.insert(Position::new((self.lines_before + index + 1) as u16, column));
                }
            }
        }
        found
    }

    /// Whether this is the built-in script of this name, or the file at this path.
    pub(super) fn is_named(&self, name: &str) -> bool {
        match &self.origin {
            Origin::BuiltIn(script) => script.name.eq_ignore_ascii_case(name),
            Origin::Disk(path) => files::is_same_file(path, Path::new(name)),
            Origin::Given | Origin::Typed => self.source.name() == name,
        }
    }

    pub(super) fn is_same(&self, other: &Origin) -> bool {
        match (&self.origin, other) {
            (Origin::BuiltIn(a), Origin::BuiltIn(b)) => a.name == b.name,
            (Origin::Disk(a), Origin::Disk(b)) => files::is_same_file(a, b),
            _ => false,
        }
    }
}

/// The text of a script, whether or not it compiles. A strategy that is no script gets a comment that says so.
pub fn script_text(name: &str) -> Result<String> {
    match catalog::NATIVE.iter().find(|native| native.0 == name) {
        Some((name, summary)) => Ok(format!("// `{name}` is not a script. {summary}")),
        None => Ok(File::find(name, None, None)?.0.text().to_owned()),
    }
}

pub(super) fn not_empty(source: Source, what: &str) -> Result<Source> {
    if source.text().trim().is_empty() {
        return Err(Error::new(format!("the {what} `{}` is empty", source.name()))
            .suggest("save it again, or start a new one", Recipe::job("new")));
    }
    Ok(source)
}

fn no_such_built_in(name: &str, role: Option<Role>) -> Error {
    if catalog::NATIVE.iter().any(|native| name.eq_ignore_ascii_case(native.0)) {
        return Error::new(format!("`{name}` is a strategy that has no script"))
            .advise("name it as the strategy", Recipe::default().with("strategy", name))
            .suggest("the solver can write the best play as a chart to edit", Recipe::export());
    }
    let fits = |script: &BuiltIn| role.is_none_or(|role| script.role().unwrap_or(Role::FreeForm) == role);
    let names = catalog::built_ins().filter(fits).map(|script| script.name);
    let file = format!("{name}.rhai");
    let hint = if files::is_file(&file) {
        Some(format!("did you mean the file `{file}`?"))
    } else if role == Some(Role::Strategy) && files::is_folder(name) {
        Some(format!("did you mean the folder `{name}/`?"))
    } else {
        did_you_mean(name, names)
    };
    Error::new(format!("there is no built-in {} named `{name}`", role.map_or("script", Role::name)))
        .notes(hint)
        .note_for_terminal(
            "`vingtun list` shows the built-in scripts; the name of a file has a `/` or a `.` in it",
        )
}

/// What a script may name in some place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readable {
    Script,
    ScriptOrChart,
}

/// A script may name only files that are scripts or charts by their endings, and not a pipe or a
/// device that is named like one. Of a folder, only the files that are named like a chart's are read.
pub fn check_script_path(name: &str, folder: Option<&Path>, readable: Readable) -> Result<()> {
    if !catalog::is_path(name) {
        return Ok(());
    }
    let path = catalog::path_from(folder, name);
    let charts = readable == Readable::ScriptOrChart;
    let mut endings = vec!["rhai"];
    if charts {
        endings.extend(chart::ENDINGS);
    }
    let allowed =
        path.extension().is_some_and(|ending| endings.iter().any(|each| ending.eq_ignore_ascii_case(each)));
    let kind = files::kind(&path);
    if allowed && matches!(kind, None | Some(FileKind::File)) || charts && kind == Some(FileKind::Folder) {
        return Ok(());
    }
    let endings = listed(endings.iter().map(|ending| format!(".{ending}")), "or");
    let or_folder = if charts { " a chart's folder," } else { "" };
    Err(Error::new(format!("a script may not read `{name}`"))
        .note(format!("name a built-in script,{or_folder} or a file that ends in {endings}")))
}
