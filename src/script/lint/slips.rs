//! Code that Rhai runs without complaint, though it cannot do what its author meant.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt, StmtBlock};

use super::Notebook;
use super::survey::{Site, Survey, head};
use crate::script::api;
use crate::text::Error;

/// Rhai's functions that change a list in place.
const LIST_CHANGERS: [&str; 9] =
    ["push", "pop", "shift", "insert", "remove", "clear", "append", "truncate", "set"];

pub fn check(survey: &Survey, site: Site, path: &[ASTNode], notebook: &mut Notebook) {
    match path[path.len() - 1] {
        ASTNode::Stmt(Stmt::Assignment(assignment)) => {
            let target = head(&assignment.1.lhs);
            if let (Some(_), Expr::Variable(variable, ..)) = (survey.parameter_type(site, target), target) {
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
            if survey.parameter_type(site, &link.lhs) == Some("hand") && changes_hand(&link.rhs) =>
        {
            notebook.error(link.lhs.position(), api::read_only());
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
    let calls = |step: &Expr, names: &[&str]| matches!(head(step), Expr::MethodCall(call, _) if names.contains(&call.name.as_str()));
    calls(chain, &["add"])
        || matches!(chain, Expr::Dot(link, ..) if matches!(link.lhs, Expr::Property(..)) && calls(&link.rhs, &LIST_CHANGERS))
}

fn gives_only_a_value(statement: &Stmt) -> bool {
    let is_verdict = |call: &FnCallExpr| {
        ["win", "lose", "push"].contains(&call.name.as_str())
            && !matches!(call.args.first(), Some(Expr::Variable(..)) if call.name == "push")
    };
    match statement {
        Stmt::If(branches, _) => [&branches.body, &branches.branch]
            .iter()
            .any(|block| block.statements().last().is_some_and(gives_only_a_value)),
        Stmt::FnCall(call, _) => is_verdict(call),
        Stmt::Expr(value) => match &**value {
            Expr::FnCall(call, _) => is_verdict(call),
            value => matches!(
                value,
                Expr::Variable(..)
                    | Expr::Array(..)
                    | Expr::BoolConstant(..)
                    | Expr::IntegerConstant(..)
                    | Expr::StringConstant(..)
            ),
        },
        _ => false,
    }
}

/// Whether the statement gives its block's value. A loop has no use for that of its body.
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
