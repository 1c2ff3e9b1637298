//! What ties the rounds of a home game together: the order of play, the pot, riding stakes and the passing bank.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, json_lines, vingtun};

/// The report after each of these commands, which are parted by slashes.
fn reports(folder: &Folder, options: &str, typed: &str) -> Vec<Value> {
    let out = folder.typed(&format!("play --json {options}"), &(typed.replace(" / ", "\n") + "\n")).ok();
    let reports = json_lines(&out).split_off(1);
    assert!(reports.iter().all(|report| report["error"].is_null()), "{out}");
    reports
}

fn last(options: &str, typed: &str) -> Value {
    reports(&Folder::new(), options, typed).pop().unwrap()
}

fn has_event(report: &Value, kind: &str) -> bool {
    report["events"].as_array().unwrap().iter().any(|event| event["type"] == kind)
}

#[test]
fn play_starts_after_the_bankers_seat_and_wraps_round() {
    let reports = reports(
        &Folder::new(),
        "siete-y-media --seats @A,@B,@C --bank @B --cards '6S 7H 5D'",
        "deal / 1 / 1",
    );
    assert_eq!(json!([reports[0]["asks"]["name"], reports[1]["asks"]["name"]]), json!(["C", "A"]));
    assert_eq!(reports[0]["hands"][0]["cards"], json!(["6S"]));
}

#[test]
fn stakes_are_cut_to_the_pot_in_the_order_of_play() {
    // Ben's bet of 1 is in already, so Ann may stake 19 of the 20 units.
    let table = "ochko --seats @Ann,@Ben --cards '10S 9S 8H'";
    assert_eq!(last(table, "deal")["asks"]["moves"].as_array().unwrap().len(), 19);
    assert_eq!(last(table, "deal / 15")["asks"]["moves"], json!(["1", "2", "3", "4", "5"]));
}

#[test]
fn a_seat_that_finds_no_room_in_the_pot_sits_the_round_out() {
    let report = last("ochko --seats @Ann,@Ben --cards '10S 8H'", "bet Ann 20 / deal");
    assert_eq!(json!([report["hands"][0]["stake"], report["others"][0]["hands"]]), json!([20, []]));
}

#[test]
fn losses_go_into_the_pot_before_wins_are_paid_for_as_long_as_it_lasts() {
    let game = r#"const POT = 10; const DEAL = ["player", "up"];
        fn opening(hand, dealer) { if hand.total == 11 { win("ace", "4:1") } else { lose("no ace") } }"#;
    let table = "game.rhai --seats @Ann,@Ben,@Cy --cards 'AS AH 2S 9D'";
    let report = reports(&Folder::new().with("game.rhai", game), table, "bet 2 / deal").pop().unwrap();
    // Cy's 2 units make the pot 12. Ann is paid her 8, and Ben gets the 4 that are left.
    let bankrolls =
        json!([report["bankroll"], report["others"][0]["bankroll"], report["others"][1]["bankroll"]]);
    assert_eq!(json!([bankrolls, report["round"]["pot"]]), json!([[1008.0, 1004.0, 998.0], 0.0]));
}

#[test]
fn in_ochko_the_bank_passes_when_the_pot_is_empty_or_has_tripled() {
    let table = |cards: &str| format!("ochko --seats @Ann,@Ben --bank @Ben --cards '{cards}'");
    let bankrolls = |report: &Value| {
        let mut all =
            [&report["bankroll"], &report["others"][0]["bankroll"]].map(|each| each.as_f64().unwrap());
        all.sort_by(f64::total_cmp);
        json!([report["banker"], report["pot"], all])
    };
    // Ann wins the whole pot, and puts it up again as the next banker.
    assert_eq!(bankrolls(&last(&table("10S 8H AS"), "deal / 20 / hit")), json!([0, 20.0, [980.0, 1000.0]]));
    // Ann loses 20 twice. Ben takes the 60, and Ann puts up 20.
    let twice = "deal / 20 / hit / hit / deal / 20 / hit / hit";
    let reports = reports(&Folder::new(), &table("10S 8H 9S 7S 10H 8D 9H 7H"), twice);
    assert_eq!(bankrolls(&reports[3]), json!([1, 40.0, [980.0, 980.0]]));
    assert_eq!(bankrolls(&reports[7]), json!([0, 20.0, [940.0, 1040.0]]));
    assert_eq!(reports[7]["round"]["pot"], 60.0);
}

#[test]
fn in_quinze_a_drawn_stake_rides_doubled_within_the_tables_limit() {
    let cards = "--cards '10S 10H 2S 2H 9S 9H 9D 9C KS KH 5S'";
    let typed = "deal / hit / stand / deal / hit / deal / hit";
    let nets = |settings: &str| {
        let reports = reports(&Folder::new(), &format!("quinze {cards} {settings}"), typed);
        let rounds =
            reports.iter().filter(|report| !report["round"].is_null()).map(|report| &report["round"]);
        json!(Vec::from_iter(rounds.map(|round| [&round["bet"], &round["hands"][0]["rides"], &round["net"]])))
    };
    assert_eq!(nets(""), json!([[1, 2, 0.0], [2, 4, 0.0], [4, null, 4.0]]));
    assert_eq!(nets("--set MAX_BET=3")[2], json!([3, null, 3.0]));
    assert_eq!(nets("--set RIDE_TIMES=1")[2], json!([1, null, 1.0]));
    vingtun("solve quinze").fails(1, &["a stake may ride", "vingtun sim"]);
}

#[test]
fn a_person_who_banks_at_vingt_et_un_may_raise() {
    let table = "vingt-et-un --seats @Ann,@Ben --bank @Ben --cards '10S 5H 9S 10H'";
    assert_eq!(last(table, "deal / 3")["asks"]["moves"], json!(["raise", "pass"]));
    assert_eq!(last(table, "deal / 3 / raise")["hands"][0]["stake"], 6);
    assert_eq!(last(table, "deal / 3 / pass")["hands"][0]["stake"], 3);
}

#[test]
fn the_bank_passes_as_each_game_says() {
    // A natural takes no bank in a dealer's first round of vingt-et-un.
    let natural = "9S AS 5H 9H KS 10H";
    let round = "deal / 1 / 1 / pass / stand / stand";
    let two_naturals = &*format!("{natural} 9D AD 5C 9C KD 10C");
    let two_rounds = &*format!("{round} / {round}");
    for (game, cards, typed, banker) in [
        ("vingt-et-un", natural, round, 2),
        ("vingt-et-un", two_naturals, two_rounds, 1),
        ("vingt-et-un --set NATURAL_TAKES_BANK=false", two_naturals, two_rounds, 0),
        ("vingt-et-un", "9S AS AH 9H KS 10H", "deal / 1 / 1 / pass", 2),
        ("siete-y-media", "6S 7S 5H KS", "deal / 1 / 1 / stand / hit / stand", 1),
        ("siete-y-media", "6S 7S 7H KS QS", "deal / 1 / 1 / stand / hit / hit", 2),
        ("home-pontoon", "9S AS 9H 9D KS 10H", "deal / 1 / 1 / stick / stick", 1),
    ] {
        let report = last(&format!("{game} --seats @A,@B,@C --bank @C --cards '{cards}'"), typed);
        assert_eq!(json!([report["asks"], report["banker"]]), json!([null, banker]), "{game}: {cards}");
    }
}

#[test]
fn home_pontoon_is_shuffled_only_after_a_pontoon_or_when_the_pack_runs_out() {
    let reports = reports(&Folder::new(), "home-pontoon --seed 1", &["auto"; 60].join(" / "));
    let mut cards_dealt = 0;
    let mut pontoons = 0;
    for pair in reports.windows(2) {
        let round = &pair[0]["round"];
        let hands = Vec::from_iter(round["hands"].as_array().unwrap().iter().chain([&round["dealer"]]));
        let size = |hand: &Value| hand["cards"].as_array().unwrap().len();
        let had_pontoon = hands.iter().any(|hand| size(hand) == 2 && hand["total"] == 21);
        cards_dealt += hands.iter().map(|hand| size(hand)).sum::<usize>();
        pontoons += usize::from(had_pontoon);
        if has_event(&pair[1], "shuffle") {
            assert!(had_pontoon || cards_dealt >= 40, "{round}");
            // When the discards are shuffled within a round, the whole pack is shuffled after that round.
            if !pair[1]["events"].as_array().unwrap().iter().any(|event| event["discards"] == true) {
                cards_dealt = 0;
            }
        } else {
            assert!(!had_pontoon, "{round}");
        }
    }
    assert!(pontoons > 0);
}

#[test]
fn a_bought_card_is_hidden_and_cover_shows_the_one_before() {
    let pontoon = "home-pontoon --seats @Ann,@Ben --bank @Ben --cards '5S 9H 4C 9D 2S 7S'";
    let seen_by_banker = |report: Value| report["others"][0]["hands"][0]["cards"].clone();
    assert_eq!(seen_by_banker(last(pontoon, "deal / 1 / buy / twist / stick")), json!(["7S"]));
    let siete = "siete-y-media --set COVER=true --seats @Ann,@Ben --bank @Ben --cards '2S 5H 4C'";
    assert_eq!(seen_by_banker(last(siete, "deal / 1 / cover / stand")), json!(["2S"]));
}

#[test]
fn a_stake_of_nothing_folds() {
    let game = r#"const DEAL = ["down", "hole", "stake"]; fn stakes(hand, dealer) { [0, 2] }"#;
    let round =
        Folder::new().with("game.rhai", game).run("deal game.rhai --cards '2S KH' --moves 0 --json").json();
    let hand = &round["hands"][0];
    assert_eq!(json!([hand["outcome"], hand["reason"], round["net"]]), json!(["push", "folds", 0.0]));
}

#[test]
fn check_refuses_a_banker_who_peeks_at_a_hidden_card() {
    let game = |hand: &str| {
        let script = format!(
            r#"const DEAL = ["down", "hole"]; fn dealer_hits(hand, dealer) {{ at_will(dealer.total < 12 || dealer.total < {hand}.total) }}"#
        );
        Folder::new().with("game.rhai", script).run("check game.rhai")
    };
    game("hand.shown").ok();
    let refused = game("hand");
    assert_eq!(refused.code, Some(1));
    assert_in_order(&format!("{}{}", refused.out, refused.err), &["hidden", "hand.shown"]);
}

#[test]
fn the_table_says_what_bots_do_and_shows_every_seat() {
    let typed = "deal\n1\nstick\nstats\n";
    let played = Folder::new()
        .typed("play home-pontoon --seats best,@Ann --cards '10S 10H 9D 3C 9S 9C 6D'", typed)
        .ok();
    assert_in_order(&played, &["best: twist, stick.", "standings", "Ann", "best"]);
}
