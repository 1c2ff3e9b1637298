//! One compiled file of a lineage.

use std::collections::BTreeMap;

use rhai::{AST, ASTFlags, ASTNode, Expr, Position, Stmt, Token};

use crate::hooks::Hook;

pub struct Layer {
    /// The file as it was written.
    pub ast: AST,
    /// What is run instead, if the file has been amended.
    pub amended: Option<AST>,
    pub tokens: Vec<(Token, Position)>,
    /// Where the first function of each name stands.
    pub functions: BTreeMap<String, Position>,
}

impl Layer {
    /// The top-level constants: name, definition and the name's position.
    pub fn constants(&self) -> impl Iterator<Item = (&str, &Expr, Position)> {
        constants(&self.ast)
    }

    /// Every text in quotes.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.tokens.iter().filter_map(|token| match &token.0 {
            Token::StringConstant(text) => Some(text.to_string()),
            _ => None,
        })
    }

    /// Its tokens, without its comments and the definitions of its top-level constants.
    pub fn code_without_constants(&self) -> Vec<&Token> {
        let mut code = Vec::new();
        let mut depth = 0;
        let mut is_in_constant = false;
        for (token, _) in &self.tokens {
            match token {
                Token::LeftBrace | Token::MapStart => depth += 1,
                Token::RightBrace => depth -= 1,
                Token::Const if depth == 0 => is_in_constant = true,
                _ => {}
            }
            if is_in_constant {
                is_in_constant = depth > 0 || *token != Token::SemiColon;
            } else if !matches!(token, Token::Comment(_) | Token::EOF) {
                code.push(token);
            }
        }
        code
    }

    pub fn runnable(&self) -> &AST {
        self.amended.as_ref().unwrap_or(&self.ast)
    }

    pub fn function(&self, name: &str) -> Option<Position> {
        self.functions.get(name).copied()
    }

    /// Whether there is more than constants at its top level.
    pub fn has_statements(&self) -> bool {
        self.constants().count() < self.ast.statements().len()
    }

    /// In a script that runs from top to bottom, a function that it calls is just a helper, whatever
    /// its name.
    pub fn has_hook(&self, hook: Hook) -> bool {
        let is_not_called = || {
            self.ast.walk(&mut |path| match path[path.len() - 1] {
                ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                    call.name != hook.name() || !call.namespace.is_empty()
                }
                _ => true,
            })
        };
        self.function(hook.name()).is_some() && (!self.has_statements() || is_not_called())
    }
}

pub fn constants(ast: &AST) -> impl Iterator<Item = (&str, &Expr, Position)> {
    ast.statements().iter().filter_map(|statement| match statement {
        Stmt::Var(var, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some((var.0.name.as_str(), &var.1, var.0.pos))
        }
        _ => None,
    })
}

/// The name under which `base` in the file at `depth` reaches the files above it.
pub fn base_namespace(depth: usize) -> String {
    format!("base{depth}")
}
