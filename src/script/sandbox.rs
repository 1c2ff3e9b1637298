//! A Rhai engine with no files, clock, sleep, import or eval, and with every limit set, since
//! Rhai's defaults differ between debug and release builds.

use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, Module, NativeCallContext};

use super::context::{Context, RhaiResult};
use super::guard::Stop;
use super::sizes::{self, Scales};
use super::{amend, api};
use crate::hooks::Fact;
use crate::text::Error;

pub const CALL_LEVELS: usize = 32;
pub const EXPRESSION_DEPTH: usize = 128;
/// The most functions in one file. Rhai's parser compares every variable with every function, so its time grows
/// with the square.
pub const FUNCTIONS: usize = 5000;
pub const DISABLED: [&str; 6] = ["eval", "import", "export", "try", "curry", "Fn"];

thread_local! {
    /// Building the modules is most of the cost of an engine. A later module takes precedence.
    static MODULES: [Rc<Module>; 2] = [Rc::new(standard_module()), api::shared().module.clone()];
}

/// The parts of Rhai's own library that scripts may use.
fn standard_module() -> Module {
    let mut standard = Module::new();
    ArithmeticPackage::init(&mut standard);
    BasicStringPackage::init(&mut standard);
    MoreStringPackage::init(&mut standard);
    BasicIteratorPackage::init(&mut standard);
    LogicPackage::init(&mut standard);
    BasicMathPackage::init(&mut standard);
    BasicArrayPackage::init(&mut standard);
    BasicMapPackage::init(&mut standard);
    BasicFnPackage::init(&mut standard);
    BitFieldPackage::init(&mut standard);
    // Otherwise Rhai searches them one by one, at every call.
    standard.register_lazy_functions();
    standard
}

pub fn engine(context: &Rc<Context>) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_default_tag(Dynamic::from(context.clone()))
        // Lets the API refuse to compare a number with text.
        .set_fast_operators(false)
        // Our own calls into a script, and through `base::`, take a few levels more.
        .set_max_call_levels(CALL_LEVELS + 4)
        .set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH)
        .set_max_functions(FUNCTIONS)
        .set_max_strings_interned(256)
        .set_max_modules(0);
    for symbol in DISABLED {
        engine.disable_symbol(symbol);
    }
    for module in MODULES.with(Clone::clone) {
        engine.register_global_module(module);
    }
    sizes::limit(&mut engine, context);
    amend::register(&mut engine);
    if context.is_free_form() {
        engine
            .register_fn("exit", exit)
            .register_fn("exit", |call: NativeCallContext| exit(call, Dynamic::UNIT));
    }

    let print = |context: Rc<Context>| {
        move |text: &str| {
            context.note(Fact::Print);
            if context.is_free_form() {
                context.host.print(text)
            } else if !context.is_repeating.get() {
                context.host.remark(text)
            }
        }
    };
    let debug = print(context.clone());
    engine.on_print(print(context.clone())).on_debug(move |text, _, _| debug(text));

    let guarded = context.clone();
    engine.on_progress(move |_| guarded.guard.tick(&guarded.host).map(Dynamic::from));

    // A function cannot see a top-level `const` by its plain name, so settings are supplied here.
    let context = context.clone();
    let scales = context.is_free_form().then(Scales::default);
    #[allow(deprecated, reason = "Rhai marks its volatile API so; its version is pinned")]
    engine.on_var(move |name, _, call| {
        if let Some(variable) = call.scope().get(name) {
            if let Some(scales) = &scales {
                scales.check(variable, call.scope())?;
            }
            // A view never changes, so a copy serves, and no closure finds it locked.
            return Ok((variable.is_shared() && api::is_view(variable)).then(|| variable.flatten_clone()));
        }
        match api::constant(name) {
            Some(constant) => Ok(Some(constant)),
            None => context.settings.value(name, call.engine()),
        }
    });
    engine
}

/// Ends the script through the guard, since some of Rhai's functions swallow what a callback raises.
fn exit(call: NativeCallContext, value: Dynamic) -> RhaiResult<()> {
    let context = Context::of(&call);
    if !value.is_unit() && value.as_int() != Ok(0) {
        let warning = Error::new(format!("`exit` was given {}, which is not used", api::literal(&value)));
        context
            .host
            .warn(&warning.note("to show a value, `print` it; to end in failure, write: throw \"why\";"));
    }
    context.guard.exit();
    Err(Stop::Exit.error().into())
}
