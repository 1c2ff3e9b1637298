//! What the API's functions know of the script that calls them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use rhai::{Dynamic, EvalAltResult, NativeCallContext, Position};

use super::amend::Amendments;
use super::guard::Guard;
use super::settings::Settings;
use super::store::Store;
use crate::cards::{Generator, Scoring, Seed, Stream};
use crate::hooks::{Caching, Fact, Memory};
use crate::host::Host;
use crate::table::{Actions, OwnScore, Tags};
use crate::text::Error;

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

pub struct Context {
    pub host: Host,
    pub guard: Guard,
    /// For an [entrant](crate::host::Entrant): how far its hooks have run past their fair time.
    pub overtime: Cell<Duration>,
    pub scoring: Cell<Scoring>,
    /// At the prompt: the game's own `score`. A hook gets that from its scene.
    pub own_score: RefCell<Option<OwnScore>>,
    /// The game's actions.
    pub actions: RefCell<Actions>,
    /// Set while the game's settings are worked out, which is when the game may define more actions.
    pub defines_actions: Cell<bool>,
    pub settings: Rc<Settings>,
    pub amendments: RefCell<Amendments>,
    /// For a strategy: the settings of the game that it plays.
    pub game: RefCell<Option<Rc<Settings>>>,
    pub tags: Cell<Option<Tags>>,
    /// What the hook under way has read.
    pub reads: RefCell<Vec<Fact>>,
    pub memory: Rc<Memory>,
    pub store: RefCell<Store>,
    /// Whether the hooks behind `base::` are cached.
    pub caching: Cell<Caching>,
    /// Set while settings are worked out for another copy of a script, which has printed them already.
    pub is_repeating: Cell<bool>,
    /// Only a script that has no hooks may shuffle.
    pub shuffles: Option<RefCell<Generator>>,
}

impl Context {
    /// The context of a game or a strategy.
    pub fn of_hooks(host: &Host) -> Context {
        Context {
            host: host.clone(),
            guard: Guard::new(true),
            overtime: Cell::default(),
            scoring: Cell::default(),
            own_score: RefCell::default(),
            actions: RefCell::default(),
            defines_actions: Cell::new(false),
            settings: Rc::default(),
            amendments: RefCell::default(),
            game: RefCell::default(),
            tags: Cell::new(None),
            reads: RefCell::default(),
            memory: Rc::default(),
            store: RefCell::default(),
            caching: Cell::new(Caching::Off),
            is_repeating: Cell::new(false),
            shuffles: None,
        }
    }

    /// The context of a free-form script or the REPL.
    pub fn of_free_form(host: &Host, seed: Seed) -> Context {
        let shuffles = Some(RefCell::new(seed.generator(Stream::Script, 0)));
        Context { guard: Guard::new(false), shuffles, ..Context::of_hooks(host) }
    }

    /// The sandbox makes the context its engine's tag.
    pub fn of(call: &NativeCallContext) -> Rc<Context> {
        call.engine().default_tag().clone_cast()
    }

    /// Scores by a game's values, and knows its actions.
    pub fn follow(&self, house: &crate::table::House) {
        self.scoring.set(house.scoring);
        self.actions.replace(house.actions.clone());
    }

    /// A value or a total as a script has it: a float in a game that has halves.
    pub fn points(&self, value: i64) -> Dynamic {
        let scoring = self.scoring.get();
        if scoring.has_halves() { scoring.points(value as f64).into() } else { value.into() }
    }

    pub fn is_free_form(&self) -> bool {
        self.shuffles.is_some()
    }

    pub fn note(&self, fact: Fact) {
        let mut reads = self.reads.borrow_mut();
        if !reads.contains(&fact) {
            reads.push(fact);
        }
    }
}

/// Carries one of our errors through Rhai, which adds the position of the call.
impl From<Error> for Box<EvalAltResult> {
    fn from(error: Error) -> Self {
        Box::new(EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE))
    }
}
