//! A lineage, compiled and ready to run on one thread.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use arrayvec::ArrayVec;
use rhai::{AST, Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Module, Scope, ScriptFuncDef};

use super::context::{Context, RhaiResult};
use super::guard::Stop;
use super::layer::{Layer, base_namespace};
use super::lineage::Lineage;
use super::overrides::Override;
use super::{base, diagnose, sandbox};
use crate::hooks::Hook;
use crate::text::{Error, Place, Result};

/// The name under which a game's `score` is kept. So `score(cards)` in a script is still vingtun's own, which gives one
/// total.
pub const OWN_SCORE: &str = "__score";

pub struct Program {
    pub engine: Engine,
    pub context: Rc<Context>,
    pub lineage: Lineage,
    pub layers: Vec<Layer>,
    /// The most derived version of every function.
    pub functions: AST,
    /// What Rhai keeps between calls of hooks, so that it looks each function up only once.
    interpreter: Cell<Option<Box<(GlobalRuntimeState, Caches, Scope<'static>)>>>,
}

impl Program {
    /// Nothing is evaluated yet.
    pub fn compile(lineage: &Lineage, context: Context, overrides: &[Override]) -> Result<Program> {
        let context = Rc::new(context);
        let mut engine = sandbox::engine(&context);
        let layers: Vec<Layer> = (0..lineage.files().len())
            .map(|depth| lineage.prepare(depth, &mut engine, &context))
            .collect::<Result<_>>()?;

        let mut functions = Module::new();
        let mut renamed = Vec::new();
        for (depth, layer) in layers.iter().enumerate().rev() {
            engine.register_static_module(
                base_namespace(depth),
                base::module(&functions, depth, &mut renamed).into(),
            );
            for function in layer.runnable().iter_fn_def() {
                if function.name == Hook::Score.name()
                    && function.params.len() == 1
                    && !context.is_free_form()
                {
                    functions.set_script_fn(ScriptFuncDef {
                        name: OWN_SCORE.into(),
                        ..ScriptFuncDef::clone(function)
                    });
                } else {
                    functions.set_script_fn(function.clone());
                }
            }
        }
        for function in renamed {
            functions.set_script_fn(function);
        }
        let functions = Rc::new(functions);
        context.settings.define(lineage, &layers, &functions, overrides);
        Ok(Program {
            engine,
            context,
            lineage: lineage.clone(),
            layers,
            functions: AST::new_from_module(functions),
            interpreter: Cell::default(),
        })
    }

    /// Runs Rhai under the guard, and explains what goes wrong.
    pub fn guarded<T: Default>(&self, run: impl FnOnce(&Engine) -> RhaiResult<T>) -> Result<T> {
        self.context.guard.start();
        let result = catch_unwind(AssertUnwindSafe(|| run(&self.engine))).map_err(|_| {
            Error::new("one of Rhai's own functions cannot cope with what the script gave it")
                .note("look for an extreme number or an odd value among a call's arguments")
        })?;
        if self.context.guard.stopped() == Some(Stop::Exit) {
            return Ok(T::default());
        }
        let result = result.map_err(|fault| {
            diagnose::runtime_error(*fault, &self.lineage, &self.context.amendments.borrow())
        })?;
        // Some of Rhai's functions swallow the error of a callback that was stopped.
        if let Some(stop) = self.context.guard.stopped() {
            return Err(stop.error());
        }
        Ok(result)
    }

    /// Calls the most derived version of a hook.
    pub fn call(&self, hook: Hook, arguments: &mut [Dynamic]) -> Result<Dynamic> {
        self.guarded(|engine| {
            let mut interpreter = self.interpreter.take().unwrap_or_else(|| {
                let mut global = engine.new_global_runtime_state();
                global.lib.push(self.functions.shared_lib().clone());
                Box::new((global, Caches::new(), Scope::new()))
            });
            let (global, caches, scope) = &mut *interpreter;
            let mut arguments: ArrayVec<_, { Hook::MAX_PARAMETERS }> = arguments.iter_mut().collect();
            let value = EvalContext::new(engine, global, caches, scope, None).call_fn_raw(
                if hook == Hook::Score { OWN_SCORE } else { hook.name() },
                false,
                false,
                &mut arguments,
            )?;
            // After a fault the state may be anywhere, so only the state of a call that has ended well is kept.
            self.interpreter.set(Some(interpreter));
            Ok(value)
        })
    }

    /// Calls the most derived version of any function, outside a round.
    pub fn call_by_name(&self, name: &str, arguments: Vec<Dynamic>) -> Result<Dynamic> {
        self.guarded(|engine| engine.call_fn(&mut Scope::new(), &self.functions, name, arguments))
    }

    /// A setting's value; nothing if there is no such setting.
    pub fn setting(&self, name: &str) -> Result<Dynamic> {
        let value = self.guarded(|engine| self.context.settings.value(name, engine));
        Ok(value.map_err(|error| error.at(self.definition_of(name)))?.unwrap_or_default())
    }

    pub fn evaluate_settings(&self) -> Result<()> {
        for name in self.context.settings.names() {
            drop(self.setting(&name)?);
        }
        Ok(())
    }

    /// Evaluates the settings of a script that has been loaded once, with no print for a second time.
    pub fn repeating(self, evaluate: impl FnOnce(&Program) -> Result<()>) -> Result<Program> {
        self.context.is_repeating.set(true);
        evaluate(&self)?;
        self.context.is_repeating.set(false);
        Ok(self)
    }

    pub fn defines(&self, hook: Hook) -> bool {
        self.depth_of(hook.name()).is_some()
    }

    /// Whether a script other than the furthest ancestor has a function for this hook.
    pub fn replaces(&self, hook: Hook) -> bool {
        self.depth_of(hook.name()).is_some_and(|depth| depth + 1 < self.layers.len())
    }

    /// How far up the lineage the most derived version of a function is.
    pub fn depth_of(&self, function: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.function(function).is_some())
    }

    /// Where the most derived function or constant of this name is written.
    pub fn definition_of(&self, name: &str) -> Option<Place> {
        let in_layer = |layer: &Layer| {
            layer.function(name).or_else(|| Some(layer.constants().find(|constant| constant.0 == name)?.2))
        };
        self.lineage.place(self.layers.iter().find_map(in_layer)?)
    }
}
