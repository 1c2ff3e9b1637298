//! A script that runs from top to bottom, and can deal, simulate and solve.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, ASTFlags, Array, Dynamic, Expr, Map, NativeCallContext, Stmt};

use super::api::{self, MoveValue};
use super::catalog::{Role, is_path};
use super::context::{Context, RhaiResult};
use super::file::{Readable, check_script_path};
use super::program::Program;
use super::{Lineage, Override};
use crate::cards::Seed;
use crate::host::{Host, files};

use crate::text::{Error, ErrorKind, Result, did_you_mean, listed, percentage};

/// The function that each top-level `const` is passed through.
const SETTLE: &str = "__settle";

/// The fields of the records that the three jobs return, so that a misspelt one is caught.
pub const RECORD_FIELDS: &str = "format seed results game strategy settings bet net hands cards total stake free_stake \
    outcome reason dealer side_bets name rounds ev se sd mean_bet ev_per_unit se_per_unit wins losses pushes watched \
    reasons counting  share win_per_100 n0 score risk_of_ruin bankroll trips count broke \
    percentiles p5 p25 p50 p75 p95 difference difference_se interrupted moves hit stand double split surrender insure \
    stakes spot others wagered outcomes pays chance one_hand skewed round trip best_ev departures hand played best cost ignores_suits \
    notes chances smallest_bet largest_bet soft adjusted is_narrower ranking place by value n0_se score_se risk_of_ruin_se by_count removal pot rides ev_low ev_high mean_staked element_of_risk nets hit_rate \
    payments from to amount kitty mean_stake next_card bust target";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Deal,
    Simulate,
    Solve,
}

impl Job {
    pub const ALL: [Job; 3] = [Job::Deal, Job::Simulate, Job::Solve];

    pub fn name(self) -> &'static str {
        ["deal", "simulate", "solve"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Job::Deal => "Plays one round, and gives its record.",
            Job::Simulate => "Plays many rounds, and gives their figures.",
            Job::Solve => "Works out exact values.",
        }
    }

    fn options(self) -> &'static [&'static str] {
        match self {
            Job::Deal => &["strategy", "set", "seats", "side", "bank", "cards", "moves", "seed"],
            Job::Simulate => &[
                "strategy", "set", "seats", "side", "bank", "rounds", "seed", "bankroll", "trip", "adjusted",
                "within", "flat",
            ],
            Job::Solve => &["strategy", "set", "side", "bank", "hand", "dealer", "seen", "removal"],
        }
    }
}

/// A call of `deal`, `simulate` or `solve`. Its methods read its options, and check the kind of each.
pub struct JobCall<'a> {
    pub job: Job,
    game: &'a str,
    options: Map,
    /// The folder of the script that makes the call.
    folder: Option<&'a Path>,
    context: &'a Context,
}

/// Carries a call out, and returns its JSON record.
pub type Runner = Rc<dyn Fn(&JobCall, &Host) -> Result<serde_json::Value>>;

pub struct FreeForm {
    program: Program,
}

impl FreeForm {
    pub fn compile(
        lineage: &Lineage,
        overrides: &[Override],
        seed: Seed,
        runner: Runner,
        host: &Host,
    ) -> Result<FreeForm> {
        let mut program = Program::compile(lineage, Context::of_free_form(host, seed), overrides)?;
        register_jobs(&mut program, runner, lineage.files()[0].folder());
        let settings = &program.context.settings;
        let names = settings.names();
        if let Some(stray) = overrides
            .iter()
            .find(|change| change.owner.is_some() || !names.iter().any(|name| change.names(name)))
        {
            return Err(settings.no_such("the script", &stray.name).of_kind(ErrorKind::Usage));
        }
        Ok(FreeForm { program })
    }

    /// Every mistake that shows without running anything.
    pub fn faults(&self) -> Vec<Error> {
        self.program.faults(Role::FreeForm)
    }

    pub fn run(mut self) -> Result<()> {
        self.program.lint(Role::FreeForm)?;
        self.program.engine.register_fn(
            SETTLE,
            |call: NativeCallContext, name: &str, default: Dynamic| -> RhaiResult<Dynamic> {
                Ok(Context::of(&call).settings.settle(name, default, call.engine())?)
            },
        );
        let statements =
            self.program.layers[0].runnable().statements().iter().map(|statement| self.settling(statement));
        let ast = AST::new(statements.collect::<Vec<_>>(), self.program.functions.shared_lib().clone());
        self.program.guarded(|engine| engine.run_ast(&ast))
    }

    /// Turns `const X = e;` into `const X = __settle("X", e);`. So a setting is evaluated where it
    /// stands, like any other line, and yet takes its override and is seen by functions.
    fn settling(&self, statement: &Stmt) -> Stmt {
        let mut statement = statement.clone();
        if let Stmt::Var(var, flags, at) = &mut statement
            && flags.contains(ASTFlags::CONSTANT)
            && let Ok(template) = self.program.engine.compile(format!("{SETTLE}(0, 0)"))
            && let [Stmt::Expr(template)] = template.statements()
            && let Expr::FnCall(call, _) = &**template
        {
            let mut call = call.clone();
            call.args = [Expr::StringConstant(var.0.name.clone(), *at), std::mem::take(&mut var.1)]
                .into_iter()
                .collect();
            var.1 = Expr::FnCall(call, *at);
        }
        statement
    }
}

pub(super) fn register_jobs(program: &mut Program, runner: Runner, folder: Option<&Path>) {
    for job in Job::ALL {
        let folder = folder.map(PathBuf::from);
        let runner = runner.clone();
        let run = Rc::new(move |call: NativeCallContext, game: &str, options: Map| -> RhaiResult<Dynamic> {
            let context = Context::of(&call);
            check_options(job, &options)?;
            let call = JobCall { job, game, options, folder: folder.as_deref(), context: &context };
            let record = runner(&call, &context.host).map_err(|error| match error.kind() {
                ErrorKind::Usage => error.of_kind(ErrorKind::Input).unpinned(),
                _ => error,
            })?;
            context.guard.resume();
            rhai::serde::to_dynamic(record)
        });
        let bare = run.clone();
        program
            .engine
            .register_fn(job.name(), move |call: NativeCallContext, game: &str| bare(call, game, Map::new()));
        program.engine.register_fn(job.name(), move |call: NativeCallContext, game: &str, options: Map| {
            run(call, game, options)
        });
    }
}

fn check_options(job: Job, options: &Map) -> Result<()> {
    if let Some(stray) = options.keys().find(|key| !job.options().contains(&key.as_str())) {
        return Err(Error::new(format!("`{}` has no option `{stray}`", job.name()))
            .notes(did_you_mean(stray, job.options().iter().copied()))
            .note(format!("its options are {}", listed(job.options(), "and"))));
    }
    Ok(())
}

impl JobCall<'_> {
    pub fn game(&self) -> Result<String> {
        locate(self.game, self.folder, Readable::Script)
    }

    pub fn cards(&self, option: &str) -> Result<Option<String>> {
        self.get(option, "text that lists cards", |value| api::card_text(&value))
    }

    pub fn count(&self, option: &str) -> Result<Option<u64>> {
        self.get(option, "a whole number above 0", |value| {
            u64::try_from(value.as_int().ok()?).ok().filter(|&count| count > 0)
        })
    }

    pub fn flag(&self, option: &str) -> Result<bool> {
        self.get(option, "true or false", |value| value.as_bool().ok()).map(Option::unwrap_or_default)
    }

    /// The names or paths of scripts, and of charts too unless the option is `side`.
    pub fn scripts(&self, option: &str) -> Result<Vec<String>> {
        let readable = if option == "side" { Readable::Script } else { Readable::ScriptOrChart };
        let names = self
            .get(option, "a name or a list of names", |value| each(value, |name| name.into_string().ok()))?;
        names.iter().flatten().map(|name| locate(name, self.folder, readable)).collect()
    }

    /// The seed that is given, or else the next that the script's own seed leads to.
    pub fn seed(&self) -> Result<Seed> {
        let given =
            self.get("seed", "a whole number, 0 or more", |value| u64::try_from(value.as_int().ok()?).ok())?;
        let drawn = || Some(Seed::drawn_from(&mut self.context.shuffles.as_ref()?.borrow_mut()));
        Ok(given.map(Seed).or_else(drawn).unwrap_or(Seed(0)))
    }

    /// As words.
    pub fn moves(&self) -> Result<Option<Vec<String>>> {
        let word = |item: Dynamic| {
            let of_move = item.clone().try_cast::<MoveValue>().map(|made| made.kind.to_string());
            of_move.or(item.as_int().ok().map(|stake| stake.to_string())).or(item.into_string().ok())
        };
        self.get("moves", "a list of moves, as in [HIT, STAND]", |value| each(value, word))
    }

    pub fn overrides(&self) -> Result<Vec<Override>> {
        let settings =
            self.get("set", "a map, as in #{ DECKS: 2 }", Dynamic::try_cast::<Map>)?.unwrap_or_default();
        let as_typed =
            |value: &Dynamic| if value.is_string() { format!("\"{value}\"") } else { api::literal(value) };
        let overrides: Vec<Override> =
            settings.iter().map(|(name, value)| Override::new(name, &as_typed(value))).collect();
        for change in overrides.iter().filter(|change| change.names("STRATEGY")) {
            check_script_path(change.value.trim_matches('"'), None, Readable::ScriptOrChart)?;
        }
        Ok(overrides)
    }

    /// In units.
    pub fn within(&self) -> Result<Option<f64>> {
        self.get("within", "a percentage such as \"0.005%\", or units such as 0.00005", |value| {
            value
                .as_float()
                .ok()
                .filter(|&units| units > 0.0)
                .or_else(|| percentage(&value.into_string().ok()?))
        })
    }

    fn get<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(Dynamic) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.options.get(name) else { return Ok(None) };
        let wrong =
            || Error::new(format!("the option `{name}` must be {wanted}, not {}", api::literal(value)));
        convert(value.flatten_clone()).map(Some).ok_or_else(wrong)
    }
}

/// Converts the items of a list, or a single item.
fn each<T>(value: Dynamic, convert: impl Fn(Dynamic) -> Option<T>) -> Option<Vec<T>> {
    value.clone().try_cast::<Array>().unwrap_or_else(|| vec![value]).into_iter().map(convert).collect()
}

/// A path starts from the script's folder, or from the current one if the file is only there.
fn locate(name: &str, folder: Option<&Path>, readable: Readable) -> Result<String> {
    let beside = folder
        .map(|folder| folder.join(name))
        .filter(|beside| is_path(name) && (files::exists(beside) || !files::exists(name)));
    let name = beside.map_or_else(|| name.to_owned(), |path| path.display().to_string());
    check_script_path(&name, None, readable)?;
    Ok(name)
}
