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
    reasons counting by_true_count true_count share win_per_100 n0 score risk_of_ruin bankroll trips count broke \
    percentiles p5 p25 p50 p75 p95 difference difference_se interrupted moves hit stand double split surrender insure \
    stakes spot others wagered outcomes pays chance one_hand skewed round trip best_ev departures hand played best cost ignores_suits \
    adjusted is_narrower ranking place by value n0_se score_se risk_of_ruin_se by_count removal";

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

/// A call of `deal`, `simulate` or `solve`.
#[derive(Clone, Debug)]
pub struct Request {
    pub job: Job,
    pub game: String,
    pub strategies: Vec<String>,
    pub overrides: Vec<Override>,
    pub seed: Seed,
    pub seats: Vec<String>,
    pub side_bets: Vec<String>,
    pub bank: Option<String>,
    /// As words.
    pub moves: Option<Vec<String>>,
    pub cards: Option<String>,
    pub hand: Option<String>,
    pub dealer: Option<String>,
    pub seen: Option<String>,
    pub rounds: Option<u64>,
    pub trip: Option<u64>,
    pub bankroll: Option<u64>,
    pub adjusted: bool,
    pub within: Option<f64>,
    pub flat: bool,
    pub removal: bool,
}

/// Carries a request out, and returns its JSON record.
pub type Runner = fn(&Request, &Host) -> Result<serde_json::Value>;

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
        let run = Rc::new(move |call: NativeCallContext, game: &str, options: Map| -> RhaiResult<Dynamic> {
            let context = Context::of(&call);
            let request = request(job, game, options, folder.as_deref(), &context)?;
            let record = runner(&request, &context.host).map_err(|error| match error.kind() {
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

fn request(job: Job, game: &str, options: Map, folder: Option<&Path>, context: &Context) -> Result<Request> {
    if let Some(stray) = options.keys().find(|key| !job.options().contains(&key.as_str())) {
        return Err(Error::new(format!("`{}` has no option `{stray}`", job.name()))
            .notes(did_you_mean(stray, job.options().iter().copied()))
            .note(format!("its options are {}", listed(job.options(), "and"))));
    }
    let options = Options(options);
    let cards = |name| options.get(name, "text that lists cards", |value| api::card_text(&value));
    let count = |name| {
        options.get(name, "a whole number above 0", |value| {
            u64::try_from(value.as_int().ok()?).ok().filter(|&n| n > 0)
        })
    };
    let flag = |name| {
        options.get(name, "true or false", |value| value.as_bool().ok()).map(Option::unwrap_or_default)
    };
    let scripts = |option, readable| -> Result<Vec<String>> {
        let names = options
            .get(option, "a name or a list of names", |value| each(value, |name| name.into_string().ok()))?;
        names.iter().flatten().map(|name| locate(name, folder, readable)).collect()
    };
    let seed =
        options.get("seed", "a whole number, 0 or more", |value| u64::try_from(value.as_int().ok()?).ok())?;
    let to_move = |item: Dynamic| {
        item.clone()
            .try_cast::<MoveValue>()
            .map(|made| made.kind.to_string())
            .or(item.as_int().ok().map(|stake| stake.to_string()))
            .or(item.into_string().ok())
    };
    let settings =
        options.get("set", "a map, as in #{ DECKS: 2 }", Dynamic::try_cast::<Map>)?.unwrap_or_default();
    let as_typed =
        |value: &Dynamic| if value.is_string() { format!("\"{value}\"") } else { api::literal(value) };
    let request = Request {
        job,
        game: locate(game, folder, Readable::Script)?,
        strategies: scripts("strategy", Readable::ScriptOrChart)?,
        seats: scripts("seats", Readable::ScriptOrChart)?,
        side_bets: scripts("side", Readable::Script)?,
        bank: scripts("bank", Readable::ScriptOrChart)?.pop(),
        overrides: settings.iter().map(|(name, value)| Override::new(name, &as_typed(value))).collect(),
        seed: seed
            .map(Seed)
            .or_else(|| Some(Seed::drawn_from(&mut context.shuffles.as_ref()?.borrow_mut())))
            .unwrap_or(Seed(0)),
        moves: options.get("moves", "a list of moves, as in [HIT, STAND]", |value| each(value, to_move))?,
        cards: cards("cards")?,
        hand: cards("hand")?,
        dealer: cards("dealer")?,
        seen: cards("seen")?,
        rounds: count("rounds")?,
        trip: count("trip")?,
        bankroll: count("bankroll")?,
        adjusted: flag("adjusted")?,
        within: options.get(
            "within",
            "a percentage such as \"0.005%\", or units such as 0.00005",
            |value| {
                value
                    .as_float()
                    .ok()
                    .filter(|&units| units > 0.0)
                    .or_else(|| percentage(&value.into_string().ok()?))
            },
        )?,
        flat: flag("flat")?,
        removal: flag("removal")?,
    };
    for change in request.overrides.iter().filter(|change| change.names("STRATEGY")) {
        check_script_path(change.value.trim_matches('"'), None, Readable::ScriptOrChart)?;
    }
    Ok(request)
}

struct Options(Map);

impl Options {
    fn get<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(Dynamic) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.0.get(name) else { return Ok(None) };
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
