//! Rhai locks a variable that a closure has captured for as long as a call on it lasts. That would fail
//! `cards.all(|card| card.suit == cards[0].suit)`, so where a copy serves as well, a copy is used.

use rhai::{AST, ASTNode, Dynamic, Expr, ImmutableString, Position, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api;
use super::lint::head;

/// The functions that change what they are called on.
const CHANGERS: &str = "add append chop clear crop dedup drain draw fill_with for_each insert make_lower make_upper mixin \
    pad pop push remove replace retain reverse set shift shuffle sort sort_by sort_desc splice split trim truncate";

#[derive(Default)]
pub struct Captures {
    /// The variables that are captured within a call on themselves, and where.
    locked: FxHashMap<ImmutableString, Position>,
    /// Those that anything might change.
    changed: FxHashSet<ImmutableString>,
}

fn variable(chain: &Expr) -> Option<ImmutableString> {
    if let Expr::Variable(variable, ..) = head(chain) { Some(variable.1.clone()) } else { None }
}

impl Captures {
    pub fn survey(&mut self, ast: &AST) {
        let changes = |name: &str| CHANGERS.split(' ').any(|each| each == name);
        ast.walk(&mut |path| {
            let called_on = || {
                path.iter().filter_map(|node| match node {
                    ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => variable(chain),
                    _ => None,
                })
            };
            match path[path.len() - 1] {
                ASTNode::Stmt(Stmt::Share(captured)) => {
                    let own = captured.iter().filter(|each| called_on().any(|name| each.0.name == name));
                    self.locked.extend(own.map(|each| (each.0.name.clone(), each.0.pos)))
                }
                ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                    self.changed.extend(variable(&assignment.1.lhs))
                }
                ASTNode::Expr(Expr::MethodCall(call, _))
                    if changes(&call.name) || ast.iter_functions().any(|own| own.name == call.name) =>
                {
                    self.changed.extend(called_on().next_back())
                }
                ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))
                    if changes(&call.name) =>
                {
                    self.changed.extend(call.args.first().and_then(variable))
                }
                _ => {}
            }
            true
        });
    }

    /// Where a lock can still be run into. Rhai's own error does not say.
    pub fn suspect(&self) -> Option<Position> {
        self.locked.iter().filter(|each| self.changed.contains(each.0)).map(|each| *each.1).min()
    }

    /// What to use instead of a variable, if anything.
    pub fn stand_in(&self, name: &str, variable: &Dynamic) -> Option<Dynamic> {
        let copy_serves =
            || api::is_view(variable) || self.locked.contains_key(name) && !self.changed.contains(name);
        (variable.is_shared() && copy_serves()).then(|| variable.flatten_clone())
    }
}
