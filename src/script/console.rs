//! Rhai typed at the REPL. Variables and functions last from line to line.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, LexError, ParseErrorType, Scope};

use super::context::Context;
use super::file::Origin;
use super::free_form::{Job, Runner, register_jobs};
use super::program::Program;
use super::{GameScript, Lineage, api, lint};
use crate::cards::{Card, Seed};
use crate::hooks::Caching;
use crate::host::Host;
use crate::text::{Error, Result, Source};

/// The variables that hold the cards on the table, unless the user has taken their names.
const HANDS: [&str; 2] = ["hand", "dealer"];

pub struct Console {
    program: Program,
    /// The game whose functions may be called.
    game: Rc<RefCell<Option<Program>>>,
    variables: Scope<'static>,
}

impl Console {
    pub fn new(seed: Seed, runner: Runner, host: &Host) -> Result<Console> {
        let mut program = Program::compile(&Lineage::default(), Context::of_free_form(host, seed), &[])?;
        register_jobs(&mut program, runner, None);
        Ok(Console { program, game: Rc::default(), variables: Scope::new() })
    }

    /// Scores cards as this game does, and knows its settings and its functions by name.
    pub fn follow(&mut self, game: &GameScript) -> Result<()> {
        let host = &self.program.context.host;
        let of_game = game.program(host)?;
        let own_score = game.scorer(Caching::On, host)?.own;
        for context in [&self.program.context, &of_game.context] {
            context.follow(&game.house);
            context.own_score.replace(own_score.clone());
        }
        self.program.context.settings.mirror(&of_game.context.settings);
        for function in of_game.functions.iter_functions() {
            let is_taken = Job::ALL.iter().any(|job| job.name() == function.name);
            if !is_taken && !function.name.starts_with("__") && !function.name.contains('$') {
                self.pass_on(function.name, function.params.len());
            }
        }
        self.game.replace(Some(of_game));
        Ok(())
    }

    /// Has calls of a function go to whichever game is being played. The function runs as a part of that game's script.
    fn pass_on(&mut self, name: &str, parameters: usize) {
        let game = self.game.clone();
        let called = name.to_owned();
        self.program.engine.register_raw_fn(
            name,
            vec![TypeId::of::<Dynamic>(); parameters],
            move |_, arguments| {
                let game = game.borrow();
                let game = game.as_ref().filter(|game| game.depth_of(&called).is_some());
                let game = game.ok_or_else(|| Error::new(format!("this game has no function `{called}`")))?;
                Ok(game.call_by_name(&called, arguments.iter().map(|each| (**each).clone()).collect())?)
            },
        );
    }

    /// Whether an earlier line made a variable of this name.
    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    /// Whether a lone word means something here.
    pub fn knows(&self, word: &str) -> bool {
        self.has_variable(word)
            || HANDS.contains(&word)
            || api::constant(word).is_some()
            || self.program.context.settings.get(word).is_some()
            || matches!(word, "true" | "false")
    }

    /// Whether the text stops inside a bracket or after an operator, so that more is to come.
    pub fn is_unfinished(&self, text: &str) -> bool {
        let Err(fault) = self.program.engine.compile(format!("{text}\n")) else { return false };
        let at_end = fault.1.line().is_none_or(|line| line > text.lines().count());
        let opened = text.matches(['{', '(', '[']).count() > text.matches(['}', ')', ']']).count();
        let dangles = text.trim_end().ends_with(['+', '-', '*', '/', '&', '|', '=', ',']);
        let in_template = matches!(*fault.0, ParseErrorType::BadInput(LexError::UnterminatedString))
            && text.matches('`').count() % 2 == 1;
        at_end && (opened || dangles) || in_template
    }

    /// Runs a line, and returns its value as text unless it has none. `in_view` is the cards of `hand` and of `dealer`.
    pub fn run(&mut self, line: &str, in_view: [Vec<Card>; 2]) -> Result<Option<String>> {
        let before = self.program.lineage.clone();
        self.program.lineage.push(Source::new("input", line), Origin::Typed)?;
        let functions = self.program.functions.iter_functions().count();
        let mut scope = Scope::new();
        for (name, cards) in HANDS.into_iter().zip(in_view) {
            scope.push_dynamic(name, api::hand_of(cards));
        }
        move_variables(std::mem::take(&mut self.variables), 0, &mut scope);
        let value = self.run_last(&mut scope);
        move_variables(scope, HANDS.len(), &mut self.variables);
        // A line is kept only while an error could still point into it.
        if self.program.functions.iter_functions().count() == functions && !line.contains("fn ") {
            self.program.lineage = before;
        }
        match value {
            Err(error) if self.program.context.guard.is_out_of_memory() => {
                self.variables.clear();
                Err(error.note("your variables were cleared, to give the memory back"))
            }
            value => value.map(|value| (!value.is_unit()).then(|| api::shown(&value))),
        }
    }

    fn run_last(&mut self, scope: &mut Scope<'static>) -> Result<Dynamic> {
        let program = &mut self.program;
        let layer = program.lineage.prepare(
            program.lineage.files().len() - 1,
            &mut program.engine,
            &program.context,
        )?;
        let variables: Vec<String> = scope.iter_raw().map(|(name, ..)| name.to_owned()).collect();
        let findings = lint::inspect_line(program, &layer, &variables);
        if let Some(error) = findings.errors.into_iter().next() {
            return Err(error);
        }
        program.functions.combine(layer.runnable().clone_functions_only());
        let ast = program.functions.merge(layer.runnable());
        program.guarded(|engine| engine.eval_ast_with_scope(scope, &ast))
    }
}

/// Moves all but the first few variables of a scope.
fn move_variables(from: Scope, skipped: usize, to: &mut Scope) {
    for (name, value, _) in from.into_iter().skip(skipped) {
        to.push_dynamic(name, value);
    }
}
