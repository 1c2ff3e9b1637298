//! Makes Rhai do what it has no setting for. Its compiled functions cannot be changed, so a script is
//! compiled a second time, with a few calls written into its text:
//!
//! | Written | Run | So that |
//! |---|---|---|
//! | `switch x {` | `switch __switched(x) {` | a value that no case can match is an error, and 7.0 is looked up as 7 |
//! | `7.0 => …` | `7 => …` | the case matches both 7 and 7.0, which are equal everywhere else |
//! | `table.random() < 0.02` | `table.chance(0.02)` | the hook's answers can be cached |
//! | `global::X` | `__setting("X")` | it is worked out when needed, as a plain `X` is |
//! | `x.map(\|…\| x)` | `__copy(x).map(\|…\| x)` | the closure can read `x` |

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext, Position, Token};

use super::api;
use super::captures::Captures;
use super::context::{Context, RhaiResult};
use super::file::{File, Origin};
use super::layer::Layer;
use crate::text::Result;

/// Puts `text` in the place of `removed` characters. An edit never adds a line.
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
    /// The edits, in the order of their positions.
    edits: Vec<Edit>,
    pub clash: Option<Position>,
}

impl Amendments {
    /// The file's text with its edits, if it needs any.
    pub fn amend(&mut self, file: &File, layer: &Layer) -> Option<String> {
        // At the REPL, a line takes the line numbers of an earlier line that was not kept.
        self.edits.retain(|edit| edit.at.line() <= Some(file.lines_before));
        let captures = Captures::of(&layer.ast);
        self.clash = captures.clash.or(self.clash);
        let copy = |&(at, len): &(Position, usize)| {
            vec![Edit::insert(at, "__copy("), Edit::insert(at_column(at, column(at) + len), ")")]
        };
        let groups = match file.origin {
            // The built-in scripts switch on nothing odd, and are compiled at every start.
            Origin::BuiltIn(_) => Vec::new(),
            // A constant at the REPL is no setting.
            Origin::Typed => switches(file, &layer.tokens),
            _ => switches(file, &layer.tokens)
                .into_iter()
                .chain(globals(&layer.tokens))
                .chain(chances(&layer.tokens))
                .collect(),
        };
        // Rhai stops counting columns at sixteen bits.
        let is_placed = |group: &Vec<Edit>| group.iter().all(|edit| edit.column() < u16::MAX.into());
        let mut edits: Vec<Edit> =
            groups.into_iter().chain(captures.copies.iter().map(copy)).filter(is_placed).flatten().collect();
        if edits.is_empty() {
            return None;
        }
        edits.sort_by_key(|edit| edit.at);
        let mut text = String::new();
        let mut pending = edits.iter().peekable();
        for (line, number) in file.source.text().split_inclusive('\n').zip(file.lines_before + 1..) {
            let mut rest = line.chars();
            let mut reached = 1;
            while let Some(edit) = pending.next_if(|edit| edit.at.line() == Some(number)) {
                text.extend(rest.by_ref().take(edit.column().saturating_sub(reached)));
                for _ in 0..edit.removed {
                    rest.next();
                }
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
        let first_of_line = self.edits.partition_point(|edit| edit.at.line() < at.line());
        for edit in self.edits[first_of_line..].iter().take_while(|edit| edit.at.line() == at.line()) {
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
fn switches(file: &File, tokens: &[(Token, Position)]) -> Vec<Vec<Edit>> {
    #[derive(Default)]
    struct Braces {
        /// Where the value of each `switch` that still lacks its cases starts.
        waiting: Vec<Position>,
        start: Position,
        has_cases: bool,
        /// Any value may be tested for being nothing.
        tests_nothing: bool,
        case_edits: Vec<Edit>,
    }
    let lines: Vec<&str> = file.source.text().lines().collect();
    let as_whole_number = |(token, at): &(Token, Position)| {
        let Token::FloatConstant(number) = token else { return None };
        let text = whole_number(*number.0)?.to_string();
        let rest = lines.get(at.line()? - file.lines_before - 1)?.chars().skip(column(*at) - 1);
        let removed = rest.take_while(|&c| c.is_ascii_digit() || "._eE+-".contains(c)).count();
        Some(Edit { at: *at, removed, text })
    };
    let mut open = vec![Braces::default()];
    let mut found = Vec::new();
    for (index, (token, at)) in tokens.iter().enumerate() {
        let Some(inner) = open.last_mut() else { break };
        let Some(next) = tokens.get(index + 1) else { break };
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
                {
                    let call = if cases.tests_nothing { " __as_case(" } else { " __switched(" };
                    let mut edits = cases.case_edits;
                    edits.extend([Edit::insert(value, call), Edit::insert(cases.start, ")")]);
                    found.push(edits);
                }
            }
            _ => {}
        }
        if matches!(token, Token::LeftBrace | Token::Comma | Token::RightBrace)
            && let Some(inner) = open.last_mut()
        {
            inner.case_edits.extend(leading_case(&tokens[index + 1..]).iter().filter_map(as_whole_number));
        }
    }
    found
}

/// The literals of the case that the tokens start with, up to its `if` or `=>`. The result is empty if
/// the tokens start with anything else.
fn leading_case(tokens: &[(Token, Position)]) -> &[(Token, Position)] {
    let mut depth = 0;
    for (index, (token, _)) in tokens.iter().enumerate() {
        match token {
            Token::LeftBracket | Token::LeftParen | Token::MapStart => depth += 1,
            Token::RightBracket | Token::RightParen | Token::RightBrace if depth > 0 => depth -= 1,
            Token::Comma | Token::Colon | Token::Identifier(_) if depth > 0 => {}
            Token::If | Token::DoubleArrow if depth == 0 => return &tokens[..index],
            Token::IntegerConstant(_) | Token::FloatConstant(_) => {}
            Token::StringConstant(_) | Token::CharConstant(_) | Token::True | Token::False | Token::Unit => {}
            Token::Minus | Token::UnaryMinus | Token::UnaryPlus => {}
            Token::Pipe | Token::ExclusiveRange | Token::InclusiveRange => {}
            _ => break,
        }
    }
    &[]
}

fn whole_number(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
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

/// The edits that turn `table.random() < p` into `table.chance(p)`. The comparison must be a whole condition, and its
/// right side one number or one setting.
fn chances(tokens: &[(Token, Position)]) -> Vec<Vec<Edit>> {
    let edits = |eight: &[(Token, Position)]| match eight {
        [
            (Token::If | Token::And | Token::Or | Token::LeftParen | Token::Equals, _),
            (Token::Identifier(table), _),
            (Token::Period, _),
            (Token::Identifier(method), first),
            (Token::Unit, second),
            (Token::LessThan, third),
            (chance, _),
            (Token::LeftBrace | Token::And | Token::Or | Token::RightParen | Token::SemiColon, end),
        ] if table.as_str() == "table" && method.as_str() == "random" => {
            let is_plain = match chance {
                Token::Identifier(name) => name.starts_with(char::is_uppercase),
                other => matches!(other, Token::FloatConstant(_)),
            };
            is_plain.then(|| {
                vec![
                    Edit { at: *first, removed: method.len(), text: "chance".to_owned() },
                    Edit { at: *second, removed: 2, text: "(".to_owned() },
                    Edit { at: *third, removed: 1, text: String::new() },
                    Edit::insert(*end, ")"),
                ]
            })
        }
        _ => None,
    };
    tokens.windows(8).filter_map(edits).collect()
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

/// Rhai finds a case by the hash of the value, and 7.0 has another hash than 7. So a whole number is
/// always an integer, both in the value and in the cases.
fn as_case(value: Dynamic) -> Dynamic {
    let value = value.flatten();
    if value.is_array() {
        value.cast::<Array>().into_iter().map(as_case).collect::<Array>().into()
    } else if value.is_map() {
        value.cast::<Map>().into_iter().map(|(key, item)| (key, as_case(item))).collect::<Map>().into()
    } else {
        value.as_float().ok().and_then(whole_number).map_or(value, Dynamic::from)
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
            check_switched(&value)?;
            Ok(as_case(value))
        })
        .register_fn("__as_case", as_case)
        .register_fn("__setting", setting)
        // A change to the copy would be lost, so it is refused.
        .register_fn("__copy", Dynamic::into_read_only);
}
