//! Chart files as strategies.

use serde_json::Value;

use crate::support::{Folder, Ran, assert_near, files_in, number, project, solvable_games, vingtun};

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

/// The value of basic strategy at the default table.
const BASIC: f64 = -0.004059224177;

fn data(name: &str) -> String {
    project("tests/data").join(name).display().to_string()
}

fn value(folder: &Folder, options: &str) -> f64 {
    number(&folder.run(&format!("solve blackjack --json {options}")).result()["ev"])
}

/// A CSV text with no quotes, with its rows as columns.
fn transposed(text: &str) -> String {
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn block(name: &str) -> String {
    std::fs::read_to_string(data(&format!("layouts/three-files/{name}.csv"))).unwrap()
}

#[test]
fn each_saved_chart_gives_exactly_the_result_of_basic() {
    let result = |strategy: &str| {
        let mut result =
            Folder::new().run(&format!("sim blackjack -n 500k --seed 5 --json -s '{strategy}'")).result();
        result["strategy"] = Value::Null;
        result["settings"].as_object_mut().unwrap().shift_remove("GAME");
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
        (plain_with("12", "12,-,H,S,S,S,H,H,H,H,H"), &["`-` in row `12`, column `2` is not a play"]),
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
        ("CA, D5, H9".to_owned(), &["is a deck, not a strategy"]),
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

/// The most that each game's exported chart may lose to the best play, in points of edge. A chart cannot
/// go by the number of cards, which is worth most where five cards or two cards earn a bonus.
fn ceiling_on_loss(game: &str) -> f64 {
    match game {
        "solo" | "sutton-barto" => 0.0,
        "siete-y-media" => 0.00021,
        "double-exposure" => 0.00057,
        "blackjack" => 0.0031,
        "free-bet" => 0.0054,
        "zappit" => 0.0094,
        "vingt-un" => 0.029,
        "twenty-one" => 0.035,
        "eenentwintigen" => 0.086,
        "siebzehn-und-vier" => 0.099,
        "double-attack" => 0.17,
        "spanish-21" => 0.2,
        "super-fun-21" => 0.22,
        "sette-e-mezzo" => 3.1,
        "pontoon" => 5.5,
        "ochko" => 0.32,
        "vingt-et-un" => 0.72,
        "home-pontoon" => 14.6,
        _ => panic!("give {game} a ceiling just above what its chart loses"),
    }
}

#[test]
#[ignore = "slow"]
fn every_game_exports_a_chart_that_reads_back_and_loses_only_what_totals_cannot_tell() {
    for game in solvable_games() {
        let folder = Folder::new();
        let best = folder.run(&format!("solve {game} --json --export chart.csv")).result();
        let by_chart = folder.run(&format!("solve {game} --json -s chart.csv")).result();
        let lost = 100.0 * (number(&best["ev"]) - number(&by_chart["ev"]));
        let ceiling = ceiling_on_loss(&game);
        assert_near(lost, 0.975 * ceiling, 0.025 * ceiling + 1e-10, &game);
        assert!(folder.read("chart.csv").is_ascii(), "{game}");
    }
}

/// A chart for Siete y Media, as version 1.0 exported it.
const HALVES: &str = include_str!("../data/halves-as-fractions.csv");

fn solve_siete(chart: &str) -> Ran {
    Folder::new().with("chart.csv", chart).run("solve siete-y-media --json -s chart.csv")
}

#[test]
fn halves_are_exported_as_decimals_and_read_however_they_are_written() {
    let folder = Folder::new();
    folder.run("solve siete-y-media --export chart.csv").ok();
    let decimals = HALVES.replace(" ½", " 0.5").replace('½', ".5");
    assert_eq!(folder.read("chart.csv"), decimals);
    let with_semicolons = decimals.replace(',', ";").replace('.', ",");
    let expected = solve_siete(HALVES).result();
    for chart in [
        HALVES.replace('½', " 1/2"),
        HALVES.replace('½', " 1/2").replace("Hard ", ""),
        with_semicolons.replace("Hard ", ""),
        with_semicolons,
        decimals.lines().map(|line| format!(",{line}\n")).collect(),
        decimals,
    ] {
        assert_eq!(solve_siete(&chart).result(), expected, "{chart}");
    }
}

#[test]
fn stakes_may_have_a_file_of_their_own() {
    let (plays, stakes) = HALVES.split_at(HALVES.find("Stake").unwrap());
    let folder = Folder::new().with("mine/plays.csv", plays).with("mine/stakes.csv", stakes);
    let round = folder.run("deal siete-y-media -s mine/ --cards '7S 6H' --json").json();
    assert_eq!(round["hands"][0]["stake"], 2);
}

#[test]
fn a_stake_that_could_never_apply_is_refused() {
    for (line, says) in [
        ("Stake,Hard 6,7,2", ["`7` is not something that the dealer can show", "write `any`"]),
        ("Stake,Hard 4½,any,2", ["`Hard 4½` is not a hand that the player can hold", "Hard ½, Hard 1,"]),
        ("Stake,Soft 7,any,2", ["`Soft 7` is not a hand", "chart.csv:24:7"]),
        ("Stake,Pair 3,any,2", ["`Pair 3` is not a hand", "or Hard 7"]),
    ] {
        solve_siete(&format!("{HALVES}{line}")).fails(1, &says);
    }
}

#[test]
fn an_action_named_like_a_code_or_a_formula_is_exported_as_itself() {
    let exported = |name: &str| {
        let game = format!(
            "const EXTENDS = \"siete-y-media\";
            const RAISE = action(\"{name}\", #{{ add: 1, draw: 1 }});
            fn moves(hand, dealer) {{ if hand.len == 1 {{ [HIT, RAISE] }} else {{ [HIT, STAND] }} }}
            fn showdown(hand, dealer) {{ win(\"did not bust\") }}"
        );
        let folder = Folder::new().with("game.rhai", game);
        folder.run("solve game.rhai --export chart.csv").ok();
        let round = folder.run("deal game.rhai -s chart.csv --cards 'AS 6H 2C 2D' --json").json();
        // A hand of 1 cannot lose much, so it stakes 2 and raises by as much again.
        assert_eq!(round["net"], 4.0, "{name}");
        folder.read("chart.csv")
    };
    for name in ["rs", "dh", "stay", "sp", "-up"] {
        assert!(!exported(name).contains(",-"), "{name}");
    }
}

#[test]
fn a_row_may_say_that_it_is_about_surrender() {
    let folder = Folder::new();
    let late = "--set SURRENDER_RULE=late -s";
    let by_rows = value(&folder, &format!("{late} '{}'", data("layouts/surrender-rows.csv")));
    assert_near(by_rows, value(&folder, &format!("{late} basic")), 1e-12, "late surrender");
}

#[test]
fn a_merged_play_stands_for_every_cell_that_it_covers() {
    let (folder, late) = (Folder::new(), "--set SURRENDER_RULE=late -s");
    let basic = value(&folder, &format!("{late} basic"));
    for name in ["merged-plays.xlsx", "merged-plays.ods"] {
        let merged = value(&folder, &format!("{late} '{}'", data(&format!("layouts/{name}"))));
        assert_near(merged, basic, 1e-12, name);
    }
}

#[test]
#[ignore = "slow"]
fn every_layout_has_the_value_of_basic_and_passes_check() {
    for path in files_in("tests/data/layouts") {
        let path = path.display().to_string();
        assert_near(value(&Folder::new(), &format!("-s '{path}'")), BASIC, 1e-12, &path);
        assert!(vingtun(&format!("check '{path}'")).ok().contains("ok (a chart"), "{path}");
    }
}

#[test]
fn a_list_of_cells_may_have_its_parts_in_any_order_and_the_kind_apart() {
    let mut by_kind = "Dealer upcard;Type;Total;Best action;EV\n".to_owned();
    let mut by_flags = "player_sum,is_soft,is_pair,dealer_card,action\n".to_owned();
    let mut unquoted = "hand,dealer,play\n".to_owned();
    for kind in ["hard", "soft", "pairs"] {
        for line in block(kind).lines().skip(1) {
            let (hand, plays) = line.split_once(',').unwrap();
            for (dealer, play) in (2..).zip(plays.split(',')) {
                by_kind += &format!("{dealer};{kind};{hand};{play};0.1\n");
                by_flags += &format!("{hand},{},{},{dealer},{play}\n", kind == "soft", kind == "pairs");
                let name = if kind == "pairs" { format!("{hand},{hand}") } else { format!("{kind} {hand}") };
                unquoted += &format!("{name},{dealer},{play}\n");
            }
        }
    }
    for text in [by_kind, by_flags, unquoted] {
        assert_near(value(&Folder::new().with("list.csv", &text), "-s list.csv"), BASIC, 1e-12, &text[..30]);
    }
}

#[test]
fn transposed_pairs_must_be_told_from_the_dealers_cards() {
    let folder = Folder::new();
    for name in ["hard", "soft", "pairs"] {
        folder.write(&format!("chart/{name}.csv"), transposed(&block(name)));
    }
    folder.run("deal blackjack -s chart/").fails(1, &["either way round", "pairs.csv:2", "8,8 or p8"]);
    folder.write("chart/pairs.csv", transposed(&block("pairs").trim_end().replace('\n', "\np")));
    assert_near(value(&folder, "-s chart/"), BASIC, 1e-12, "a transposed folder");
}

#[test]
fn a_folder_is_read_by_the_names_of_its_files() {
    let folder = Folder::new()
        .with("mine/S17_HardTotals.csv", block("hard"))
        .with("mine/soft.txt", block("soft"))
        .with("mine/splits.CSV", block("pairs"))
        .with("mine/surrender.csv", "Hand,9,10,A\n15,N,Y,N\n16,Y,Y,Y\n")
        .with("mine/README.txt", "Hand,2,3\n")
        .with("mine/~$soft.xlsx", "locked")
        .with("empty/notes.md", "");
    let late = "--set SURRENDER_RULE=late -s";
    assert_near(
        value(&folder, &format!("{late} mine/")),
        value(&folder, &format!("{late} basic")),
        1e-12,
        "late",
    );
    folder.run("deal blackjack -s mine").fails(1, &["did you mean the folder `mine/`?"]);
    folder.run("deal blackjack -s empty/").fails(1, &["is not a chart", "hard.csv"]);
    folder.write("mine/z.csv", plain_with("12", "12,S,H,S,S,S,H,H,H,H,H"));
    folder
        .run("deal blackjack -s mine/")
        .fails(1, &["says `S`", "line 9 of `mine/S17_HardTotals.csv` says `H`"]);
}

#[test]
fn a_script_may_name_a_workbook_or_a_folder() {
    for name in ["sheet.xlsx", "three-sheets.ods", "three-files"] {
        let path = data(&format!("layouts/{name}"));
        let folder = Folder::new()
            .with("game.rhai", format!("const EXTENDS = \"blackjack\"; const STRATEGY = {path:?};"))
            .with("run.rhai", format!("simulate(\"blackjack\", #{{ strategy: {path:?}, rounds: 10 }});"));
        folder.run("deal game.rhai").ok();
        folder.run("run run.rhai").ok();
        folder.write("game.rhai", format!("const EXTENDS = {path:?};"));
        folder.run("deal game.rhai").fails(1, &["may not read"]);
    }
}

#[test]
fn a_line_break_in_the_name_of_a_row_does_not_drop_it() {
    let options = format!("-s '{}' --cards '10S 6H 10C 10D 9S 9C 9H'", data("dropped-row.csv"));
    assert_eq!(
        vingtun(&format!("deal blackjack --json {options}")).json()["hands"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn a_surrender_that_is_not_allowed_falls_back_as_a_player_would() {
    let bare = std::fs::read_to_string(data("layouts/bare-surrender-on-17.csv")).unwrap();
    let by_block = plain() + "Late surrender\n16,,,,,,,,R,R,R\n17,,,,,,,,,,R\n88,,,,,,,,,,R\n";
    for chart in [bare, by_block] {
        let hands = |cards: &str, rule: &str| {
            let round =
                deal(&chart, &format!("--cards '{cards} 3S KS KH' --set SURRENDER_RULE={rule}")).json();
            let sizes =
                round["hands"].as_array().unwrap().iter().map(|hand| hand["cards"].as_array().unwrap().len());
            (sizes.collect::<Vec<_>>(), number(&round["net"]))
        };
        assert_eq!(hands("10S AH 7C 7D", "none"), (vec![2], -1.0));
        assert_eq!(hands("10S AH 6C 7D", "none"), (vec![3], 1.0));
        assert_eq!(hands("8S AH 8C 7D", "none").0.len(), 2);
        for cards in ["10S AH 7C 7D", "10S AH 6C 7D", "8S AH 8C 7D"] {
            assert_eq!(hands(cards, "late"), (vec![2], -0.5));
        }
        assert_eq!(hands("8S KH 8C 7D", "late").0.len(), 2);
    }
}

#[test]
fn the_rows_that_may_be_left_out_move_with_the_target() {
    deal(&plain(), "--set TARGET=31").fails(1, &["no row for Hard 22", "hard 19 to 27"]);
    let chart = "Hand,any\n19-21,H\n22,H\n23-27,S\nSoft 23-29,S\n";
    let round = deal(chart, "--set TARGET=31 --cards '10S 10H 8C 10D 4S 2S KH KD'").json();
    assert_eq!(round["hands"][0]["total"], 24);
}

#[test]
fn what_could_be_read_two_ways_or_is_no_play_is_refused_by_its_cause() {
    for (name, says) in [
        ("no-header.csv", &["no row of the dealer's cards above it", "no-header.csv:1:1", "Hand,2,3"][..]),
        ("pairs-by-total.csv", &["`12` names a pair by its total", "6,6"]),
        ("count-indices.csv", &["`3+` in row `12`, column `2` is a count index", "hi-lo"]),
        ("indices-only.csv", &["the column `True Count` holds count indices", "csv:1:25", "hi-lo"]),
        ("long-score.csv", &["nothing is read under `score` or `hard`", "column `hand`"]),
        ("pair-as-a-date.xlsx", &["xlsx[Chart]:28:1", "format the column as text"]),
    ] {
        let path = data(&format!("unclear-charts/{name}"));
        vingtun(&format!("deal blackjack -s '{path}'")).fails(1, says);
        assert!(vingtun(&format!("check '{path}'")).err.contains(says[0]), "{name}");
    }
    let whole = plain();
    let (header, rows) = whole.split_once('\n').unwrap();
    let coded = [("Dh", "3"), ("Ds", "3"), ("H", "1"), ("S", "2"), ("P", "4")]
        .iter()
        .fold(rows.to_owned(), |rows, (play, code)| rows.replace(play, code));
    let list = std::fs::read_to_string(data("layouts/one-row-per-cell.csv")).unwrap();
    for (chart, says) in [
        (format!("{header}\n{coded}"), "is a number, not a play"),
        ("total,dealer,hard,play\n17,2,TRUE,S\n17,2,FALSE,H".to_owned(), "nothing is read under `hard`"),
        (coded, "holds numbers, not plays"),
        (plain_with("12", "12,3,2,,,,,,,,"), "is a number, not a play"),
        (plain_with("12", "12,-0.25,-0.23,-0.21,-0.16,-0.15,-0.21,-0.27,-0.34,-0.38,-0.35"), "is a number"),
        ("{\n\"hard\": {\n\"5\": [3, 3, 3, 3, 3]\n}\n}".to_owned(), "is JSON"),
        (list.split_once('\n').unwrap().1.to_owned(), "hand,dealer,play"),
        (plain_with("16", "10-6,S,S,S,S,S,H,H,H,H,H"), "two cards or a run of totals"),
        (plain_with("A7", "") + "Soft\n7,S,S,S,S,S,H,H,H,H,H", "the card beside the ace"),
        (plain().replace("\"", "").replace(',', " ") + "Surrender\n16 R R R", "whether to surrender"),
        ("PK\x03\x04 and no more".to_owned(), "cannot read the workbook"),
    ] {
        deal(&chart, "").fails(1, &[says]);
    }
}
