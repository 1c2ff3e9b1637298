//! The Rust library, as a program that embeds it sees it.

use std::fmt::Debug;
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde_json::{Value, json};
use vingt_un::{
    DealRequest, ErrorKind, Game, Move, Outcome, Result, SimulateRequest, SitRequest, Sitting, SolveRequest,
};

use crate::support::{assert_near, command, feed, json_lines, project};

const STANDS: &str = "fn decide(hand, dealer) { STAND }";
/// 12 against a 10, with a 9 to come.
const TWELVE: &str = "10S 10H 2C 9D 9S";

fn blackjack() -> Game {
    Game::load("blackjack").unwrap()
}

fn chart(play: &str) -> String {
    let rows = (4..=21).map(|total| format!("h{total}")).chain((12..=21).map(|total| format!("s{total}")));
    rows.fold("hand,2,3,4,5,6,7,8,9,10,A\n".to_owned(), |text, row| {
        format!("{text}{row}{}\n", format!(",{play}").repeat(10))
    })
}

#[test]
fn games_requests_and_sittings_can_go_to_other_threads() {
    fn is_shareable<T: Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn is_movable<T: Debug + Send>() {}
    is_shareable::<(Game, DealRequest, SimulateRequest, SolveRequest, SitRequest)>();
    is_movable::<Sitting>();
}

#[test]
fn a_round_is_the_same_whatever_was_dealt_before_it() -> Result<()> {
    let used = blackjack();
    for strategy in ["basic", "hi-lo", "martingale"] {
        for seed in 0..12 {
            used.deal().strategy(strategy).cards(TWELVE).run()?;
            used.deal().strategy(strategy).cards(TWELVE).moves([Move::Stand]).run()?;
            if seed % 5 == 0 {
                used.deal().strategy(strategy).cards("2S 3S").run().unwrap_err();
            }
            let deal =
                |game: &Game| game.deal().strategy(strategy).seed(seed).run().map(|round| json!(round));
            assert_eq!(deal(&used)?, deal(&blackjack())?, "{strategy} {seed}");
        }
    }
    Ok(())
}

#[test]
fn a_hand_is_worth_the_same_whatever_was_asked_before_it() -> Result<()> {
    for name in ["blackjack", "spanish-21"] {
        let used = Game::load(name)?;
        for (hand, dealer, seen) in [("KS 6H", "KD", ""), ("7S 7H", "7D", "5S"), ("KS 9H", "AD", "KH KC")] {
            let ask = |game: &Game| game.solve().hand(hand, dealer).seen(seen).run();
            let now = &ask(&used)?.results[0];
            let fresh = &ask(&Game::load(name)?)?.results[0];
            assert_near(now.ev, fresh.ev, 1e-12, hand);
            assert_eq!(now.ignores_suits, fresh.ignores_suits, "{name} {hand}");
        }
        assert_eq!(used.solve().hand("KS", "KD").run().unwrap_err().kind(), ErrorKind::Usage);
    }
    Ok(())
}

#[test]
fn threads_share_a_game_under_many_settings() {
    let game = blackjack();
    let deal = |decks: u64| {
        json!(
            game.clone().set("DECKS", decks % 8 + 1).set("H17", decks > 7).deal().seed(decks).run().unwrap()
        )
    };
    let deal_all = || (0..12).map(deal).collect::<Vec<_>>();
    let alone = deal_all();
    std::thread::scope(|scope| {
        for thread in [(); 3].map(|()| scope.spawn(deal_all)) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}

#[test]
fn each_run_sees_an_edit_to_any_file_of_the_game() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let child = folder.path().join("child.rhai");
    let parent = folder.path().join("parent.rhai");
    let pay = |odds: &str| {
        fs::write(&parent, format!(r#"const EXTENDS = "blackjack"; const BLACKJACK_PAYS = "{odds}";"#))
            .unwrap()
    };
    fs::write(&child, r#"const EXTENDS = "parent.rhai";"#).unwrap();
    pay("3:2");
    let request = Game::load(child.to_str().unwrap())?.deal().cards("AS 9H KC 9D");
    assert_eq!(request.clone().run()?.net, 1.5);
    pay("6:5");
    assert_eq!(request.clone().run()?.net, 1.2);
    fs::remove_file(&parent).unwrap();
    assert!(request.clone().run().unwrap_err().message().contains("was not found"));
    pay("2:1");
    assert_eq!(request.run()?.net, 2.0);
    Ok(())
}

#[test]
fn each_run_sees_a_file_that_is_added_to_a_charts_folder() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all.csv"), chart("S")).unwrap();
    let request = blackjack().deal().strategy(folder.path().to_str().unwrap()).cards(TWELVE);
    assert_eq!(request.clone().run()?.hands[0].total, 12.0);
    fs::write(folder.path().join("more.csv"), chart("H")).unwrap();
    assert!(request.run().is_err());
    Ok(())
}

#[test]
fn a_game_from_text_may_extend_the_game_whose_name_it_takes() -> Result<()> {
    let game =
        Game::from_source("blackjack", r#"const EXTENDS = "blackjack"; const BLACKJACK_PAYS = "3:1";"#)?;
    assert_eq!(game.deal().cards("AS 9H KC 9D").run()?.net, 3.0);
    let (mut sitting, _) = game.sit().cards("AS 9H KC 9D").run()?;
    assert_eq!(sitting.obey("reload").error, None);
    assert_eq!(sitting.obey("deal").round.unwrap().net, 3.0);
    Ok(())
}

#[test]
fn a_fault_in_a_text_is_shown_under_its_name() {
    let said = |text| Game::from_source("mine", text).unwrap_err().to_string();
    assert!(said("\nconst DECKS = ;").contains("mine:2:"));
    assert!(said(" ").contains("the game `mine` is empty"));
}

#[test]
fn a_strategy_from_text_is_a_script_or_a_chart() -> Result<()> {
    let game = blackjack();
    let total = |name, text: &str| game.deal().strategy_from_source(name, text).cards(TWELVE).run();
    assert_eq!(total("v1.0", STANDS)?.hands[0].total, 12.0);
    assert_eq!(
        total("v1.0", "fn decide(hand, dealer) { if hand.total < 17 { HIT } else { STAND } }")?.hands[0]
            .total,
        21.0
    );
    assert_eq!(total("mine.csv", &chart("S"))?.hands[0].total, 12.0);

    let both = game.simulate(2000).seed(1).strategy("basic");
    let run = both.clone().strategy_from_source("mine", STANDS).run()?;
    assert!(run.results[0].ev > run.results[1].ev && run.results[1].strategy == "mine");
    let error = both.strategy_from_source("basic", STANDS).run().unwrap_err();
    assert_eq!(error.message(), "two strategies are named `basic`");
    Ok(())
}

#[test]
fn a_sitting_gives_the_reports_of_the_command() -> Result<()> {
    let lines = ["bet 5", "auto 3", "split", "count"];
    let (mut sitting, first) = blackjack().sit().strategy("hi-lo").seed(3).bankroll(200).run()?;
    let reports: Vec<Value> =
        [first].into_iter().chain(lines.map(|line| sitting.obey(line))).map(|report| json!(report)).collect();
    let play = command(&project("tests"), "play blackjack --json -s hi-lo --seed 3 --bankroll 200");
    let printed = feed(play, &(lines.join("\n") + "\n")).out;
    assert_eq!(reports, json_lines(&printed));
    Ok(())
}

#[test]
fn a_round_goes_on_after_a_bad_line_and_on_another_thread() -> Result<()> {
    let (mut sitting, _) = blackjack().sit().cards(TWELVE).run()?;
    sitting.obey("deal");
    assert!(sitting.obey("split").error.is_some());
    let last = std::thread::spawn(move || sitting.obey("hit")).join().unwrap();
    assert_eq!(last.hands[0].total, 21.0);
    Ok(())
}

#[test]
fn a_bankroll_or_a_trip_that_cannot_be_is_refused() {
    let game = blackjack();
    for units in [0.0, -5.0, f64::NAN, f64::INFINITY] {
        assert_eq!(game.sit().bankroll(units).run().unwrap_err().kind(), ErrorKind::Usage);
        assert_eq!(game.simulate(10).bankroll(units).run().unwrap_err().kind(), ErrorKind::Usage);
    }
    assert_eq!(game.simulate(10).trip(0).run().unwrap_err().kind(), ErrorKind::Usage);
    assert!(game.simulate(10).trip(u64::MAX).run().is_ok());
}

#[test]
fn a_simulation_has_its_counts_reasons_and_trips() -> Result<()> {
    let run = blackjack()
        .simulate(10_000)
        .strategy("hi-lo")
        .strategy("basic")
        .bankroll(500)
        .trip(100)
        .seed(1)
        .run()?;
    let counter = &run.results[0];
    let flat = &run.results[1];
    let rows = &counter.counting.as_ref().unwrap().by_count;
    assert_eq!(rows.iter().map(|row| row.rounds).sum::<u64>(), counter.rounds);
    assert_near(counter.ev_per_unit * counter.mean_bet, counter.ev, 1e-12, "the edge");
    assert!(flat.counting.is_none() && flat.reasons.iter().any(|each| each.outcome == Outcome::Win));
    assert_eq!(flat.trips.as_ref().map(|trips| (trips.count, trips.bankroll)), Some((100, 500.0)));
    Ok(())
}

#[test]
fn advice_names_a_flag_only_at_the_command_line() {
    let game = blackjack().set("DECKS", 1);
    let fails = game.deal().strategy_from_source("mine", "fn decide(hand, dealer) { throw 1 }").cards(TWELVE);
    for (error, advice) in [
        (game.deal().cards("AS AS").run().unwrap_err(), "more decks: set DECKS=2"),
        (game.solve().hand("KS", "KD").run().unwrap_err(), r#"hand "10S 6H""#),
        (
            fails.run().unwrap_err(),
            r#"to see it again: deal blackjack, strategy mine, set DECKS=1, cards "10S"#,
        ),
        (Game::load("basic").unwrap_err(), "use it as a strategy"),
    ] {
        let said = error.to_string();
        assert!(said.contains(advice) && !said.contains("--") && !said.contains(" -s"), "{said}");
    }
    let deal = command(&project("tests"), "deal blackjack --set DECKS=1 --cards 'AS AS'");
    assert!(feed(deal, "").err.contains("more decks: --set DECKS=2"));
}
