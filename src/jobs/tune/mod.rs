//! Fits a count to a game. `docs/counting.md` has the method.
//!
//! 1. The game is solved with each card out of the shoe, which judges the `tags` or chooses them.
//! 2. `side_bets` finds the count from which each side bet pays.
//! 3. `counts` finds what each move is worth at each playing count, and `plays` the indices.
//! 4. A flat bettor plays by those, and `ramp` fits the bets to the edge at each betting count.
//! 5. The script that `export` writes is measured on other shuffles.

mod checksum;
mod count_method;
mod counts;
mod export;
mod habits;
mod plays;
mod ramp;
mod record;
mod side_bets;
mod tags;
mod trials;
mod usual;

pub use checksum::is_unedited_export;
pub use count_method::CountMethod;
pub use record::{Earnings, Index, Tuning, Tunings, Wishes};
pub use usual::UsualPlay;

use std::collections::BTreeSet;

use counts::Counts;
use export::Draft;
use habits::Habits;
use plays::{FineRow, Play};
use ramp::RampStep;
use trials::{Fitted, Trials};

use super::record::FORMAT;
use super::removal::{RemovalEffects, solve_each};
use crate::chart::Column;
use crate::hooks::{Caching, Hook};
use crate::host::{Host, Progress};
use crate::request::Matchup;

use crate::script::{TUNED_FOR, is_data_path};
use crate::solve::{Situation, Solved, Solver, SurveyTerms};
use crate::table::{House, Move, Reply, Tags};
use crate::text::{Error, Recipe, Result, Source};

/// The name of the script that is being tuned.
const TUNED: &str = "tuned.rhai";
const BASIC: &str = "basic";
/// Where basic strategy gives away less than this much of a bet, the chart goes by totals alone, as basic
/// strategy does. Elsewhere it may have rows for hands of so many cards.
const NEAR_ENOUGH: f64 = 0.0002;

/// Tunes a count to each table, and ranks the tables. `seen_from_export` gives the name by which an exported script
/// finds a game: a path there starts from the script's folder.
pub fn tune(
    matchups: &[Matchup],
    seen_from_export: impl Fn(&str) -> String,
    wishes: &Wishes,
    host: &Host,
) -> Result<Tunings> {
    let percent = |done: usize| (100 * done / matchups.len()) as u64;
    let tuned = matchups.iter().enumerate().map(|(place, matchup)| {
        let tuning = fit(
            matchup,
            &seen_from_export(&matchup.game_name),
            wishes,
            &host.stage(percent(place)..percent(place + 1)),
        );
        tuning.map_err(|error| {
            if matchups.len() > 1 { error.note(format!("this is at `{}`", matchup.label)) } else { error }
        })
    });
    let results: Result<Vec<Tuning>> = tuned.collect();
    host.progress(Progress::Finished);
    let mut results = results?;
    let merits: Vec<_> = results.iter().map(Tuning::merit).collect();
    for (tuning, merit) in results.iter_mut().zip(&merits) {
        tuning.place = 1 + merits.iter().filter(|&other| other > merit).count();
    }
    Ok(Tunings { format: FORMAT, results })
}

fn fit(matchup: &Matchup, game: &str, wishes: &Wishes, host: &Host) -> Result<Tuning> {
    let house = &*matchup.game.house;
    let habits = Habits::of(matchup, host)?;
    if house.switch {
        return Err(Error::new("a game with switches cannot be tuned, since only one hand is solved")
            .advise("tune it without them", Recipe::setting("SWITCH", false)));
    }
    let limits = ramp::limits(house, wishes, &habits)?;
    let own = own_tags(matchup, host)?;

    let mut solver = matchup.solver(&host.stage(0..0))?;
    let full_shoe = solver.survey(&[], SurveyTerms { tags: Tags::new(|_| 0), shares: None })?;
    let [of_bets, of_insurance] = effects(matchup, &full_shoe, wishes.threads, &host.stage(0..25))?;
    let tags = own.unwrap_or_else(|| tags::choose(&of_bets, house));
    let solved = solver.survey(&[], SurveyTerms { tags, shares: None })?;
    let finer_lines = finer_lines(matchup, &mut solver, &solved, host)?;
    let usual = UsualPlay::of(&plays::plays(&solved.survey, &finer_lines, &Counts::NONE), &finer_lines);
    let listed = tags::listed(&tags, house);
    let draft = Draft {
        house,
        summary: summary(matchup, own.is_some()),
        table: table_settings(matchup, game),
        tags: &listed,
        hooks: match matchup.strategy.script() {
            Some(script) if own.is_some() => script.text_of_count_hooks(&matchup.game, host)?,
            _ => String::new(),
        },
        habits: &habits,
        finer_lines: &finer_lines,
        usual: &usual,
        solved: &solved.summary.chart,
    };

    let habits = Trials::new(matchup, &draft, limits, wishes, host).study_side_bets()?;
    let draft = Draft { habits: &habits, ..draft };

    let trials = Trials::new(matchup, &draft, limits, wishes, host);
    let counts = trials.study_counts(tags)?;
    let plays = plays::plays(&solved.survey, &finer_lines, &counts);
    let fitted = trials.fit(wanted(&plays, &wishes.without, house)?, &counts)?;
    let script = draft.script(&fitted.indices, &fitted.ramp);
    let measured = trials.measure(&script, wishes.rounds, wishes.seed, 75..100)?;

    let insurance = fitted.indices.iter().find(|play| play.made == Move::Insure);
    let [ev, se] = measured.leading()[0];
    let counting = measured.counting.as_ref();
    Ok(Tuning {
        format: FORMAT,
        game: matchup.game_name.clone(),
        strategy: matchup.strategy.name.clone(),
        settings: matchup.settings(),
        seed: wishes.seed.0,
        place: 1,
        tags_are_chosen: own.is_none(),
        betting_correlation: tags::correlation(&tags, &of_bets),
        insurance_correlation: (!of_insurance.0.is_empty()).then(|| tags::correlation(&tags, &of_insurance)),
        indices: departures(&fitted, &plays, &counts, house),
        insure_from: insurance.and_then(|play| play.index.as_ref()).map(|index| index.count),
        rounds: measured.rounds,
        ev,
        se,
        sd: measured.sd,
        score: counting.and_then(|counting| counting.score),
        score_se: counting.and_then(|counting| counting.score_se),
        n0: counting.and_then(|counting| counting.n0),
        n0_se: counting.and_then(|counting| counting.n0_se),
        by_count: counting.map(|counting| counting.by_count.clone()).unwrap_or_default(),
        earnings: Earnings::of(&measured, fitted.is_within_risk, wishes),
        ramp: fitted.ramp,
        habits: habits.clone(),
        script: checksum::with_checksum(&script),
        tags: listed.clone(),
        count_methods: CountMethod::of_both_counts(&scripted(matchup, &script, host)?, host)?,
        count_hooks: draft.hooks.clone(),
        replaced_hooks: replaced_hooks(matchup, host)?,
        usual,
        summary: solved.summary,
    })
}

/// The strategy's tags, if it keeps a count.
fn own_tags(matchup: &Matchup, host: &Host) -> Result<Option<Tags>> {
    if matchup.strategy.is_worked_out() {
        return Ok(None);
    }
    let player = matchup.player(&matchup.strategy, Caching::On, host)?;
    let tags = player.counter().map(|counter| counter.tags);
    Ok(tags.filter(|tags| *tags != Tags::new(|_| 0)))
}

/// The rows that the chart needs beyond those of totals. It needs none where basic strategy is near enough.
fn finer_lines(
    matchup: &Matchup,
    solver: &mut Solver,
    solved: &Solved,
    host: &Host,
) -> Result<BTreeSet<FineRow>> {
    let strategy = matchup.played_by(BASIC, None, host)?.strategy;
    let mut basic = matchup.player(&strategy, Caching::On, &host.muted())?;
    let is_by_upcard =
        |each: &Situation| *each == Situation::INSURANCE || matches!(each.column, Column::Upcard(_));
    let totals_suffice = solved.summary.chart.stakes.is_empty()
        && solved.survey.0.keys().all(is_by_upcard)
        && solver.solve(&[], Some(&mut *basic)).is_ok_and(|basic| basic.value > solved.best - NEAR_ENOUGH);
    Ok(if totals_suffice { BTreeSet::new() } else { plays::finer_lines(&solved.survey) })
}

/// The hooks in which the strategy bets or plays in a way of its own. The tuned script has none of them.
fn replaced_hooks(matchup: &Matchup, host: &Host) -> Result<Vec<&'static str>> {
    let Some(script) = matchup.strategy.script() else { return Ok(Vec::new()) };
    let own = script.own_hooks(&matchup.game, host)?;
    Ok(own.into_iter().filter(|hook| !Hook::OF_COUNTS.contains(hook)).map(Hook::name).collect())
}

/// The plays whose rows are not among those that the counter would do `without`.
fn wanted<'a>(plays: &'a [Play], without: &[String], house: &House) -> Result<Vec<&'a Play>> {
    // The rows for doubled hands and for hands of so many cards go with the row of their total.
    let row = |play: &Play| play.line.label(&house.scoring).split(',').next().unwrap_or_default().to_owned();
    let names = |name: &String, play: &Play| {
        name.split_whitespace().collect::<Vec<_>>().join(" ").eq_ignore_ascii_case(&row(play))
    };
    if let Some(name) = without.iter().find(|name| !plays.iter().any(|play| names(name, play))) {
        return Err(Error::usage(format!("the chart has no row `{name}`"))
            .note("name a row as in \"Pair 10\", \"Pair A\", \"Hard 16\" or \"Soft 19\""));
    }
    Ok(plays
        .iter()
        .filter(|play| play.made == Move::Insure || !without.iter().any(|name| names(name, play)))
        .collect())
}

fn summary(matchup: &Matchup, has_own_tags: bool) -> String {
    let changes = matchup
        .overrides
        .iter()
        .filter(|change| !matchup.is_strategys(change))
        .map(|change| format!(" {change}"));
    let count = if has_own_tags { format!("`{}`", matchup.strategy.name) } else { "A count".to_owned() };
    let summary = format!("{count}{TUNED_FOR}{}{}.", matchup.game_name, changes.collect::<String>());
    crate::text::printable(&summary)
}

/// The export's `GAME` and `GAME_SETTINGS`. A script may name only files that end in `.rhai`.
fn table_settings(matchup: &Matchup, game: &str) -> String {
    if is_data_path(game) {
        return String::new();
    }
    let changed =
        matchup.game.settings.iter().filter(|setting| setting.overridden && setting.name != "STRATEGY");
    let changed: Vec<String> =
        changed.map(|setting| format!(" {}: {}", setting.name, setting.literal)).collect();
    let end = if changed.is_empty() { "" } else { " " };
    format!("const GAME = {game:?};\nconst GAME_SETTINGS = #{{{}{end}}};\n", changed.join(","))
}

/// Those on the main bet, and on insurance if that is offered.
fn effects(
    matchup: &Matchup,
    full: &Solved,
    threads: Option<usize>,
    host: &Host,
) -> Result<[RemovalEffects; 2]> {
    let figures = |solved: &Solved| {
        [Some(solved.best), solved.survey.0.get(&Situation::INSURANCE).map(|offer| offer.value(Move::Insure))]
    };
    let terms = SurveyTerms { tags: Tags::new(|_| 0), shares: None };
    let without = solve_each(matchup, &full.kinds, threads, host, |solver, kind| {
        Ok(figures(&solver.survey(&kind[..1], terms)?))
    })?;
    let effect = |which: usize, without: &[Option<f64>; 2]| Some(without[which]? - figures(full)[which]?);
    Ok([0, 1].map(|which| {
        RemovalEffects::new(&full.kinds, without.iter().map_while(|without| effect(which, without)))
    }))
}

fn scripted(matchup: &Matchup, script: &str, host: &Host) -> Result<Matchup> {
    matchup.played_by(TUNED, Some(&Source::new(TUNED, script)), host)
}

/// In units a round. `counter` has no way to insure only below a count, so that gains nothing.
fn gain(play: &Play, counts: &Counts, ramp: &[RampStep]) -> f64 {
    let Some(index) = play.index.as_ref().filter(|index| index.is_from || play.made != Move::Insure) else {
        return 0.0;
    };
    let mean_bet = |at: &counts::DecisionsAtCount| -> f64 {
        at.by_betting_count.iter().map(|(&count, share)| share * f64::from(ramp::bet_at(ramp, count))).sum()
    };
    // Without its index, insurance is never taken.
    let is_always = play.made == Move::Insure && play.is_usual;
    if is_always {
        f64::MAX
    } else {
        index.gains.iter().zip(&counts.each).map(|(gain, count)| gain * mean_bet(&count.1)).sum()
    }
}

/// The index plays that were kept, other than insurance, as the record lists them.
fn departures(fitted: &Fitted, plays: &[Play], counts: &Counts, house: &House) -> Vec<Index> {
    let is_kept = |play: &Play| fitted.indices.iter().any(|&kept| std::ptr::eq(kept, play));
    let surrenders: Vec<&Play> = plays
        .iter()
        .filter(|play| play.made == Move::Surrender && (play.is_usual || is_kept(play)))
        .collect();
    let follows_surrender = |play: &Play| {
        play.made != Move::Surrender
            && surrenders.iter().any(|other| (other.line, other.column) == (play.line, play.column))
    };
    fitted
        .indices
        .iter()
        .filter(|play| play.made != Move::Insure)
        .filter_map(|play| departure(play, gain(play, counts, &fitted.ramp), follows_surrender(play), house))
        .collect()
}

/// Where the move is the usual one, the departure is to play otherwise.
fn departure(
    play: &Play,
    gain: f64,
    follows_surrender: bool,
    House { scoring, labels, .. }: &House,
) -> Option<Index> {
    let index = play.index.as_ref()?;
    let moves = if play.is_usual { [index.otherwise, play.made] } else { [play.made, index.otherwise] };
    let [made, instead_of] = moves.map(|each| labels.ours(Reply::Move(each)));
    let hand = play.line.label(scoring);
    let is_from = index.is_from != play.is_usual;
    let [from, below] = [is_from, !is_from].map(|is_it| is_it.then_some(index.count));
    Some(Index {
        hand,
        dealer: play.column.label(scoring),
        made,
        instead_of,
        from,
        below,
        gain,
        follows_surrender,
    })
}
