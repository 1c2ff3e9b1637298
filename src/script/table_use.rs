//! What a game does with the table from round to round, found by reading its script and not by playing it.
//!
//! The solver must know that a game pays, although the solver never asks `after_round`. And a simulation's intervals must
//! allow for a payment that has not come up yet.

use rhai::{AST, ASTNode, Expr, Module, Stmt};

use super::api::number;
use super::program::Program;
use crate::hooks::{Hook, TableUse};

impl Program {
    /// Calls `visit` for each expression and statement of the script's functions, with the function's name.
    fn walk_functions(&self, mut visit: impl FnMut(&str, &ASTNode)) {
        for function in self.layers.iter().flat_map(|layer| layer.runnable().iter_fn_def()) {
            let mut alone = Module::new();
            alone.set_script_fn(function.clone());
            AST::new_from_module(alone).walk(&mut |path| {
                if let Some(node) = path.last() {
                    visit(&function.name, node);
                }
                true
            });
        }
    }

    pub fn table_use(&self) -> TableUse {
        let mut found = TableUse::default();
        self.walk_functions(|function, node| {
            found.pays |= amount_paid_by(node).is_some();
            found.passes_bank |=
                matches!(node, ASTNode::Expr(Expr::Variable(name, ..)) if name.1 == "PASS_BANK");
            if matches!(node, ASTNode::Expr(Expr::Property(name, _)) if name.2 == "number") {
                found.reads_number = true;
                found.plays_by_number |=
                    !matches!(Hook::named(function), Some(Hook::AfterRound | Hook::BankPasses));
            }
        });
        found.plays_by_number |= found.pays && found.reads_number;
        found
    }

    /// The most that one payment may be, in units. An amount that is not a constant is taken to be the largest number
    /// that the script's functions mention.
    pub fn largest_payment(&self) -> f64 {
        let mut largest = 0.0;
        let mut has_variable_amount = false;
        let was_repeating = self.context.is_repeating.replace(true);
        self.walk_functions(|_, node| {
            let Some(amount) = amount_paid_by(node) else { return };
            match self.constant_value(amount).as_ref().and_then(number) {
                Some(units) => largest = units.max(largest),
                None => has_variable_amount = true,
            }
        });
        self.context.is_repeating.set(was_repeating);
        if has_variable_amount { self.largest_number().max(largest) } else { largest }
    }
}

/// The amount in `round.pay(from, to, amount, reason)`, or in `pay(round, from, to, amount, reason)`.
fn amount_paid_by<'a>(node: &ASTNode<'a>) -> Option<&'a Expr> {
    let (call, arguments) = match *node {
        ASTNode::Expr(Expr::MethodCall(call, _)) => (call, 4),
        ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => (call, 5),
        _ => return None,
    };
    (call.name == "pay" && call.args.len() == arguments).then(|| &call.args[arguments - 2])
}
