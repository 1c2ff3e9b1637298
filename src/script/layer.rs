//! One compiled file of a lineage.

use rhai::{AST, ASTFlags, Expr, Position, Stmt};

pub struct Layer {
    pub ast: AST,
    /// Where each function's name stands.
    pub functions: Vec<(String, Position)>,
}

impl Layer {
    /// The top-level constants: name, definition and the name's position.
    pub fn constants(&self) -> impl Iterator<Item = (&str, &Expr, Position)> {
        self.ast.statements().iter().filter_map(|statement| match statement {
            Stmt::Var(var, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                Some((var.0.name.as_str(), &var.1, var.0.pos))
            }
            _ => None,
        })
    }

    pub fn function(&self, name: &str) -> Option<Position> {
        self.functions.iter().find(|function| function.0 == name).map(|function| function.1)
    }
}

/// The name under which `base` in the file at `depth` reaches the files above it.
pub fn base_namespace(depth: usize) -> String {
    format!("base{depth}")
}
