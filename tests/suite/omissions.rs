//! Files that hold more than a chart, or less.

use crate::support::{Folder, Ran, assert_in_order, assert_near, number, project, vingtun};

/// The value of basic strategy at the default table.
const BASIC: f64 = -0.004059224177;
const PLAIN: &str = include_str!("../data/charts/plain.csv");
const HEADER: &str = "Hand,2,3,4,5,6,7,8,9,10,A";

fn solve(chart: &str) -> Ran {
    Folder::new().with("chart.csv", chart).run("solve blackjack --json -s chart.csv")
}

/// Rows that have the same cell against each of the dealer's cards.
fn rows(names: impl IntoIterator<Item = impl std::fmt::Display>, cell: &str) -> String {
    let cells = format!(",{cell}").repeat(10);
    names.into_iter().map(|name| format!("{name}{cells}\n")).collect()
}

#[test]
fn a_whole_chart_is_read_and_what_is_passed_over_is_named() {
    for (name, ev, says) in [
        ("semicolon-in-name.csv", -0.056869939, &[][..]),
        ("working-sheet.xlsx", -0.056869939, &["passed over", "the table at line 1", "[Working]"]),
        ("impossible-soft-rows.csv", -0.060131118, &["passed over", "Soft 4,", "Soft 11"]),
    ] {
        let path = project("tests/data/charts-with-extras").join(name);
        let ran = vingtun(&format!("solve blackjack --json -s '{}'", path.display()));
        assert_in_order(&ran.err, says);
        assert_near(number(&ran.result()["ev"]), ev, 1e-9, name);
    }
}

#[test]
fn impossible_rows_and_tables_without_plays_leave_the_value_as_it_is() {
    let values = format!("{HEADER}\n{}", rows(12..=16, "-0.25"));
    let beside = PLAIN.lines().zip(values.lines().chain(std::iter::repeat("")));
    for (chart, says) in [
        (format!("{PLAIN}{}", rows(22..=26, "S")), "Hard 22, Hard 23"),
        (format!("{PLAIN}{}", rows(["22+"], "S")), "Hard 22"),
        (format!("{PLAIN}{}", rows([2, 3], "-")), "Hard 2 or Hard 3"),
        (format!("{PLAIN}Soft\n{}", rows(4..=11, "S")), "Soft 4, Soft 5"),
        (format!("{values}\n{PLAIN}"), "the table at line 1 of"),
        (format!("{PLAIN}\n{values}"), "the table at line 39 of"),
        (format!("{PLAIN}{HEADER}\n{}", rows(12..=16, "")), "the table at line 38 of"),
        (format!("{PLAIN}{HEADER}\n{}", rows(12..=16, "250")), "the table at line 38 of"),
    ] {
        let ran = solve(&chart);
        assert_in_order(&ran.err, &["passed over", says]);
        assert_near(number(&ran.result()["ev"]), BASIC, 1e-12, says);
    }
    let side_by_side: String = beside.map(|(plays, values)| format!("{plays},,{values}\n")).collect();
    assert_near(number(&solve(&side_by_side).result()["ev"]), BASIC, 1e-12, "side by side");
}

#[test]
fn a_sheet_without_plays_is_named() {
    let folder = Folder::new()
        .with("mine/chart.csv", PLAIN)
        .with("mine/deviations.csv", "Play,Index,Instead\n16 vs 10,0,Stand\n")
        .with("mine/soft-notes.csv", "Learn these first.\n");
    let ran = folder.run("solve blackjack --json -s mine/");
    assert_in_order(&ran.err, &["passed over", "deviations.csv", "soft-notes.csv"]);
    assert_near(number(&ran.result()["ev"]), BASIC, 1e-12, "a folder");
}

#[test]
fn nothing_is_passed_over_that_the_chart_may_need() {
    let totals = PLAIN.split("\"2,2").next().unwrap();
    let coded_pairs = format!("{totals}{HEADER}\n{}", rows(["88", "99"], "1"));
    solve(&coded_pairs).fails(1, &["is a number, not a play"]);
    let marked_surrenders = format!("{PLAIN}Surrender\n{HEADER}\n{}", rows([16], "X"));
    solve(&marked_surrenders).fails(1, &["whether to surrender"]);
    let with_a_gap = format!("{HEADER}\n{}{}", rows(["5-11", "13-21", "A2-A9"], "H"), rows([25], "S"));
    solve(&with_a_gap).fails(1, &["no row for Hard 12"]);
}

#[test]
fn a_refusal_names_the_real_cause() {
    for (name, says) in [
        ("index-list.md", &["the column `Index` holds count indices", "hi-lo"]),
        ("pair-value-heading.csv", &["has no row for Hard 9", "a chart needs hard 9 to 17"]),
        ("wildcard.csv", &["`*` is not one of the dealer's cards", "a row for each"]),
    ] {
        let path = project("tests/data/unclear-charts").join(name);
        vingtun(&format!("deal blackjack -s '{}'", path.display())).fails(1, says);
        assert_in_order(&vingtun(&format!("check '{}'", path.display())).err, says);
    }
}
