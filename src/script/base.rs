//! The functions behind `base::`.
//!
//! A hook that cannot be cached as a whole often hands most of its work to its parent, as in
//! `if table.random() < 0.02 { STAND } else { base::decide(hand, table) }`. So each of a strategy's hooks behind
//! `base::` has a cache of its own, which serves when the hook is passed the arguments of the call under way.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration, Module, NativeCallContext, RhaiFunc, ScriptFuncDef};

use super::api::{self, MoveValue};
use super::context::RhaiResult;
use super::program::OWN_SCORE;
use crate::hooks::{Asker, Caching, Dependence, Fact, Hook, Tree};

const MAX_BYTES: usize = 2 << 20;
const MAX_ANSWERS: usize = 1 << 14;

struct CachedHook {
    hook: Hook,
    /// The name under which the script's own function is kept.
    name: String,
    tree: RefCell<Tree>,
    answers: RefCell<Vec<Dynamic>>,
}

/// The module that `base::` reaches in the file at `depth`, given the functions of the files above that one.
/// Each cached hook's own function is added to `renamed`, and the program must have those functions too.
///
/// The module has no environment of its own, so a plain call in one of its functions still reaches the most
/// derived version.
pub fn module(above: &Module, depth: usize, renamed: &mut Vec<ScriptFuncDef>) -> Module {
    let mut module = Module::new();
    for (.., function) in above.iter_script_fn_info() {
        if function.name == OWN_SCORE {
            module.set_script_fn(ScriptFuncDef {
                name: Hook::Score.name().into(),
                ..ScriptFuncDef::clone(function)
            });
            continue;
        }
        let is_same_hook =
            |hook: &Hook| hook.name() == function.name && hook.parameters().len() == function.params.len();
        let Some(hook) = Hook::OF_STRATEGIES.into_iter().find(is_same_hook) else {
            module.set_script_fn(function.clone());
            continue;
        };
        let name = format!("__base{depth}_{hook}");
        renamed.push(ScriptFuncDef { name: name.as_str().into(), ..ScriptFuncDef::clone(function) });
        let cached = CachedHook { hook, name, tree: RefCell::default(), answers: RefCell::default() };
        let func = Rc::new(move |rhai: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            cached.call(&rhai.expect("the function is registered with a context"), arguments)
        });
        FuncRegistration::new(hook.name()).set_into_module_raw(
            &mut module,
            vec![TypeId::of::<Dynamic>(); function.params.len()],
            RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: false },
        );
    }
    module
}

impl CachedHook {
    fn call(&self, rhai: &NativeCallContext, arguments: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
        let Some(call) =
            api::call_of(self.hook, arguments).filter(|call| call.context.caching.get() == Caching::On)
        else {
            return rhai.call_fn_raw(&self.name, false, false, arguments);
        };
        let tree = self.tree.borrow();
        if let Some(answer) = tree.follow(tree.root(), |fact| Some(call.read(fact))).answer() {
            return Ok(self.answers.borrow()[answer as usize].clone());
        }
        drop(tree);

        // An offer is passed as a value, so the function does not note that it reads the offer.
        let own_reads = if self.hook == Hook::Accept { vec![Fact::Offer] } else { Vec::new() };
        let callers_reads = call.context.reads.replace(own_reads);
        let answer = rhai.call_fn_raw(&self.name, false, false, arguments);
        let own_reads = call.context.reads.replace(callers_reads);
        for &fact in &own_reads {
            call.context.note(fact);
        }

        let answer = answer?;
        let mut tree = self.tree.borrow_mut();
        let mut answers = self.answers.borrow_mut();
        let is_pure = !own_reads
            .iter()
            .any(|fact| fact.prevents_caching() || fact.dependence(Asker::Punter) == Dependence::Memory);
        if is_pure && is_small(&answer) && tree.bytes() < MAX_BYTES && answers.len() < MAX_ANSWERS {
            tree.insert(&own_reads, |fact| call.read(fact), answers.len() as u32);
            answers.push(answer.clone());
        }
        Ok(answer)
    }
}

/// Whether a value is a move, a number or a flag, or a short list of those.
fn is_small(value: &Dynamic) -> bool {
    let is_simple = |value: &Dynamic| {
        !value.is_shared() && (value.is::<MoveValue>() || value.is_bool() || api::number(value).is_some())
    };
    is_simple(value)
        || !value.is_shared()
            && value.read_lock::<Array>().is_some_and(|list| list.len() <= 16 && list.iter().all(is_simple))
}
