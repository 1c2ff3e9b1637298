//! Help for someone who is typing a script: what may come next, what a name means, and where it is defined.
//!
//! A script that is being typed seldom parses. So this module goes by the words of the text alone, and it runs
//! nothing.

use std::ops::Range;
use std::path::Path;

use super::catalog::{ROOT_GAME, Role, built_ins};
use super::file::{File, Origin, Readable, check_script_path};
use super::locals::locals;
use super::settings::comment_above;
use super::symbols::{Symbol, SymbolKind};
use crate::hooks::Hook;
use crate::host::files;
use crate::text::Source;

/// No more parents than this are followed, so that a circle of them ends.
const MAX_PARENTS: usize = 50;

pub struct Assistant<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    /// What the script defines, and then what each of its ancestors defines.
    own: Vec<Symbol>,
    inherited: Vec<Symbol>,
    /// The names that vingtun itself gives.
    given: Vec<Symbol>,
    role: Role,
}

/// What stands before a word, which tells what the word can be.
#[derive(Clone, Copy, PartialEq)]
enum Before<'a> {
    /// With the word before the dot.
    Dot(&'a str),
    Base,
    Fn,
    Const,
    /// The opening quote after `const EXTENDS =`.
    Extends,
    CommentOrText,
    Other,
}

impl<'a> Assistant<'a> {
    /// `folder` is where a path in `EXTENDS` starts from. Without a `role`, the script's own words tell it.
    pub fn new(source: &'a Source, folder: Option<&'a Path>, role: Option<Role>) -> Assistant<'a> {
        let (own, mut inherited, mut role) = (definitions(source), Vec::new(), role);
        let mut parent = parent_of(source, folder);
        for _ in 0..MAX_PARENTS {
            let Some((source, origin)) = parent else { break };
            inherited.extend(definitions(&source));
            parent = match origin {
                Origin::BuiltIn(script) => {
                    role = role.or(script.role());
                    parent_of(&source, None)
                }
                Origin::Disk(path) => parent_of(&source, path.parent()),
                Origin::Given | Origin::Typed => None,
            };
        }
        let defines = |hooks: &[Hook]| {
            own.iter().chain(&inherited).any(|each| hooks.iter().any(|hook| hook.name() == each.name))
        };
        let role = role.unwrap_or(match () {
            () if defines(&Hook::OF_GAMES) => Role::Game,
            () if defines(&Hook::OF_STRATEGIES) => Role::Strategy,
            () if defines(&[Hook::Settle]) => Role::SideBet,
            () => Role::Game,
        });
        if role == Role::Game
            && let Ok((root, _)) = File::find(ROOT_GAME, None, None)
        {
            inherited.extend(definitions(&root));
        }
        Assistant { source, folder, own, inherited, given: role.symbols(), role }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    /// The nearest version of each name that the script, a side bet or the prompt may use, with the nearest help for it.
    pub fn every_symbol(&self) -> Vec<Symbol> {
        let of_others = [Role::FreeForm.symbols(), Role::SideBet.symbols()];
        let mut known = std::collections::HashSet::new();
        let all = self.given.iter().chain(of_others.iter().flatten()).chain(&self.own).chain(&self.inherited);
        let is_new = |symbol: &&Symbol| {
            let is_ours = symbol.place.is_none() && symbol.kind == SymbolKind::Function;
            known.insert((symbol.owner, if is_ours { symbol.usage.clone() } else { symbol.name.clone() }))
        };
        all.filter(is_new).map(|symbol| self.with_help(symbol)).collect()
    }

    /// Where the word that ends at this offset starts, and all that the word could become.
    pub fn completions(&self, offset: usize) -> (usize, Vec<Symbol>) {
        let (word, before) = self.word_at(offset);
        let mut found = Vec::new();
        if before == Before::Other {
            found = locals(&self.source.text()[..word.start]);
        }
        found.extend(self.candidates(before, &word));
        let mut usages = std::collections::HashSet::new();
        found.retain(|symbol| {
            usages.insert(
                if symbol.owner.is_some() || symbol.place.is_none() && symbol.kind == SymbolKind::Function {
                    symbol.usage.clone()
                } else {
                    symbol.name.clone()
                },
            )
        });
        (word.start, found)
    }

    /// The word at this offset, and what the word names. For a definition that replaces a parent's, that is the parent's.
    pub fn meaning(&self, offset: usize) -> Option<(Range<usize>, Symbol)> {
        let (word, before) = self.word_at(offset);
        let name = &self.source.text()[word.clone()];
        let own = self.own.iter().filter(|_| matches!(before, Before::Fn | Before::Const)).cloned();
        let symbol =
            self.candidates(before, &word).into_iter().chain(own).find(|symbol| symbol.name == name)?;
        Some((word, symbol))
    }

    /// The nearest definition of each name comes first, with the nearest help that there is for the name.
    fn candidates(&self, before: Before, word: &Range<usize>) -> Vec<Symbol> {
        let is_function = |symbol: &&Symbol| matches!(symbol.kind, SymbolKind::Function | SymbolKind::Hook);
        let of_kind = |kind| move |symbol: &&Symbol| symbol.kind == kind;
        let (inherited, given) = (self.inherited.iter(), self.given.iter());
        let found: Vec<&Symbol> = match before {
            Before::CommentOrText => Vec::new(),
            Before::Extends => return self.scripts(&self.source.text()[word.clone()]),
            Before::Dot(receiver) => {
                let owner = owner_of(receiver);
                given
                    .filter(|symbol| symbol.owner.is_some() && (owner.is_none() || symbol.owner == owner))
                    .collect()
            }
            Before::Base => inherited.filter(is_function).collect(),
            Before::Fn => {
                inherited.filter(is_function).chain(given.filter(of_kind(SymbolKind::Hook))).collect()
            }
            Before::Const => inherited
                .chain(given)
                .filter(of_kind(SymbolKind::Setting))
                .filter(|symbol| !symbol.name.starts_with('_'))
                .collect(),
            Before::Other => {
                let is_plain = |symbol: &&Symbol| {
                    symbol.owner.is_none()
                        && matches!(symbol.kind, SymbolKind::Function | SymbolKind::Constant)
                };
                self.own.iter().chain(inherited).chain(given.filter(is_plain)).collect()
            }
        };
        found.into_iter().map(|symbol| self.with_help(symbol)).collect()
    }

    fn with_help(&self, symbol: &Symbol) -> Symbol {
        let mut versions = [symbol].into_iter().chain(&self.inherited).chain(&self.given);
        let helpful = versions
            .find(|other| other.name == symbol.name && other.owner == symbol.owner && !other.help.is_empty());
        Symbol { help: helpful.map_or(String::new(), |other| other.help.clone()), ..symbol.clone() }
    }

    /// The built-in scripts, the script files in this one's folder, and the script that is `named`.
    fn scripts(&self, named: &str) -> Vec<Symbol> {
        let built_in =
            built_ins().filter(|script| script.role().is_some()).map(|script| script.name.to_owned());
        let paths = self.folder.and_then(|folder| files::list(folder).ok()).unwrap_or_default();
        let beside = paths
            .iter()
            .filter(|path| path.as_os_str() != self.source.name())
            .filter_map(|path| path.file_name()?.to_str());
        let names =
            built_in.chain(beside.filter(|name| name.ends_with(".rhai")).chain([named]).map(String::from));
        let script = |name: String| {
            let (source, _) = find(&name, self.folder)?;
            let symbol = Symbol::new(SymbolKind::Script, &name, super::catalog::summary(source.text()));
            Some(Symbol { name, place: Some(source.place(0..0)), ..symbol })
        };
        names.filter_map(script).collect()
    }

    fn word_at(&self, offset: usize) -> (Range<usize>, Before<'a>) {
        let (text, offset) = (self.source.text(), self.source.text().floor_char_boundary(offset));
        let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let line = &text[line_start..offset];
        if let Some((head, name)) =
            line.split_once('"').filter(|(head, name)| is_extends(head) && !name.contains('"'))
        {
            let rest = text[offset..].find(['"', '\n']).unwrap_or(text.len() - offset);
            return (
                line_start + head.len() + 1..line_start + head.len() + 1 + name.len() + rest,
                Before::Extends,
            );
        }
        let head = line.trim_end_matches(is_in_name);
        let end = text.len() - text[offset..].trim_start_matches(is_in_name).len();
        let last_word = |text: &'a str| &text[text.trim_end_matches(is_in_name).len()..];
        let before = match head.trim_end() {
            _ if code_of(line).len() < line.len() || line.matches('"').count() % 2 == 1 => {
                Before::CommentOrText
            }
            code if code.ends_with('.') && !code.ends_with("..") => {
                let receiver = &code[..code.len() - 1];
                Before::Dot(last_word(
                    receiver
                        .strip_suffix(']')
                        .and_then(|list| list.rsplit_once('['))
                        .map_or(receiver, |list| list.0),
                ))
            }
            code if code.ends_with("base::") => Before::Base,
            code if last_word(code) == "fn" => Before::Fn,
            code if last_word(code) == "const" && self.role != Role::FreeForm => Before::Const,
            _ => Before::Other,
        };
        (line_start + head.len()..end, before)
    }
}

/// The type of a value, where its name is the usual one for that type.
fn owner_of(receiver: &str) -> Option<&'static str> {
    match receiver {
        "hand" | "dealer" | "first" | "second" | "others" | "hands" | "shown" => Some("hand"),
        "card" | "cards" => Some("card"),
        "offer" | "move" => Some("move"),
        _ => ["table", "round", "deck", "verdict"].into_iter().find(|&owner| owner == receiver),
    }
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A line without its comment.
pub(super) fn code_of(line: &str) -> &str {
    let comment =
        line.match_indices("//").find(|(start, _)| line[..*start].matches('"').count().is_multiple_of(2));
    comment.map_or(line, |(start, _)| &line[..start])
}

fn is_extends(head: &str) -> bool {
    head.split_whitespace().collect::<String>() == "constEXTENDS="
}

fn find(name: &str, folder: Option<&Path>) -> Option<(Source, Origin)> {
    check_script_path(name, folder, Readable::Script).and_then(|()| File::find(name, folder, None)).ok()
}

fn parent_of(source: &Source, folder: Option<&Path>) -> Option<(Source, Origin)> {
    let (_, rest) =
        source.text().lines().filter_map(|line| line.split_once('"')).find(|(head, _)| is_extends(head))?;
    find(rest.split_once('"')?.0, folder)
}

/// The functions and the settings whose definitions start a line.
fn definitions(source: &Source) -> Vec<Symbol> {
    let definition = |line: &str| {
        let (keyword, rest) = code_of(line).split_once(' ')?;
        let name = rest.trim_start().split(|c| !is_in_name(c)).next().filter(|name| !name.is_empty())?;
        let (kind, usage) = match keyword {
            "fn" if Hook::named(name).is_some() => (SymbolKind::Hook, rest.split('{').next()?),
            "fn" => (SymbolKind::Function, rest.split('{').next()?),
            "const" => (SymbolKind::Setting, rest.split(';').next()?),
            _ => return None,
        };
        let place = source.place_of(name);
        let symbol = Symbol::new(kind, usage.trim(), &comment_above(&place).unwrap_or_default());
        Some(Symbol { name: name.to_owned(), place: Some(place), ..symbol })
    };
    source.text().lines().filter_map(definition).collect()
}
