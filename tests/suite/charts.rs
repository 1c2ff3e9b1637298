//! Chart files as strategies.

use serde_json::Value;

use crate::support::{Folder, Ran, assert_near, built_in_games, files_in, number, project};

fn plain() -> String {
    std::fs::read_to_string(project("tests/data/charts/plain.csv")).unwrap()
}

/// The plain chart writes two cards as `"A,7"`.
fn name_of(row: &str) -> String {
    if ["A7", "88"].contains(&row) { format!("\"{},{}\"", &row[..1], &row[1..]) } else { row.to_owned() }
}

/// The plain chart, with the row of this name replaced.
fn plain_with(row: &str, replacement: &str) -> String {
    let old =
        plain().lines().find(|line| line.starts_with(&format!("{},", name_of(row)))).unwrap().to_owned();
    plain().replace(&format!("\n{old}"), &format!("\n{replacement}"))
}

fn deal(chart: &str, options: &str) -> Ran {
    Folder::new().with("chart.csv", chart).run(&format!("deal blackjack --json -s chart.csv {options}"))
}

#[test]
fn each_saved_chart_gives_exactly_the_result_of_basic() {
    let result = |strategy: &str| {
        let mut result =
            Folder::new().run(&format!("sim blackjack -n 500k --seed 5 --json -s '{strategy}'")).result();
        result["strategy"] = Value::Null;
        result
    };
    let basic = result("basic");
    for path in files_in("tests/data/charts") {
        assert_eq!(result(path.to_str().unwrap()), basic, "{path:?}");
    }
}

#[test]
fn a_cell_falls_back_where_its_move_is_not_allowed() {
    let first_hand = |row: &str, cells: &str, options: &str| {
        let chart = plain_with(row, &format!("{row}{}", format!(",{cells}").repeat(10)));
        let round = deal(&chart, options).json();
        (
            round["hands"].as_array().unwrap().len(),
            round["hands"][0]["cards"].as_array().unwrap().len(),
            number(&round["net"]),
        )
    };
    let eleven = "--cards '6S 10H 5C 9D 9S' --set DOUBLE_ON=none";
    assert_eq!(first_hand("11", "D", eleven), (1, 3, 1.0));
    assert_eq!(first_hand("11", "Double/Stand", eleven), (1, 2, -1.0));
    assert_eq!(first_hand("A7", "D", "--cards 'AS 10H 7C 7D 9S' --set DOUBLE_ON=none"), (1, 2, 1.0));
    let sixteen = "--cards '10S 10H 6C 9D 4S'";
    assert_eq!(first_hand("16", "R", sixteen), (1, 3, 1.0));
    assert_eq!(first_hand("16", "Rs", sixteen), (1, 2, -1.0));
    assert_eq!(first_hand("16", "Sr", &format!("{sixteen} --set SURRENDER_RULE=late")), (1, 2, -0.5));
    assert_eq!(first_hand("16", "Rh", "--cards '10S 10H 6C AD' --set SURRENDER_RULE=early"), (1, 2, -0.5));
    let eights = "--cards '8S 6H 8C 10D 4S KS KH'";
    assert_eq!(first_hand("88", "Rp", eights).0, 2);
    assert_eq!(first_hand("88", "Ph", eights).0, 2);
    assert_eq!(first_hand("88", "Ph", &format!("{eights} --set DAS=false")), (1, 3, 1.0));
    assert_eq!(first_hand("88", "N", eights), (1, 2, -1.0));
}

#[test]
fn a_gap_or_an_unknown_code_is_refused_by_row_and_column() {
    for (chart, says) in [
        (
            plain_with("12", "12,H,H,S,S,X,H,H,H,H,H"),
            &["`X` in row `12`, column `6` is not a play", "chart.csv:9:12"][..],
        ),
        (plain_with("12", "12,H,H,S,S,,H,H,H,H,H"), &["row `12`, column `6` is empty"]),
        (plain_with("12", "12,H,H,S,S,S,H,H,H,H"), &["row `12`, column `A` is empty"]),
        (plain_with("12", "12,H,H,S,S,S,H,H,H,H,H,H"), &["row `12` has more cells"]),
        (plain_with("12", "12,H,H,S,S,P,H,H,H,H,H"), &["`P` in row `12`, column `6` is for a pair"]),
        (plain() + "TT,Always split\n", &["`Always split` in row `TT`, column `2` is not a play"]),
        (
            plain_with("88", "").split("\"2,2").next().unwrap().to_owned() + "88,S,S,S,S,S,S,S,S,N,N",
            &["stand or split"],
        ),
        (plain_with("12", ""), &["no row for Hard 12"]),
        (plain_with("A7", ""), &["no row for Soft 18"]),
        (plain_with("88", ""), &["no row for Pair 8"]),
        (plain_with("12", "twelve-ish,H,H,S,S,S,H,H,H,H,H"), &["`twelve-ish` is not the name of a row"]),
        (plain() + "12,S,H,S,S,S,H,H,H,H,H\n", &["row `12`, column `2` says `S`", "line 9 says `H`"]),
        (plain().replacen(",9,", ",8,", 1), &["the column `8` is there twice"]),
        (plain().replacen(",9,", ",nein,", 1), &["`nein` is not one of the dealer's cards"]),
        (
            plain().lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n").collect(),
            &["no column A"],
        ),
        (format!("5,H,H,H,H,H,H,H,H,H,H\n{}", plain()), &["no row of the dealer's cards above it"]),
        ("CA, D5, H9".to_owned(), &["is not a chart"]),
    ] {
        deal(&chart, "").fails(1, says);
    }
}

#[test]
fn a_chart_must_have_the_columns_that_the_game_shows() {
    let folder = Folder::new().with("chart.csv", plain());
    folder.run("deal pontoon -s chart.csv").fails(1, &["this game shows none", "`any`"]);
    folder.write("chart.csv", plain().replacen(",9,", ",h19,", 1));
    folder.run("deal blackjack -s chart.csv").fails(1, &["mixes kinds of column"]);
    folder.write("chart.csv", plain() + "Hand,2,3,4,5\n4,H,H,H,H\n");
    folder.run("deal blackjack -s chart.csv").fails(1, &["no cell for Hard 4 against 6, 7"]);
    folder.write("chart.csv", "Hand,h12,h13,h14,h15\n17 or less,H,H,H,H\nsoft 13-19,H,H,H,H");
    folder
        .run("deal double-exposure -s chart.csv --cards '5S KH 5C 9D'")
        .fails(1, &["no cell for Hard 10 against h19"]);
}

#[test]
fn a_chart_without_pairs_gets_a_warning() {
    let totals: Vec<String> =
        plain().lines().take_while(|line| !line.starts_with("\"2,2")).map(String::from).collect();
    let ran = deal(&totals.join("\n"), "--cards '8S 6H 8C 10D KS'");
    assert!(ran.err.contains("never splits"), "{}", ran.err);
    assert_eq!(ran.json()["hands"][0]["total"], 16);
}

#[test]
fn every_game_exports_a_chart_that_reads_back_and_plays_nearly_as_well() {
    for game in built_in_games() {
        let folder = Folder::new();
        let best = folder.run(&format!("solve {game} --json --export chart.csv")).result();
        let by_chart = folder.run(&format!("solve {game} --json -s chart.csv")).result();
        let lost = number(&best["ev"]) - number(&by_chart["ev"]);
        // These two pay for the number of cards, which a chart does not go by.
        let allowed = if ["pontoon", "spanish-21"].contains(&game.as_str()) { 0.06 } else { 0.003 };
        assert_near(lost, allowed / 2.0, allowed / 2.0 + 1e-12, &game);
    }
}
