//! Makes Rhai do what it has no setting for. Its compiled functions cannot be changed, so a script is
//! compiled a second time, with a few calls written into its text:
//!
//! | Written | Run | So that |
//! |---|---|---|
//! | `switch x {` | `switch __switched(x) {` | a value that no case can match is an error |
//! | `global::X` | `__setting("X")` | it is worked out when needed, as a plain `X` is |
//! | `x.map(\|…\| x)` | `__copy(x).map(\|…\| x)` | the closure can read `x` |

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext, Position, Token};

use super::api;
use super::captures::Captures;
use super::context::{Context, RhaiResult};
use super::file::{File, Origin};
use super::layer::Layer;
use crate::text::Result;

/// Puts `text` in the place of `removed` characters. It never adds a line.
struct Edit {
    at: Position,
    removed: usize,
    text: String,
}

impl Edit {
    fn insert(at: Position, text: &str) -> Edit {
        Edit { at, removed: 0, text: text.to_owned() }
    }

    fn column(&self) -> usize {
        column(self.at)
    }
}

fn column(at: Position) -> usize {
    at.position().unwrap_or(1)
}

fn at_column(at: Position, column: usize) -> Position {
    Position::new(at.line().unwrap_or(1) as u16, column.try_into().unwrap_or(u16::MAX))
}

/// The edits to all the files of a program.
#[derive(Default)]
pub struct Amendments {
    /// Those of each line are in order.
    edits: Vec<Edit>,
    pub clash: Option<Position>,
}

impl Amendments {
    /// The file's text with its edits, if it needs any.
    pub fn amend(&mut self, file: &File, layer: &Layer) -> Option<String> {
        // At the REPL, a line takes the numbers of one that was not kept.
        self.edits.retain(|edit| edit.at.line() <= Some(file.lines_before));
        let captures = Captures::of(&layer.ast);
        self.clash = captures.clash.or(self.clash);
        let copy = |&(at, len): &(Position, usize)| {
            vec![Edit::insert(at, "__copy("), Edit::insert(at_column(at, column(at) + len), ")")]
        };
        let groups = match file.origin {
            // They switch on nothing odd, and are compiled at every start.
            Origin::BuiltIn(_) => Vec::new(),
            // A constant at the REPL is no setting.
            Origin::Typed => switches(&layer.tokens),
            _ => switches(&layer.tokens).into_iter().chain(globals(&layer.tokens)).collect(),
        };
        // Rhai stops counting columns at sixteen bits.
        let is_placed = |group: &Vec<Edit>| group.iter().all(|edit| edit.column() < u16::MAX.into());
        let mut edits: Vec<Edit> =
            groups.into_iter().chain(captures.copies.iter().map(copy)).filter(is_placed).flatten().collect();
        if edits.is_empty() {
            return None;
        }
        edits.sort_by_key(|edit| edit.at);
        let (mut text, mut pending) = (String::new(), edits.iter().peekable());
        for (line, number) in file.source.text().split_inclusive('\n').zip(file.lines_before + 1..) {
            let (mut rest, mut reached) = (line.chars(), 1);
            while let Some(edit) = pending.next_if(|edit| edit.at.line() == Some(number)) {
                text.extend(rest.by_ref().take(edit.column().saturating_sub(reached)));
                rest.by_ref().take(edit.removed).for_each(drop);
                text.push_str(&edit.text);
                reached = edit.column() + edit.removed;
            }
            text.extend(rest);
        }
        self.edits.extend(edits);
        Some(text)
    }

    /// Where a position in the amended text is in the text as it was written.
    pub fn as_written(&self, at: Position) -> Position {
        let Some(mut column) = at.position() else { return at };
        for edit in self.edits.iter().filter(|edit| edit.at.line() == at.line()) {
            let added = edit.text.chars().count();
            if column < edit.column() + added {
                return at_column(at, column.min(edit.column()));
            }
            column = column + edit.removed - added;
        }
        at_column(at, column)
    }
}

/// The cases of a `switch` are in the first braces after it that have a `=>` directly inside.
fn switches(tokens: &[(Token, Position)]) -> Vec<Vec<Edit>> {
    #[derive(Default)]
    struct Braces {
        /// Where the value of each `switch` that still lacks its cases starts.
        waiting: Vec<Position>,
        start: Position,
        has_cases: bool,
        /// Any value may be tested for being nothing.
        tests_nothing: bool,
    }
    let (mut open, mut found) = (vec![Braces::default()], Vec::new());
    for (index, (token, at)) in tokens.iter().enumerate() {
        let (Some(inner), Some(next)) = (open.last_mut(), tokens.get(index + 1)) else { break };
        match token {
            Token::Switch => inner.waiting.push(next.1),
            Token::DoubleArrow => inner.has_cases = true,
            Token::Unit if !matches!(tokens[index.saturating_sub(1)].0, Token::Identifier(_)) => {
                inner.tests_nothing |= matches!(next.0, Token::DoubleArrow | Token::Pipe | Token::If)
            }
            Token::LeftBrace | Token::MapStart => open.push(Braces { start: *at, ..Braces::default() }),
            Token::RightBrace => {
                if let Some(cases) = open.pop().filter(|braces| braces.has_cases)
                    && let Some(value) = open.last_mut().and_then(|outer| outer.waiting.pop())
                    && !cases.tests_nothing
                {
                    found.push(vec![Edit::insert(value, " __switched("), Edit::insert(cases.start, ")")]);
                }
            }
            _ => {}
        }
    }
    found
}

fn globals(tokens: &[(Token, Position)]) -> Vec<Vec<Edit>> {
    let edits = |four: &[(Token, Position)]| match four {
        [
            (Token::Identifier(root), first),
            (Token::DoubleColon, second),
            (Token::Identifier(name), third),
            (next, _),
        ] if root.as_str() == "global"
            && !matches!(next, Token::LeftParen | Token::Unit | Token::DoubleColon) =>
        {
            Some(vec![
                Edit { at: *first, removed: root.len(), text: String::new() },
                Edit { at: *second, removed: 2, text: String::new() },
                Edit { at: *third, removed: name.chars().count(), text: format!("__setting(\"{name}\")") },
            ])
        }
        _ => None,
    };
    tokens.windows(4).filter_map(edits).collect()
}

/// A case is a literal, so it never equals one of vingtun's values, nor a list or a map that holds one.
fn check_switched(value: &Dynamic) -> Result<()> {
    if let Some(list) = value.read_lock::<Array>() {
        list.iter().try_for_each(check_switched)
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().try_for_each(check_switched)
    } else {
        api::cannot_switch(api::noun_named(value.type_name())).map_or(Ok(()), Err)
    }
}

pub fn register(engine: &mut Engine) {
    let setting = |call: NativeCallContext, name: &str| -> RhaiResult<Dynamic> {
        let settings = Context::of(&call).settings.clone();
        let value = settings.value(name, call.engine())?;
        Ok(value.ok_or_else(|| settings.no_such("the script", name))?.into_read_only())
    };
    engine
        .register_fn("__switched", |value: Dynamic| -> RhaiResult<Dynamic> {
            Ok(check_switched(&value).map(|()| value)?)
        })
        .register_fn("__setting", setting)
        // A change to the copy would be lost, so it is refused.
        .register_fn("__copy", Dynamic::into_read_only);
}
