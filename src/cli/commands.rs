//! `deal`, `sim`, `solve` and `tune`.

use std::path::Path;

use super::args::{DealArgs, SimArgs, SolveArgs, TuneArgs};
use super::files::{Output, seen_from};
use super::recipes::at_a_shell;
use super::terminal::{JsonLines, aside, say, say_json};
use super::typeset;
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::{self, Comparison, Deal, HandQuestion, RoundWanted, Valued, Wishes};
use crate::report::{self, Beside, DrawnTable, Section};
use crate::request::{Matchup, Request};
use crate::sim::{DEFAULT_TRIP, Log, Plan};
use crate::sitting::Sitting;
use crate::text::{Error, Result};

pub fn deal(args: &DealArgs, host: &Host) -> Result<()> {
    let list = args.deck.list()?;
    let matchup = args.table.request().matchup(host)?;
    let moves = args.moves.as_ref().map(|list| matchup.replies(&list.0)).transpose()?;
    let order = RoundWanted {
        cards: matchup.deck(list)?,
        moves,
        seed: args.deck.seed,
        round: args.round,
        plan: Plan {
            trip: args.trip.unwrap_or(DEFAULT_TRIP),
            bankroll: args.bankroll,
            flat: args.flat,
            ..Plan::default()
        },
    };
    let (mut record, sitting) = jobs::deal(&matchup, &order, host)?;
    if args.trace {
        let is_strategys =
            |reply: usize| args.moves.is_none() || sitting.round().replies[reply].0 != sitting.you();
        record.trace = jobs::trace(&matchup, &sitting, is_strategys, host)?;
    }
    let view = sitting.view(sitting.you());
    let house = &matchup.game.house;
    if args.json {
        say_json(&record);
    } else if args.plain {
        say(report::plain(&view, house));
    } else {
        say(typeset::text(&[report::headline(&view, view.seat, house)]));
        say(typeset::hands(DrawnTable::of(&view, house), false));
        for payment in report::payments(&view, house) {
            say(typeset::text(&[payment]));
        }
        if args.trace {
            say(typeset::text(&[Section::Gap, report::trace(&record.trace)]));
        }
        for note in matchup.notes() {
            say(typeset::text(&[Section::Note(note)]));
        }
        if args.deck.seed.is_none()
            && let Some(seed) = record.seed
        {
            say(format!("(seed {seed})"));
        }
    }
    Ok(())
}

pub fn sim(args: &SimArgs, host: &Host) -> Result<()> {
    let plan = Plan {
        flat: args.flat,
        trip: args.trip.unwrap_or(DEFAULT_TRIP),
        bankroll: args.bankroll,
        threads: args.threads.map(usize::from),
        sketches: args.report.is_some(),
        caching: if args.interpret { Caching::Off } else { Caching::On },
        ..Plan::asked(args.rounds, args.adjusted, args.within, args.seed.unwrap_or_else(Seed::random))
    };
    let mut comparison = Comparison::load(&args.compared.request(&args.table, host), &plan, host)?;
    if args.log.is_some() && comparison.matchups.len() > 1 {
        return Err(Error::usage("--log takes the rounds of one strategy and one set of settings")
            .note("run each with the same --seed to log the same shuffles"));
    }
    let [mut log, page] = Output::open_both(
        [("--log", &args.log), ("--report", &args.report)],
        &comparison.matchups,
        &args.compared.strategies,
    )?;
    // A log that cannot be written is no fault of the round, so it is reported as it is.
    let mut unwritten = None;
    let mut record = Deal::blank(Some(plan.seed));
    let mut lines = JsonLines::default();
    let mut write_round = log.as_mut().map(|log| {
        |sitting: &Sitting, number: u64| {
            record.write(sitting, sitting.you());
            record.number(Some(number), plan.trip);
            lines.add(&record);
            lines.write_with(|line| log.write(line)).inspect_err(|error| unwritten = Some(error.clone()))
        }
    });

    let simulate = |matchups: &[Matchup]| {
        jobs::simulate(matchups, &plan, write_round.as_mut().map(|write| write as Log), host)
    };
    let (simulation, totals) = comparison.run(host, simulate).map_err(|error| unwritten.unwrap_or(error))?;
    if args.verbose {
        for sheet in &totals.sheets {
            aside(format!("The fast path played {} of {} rounds.", sheet.fast_rounds, sheet.rounds));
        }
    }

    let matchups = &comparison.matchups;
    let mut sections = report::simulation(&simulation, matchups, &plan);
    if let [only] = &matchups[..]
        && only.is_banker_known_to_choose()
        && !args.json
    {
        sections.splice(1..1, good_banker(only, host));
    }
    sections.extend(comparison.note().map(Section::Note));
    if let Some(log) = log {
        log.finish_run("", simulation.interrupted)?;
    }
    let written = page.map_or(Ok(()), |page| {
        let html = typeset::page(
            &report::games(matchups),
            &[&sections[..], &report::filing(&simulation, matchups)].concat(),
            &report::plots(&simulation, &totals, matchups, report::PLOT_WIDTH),
            matchups.len() == 1,
        );
        page.finish_run(&html, simulation.interrupted)
    });
    if args.json {
        say_json(&comparison.with_left_out(&simulation))
    } else {
        say(typeset::text(&sections))
    }
    written.and(host.check_interrupt()).and(comparison.verdict())
}

pub fn solve(args: &SolveArgs, host: &Host) -> Result<()> {
    let request = args.compared.request(&args.table, host);
    let needs_best = args.hand.is_some() || args.export.is_some();
    let request = if needs_best { request.or_best() } else { request.for_solving() };
    let mut comparison = Comparison::load(&request, &Plan::default(), host)?;
    let [export, page] = Output::open_both(
        [("--export", &args.export), ("--report", &args.report)],
        &comparison.matchups,
        &args.compared.strategies,
    )?;
    let question = HandQuestion {
        hand: args.hand.clone(),
        dealer: args.dealer.clone(),
        seen: args.seen.clone(),
        removal: args.removal,
    };
    let (solution, details) = comparison.run(host, |matchups| jobs::solve(matchups, &question, host))?;
    let matchups = &comparison.matchups;

    let question = HandQuestion { removal: false, ..question };
    let is_plain =
        args.table.strategy.is_empty() && args.compared.strategies.is_empty() && args.hand.is_none();
    let house_values = if is_plain && !args.json {
        matchups.iter().map(|matchup| jobs::house_value(matchup, &question, host)).collect()
    } else {
        Vec::new()
    };
    let best_banker = match &details[..] {
        [only] if !args.json && args.seen.is_none() => jobs::value_with_best_banker(&matchups[0], only, host),
        _ => None,
    };
    let good_banker = match &details[..] {
        [Valued::Round(solved)] if solved.banker_has_choice && !args.json => good_banker(&matchups[0], host),
        _ => Vec::new(),
    };
    let beside = Beside { house_values, best_banker, good_banker };
    let mut sections = report::solution(&solution, &details, matchups, &beside, &[]).concat();
    sections.extend(comparison.note().map(Section::Note));
    if export.is_some() && matches!(details[0], Valued::Equilibrium(..)) {
        return Err(Error::usage("a chart file cannot hold a play that is mixed at random")
            .note("`--report` writes the two charts as a page"));
    }
    if let (Some(export), Valued::Round(solved)) = (export, &details[0]) {
        if let Some(doubt) = &solved.doubt {
            return Err(doubt.clone());
        }
        if solved.summary.chart.cells.is_empty() {
            return Err(Error::new("there is no chart to export, since the game leaves no choice"));
        }
        export.finish(&solved.summary.chart.to_csv(&matchups[0].game.house))?;
    }
    if let Some(page) = page {
        let charts = report::charts_for_print(&details, matchups);
        let html = typeset::page(
            &report::games(matchups),
            &[&sections[..], &charts, &report::rules(matchups)].concat(),
            &[],
            false,
        );
        page.finish_run(&html, host.is_interrupted())?;
    }
    if let Some(path) = &args.export
        && !args.json
        && path.is_file()
        && let Some(ev) = chart_value(path, &matchups[0], &question, host)
    {
        sections.push(report::exported(path, ev, &matchups[0]));
    }
    if args.json {
        say_json(&comparison.with_left_out(&solution))
    } else {
        say(typeset::text(&sections))
    }
    host.check_interrupt().and(comparison.verdict())
}

pub fn tune(args: &TuneArgs, host: &Host) -> Result<()> {
    let mut request = Request { sweeps: args.sweep.clone(), ..args.table.request() };
    request.games.extend_from_slice(&args.games);
    let matchups = request.matchups(host)?;
    let [_, page] = Output::open_both([("", &None), ("--report", &args.report)], &matchups, &[])?;
    let export = args.export.as_deref().map(|path| Output::of_script(path, &matchups)).transpose()?;
    let TuneArgs { spread, chip, wong, top, risk, rounds_per_hour, rounds, seed, .. } = *args;
    let bankroll = args.bankroll.map(|money| money.units());
    let threads = args.threads.map(usize::from);
    let wishes = Wishes {
        spread,
        chip,
        without: args.without.clone(),
        wong,
        top,
        bankroll,
        risk,
        rounds_per_hour,
        rounds,
        seed,
        threads,
    };
    let seen_from_export =
        |game: &str| args.export.as_ref().map_or(game.to_owned(), |path| seen_from(path, game));
    let tunings = jobs::tune(&matchups, seen_from_export, &wishes, host)?;

    let best = tunings.results.iter().position(|tuning| tuning.place == 1).unwrap_or(0);
    let tuning = &tunings.results[best];
    let matchup = &matchups[best];
    let card = || typeset::page(&matchup.game_name, &report::card(tuning, matchup, &wishes), &[], true);
    let written = [
        export.map_or(Ok(()), |export| export.finish_script(&tuning.script)),
        page.map_or(Ok(()), |page| page.finish(&card())),
    ];
    if !args.json {
        let mut sections = report::ranking_of_tables(&tunings, &matchups, &wishes);
        sections.extend(report::tuning(tuning, matchup, &wishes));
        say(typeset::text(&sections));
    } else if matchups.len() == 1 {
        say_json(tuning);
    } else {
        say_json(&tunings);
    }
    written.into_iter().collect()
}

/// Gives the command that solves the table with the best banker, if there is such a command.
fn good_banker(matchup: &Matchup, host: &Host) -> Vec<Section> {
    let command = jobs::recipe_with_best_banker(matchup, host).and_then(|recipe| at_a_shell(&recipe));
    command.iter().flat_map(|command| report::good_banker(command, &matchup.game.house)).collect()
}

/// The exact value of a chart that has just been written.
fn chart_value(path: &Path, matchup: &Matchup, question: &HandQuestion, host: &Host) -> Option<f64> {
    let charted = matchup.played_by(&Path::new(".").join(path).display().to_string(), None, host).ok()?;
    Some(jobs::solve(&[charted], question, host).ok()?.0.results[0].ev)
}
