//! What users have stored and typed keeps working.

use std::path::PathBuf;

use serde_json::{Value, json};
use vingt_un::{Deal, Error, ErrorKind, Estimate, Game, Move, Outcome, Simulation, Solution, Valuation};

use crate::support::{Folder, assert_near, files_in, number, project};

/// An object may have gained fields, and a float may differ in its last digits.
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            assert!(now.is_object(), "{path} is now {now}");
            for (key, then) in fields {
                let now = now.get(key).unwrap_or_else(|| panic!("{path}.{key} is missing"));
                assert_keeps(now, then, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, then) in items.iter().enumerate() {
                assert_keeps(&now[index], then, &format!("{path}[{index}]"));
            }
        }
        _ if then.is_f64() => {
            assert_near(number(now), number(then), 1e-9 * number(then).abs().max(1.0), path)
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
#[should_panic(expected = "record.pot is missing")]
fn a_field_that_was_null_may_not_go_missing() {
    assert_keeps(&json!({}), &json!({ "pot": null }), "record");
}

#[test]
fn every_stored_command_gives_its_stored_result() {
    let folders = files_in("tests/compat").into_iter().filter(|path| path.is_dir());
    folders.chain([project("tests/compat")]).for_each(assert_results_are_kept);
}

fn assert_results_are_kept(folder: PathBuf) {
    let stored: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.join("results.json")).unwrap()).unwrap();
    assert!(!stored.is_empty());
    // A command may save a table again, so the commands are run on copies of the files.
    let copy = Folder::new();
    for file in folder.read_dir().unwrap().map(|entry| entry.unwrap()).filter(|entry| entry.path().is_file())
    {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    for case in stored {
        let line = case["command"].as_str().unwrap();
        let ran = copy.typed(line, case["typed"].as_str().unwrap_or_default());
        assert_eq!(ran.code.map(i64::from), case["exit"].as_i64(), "{line}: {}", ran.err);
        if let Some(text) = case["text"].as_str() {
            assert_eq!(ran.out, text, "{line}");
        } else if case["json"].is_object() {
            assert_keeps(&serde_json::from_str(&ran.out).unwrap(), &case["json"], line);
        } else if case["lines"].is_array() {
            let lines = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            assert_keeps(&lines.collect(), &case["lines"], line);
        }
    }
}

#[test]
fn a_stored_table_opens_with_its_people_and_their_money() {
    // Opening a table saves it again, so a copy is opened.
    let folder = Folder::new().with("table.json", std::fs::read(project("tests/compat/table.json")).unwrap());
    let lines = folder.typed("play --table table.json --json", "rules\nstats\n").ok();
    let reports: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_keeps(&reports[1]["result"], &json!({ "game": "ochko", "settings": { "POT": 30 } }), "rules");
    let standings = json!([
        { "name": "Ann", "bought": 30.0, "bankroll": 61.0, "banks": true },
        { "name": "Dinah", "bought": 30.0, "bankroll": 31.0 },
        { "name": "Ben", "bought": 30.0, "bankroll": 28.0 },
        { "name": "Cy", "bought": 55.0, "bankroll": 25.0 },
    ]);
    assert_keeps(&reports[2]["result"], &json!({ "pot": 51.0, "standings": standings }), "stats");
}

#[test]
fn a_program_written_against_the_library_still_builds_and_runs() -> Result<(), Error> {
    let game: Game = Game::load("blackjack")?.set("DECKS", 2);

    let round: Deal = game.deal().cards("10S AH 9C KD").moves([Move::Insure]).run()?;
    let (hand, side_bet) = (&round.hands[0], &round.side_bets[0]);
    assert_eq!(
        (round.seed, round.bet, round.net, round.dealer.total, round.dealer.cards.len()),
        (None, 1, 0.0, 21.0, 2)
    );
    assert_eq!(
        (hand.outcome, hand.total, hand.stake, hand.free_stake, hand.net),
        (Outcome::Lose, 19.0, 1, 0, -1.0)
    );
    assert_eq!((hand.cards.join(" ").as_str(), hand.reason.as_str()), ("10S 9C", "dealer has blackjack"));
    assert_eq!((side_bet.name.as_str(), side_bet.stake, side_bet.net), ("insurance", 0.5, 1.0));
    assert_eq!(game.deal().strategy("stand-at").seed(5).run()?.seed, Some(5));

    let run: Simulation = game.simulate(1000).strategy("basic").seed(5).threads(1).run()?;
    let Estimate { rounds, wins, losses, pushes, watched, mean_bet, ev, se, sd, ref strategy, .. } =
        run.results[0];
    assert_eq!(
        (run.seed, wins + losses + pushes + watched, mean_bet, strategy.as_str()),
        (5, rounds, 1.0, "basic")
    );
    assert!(ev.abs() < 4.0 * se && se < sd);

    let solution: Solution = game.solve().strategy("best").hand("10S 10H", "6D").seen("5S").run()?;
    let Valuation { ev, ref moves, ignores_suits, .. } = solution.results[0];
    assert_eq!((moves.as_ref().unwrap()[&"stand".parse()?], ignores_suits), (ev, false));

    let error = game.simulate(0).run().unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Usage, "a simulation needs at least one round"));
    Ok(())
}
