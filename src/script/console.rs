//! Rhai typed at the REPL. Variables and functions last from line to line.

use rhai::{Dynamic, LexError, ParseErrorType, Scope};

use super::context::Context;
use super::file::Origin;
use super::free_form::{Runner, register_jobs};
use super::program::Program;
use super::{GameScript, Lineage, api, lint};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::host::Host;
use crate::text::{Result, Source};

pub struct Console {
    program: Program,
    variables: Scope<'static>,
}

impl Console {
    pub fn new(seed: Seed, runner: Runner, host: &Host) -> Result<Console> {
        let mut program = Program::compile(&Lineage::default(), Context::of_free_form(host, seed), &[])?;
        register_jobs(&mut program, runner, None);
        Ok(Console { program, variables: Scope::new() })
    }

    /// Scores cards as this game does, and shows its settings by name.
    pub fn follow(&mut self, game: &GameScript) -> Result<()> {
        let context = &self.program.context;
        context.follow(&game.house);
        context.own_score.replace(game.scorer(Caching::On, &context.host)?.own);
        context.settings.mirror(&game.program(&context.host.muted())?.context.settings);
        Ok(())
    }

    /// Whether an earlier line made a variable of this name.
    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    /// Whether a lone word means something here.
    pub fn knows(&self, word: &str) -> bool {
        self.has_variable(word)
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

    /// Runs a line, and returns its value as text unless it has none.
    pub fn run(&mut self, line: &str) -> Result<Option<String>> {
        let before = self.program.lineage.clone();
        self.program.lineage.push(Source::new("input", line), Origin::Typed)?;
        let functions = self.program.functions.iter_functions().count();
        let value = self.run_last();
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

    fn run_last(&mut self) -> Result<Dynamic> {
        let program = &mut self.program;
        let layer = program.lineage.prepare(
            program.lineage.files().len() - 1,
            &mut program.engine,
            &program.context,
        )?;
        let variables: Vec<String> = self.variables.iter_raw().map(|(name, ..)| name.to_owned()).collect();
        lint::inspect_line(program, &layer, &variables).errors.into_iter().next().map_or(Ok(()), Err)?;
        program.functions.combine(layer.runnable().clone_functions_only());
        let ast = program.functions.merge(layer.runnable());
        program.guarded(|engine| engine.eval_ast_with_scope(&mut self.variables, &ast))
    }
}
