//! Turns Rhai's errors into ones that say how to mend them.

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use super::amend::Amendments;
use super::api;
use super::assistant::code_of;
use super::guard::Stop;
use super::lineage::Lineage;
use super::sandbox::{CALL_LEVELS, DISABLED, EXPRESSION_DEPTH, FUNCTIONS};
use super::sizes::too_large;
use crate::text::{Error, Place, did_you_mean, grouped, name_of_odd_character};

pub fn parse_error(ParseError(fault, at): &ParseError, lineage: &Lineage) -> Error {
    let place = lineage.place(*at);
    if let Some(error) = place.as_ref().and_then(|place| odd_character(place, fault)) {
        return error;
    }
    let word = place.as_ref().map_or("", |place| &place.source.text()[place.range.clone()]);
    let rest = place.as_ref().map_or("", |place| place.source.text()[place.range.end..].trim_start());
    let is_numeric_key = word.starts_with(|c: char| c.is_ascii_digit()) && rest.starts_with(':');
    let is_unclosed =
        |place: &Place| place.source.text().matches('{').count() > place.source.text().matches('}').count();
    let error = match &**fault {
        _ if DISABLED.contains(&word) => not_available(word),
        ParseErrorType::ExprTooDeep => {
            Error::new(format!("this is nested more than {EXPRESSION_DEPTH} levels deep"))
                .note("break it into smaller functions, or look the answer up in a list or a map")
        }
        ParseErrorType::TooManyFunctions => Error::new(format!(
            "this file has more than {} functions and closures",
            grouped(FUNCTIONS as u64)
        ))
        .note(
            "look the answers up in a list or a map, or move some functions to a file that `EXTENDS` names",
        ),
        ParseErrorType::Reserved(name) => {
            let hint = match name.as_str() {
                "var" => "write `let` for a variable, and `const` for a setting",
                "match" | "case" => "choose between values with `switch value { 1 => …, _ => … }`",
                "null" | "nil" => "write `()` for nothing",
                _ => "use another name",
            };
            Error::new(format!("`{name}` is a reserved word")).note(hint)
        }
        ParseErrorType::PropertyExpected | ParseErrorType::MissingToken(..) if is_numeric_key => {
            Error::new("a map's key must be a name or text").note(format!("put it in quotes: \"{word}\""))
        }
        ParseErrorType::AssignmentToConstant(name) if !name.is_empty() => cannot_change(name),
        ParseErrorType::AssignmentToInvalidLHS(_)
        | ParseErrorType::BadInput(LexError::ImproperSymbol(..))
            if word == "=" =>
        {
            Error::new("`=` cannot stand here").note("to compare, write `==`")
        }
        ParseErrorType::MissingToken(..) if matches!(word, "and" | "or") => {
            Error::new(format!("`{word}` is not an operator"))
                .note("write `&&` for and, `||` for or, and `!` for not")
        }
        ParseErrorType::MissingToken(..)
            if word.is_empty() && rest.is_empty() && place.as_ref().is_some_and(is_unclosed) =>
        {
            Error::new("the script ends before a `{` is closed").note("add the missing `}`")
        }
        ParseErrorType::MissingToken(token, _)
            if [";", ","].contains(&token.as_str())
                && let Some(end) = place.as_ref().and_then(end_of_earlier_line) =>
        {
            Error::new(format!("a `{token}` is missing after this"))
                .at(end)
                .note(format!("add `{token}` at the end of the line"))
        }
        other => Error::new(sentence(&other.to_string())),
    };
    error.at(place)
}

/// The last character of the code before a place that starts its line. Rhai notices that a `;` is missing only
/// when it meets the next word, which may be many lines further down.
fn end_of_earlier_line(place: &Place) -> Option<Place> {
    let mut lines = place.source.text()[..place.range.start].rsplit('\n');
    let starts_its_line = lines.next()?.trim().is_empty();
    if !starts_its_line {
        return None;
    }
    let code = lines.map(|line| code_of(line).trim_end()).find(|code| !code.is_empty())?;
    Some(place.source.place_of(&code[code.floor_char_boundary(code.len() - 1)..]))
}

/// Rhai calls such characters "unexpected", and they look like the characters that they stand in for.
fn odd_character(place: &Place, fault: &ParseErrorType) -> Option<Error> {
    let text = place.source.text();
    let line_start = text[..place.range.start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = text[place.range.start..].find('\n').map_or(text.len(), |end| place.range.start + end);
    let suspects = if matches!(fault, ParseErrorType::BadInput(LexError::UnterminatedString)) {
        line_start..line_end
    } else {
        place.range.clone()
    };
    text[suspects.clone()].char_indices().find_map(|(offset, c)| {
        let (name, advice) = name_of_odd_character(c)?;
        let start = suspects.start + offset;
        let error =
            Error::new(format!("this is {name} (U+{:04X}), perhaps pasted from a web page", u32::from(c)));
        Some(error.at(place.source.place(start..start + c.len_utf8())).note(advice))
    })
}

pub fn not_available(name: &str) -> Error {
    let hint = match name {
        "import" | "export" => "to build on another script, write: const EXTENDS = \"other.rhai\";",
        "try" => "an error always stops the script, so that no figure is computed after one",
        "Fn" => "write the function's plain name, or a closure, as in: |card| card.value",
        "curry" => "write a closure instead, as in: |card| card.value",
        "blob" => "use a list of numbers",
        _ => "scripts have no files, clock, sleep, import or eval",
    };
    Error::new(format!("`{name}` is not available in scripts")).note(hint)
}

pub fn cannot_change(name: &str) -> Error {
    Error::new(format!("`{name}` is a constant, and cannot be changed"))
        .note(format!("change a copy: let mine = {name};"))
}

pub fn no_such_property(owner: Option<&str>, name: &str, others: &[&str]) -> Error {
    let api = api::shared();
    let mut known: Vec<&str> = api.properties(owner).collect();
    known.extend(others);
    let error = match owner {
        Some(owner) => Error::new(format!("a {} has no property `{name}`", owner.to_lowercase())),
        None => Error::new(format!("nothing has a property `{name}`")),
    };
    if api.methods(owner).any(|method| method == name) {
        return error.note(format!("`{name}` is a function: call it with brackets, as `.{name}(…)`"));
    }
    let listing = (owner.is_some() && !known.is_empty()).then(|| format!("it has {}", known.join(", ")));
    error.notes(did_you_mean(name, known.iter().copied()).or(listing))
}

pub fn runtime_error(fault: EvalAltResult, lineage: &Lineage, amendments: &Amendments) -> Error {
    let mut positions = vec![fault.position()];
    let mut fault = fault;
    while let EvalAltResult::ErrorInFunctionCall(.., inner, _) | EvalAltResult::ErrorInModule(_, inner, _) =
        fault
    {
        fault = *inner;
        positions.push(fault.position());
    }
    let innermost =
        positions.into_iter().rfind(|at| *at != Position::NONE).map(|at| amendments.as_written(at));
    let is_clash = matches!(fault, EvalAltResult::ErrorDataRace(..));
    let position = if is_clash { amendments.clash.or(innermost) } else { innermost };
    explain(fault).at(position.and_then(|at| lineage.place(at)))
}

fn explain(mut fault: EvalAltResult) -> Error {
    match fault {
        EvalAltResult::ErrorRuntime(thrown, _) if thrown.is::<Error>() => thrown.cast(),
        EvalAltResult::ErrorRuntime(thrown, _) => Error::new(format!("the script threw an error: {thrown}")),
        EvalAltResult::ErrorTerminated(stop, _) => stop.try_cast().unwrap_or(Stop::Interrupt).error(),
        EvalAltResult::ErrorStackOverflow(_) => {
            Error::new(format!("functions call each other more than {CALL_LEVELS} levels deep")).note(
                "a function that calls its own name calls itself; \
             to call the parent's version, write `base::name(…)`",
            )
        }
        EvalAltResult::ErrorDataTooLarge(what, _) => too_large(&what),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => Error::new(format!(
            "expected {} here, but found {}",
            api::kind_named(&wanted),
            api::kind_named(&found)
        )),
        EvalAltResult::ErrorArrayBounds(len, index, _) => {
            Error::new(format!("there is no item {index} in a list of {len}"))
                .note("items are counted from 0; check `.len` first")
        }
        EvalAltResult::ErrorDataRace(..) => in_use(),
        EvalAltResult::ErrorAssignmentToConstant(name, _) => cannot_change(&name),
        EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
            Error::new(format!("`{name}` would change a constant")).note("change a copy, made with `let`")
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => wrong_arguments(&signature),
        EvalAltResult::ErrorDotExpr(text, _) => match text.split('\'').collect::<Vec<_>>()[..] {
            [_, name, why, owner, _] if why.contains("getter") => {
                no_such_property(Some(api::noun_named(owner)), name, &[])
            }
            [_, name, ..] if text.contains("setter") => {
                Error::new(format!("`.{name}` can be read, but not changed"))
            }
            _ => Error::new(sentence(&text)),
        },
        _ => Error::new(sentence(&fault.clear_position().to_string())),
    }
}

fn in_use() -> Error {
    Error::new("a closure uses the variable that it was called on, while that call changes it")
        .note("give the closure a copy: let copy = list; list.retain(|item| item < copy.len)")
}

/// Unknown names are caught when a script loads, so at run time it is the arguments that are wrong.
fn wrong_arguments(signature: &str) -> Error {
    if signature.ends_with("cannot be sorted") {
        return Error::new("these items have no order of their own")
            .note("say how to compare them, as in: cards.sort(|a, b| a.value - b.value)");
    }
    let Some((name, arguments)) = signature.trim_end_matches(')').split_once(" (") else {
        return Error::new(format!("there is no function `{signature}`"));
    };
    let arguments = if arguments.ends_with('(') { format!("{arguments})") } else { arguments.to_owned() };
    let kinds: Vec<&str> =
        arguments.split(", ").filter(|name| !name.is_empty()).map(api::kind_named).collect();
    let nothing = kinds
        .contains(&"nothing")
        .then(|| "an `if` without an `else` gives nothing, and so does a key that a map lacks".to_owned());
    Error::new(format!("`{name}` cannot be used with {}", crate::text::listed(kinds, "and")))
        .notes(api::shared().usage(name))
        .notes(nothing)
}

fn sentence(text: &str) -> String {
    let text = text.strip_prefix("Syntax error: ").unwrap_or(text);
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_lowercase().chain(chars).collect())
}
