//! Mistakes that show when a script loads, even in a branch that has never run.

mod definitions;
mod inventory;
mod literals;
mod names;
mod slips;
mod unused;

use rhai::Position;

use super::catalog::Role;
use super::file::Origin;
use super::layer::Layer;
use super::lineage::Lineage;
use super::program::Program;
use crate::text::{Error, Result};
use inventory::Inventory;

#[derive(Default)]
pub struct Findings {
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
    pub unread: Vec<Unread>,
}

/// A setting that its game does not read. The warning is due unless a strategy reads the setting.
#[derive(Clone, Debug)]
pub struct Unread {
    pub name: String,
    pub warning: Error,
}

/// Enough to act on; finding the line and the hint for each of a huge script's faults would be slow.
const MOST: usize = 100;

/// Collects findings, and puts them in the order of the files.
struct Notebook<'a> {
    lineage: &'a Lineage,
    errors: Vec<(Position, Error)>,
    warnings: Vec<(Position, Error)>,
    unread: Vec<Unread>,
}

impl<'a> Notebook<'a> {
    fn new(lineage: &'a Lineage) -> Notebook<'a> {
        Notebook { lineage, errors: Vec::new(), warnings: Vec::new(), unread: Vec::new() }
    }

    fn error(&mut self, at: Position, error: Error) {
        self.errors.push((at, error));
    }

    fn warning(&mut self, at: Position, warning: Error) {
        self.warnings.push((at, warning));
    }

    fn unread(&mut self, at: Position, name: &str, warning: Error) {
        if self.unread.len() < MOST {
            self.unread.push(Unread { name: name.to_owned(), warning: warning.at(self.lineage.place(at)) });
        }
    }

    fn close(self) -> Findings {
        let [errors, warnings] = [self.errors, self.warnings].map(|mut found| {
            found.sort_by_key(|finding| (finding.0.is_none(), finding.0));
            found.dedup_by(|a, b| a.0 == b.0 && a.1.message() == b.1.message());
            found.into_iter().take(MOST).map(|(at, error)| error.at(self.lineage.place(at))).collect()
        });
        Findings { errors, warnings, unread: self.unread }
    }
}

impl Program {
    /// Every mistake that shows without running anything. The host is told of what is only doubtful.
    pub fn faults(&self, role: Role) -> Vec<Error> {
        self.inspect(role).errors
    }

    /// Fails on the first of the [`Program::faults`]. Gives a game's settings that it does not read itself.
    pub fn lint(&self, role: Role) -> Result<Vec<Unread>> {
        let findings = self.inspect(role);
        findings.errors.into_iter().next().map_or(Ok(findings.unread), Err)
    }

    fn inspect(&self, role: Role) -> Findings {
        let findings = inspect(self, role);
        for warning in &findings.warnings {
            self.context.host.warn(warning);
        }
        findings
    }
}

fn inspect(program: &Program, role: Role) -> Findings {
    // The built-in scripts are inspected by the tests, so they need not be at every start.
    if program.lineage.files().iter().all(|file| matches!(file.origin, Origin::BuiltIn(_))) {
        return Findings::default();
    }
    let mut notebook = Notebook::new(&program.lineage);
    let inventory = Inventory::of(program, &program.layers, role, &[]);
    definitions::check(&inventory, &mut notebook);
    inspect_code(&inventory, notebook)
}

/// Inspects a line at the REPL, which may use the variables and functions of earlier ones.
pub fn inspect_line(program: &Program, layer: &Layer, variables: &[String]) -> Findings {
    let inventory = Inventory::of(program, std::slice::from_ref(layer), Role::FreeForm, variables);
    inspect_code(&inventory, Notebook::new(&program.lineage))
}

fn inspect_code(inventory: &Inventory, mut notebook: Notebook) -> Findings {
    inventory.walk(|site, path| {
        if notebook.errors.len() >= MOST {
            return;
        }
        names::check(inventory, site, path, &mut notebook);
        slips::check(inventory, site, path, &mut notebook);
        literals::check(inventory, site, path, &mut notebook);
    });
    notebook.close()
}
