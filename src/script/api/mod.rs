//! The script API: every type, property and function that vingtun adds to Rhai.

mod actions;
mod after_round;
mod card;
mod charts;
mod checks;
mod compare;
mod deck;
mod hand;
mod predicates;
mod repairs;
mod round;
mod rulings;
mod standard;
mod table;
mod values;
mod view;

use std::rc::Rc;

use rhai::{FuncRegistration, Module, RhaiNativeFunc, Variant};

pub use card::{cards_named, rank_named};
pub use compare::cannot_switch;
pub use hand::{card_text, hand_of, read_only};
pub use rulings::{AtWill, CONSTANTS, Instruction, MoveValue, constant};
pub use table::no_such_setting;
pub use values::{kind_named, kind_of, literal, noun_named, number, plain, shown, to_json};
pub use view::{Call, arguments, call_of, is_view};

/// The hint for a `()` where a value was needed.
pub const WHY_NOTHING: &str = "an `if` without an `else` gives nothing; so does a key that a map lacks";

/// One name in the API, written as the reference has it: `hand.total`, `table.can(move)`, `win(reason)`.
pub struct ApiName {
    pub usage: &'static str,
    pub help: &'static str,
    /// The type that it is a property or a method of.
    pub owner: Option<&'static str>,
    pub name: &'static str,
    /// How many arguments stand between its brackets, if it has brackets.
    pub arguments: Option<usize>,
}

#[derive(Default)]
pub struct Api {
    pub module: Rc<Module>,
    pub names: Vec<ApiName>,
}

impl Api {
    fn named(&self, owner: Option<&str>, called: bool) -> impl Iterator<Item = &'static str> {
        let fits = move |known: &&ApiName| {
            known.owner.is_some() && owner.is_none_or(|owner| known.owner == Some(owner))
        };
        self.names
            .iter()
            .filter(fits)
            .filter(move |known| known.arguments.is_some() == called)
            .map(|known| known.name)
    }

    /// The properties of one type, or of any type.
    pub fn properties(&self, owner: Option<&str>) -> impl Iterator<Item = &'static str> {
        self.named(owner, false)
    }

    pub fn methods(&self, owner: Option<&str>) -> impl Iterator<Item = &'static str> {
        self.named(owner, true)
    }

    /// A note on how one of our functions is called.
    pub fn usage(&self, name: &str) -> Option<String> {
        let ways: Vec<&str> =
            self.names.iter().filter(|known| known.name == name).map(|known| known.usage).collect();
        (!ways.is_empty()).then(|| format!("it is used as {}", crate::text::listed(ways, "or")))
    }
}

/// Builds the [`Api`]. Each name is listed, with its help, as it is registered.
#[derive(Default)]
struct Registry {
    module: Module,
    names: Vec<ApiName>,
}

impl Registry {
    fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        usage: &'static str,
        help: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Registry {
        let (path, brackets) = usage.split_once('(').map_or((usage, None), |(path, rest)| (path, Some(rest)));
        let (owner, name) = path.split_once('.').map_or((None, path), |(owner, name)| (Some(owner), name));
        let arguments = brackets.map(|inside| if inside == ")" { 0 } else { inside.split(',').count() });
        if self.names.iter().all(|known| known.usage != usage) {
            self.names.push(ApiName { usage, help, owner, name, arguments });
        }
        let changes_its_owner = matches!(usage, "hand.add(card)" | "deck.shuffle()" | "deck.draw()");
        let registration = if arguments.is_some() {
            FuncRegistration::new(name)
        } else {
            FuncRegistration::new_getter(name)
        };
        registration.with_purity(!changes_its_owner).set_into_module(&mut self.module, function);
        self
    }

    /// Registers what Rhai calls by itself, or a stand-in for one of Rhai's own functions.
    fn add_unlisted<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Registry {
        FuncRegistration::new(name).set_into_module(&mut self.module, function);
        self
    }

    /// Names a type, and lets `print` and `${…}` show it.
    fn add_type<T: Variant + Clone>(&mut self, name: &str, show: fn(&T) -> String) -> &mut Registry {
        self.module.set_custom_type::<T>(name);
        self.add_unlisted("to_string", move |value: &mut T| show(value))
            .add_unlisted("to_debug", move |value: &mut T| show(value))
    }
}

fn build() -> Api {
    let mut registry = Registry::default();
    card::register(&mut registry);
    deck::register(&mut registry);
    hand::register(&mut registry);
    rulings::register(&mut registry);
    table::register(&mut registry);
    round::register(&mut registry);
    after_round::register(&mut registry);
    charts::register(&mut registry);
    checks::register(&mut registry);
    compare::register(&mut registry);
    predicates::register(&mut registry);
    repairs::register(&mut registry);
    standard::register(&mut registry);
    Api { module: Rc::new(registry.module), names: registry.names }
}

pub fn shared() -> Rc<Api> {
    thread_local! {
        static API: Rc<Api> = Rc::new(build());
    }
    API.with(Rc::clone)
}
