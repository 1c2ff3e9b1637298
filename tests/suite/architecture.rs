//! The code under `src/` keeps to what `docs/architecture.md` says of it. Code for tests alone is left aside.

use std::collections::BTreeMap;
use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::{files_in, project, stem};

/// This file stands in for `host/native/`, item for item, and the two are never compiled together.
const WEB_MACHINE: &str = "src/host/web.rs";

/// What one file refers to and defines.
#[derive(Debug, Default)]
struct Outline {
    /// The first name of each path that starts from the root of the crate.
    modules_used: Vec<String>,
    uses_rhai: bool,
    /// The types that are not defined within a function, a trait or an `impl`.
    types: Vec<String>,
}

impl Outline {
    /// `depth` is how many modules lie between the file's items and the root of the crate.
    fn of(text: &str, depth: usize) -> Outline {
        let mut outline = Outline::default();
        outline.read(text.parse().unwrap(), depth, true);
        outline
    }

    fn read(&mut self, tokens: TokenStream, depth: usize, is_module: bool) {
        let tokens = without_test_items(tokens);
        let words: Vec<String> = tokens.iter().map(word).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let to_root = ["super", ":", ":"].repeat(depth);
        for (place, token) in tokens.iter().enumerate() {
            let (before, rest) = words.split_at(place);
            if let TokenTree::Group(group) = token {
                let is_inner_module = matches!(before, [.., "mod", _]);
                self.read(group.stream(), depth + usize::from(is_inner_module), is_inner_module);
            }
            match rest {
                ["crate", ":", ":", ..] => self.note_path(&tokens[place + 3]),
                ["super", ..] if rest.starts_with(&to_root) => self.note_path(&tokens[place + to_root.len()]),
                ["rhai", ":", ":", ..] | ["use", "rhai", ..] => self.uses_rhai = true,
                ["struct" | "enum" | "trait" | "type", name, ..] if is_module => {
                    self.types.push((*name).to_owned());
                }
                _ => {}
            }
        }
    }

    /// Takes what follows `crate::`, which is a name or a list of paths in braces.
    fn note_path(&mut self, start: &TokenTree) {
        let TokenTree::Group(list) = start else { return self.modules_used.push(word(start)) };
        let words: Vec<String> = list.stream().into_iter().map(|token| word(&token)).collect();
        let paths = words.split(|word| word == ",");
        self.modules_used.extend(paths.filter_map(|path| path.first().cloned()));
    }
}

/// The text of a token. A group in brackets has none.
fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

fn without_test_items(tokens: TokenStream) -> Vec<TokenTree> {
    let marks_a_test = |token: &TokenTree| token.to_string().replace(' ', "") == "[cfg(test)]";
    let ends_an_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => word(other) == ";",
    };
    let mut kept = Vec::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        if marks_a_test(&token) {
            tokens.find(ends_an_item);
        } else {
            kept.push(token);
        }
    }
    kept
}

struct SourceFile {
    path: String,
    /// The module under `src/` that the file belongs to.
    module: String,
    outline: Outline,
}

/// The files of the modules in a folder, and in the folders within it.
fn source_files(folder: &str) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for entry in files_in(folder) {
        let name = stem(&entry);
        let path = format!("{folder}/{name}");
        if name == "tests" || ["src/testing", "src/lib", "src/main"].contains(&path.as_str()) {
            continue;
        }
        if entry.is_dir() {
            files.extend(source_files(&path));
        } else if entry.extension().is_some_and(|ending| ending == "rs") {
            let modules: Vec<&str> = path.split('/').skip(1).filter(|&name| name != "mod").collect();
            let outline = Outline::of(&fs::read_to_string(entry).unwrap(), modules.len());
            files.push(SourceFile { path: format!("{path}.rs"), module: modules[0].to_owned(), outline });
        }
    }
    files
}

/// The row of each module in the table of layers.
fn layers() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|&line| line != "| Module | Holds |");
    let mut layers = BTreeMap::new();
    for (row, line) in table.skip(2).take_while(|line| line.starts_with('|')).enumerate() {
        for module in line.split('|').nth(1).unwrap().split(',') {
            layers.insert(module.trim_matches([' ', '`']).to_owned(), row);
        }
    }
    layers
}

#[test]
fn an_outline_finds_each_way_to_name_a_module_and_passes_over_tests() {
    let text = "use crate::{sim::{Plan, Sheet}, solve};
        use super::neighbour;
        pub(crate) struct Outer;
        impl Iterator for Outer { type Item = super::super::chart::Row; }
        mod inner { enum Inner {} use super::super::neighbour; }
        fn body() { struct Local; println!(\"crate::text {}\", crate::jobs::FORMAT); }
        #[cfg(test)]
        mod tests { use crate::cli; use rhai::Engine; struct Fixture; }";
    let outline = Outline::of(text, 2);
    assert_eq!(outline.modules_used, ["sim", "solve", "chart", "jobs"]);
    assert_eq!(outline.types, ["Outer", "Inner"]);
    assert!(!outline.uses_rhai);
}

#[test]
fn the_table_of_layers_lists_every_module() {
    let mut modules: Vec<String> = source_files("src").into_iter().map(|file| file.module).collect();
    modules.sort();
    modules.dedup();
    assert_eq!(modules, layers().into_keys().collect::<Vec<_>>());
}

#[test]
fn each_module_uses_only_those_above_it() {
    let layers = layers();
    let mut faults = Vec::new();
    for file in source_files("src") {
        for used in &file.outline.modules_used {
            let is_above = layers.get(used).is_some_and(|&row| row < layers[&file.module]);
            if !is_above && *used != file.module {
                faults.push(format!("{} uses `crate::{used}`", file.path));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_script_module_uses_rhai() {
    let users: Vec<_> = source_files("src").into_iter().filter(|file| file.outline.uses_rhai).collect();
    assert!(!users.is_empty());
    for file in users {
        assert_eq!(file.module, "script", "{} uses Rhai", file.path);
    }
}

#[test]
fn no_two_types_have_the_same_name() {
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for file in source_files("src").into_iter().filter(|file| file.path != WEB_MACHINE) {
        for name in file.outline.types {
            homes.entry(name).or_default().push(file.path.clone());
        }
    }
    homes.retain(|_, paths| paths.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
