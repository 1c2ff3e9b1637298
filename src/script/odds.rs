//! The longest odds that a script can pay, found by reading the script and not by playing it.
//!
//! A simulation needs this figure, because its intervals must allow for a prize that has not come up yet.

use rhai::{AST, ASTNode, Array, Dynamic, Expr, Map};

use super::api::number;
use super::program::Program;
use crate::table::Odds;

/// What the settings and the constant expressions of a script come to.
#[derive(Default)]
struct Found {
    longest_odds: f64,
    largest_number: f64,
    /// Whether a function builds odds from a variable, as in `${prize}:1`.
    builds_odds: bool,
}

impl Program {
    /// What one unit of stake can win or lose at most. Where odds are built from a variable, that variable
    /// is taken to hold the largest number that the script's functions mention.
    pub fn longest_odds(&self) -> f64 {
        let found = self.survey();
        let built = if found.builds_odds { found.largest_number.min(Odds::MAX as f64) } else { 0.0 };
        found.longest_odds.max(built).max(1.0)
    }

    /// The largest number that the script's functions mention, themselves or through a setting.
    pub(super) fn largest_number(&self) -> f64 {
        self.survey().largest_number
    }

    fn survey(&self) -> Found {
        let mut found = Found::default();
        let settings = &self.context.settings;
        for value in settings.names().iter().filter_map(|name| settings.get(name)) {
            found.enter(&value);
        }
        // A setting's number counts only if a function reads the setting, so `MAX_BET` does not.
        found.largest_number = 0.0;

        let was_repeating = self.context.is_repeating.replace(true);
        for layer in &self.layers {
            layer.runnable().clone_functions_only().walk(&mut |path| {
                self.examine(path, &mut found);
                true
            });
        }
        self.context.is_repeating.set(was_repeating);
        found
    }

    fn examine(&self, path: &[ASTNode], found: &mut Found) {
        let [.., parent, ASTNode::Expr(expression)] = path else { return };
        let Some(value) = self.constant_value(expression) else { return };
        found.enter(&value);
        if value.as_immutable_string_ref().is_ok_and(|text| is_part_of_odds(&text)) {
            let whole = if let ASTNode::Expr(parent) = parent { self.constant_value(parent) } else { None };
            found.builds_odds |= whole.as_ref().and_then(odds_in).is_none();
        }
    }

    /// The value of an expression that has no variable in it but settings.
    pub(super) fn constant_value(&self, expression: &Expr) -> Option<Dynamic> {
        if let Some(literal) = expression.get_literal_value(None) {
            return Some(literal);
        }
        let can_stand_alone =
            matches!(expression, Expr::Variable(..) | Expr::FnCall(..) | Expr::InterpolatedString(..));
        let is_constant = can_stand_alone
            && expression.walk(&mut Vec::new(), &mut |path| match path[path.len() - 1] {
                ASTNode::Expr(Expr::Variable(variable, ..)) => {
                    variable.0.is_none() && self.context.settings.get(&variable.1).is_some()
                }
                _ => true,
            });
        if !is_constant {
            return None;
        }
        let statement = rhai::Stmt::Expr(Box::new(expression.clone()));
        let ast = AST::new([statement], self.functions.shared_lib().clone());
        self.guarded(|engine| engine.eval_ast::<Dynamic>(&ast)).ok()
    }
}

impl Found {
    fn enter(&mut self, value: &Dynamic) {
        if let Some(list) = value.read_lock::<Array>() {
            for item in list.iter() {
                self.enter(item);
            }
        } else if let Some(map) = value.read_lock::<Map>() {
            for item in map.values() {
                self.enter(item);
            }
        } else {
            self.longest_odds = self.longest_odds.max(odds_in(value).unwrap_or(0.0));
            self.largest_number = self.largest_number.max(number(value).unwrap_or(0.0));
        }
    }
}

/// The odds of a text such as `"3:2"`, or of a verdict.
fn odds_in(value: &Dynamic) -> Option<f64> {
    let odds = match value.read_lock::<crate::table::Verdict>() {
        Some(verdict) => verdict.odds,
        None => value.as_immutable_string_ref().ok()?.parse::<Odds>().ok()?,
    };
    Some(odds.won().units())
}

/// Whether a text is one side of odds with the colon, such as `":1"` or `" : 1"`, or the colon alone.
fn is_part_of_odds(text: &str) -> bool {
    let text = text.trim();
    let side = text.strip_prefix(':').or(text.strip_suffix(':'));
    side.is_some_and(|side| side.trim().chars().all(|letter| letter.is_ascii_digit()))
}
