//! Code that Rhai runs without complaint, though it cannot do what its author meant.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt, StmtBlock};

use super::Notebook;
use super::inventory::{Inventory, Site, head};
use crate::hooks::Hook;
use crate::script::api;
use crate::text::Error;

/// Rhai's functions that change a list in place.
const LIST_CHANGERS: [&str; 9] =
    ["push", "pop", "shift", "insert", "remove", "clear", "append", "truncate", "set"];

pub fn check(inventory: &Inventory, site: Site, path: &[ASTNode], notebook: &mut Notebook) {
    match path[path.len() - 1] {
        ASTNode::Stmt(Stmt::Assignment(assignment)) => {
            let target = head(&assignment.1.lhs);
            if let Expr::Variable(variable, ..) = target
                && inventory.parameter_type(site, target).is_some()
            {
                let name = &variable.1;
                let error = Error::new(format!("`{name}` is a hook's argument, and cannot be changed"));
                notebook.error(
                    target.position(),
                    error.note(
                        "a hook only looks and answers; keep what you work out in a variable of your own",
                    ),
                );
            }
        }
        ASTNode::Expr(Expr::Dot(link, ..))
            if inventory.parameter_type(site, &link.lhs) == Some("hand") && changes_hand(&link.rhs) =>
        {
            notebook.error(link.lhs.position(), api::read_only());
        }
        ASTNode::Stmt(Stmt::Switch(switch, _)) => {
            if let Some(error) = inventory.parameter_type(site, &switch.0).and_then(api::cannot_switch) {
                notebook.error(switch.0.position(), error);
            }
        }
        ASTNode::Expr(Expr::FnCall(call, at)) => {
            if let ("/", [Expr::IntegerConstant(a, _), Expr::IntegerConstant(b @ 1.., _)]) =
                (call.name.as_str(), &call.args[..])
                && a % b != 0
            {
                let warning = Error::new(format!("{a} / {b} is {}, since both are whole numbers", a / b));
                notebook.warning(
                    *at,
                    warning.note(format!("write {a}.0 / {b} for a share, or \"{a}:{b}\" for odds")),
                );
            }
        }
        _ => {}
    }
    if let ASTNode::Stmt(statement) = path[path.len() - 1]
        && site.function.is_some()
        && gives_only_a_value(statement)
        && !is_last(statement, site, path)
    {
        let error = Error::new("this value is thrown away: a function gives only the value of its last line");
        notebook.error(
            statement.position(),
            error.note("put `return` before the value, or join the lines that follow with `else`"),
        );
    }
}

/// `.add(…)`, or `.cards.push(…)` and the like.
fn changes_hand(chain: &Expr) -> bool {
    let calls = |step: &Expr, names: &[&str]| match head(step) {
        Expr::MethodCall(call, _) => names.contains(&call.name.as_str()),
        _ => false,
    };
    let changes_a_list = match chain {
        Expr::Dot(link, ..) => matches!(link.lhs, Expr::Property(..)) && calls(&link.rhs, &LIST_CHANGERS),
        _ => false,
    };
    calls(chain, &["add"]) || changes_a_list
}

fn gives_only_a_value(statement: &Stmt) -> bool {
    match statement {
        Stmt::If(branches, _) => [&branches.body, &branches.branch].into_iter().any(ends_in_a_value),
        Stmt::Switch(switch, _) => switch.1.expressions.iter().any(|arm| is_only_a_value(&arm.rhs)),
        Stmt::Block(block) => ends_in_a_value(block),
        Stmt::FnCall(call, _) => only_answers(call),
        Stmt::Expr(value) => is_only_a_value(value),
        _ => false,
    }
}

fn ends_in_a_value(block: &StmtBlock) -> bool {
    block.statements().last().is_some_and(gives_only_a_value)
}

fn is_only_a_value(expression: &Expr) -> bool {
    match expression {
        Expr::FnCall(call, _) => only_answers(call),
        Expr::Stmt(block) => ends_in_a_value(block),
        Expr::And(sides, _) | Expr::Or(sides, _) => sides.last().is_some_and(is_only_a_value),
        Expr::Variable(..) | Expr::Array(..) => true,
        Expr::BoolConstant(..) | Expr::IntegerConstant(..) | Expr::StringConstant(..) => true,
        _ => false,
    }
}

/// A verdict, an operator, or the parent's hook; but a parent's `bet` may be called for what it remembers.
fn only_answers(call: &FnCallExpr) -> bool {
    let name = call.name.as_str();
    let pushes_onto_a_list =
        name == "push" && matches!(call.args.first(), Some(Expr::Variable(..) | Expr::ThisPtr(_)));
    ["win", "lose", "push"].contains(&name) && !pushes_onto_a_list
        || call.is_operator_call()
        || !call.namespace.is_empty() && Hook::named(name).is_some_and(|hook| hook != Hook::Bet)
}

/// Whether the statement gives its block's value. A loop has no use for the value of its body.
fn is_last(statement: &Stmt, site: Site, path: &[ASTNode]) -> bool {
    let ends =
        |block: &StmtBlock| block.statements().last().is_some_and(|last| std::ptr::eq(last, statement));
    match path.len().checked_sub(2).map(|parent| path[parent]) {
        None => statement.position() == site.last_statement,
        Some(ASTNode::Stmt(Stmt::If(branches, _))) => ends(&branches.body) || ends(&branches.branch),
        Some(ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block))) => ends(block),
        Some(ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))) => false,
        Some(_) => true,
    }
}
