//! A script and the scripts that it extends.
//!
//! A Rhai position is only a line and a column. So each file is compiled as if it began after the
//! last line of the one before it, and a line number tells which file it is in.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, Engine, Expr, ParseError, Position, Token};

use super::catalog::{self, ROOT_GAME, Role};
use super::context::Context;
use super::file::{File, Origin, Readable, check_script_path, not_empty};
use super::layer::{Layer, base_namespace};
use super::misplaced::FileRole;
use super::{Override, Owner, diagnose, sandbox};
use crate::hooks::Hook;
use crate::host::Host;
use crate::text::{Error, Place, Result, Source};

const MAX_FILES: usize = 200;
/// Rhai counts lines in sixteen bits.
const MAX_LINES: usize = 65_000;

/// The script first, then its parent, and so on.
#[derive(Clone, Debug, Default)]
pub struct Lineage {
    files: Vec<File>,
    has_hooks: bool,
    /// The names of the public settings.
    settings: Vec<String>,
}

/// An engine to compile with, and not to run.
pub(super) fn parser() -> Engine {
    sandbox::engine(&Rc::new(Context::of_hooks(&Host::default())))
}

impl Lineage {
    /// Reads a script and its ancestors. `folder` is where a relative path starts from. Without a
    /// role, it is told by what the script defines.
    pub fn load(name: &str, folder: Option<&Path>, role: Option<Role>) -> Result<(Lineage, Role)> {
        let (source, origin) = File::find(name, folder, role)?;
        Lineage::starting_with(source, origin, role)
    }

    /// A script by its name, unless its text is given.
    pub fn named(name: &str, folder: Option<&Path>, role: Role, text: Option<&Source>) -> Result<Lineage> {
        let (source, origin) = match text {
            Some(source) => (not_empty(source.clone(), role.name())?, Origin::Given),
            None => File::find(name, folder, Some(role))?,
        };
        Ok(Lineage::starting_with(source, origin, Some(role))?.0)
    }

    /// What a text is for, told by what it defines.
    pub fn role_of(source: Source) -> Result<Role> {
        Ok(Lineage::starting_with(not_empty(source, "script")?, Origin::Given, None)?.1)
    }

    fn starting_with(source: Source, origin: Origin, role: Option<Role>) -> Result<(Lineage, Role)> {
        let mut engine = parser();
        let mut lineage = Lineage::default();
        lineage.push(source, origin)?;
        let mut layers = vec![lineage.compile(0, &mut engine)?];
        while let Some((source, origin)) = lineage.parent(&layers[layers.len() - 1])? {
            lineage.push(source, origin)?;
            layers.push(lineage.compile(layers.len(), &mut engine)?);
        }
        lineage.has_hooks = layers.iter().any(|layer| Hook::all().any(|hook| layer.has_hook(hook)));
        let apparent_role = lineage.apparent_role(&layers);
        let role = role.unwrap_or(apparent_role);
        lineage.check_role(role, apparent_role)?;
        let is_root =
            |file: &File| matches!(file.origin, Origin::BuiltIn(script) if script.name == ROOT_GAME);
        if role == Role::Game && !lineage.files.iter().any(is_root) {
            let (source, origin) = File::find(ROOT_GAME, None, None)?;
            lineage.push(source, origin)?;
            layers.push(lineage.compile(layers.len(), &mut engine)?);
        }
        let names = layers.iter().flat_map(Layer::constants).map(|constant| constant.0);
        lineage.settings = names.filter(|name| super::settings::is_public(name)).map(String::from).collect();
        Ok((lineage, role))
    }

    pub fn push(&mut self, source: Source, origin: Origin) -> Result<()> {
        let lines = |source: &Source| source.text().matches('\n').count() + 1;
        let lines_before = self.files.last().map_or(0, |last| last.lines_before + lines(&last.source));
        if lines_before + lines(&source) > MAX_LINES
            || self.files.len() == MAX_FILES && !matches!(origin, Origin::Typed)
        {
            return Err(Error::new(format!("`{}` makes the script too long", source.name())).note(format!(
                "a script and those that it extends may have {MAX_LINES} lines in {MAX_FILES} files"
            )));
        }
        self.files.push(File { source, origin, lines_before });
        Ok(())
    }

    /// The file that the last one extends.
    fn parent(&self, layer: &Layer) -> Result<Option<(Source, Origin)>> {
        let Some((_, definition, at)) = layer.constants().find(|constant| constant.0 == "EXTENDS") else {
            return Ok(None);
        };
        let Expr::StringConstant(name, at) = definition else {
            let hint = "write it as in: const EXTENDS = \"my-rules.rhai\";";
            return Err(Error::new("`EXTENDS` must be a name or a path in quotes")
                .at(self.place(at))
                .note(hint));
        };
        let folder = self.files.last().and_then(File::folder);
        let found =
            check_script_path(name, folder, Readable::Script).and_then(|()| File::find(name, folder, None));
        let (source, origin) = found.map_err(|error| error.at(self.place(*at)))?;
        if let Some(first) = self.files.iter().position(|file| file.is_same(&origin)) {
            let names =
                self.files[first..].iter().chain(&self.files[first..=first]).map(|file| file.source.name());
            return Err(Error::new("`EXTENDS` goes round in a circle")
                .at(self.place(*at))
                .note(names.collect::<Vec<_>>().join(" extends ")));
        }
        Ok(Some((source, origin)))
    }

    fn built_in_role(&self) -> Option<Role> {
        self.files.iter().find_map(|file| match file.origin {
            Origin::BuiltIn(script) => script.role(),
            _ => None,
        })
    }

    fn apparent_role(&self, layers: &[Layer]) -> Role {
        if let Some(role) = self.built_in_role() {
            return role;
        }
        let root = catalog::built_in(ROOT_GAME);
        let defines =
            |hooks: &[Hook]| layers.iter().any(|layer| hooks.iter().any(|&hook| layer.has_hook(hook)));
        let sets_engine = layers
            .iter()
            .flat_map(Layer::constants)
            .any(|(name, ..)| root.is_some_and(|root| root.defines(name)));
        let speaks_of_table =
            layers[0].ast.iter_functions().any(|function| function.params.contains(&"table"));
        if defines(&Hook::OF_GAMES) {
            Role::Game
        } else if layers[0].has_statements() && !defines(&Hook::OF_STRATEGIES) {
            Role::FreeForm
        } else if !sets_engine && (defines(&Hook::OF_STRATEGIES) || speaks_of_table) {
            Role::Strategy
        } else if !sets_engine && defines(&[Hook::Settle]) {
            Role::SideBet
        } else {
            Role::Game
        }
    }

    /// A built-in ancestor settles what a script is. Without one, a script is taken for a game on little evidence, so
    /// only a script that looks like a strategy or a side bet is refused.
    fn check_role(&self, wanted: Role, apparent: Role) -> Result<()> {
        let is_plainly_another = matches!(
            (apparent, wanted),
            (Role::Strategy, Role::Game) | (Role::SideBet, Role::Game | Role::Strategy)
        );
        if apparent == wanted || self.built_in_role().is_none() && !is_plainly_another {
            return Ok(());
        }
        let name = match self.files[0].origin {
            Origin::BuiltIn(script) => script.name,
            _ => self.files[0].source.name(),
        };
        Err(FileRole::Script(apparent).misplaced(name, wanted))
    }

    /// Whether an override applies to this script, which is that of `owner`.
    pub fn takes(&self, change: &Override, owner: &Owner) -> bool {
        change.is_for(owner) && self.settings.iter().any(|name| change.names(name))
    }

    pub fn own_overrides(&self, all: &[Override], owner: &Owner) -> Vec<Override> {
        all.iter().filter(|change| self.takes(change, owner)).cloned().collect()
    }

    /// Whether the script is the built-in one of this name, or the file at this path.
    pub fn is_named(&self, name: &str) -> bool {
        self.files[0].is_named(name)
    }

    /// Whether one of the script's ancestors has this name or path.
    pub fn extends(&self, name: &str) -> bool {
        self.files[1..].iter().any(|file| file.is_named(name))
    }

    /// Whether the file at this depth is a copy of another script, in which only settings and comments have changed.
    pub(super) fn has_copy_at(&self, depth: usize, original: &Lineage) -> bool {
        let own_ancestors = self.files[depth + 1..].iter().map(|file| file.source.text());
        if !own_ancestors.eq(original.files[1..].iter().map(|file| file.source.text())) {
            return false;
        }
        let mut engine = parser();
        let Ok(copy) = self.compile(depth, &mut engine) else { return false };
        let Ok(original) = original.compile(0, &mut engine) else { return false };
        let is_in_copy = |name: &str| copy.constants().any(|constant| constant.0 == name);
        original.constants().all(|constant| is_in_copy(constant.0))
            && copy.code_without_constants() == original.code_without_constants()
    }

    /// The built-in script that this one extends, unless that is the one that every game extends.
    pub fn built_in_parent(&self) -> Option<&'static str> {
        match self.files.get(1)?.origin {
            Origin::BuiltIn(script) if script.name != ROOT_GAME => Some(script.name),
            _ => None,
        }
    }

    pub fn has_hooks(&self) -> bool {
        self.has_hooks
    }

    pub fn settings(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(String::as_str)
    }

    /// The paths of the files that are on disk.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().filter_map(File::path).map(PathBuf::from)
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The first line of the script's opening comment.
    pub fn summary(&self) -> &str {
        catalog::summary(self.files[0].source.text())
    }

    /// All of the script's opening comment, which says how to play.
    pub fn description(&self) -> String {
        catalog::description(self.files[0].source.text())
    }

    pub fn has_same_text(&self, other: &Lineage) -> bool {
        let [own, others] = [self, other].map(|lineage| lineage.files.iter().map(|file| file.source.text()));
        own.eq(others)
    }

    pub(super) fn compile(&self, depth: usize, engine: &mut Engine) -> Result<Layer> {
        let (ast, tokens) = self
            .parse(depth, self.files[depth].source.text(), engine, |at| at)
            .map_err(|fault| diagnose::parse_error(&fault, self))?;
        let function = |two: &[(Token, Position)]| match two {
            [(Token::Fn, _), (Token::Identifier(name), at)] => Some((name.to_string(), *at)),
            _ => None,
        };
        let functions = tokens.windows(2).rev().filter_map(function).collect();
        Ok(Layer { ast, amended: None, functions, tokens })
    }

    /// Compiles a file that is to be run.
    pub(super) fn prepare(&self, depth: usize, engine: &mut Engine, context: &Rc<Context>) -> Result<Layer> {
        let mut layer = self.compile(depth, engine)?;
        let amended = context.amendments.borrow_mut().amend(&self.files[depth], &layer);
        if let Some(text) = amended {
            let context = context.clone();
            let as_written = move |at| context.amendments.borrow().as_written(at);
            let parsed = self.parse(depth, &text, engine, as_written.clone());
            let explain =
                |ParseError(fault, at)| diagnose::parse_error(&ParseError(fault, as_written(at)), self);
            layer.amended = Some(parsed.map_err(explain)?.0);
        }
        Ok(layer)
    }

    fn parse(
        &self,
        depth: usize,
        text: &str,
        engine: &mut Engine,
        as_written: impl Fn(Position) -> Position + 'static,
    ) -> std::result::Result<(AST, Vec<(Token, Position)>), ParseError> {
        let file = &self.files[depth];
        let tokens = Rc::new(RefCell::new(Vec::new()));
        let found = Rc::downgrade(&tokens);
        let bases = file.bases();
        #[allow(deprecated, reason = "Rhai marks its volatile API so; its version is pinned")]
        engine.on_parse_token(move |token, at, _| {
            let Some(found) = found.upgrade() else { return token };
            found.borrow_mut().push((token.clone(), at));
            match &token {
                Token::Identifier(name) if name.as_str() == "base" && bases.contains(&as_written(at)) => {
                    Token::Identifier(Box::new(base_namespace(depth).into()))
                }
                _ => token,
            }
        });
        let ast = engine.compile("\n".repeat(file.lines_before) + text)?;
        tokens.borrow_mut().push((Token::EOF, Position::NONE));
        Ok((ast, tokens.take()))
    }

    /// Which file a position is in.
    pub(super) fn depth_of(&self, at: Position) -> Option<usize> {
        let line = at.line()?;
        self.files.iter().rposition(|file| file.lines_before < line)
    }

    /// The word, quoted text or character that starts at a position.
    pub(super) fn place(&self, at: Position) -> Option<Place> {
        let file = &self.files[self.depth_of(at)?];
        let text = file.source.text();
        let end_of_text = &text[text.trim_end().len()..][..0];
        let line = text.lines().nth(at.line()? - file.lines_before - 1).unwrap_or(end_of_text);
        let start =
            line.char_indices().nth(at.position().unwrap_or(1) - 1).map_or(line.len(), |(start, _)| start);
        let rest = &line[start..];
        let len = match rest.chars().next() {
            Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            Some(c) if c.is_alphanumeric() || c == '_' => {
                rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())
            }
            Some('=' | '!' | '<' | '>') if rest[1..].starts_with('=') => 2,
            first => first.map_or(0, char::len_utf8),
        };
        Some(file.source.place_of(&rest[..len]))
    }
}
