//! Rhai locks a variable that a closure has captured for as long as a call on it lasts. That would fail
//! `cards.all(|card| card.suit == cards[0].suit)`, so such calls are found, to be made on a copy.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};
use rustc_hash::FxHashSet;

/// The functions that change what they are called on, so that no copy serves.
const CHANGERS: &str = "add append chop clear crop dedup drain draw fill_with for_each insert make_lower make_upper mixin \
    pad pop push remove replace retain reverse set shift shuffle sort sort_by sort_desc splice trim truncate";
/// The functions that take a closure and only read.
const READERS: &str = "all filter find find_map map order order_by reduce reduce_rev some zip";

#[derive(Default)]
pub struct Captures {
    /// The variables to copy: where each stands, and the length of its name.
    pub copies: Vec<(Position, usize)>,
    /// Where a lock can still be run into. Rhai's own error does not say.
    pub clash: Option<Position>,
}

impl Captures {
    pub fn of(ast: &AST) -> Captures {
        let is_among = |names: &str, call: &FnCallExpr| names.split(' ').any(|name| name == call.name);
        let mut captured = FxHashSet::default();
        ast.walk(&mut |path| {
            if let ASTNode::Stmt(Stmt::Share(names)) = path[path.len() - 1] {
                captured.extend(names.iter().map(|each| each.0.name.clone()));
            }
            true
        });
        let mut found = Captures::default();
        ast.walk(&mut |path| {
            if let ASTNode::Expr(chain @ (Expr::Dot(link, ..) | Expr::Index(link, ..))) = path[path.len() - 1]
                && let Expr::Variable(variable, _, at) = &link.lhs
                && variable.2.is_empty()
                && captured.contains(&variable.1)
            {
                let calls = calls_in(chain);
                let capture =
                    calls.iter().flat_map(|call| &call.args).find_map(|each| capture(each, &variable.1));
                // A closure that was made earlier may have captured the variable too.
                let may_capture = calls.first().is_some_and(|call| {
                    is_among(READERS, call)
                        && call
                            .args
                            .iter()
                            .any(|each| !matches!(each, Expr::Stmt(_) | Expr::DynamicConstant(..)))
                });
                if calls.first().is_some_and(|call| is_among(CHANGERS, call)) {
                    found.clash = found.clash.or(capture);
                } else if capture.is_some() || may_capture {
                    found.copies.push((*at, variable.1.chars().count()));
                }
            }
            true
        });
        found
    }
}

/// The `b()` and `d()` of `a.b().c[0].d()`.
fn calls_in(chain: &Expr) -> Vec<&FnCallExpr> {
    match chain {
        Expr::MethodCall(call, _) => vec![call],
        // In `a[b.c()]`, the chain ends at the bracket.
        Expr::Index(link, flags, _) if flags.contains(ASTFlags::BREAK) => call_at(&link.lhs),
        Expr::Dot(link, ..) | Expr::Index(link, ..) => [call_at(&link.lhs), calls_in(&link.rhs)].concat(),
        _ => Vec::new(),
    }
}

fn call_at(step: &Expr) -> Vec<&FnCallExpr> {
    if let Expr::MethodCall(call, _) = step { vec![call] } else { Vec::new() }
}

/// Where an argument that is a closure captures the variable.
fn capture(argument: &Expr, variable: &str) -> Option<Position> {
    let Expr::Stmt(block) = argument else { return None };
    let Stmt::Share(names) = block.statements().first()? else { return None };
    names.iter().find(|each| each.0.name == variable).map(|each| each.0.pos)
}
