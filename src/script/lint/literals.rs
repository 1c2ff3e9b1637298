//! A property that is tested against a value that it can never have.

use rhai::{ASTNode, Expr, Stmt, SwitchCasesCollection};

use super::Notebook;
use super::inventory::{Inventory, Site};
use crate::cards::{Rank, Suit};
use crate::table::Outcome;
use crate::text::{Error, listed};

const NUMBERS: [&str; 4] = ["upcard", "total", "value", "split_from"];

/// All that a property which is text can be.
fn texts(property: &str) -> Option<Vec<&'static str>> {
    match property {
        "rank" => Some(Rank::all().chain([Rank::JOKER]).map(Rank::name).collect()),
        "suit" => Some(Suit::ALL.map(Suit::name).into_iter().chain([""]).collect()),
        "outcome" => Some([Outcome::Win, Outcome::Lose, Outcome::Push].map(Outcome::name).into()),
        _ => None,
    }
}

pub fn check(inventory: &Inventory, site: Site, path: &[ASTNode], notebook: &mut Notebook) {
    // A script's own map may have a key of the same name.
    let ours =
        |tested: &Expr| inventory.property_in(site, tested).filter(|name| !inventory.keys.contains(name));
    let never = |name: &str, texts: Vec<&str>, what: &str| {
        Error::new(format!("`.{name}` can never be {what}"))
            .note(format!("it is text: {}", listed(texts.iter().map(|text| format!("{text:?}")), "or")))
    };
    match path[path.len() - 1] {
        ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
            if let ("==" | "!=", [tested, Expr::StringConstant(text, at)]) =
                (call.name.as_str(), &call.args[..])
                && let Some(name) = ours(tested)
                && let Some(texts) = texts(&name).filter(|texts| !texts.contains(&text.as_str()))
            {
                notebook.error(*at, never(&name, texts, "this"));
            }
        }
        ASTNode::Stmt(Stmt::Switch(switch, at)) => {
            let (tested, cases) = &**switch;
            let Some(name) = ours(tested) else { return };
            if let Some(texts) = texts(&name) {
                if !cases.ranges.is_empty() || cases_among(cases, &texts, inventory) < cases.cases.len() {
                    notebook.error(*at, never(&name, texts, "one of this `switch`'s cases"));
                }
            } else if NUMBERS.contains(&name.as_str())
                && cases_among(cases, &texts("rank").unwrap_or_default(), inventory) > 0
            {
                let error = Error::new(format!("`.{name}` is a number, but a case of this `switch` is text"));
                notebook.error(*at, error.note("write the cases without quotes; an ace is 11"));
            }
        }
        _ => {}
    }
}

/// Rhai keeps only the hashes of a `switch`'s cases, so they are compared with the hashes of another `switch`.
fn cases_among(cases: &SwitchCasesCollection, texts: &[&str], inventory: &Inventory) -> usize {
    let arms: String = texts.iter().map(|text| format!("{text:?} => 0,")).collect();
    let compiled = inventory.program.engine.compile(format!("switch 0 {{ {arms} }}"));
    match compiled.as_ref().map(|ast| ast.statements()) {
        Ok([Stmt::Switch(known, _)]) => {
            cases.cases.keys().filter(|hash| known.1.cases.contains_key(hash)).count()
        }
        _ => 0,
    }
}
