//! An evening at `vingtun serve`: people come and go, and the host changes the rules.

use std::io::BufRead;

use serde_json::{Value, json};

use crate::serve_client::{Phone, Server, Shown};
use crate::support::{Folder, assert_in_order, command, number, vingtun};

/// In each round of blackjack, the first of two seats has 20 and the second has 18, against the dealer's 19.
pub const TWO_ROUNDS: &str = "blackjack --cards '10S 10H 10D KS 8H 9D 10S 10H 10D KS 8H 9D'";

pub fn host_at(folder: &Folder, options: &str) -> Server {
    Server::start(command(folder.path(), &format!("serve {options}")))
}

pub fn start(options: &str) -> (Folder, Server) {
    let folder = Folder::new();
    let server = host_at(&folder, &format!("{options} --table table.json"));
    (folder, server)
}

pub fn table_of_two(options: &str) -> (Folder, Server, Phone, Phone) {
    let (folder, server) = start(options);
    let ann = server.seat("Ann");
    let ben = server.seat("Ben");
    (folder, server, ann, ben)
}

fn play_round(phones: &mut [&mut Phone]) {
    phones.iter_mut().for_each(|phone| phone.press(&["Ready"]));
    phones.iter_mut().for_each(|phone| phone.press(&["stand"]));
}

/// The name and the bankroll of each seat, as the table's file has them.
fn bankrolls(folder: &Folder) -> Vec<(String, f64)> {
    let table: Value = serde_json::from_str(&folder.read("table.json")).unwrap();
    let seated = table["accounts"]["seated"].as_array().unwrap().iter();
    seated.map(|each| (each["name"].as_str().unwrap().to_owned(), number(&each["bankroll"]))).collect()
}

#[track_caller]
fn assert_holds(folder: &Folder, expected: &[(&str, f64)]) {
    let expected: Vec<(String, f64)> =
        expected.iter().map(|&(name, chips)| (name.to_owned(), chips)).collect();
    assert_eq!(bankrolls(folder), expected);
}

#[track_caller]
fn assert_shows(phone: &Phone, part: &str, text: &str) {
    let html = phone.look().part(part);
    assert!(html.contains(text), "{text:?} is not in {html}");
}

#[test]
fn the_whole_page_comes_from_the_binary_and_is_small() {
    let (_folder, server) = start("");
    let mut phone = server.phone();
    let page = phone.ask(&phone.request("GET", "", ""));
    assert!(page.header("content-security-policy").unwrap().contains("script-src 'self'"));
    let prefix = format!("\"/{}", server.code);
    let paths = page.body.split(&prefix).skip(1).map(|rest| rest.split('"').next().unwrap());
    let files: Vec<_> = paths.map(|path| phone.ask(&phone.request("GET", path, ""))).collect();
    assert_eq!(files.iter().map(|file| file.status).collect::<Vec<_>>(), [200; 5]);
    assert!(page.body.len() + files.iter().map(|file| file.body.len()).sum::<usize>() < 100_000);
    assert_shows(&phone, "notes", "No one has sat down yet");
}

#[test]
fn a_round_starts_once_everyone_is_ready_and_pays_each_their_own_bet() {
    let (folder, _server, mut ann, mut ben) = table_of_two(TWO_ROUNDS);
    assert_eq!(ann.send(&json!({ "type": "bet", "person": 0, "chips": 25 })).status, 204);
    ann.press(&["Ready"]);
    assert_shows(&ann, "controls", "Waiting for Ben");
    ben.press(&["Ready"]);
    assert_shows(&ben, "controls", "Waiting for Ann");
    ann.press(&["stand"]);
    ben.press(&["stand"]);
    assert_holds(&folder, &[("Ann", 1025.0), ("Ben", 999.0)]);
}

#[test]
fn a_latecomer_waits_for_the_round_and_does_not_clear_its_result_away() {
    let (folder, server, mut ann, mut ben) = table_of_two(TWO_ROUNDS);
    ann.press(&["Ready"]);
    ben.press(&["Ready"]);
    let cy = server.seat("Cy");
    ann.press(&["stand"]);
    ben.press(&["stand"]);
    let result = ann.look().part("felt");
    let di = server.seat("Di");
    assert_eq!(ann.look().part("felt"), result);
    assert_shows(&ann, "standings", "Cy and Di");
    assert_shows(&cy, "controls", "before the next round");

    ann.press(&["Ready"]);
    ben.press(&["Ready"]);
    assert_shows(&ann, "controls", "Waiting for Cy and Di");
    assert!(di.look().control("Ready").is_some());
    assert_holds(&folder, &[("Ann", 1001.0), ("Ben", 999.0), ("Cy", 1000.0), ("Di", 1000.0)]);
}

#[test]
fn the_last_person_can_leave_in_mid_hand_and_come_back_to_their_money() {
    let (folder, server) = start("blackjack --cards '10S 10D KS 9D'");
    let mut ann = server.seat("Ann");
    ann.press(&["Ready"]);
    assert_eq!(ann.send(&json!({ "type": "leave" })).status, 204);
    assert_shows(&ann, "notes", "No one has sat down yet");
    assert_eq!(server.phone().send(&json!({ "type": "sit", "name": "Ann" })).status, 409);
    ann.press(&["Sit down as Ann"]);
    assert_holds(&folder, &[("Ann", 1001.0)]);
}

#[test]
fn a_ninth_person_is_told_that_the_table_is_full_until_the_host_frees_a_seat() {
    let (folder, mut server) = start("blackjack");
    let _phones = ["A", "B", "C", "D", "E", "F", "G", "H"].map(|name| server.seat(name));
    let answer = server.phone().send(&json!({ "type": "sit", "name": "I" }));
    assert!(answer.body.contains("All 8 seats are taken"), "{}", answer.body);
    server.host("free C");
    server.seat("I");
    assert_eq!(bankrolls(&folder).into_iter().map(|seat| seat.0).collect::<String>(), "ABDEFGHI");
}

#[test]
fn the_host_hands_a_seat_to_another_phone_in_mid_hand_and_renames_it() {
    let (folder, mut server, mut ann, mut ben) = table_of_two(TWO_ROUNDS);
    ann.press(&["Ready"]);
    ben.press(&["Ready"]);
    let stand = ann.look().control("stand").unwrap();
    server.host("hand-over Ann");
    assert_eq!(ann.send(&stand).status, 403);
    let mut borrowed = server.seat("ann");
    server.host("rename Ann Anna");
    borrowed.press(&["stand"]);
    ben.press(&["stand"]);
    assert_holds(&folder, &[("Anna", 1001.0), ("Ben", 999.0)]);
}

#[test]
fn a_person_who_is_broke_holds_no_one_up_and_plays_again_once_bought_in() {
    let (folder, mut server, mut ann, mut ben) = table_of_two(&format!("{TWO_ROUNDS} --bankroll 1"));
    play_round(&mut [&mut ann, &mut ben]);
    assert_shows(&ben, "controls", "out of chips");
    server.host("deck 10S 10D KS 9D");
    play_round(&mut [&mut ann]);
    server.host("buy-in Ben 20");
    assert!(ben.look().control("Ready").is_some());
    assert_holds(&folder, &[("Ann", 3.0), ("Ben", 20.0)]);
}

#[test]
fn a_change_of_rules_is_told_and_starts_with_the_next_round() {
    let (folder, mut server) = start("blackjack --cards '10S 10D 9S 9D AS 10D KS 9D'");
    let mut ann = server.seat("Ann");
    ann.press(&["Ready"]);
    let said = server.host("set BLACKJACK_PAYS 2:1");
    assert!(said.contains("next round"), "{said}");
    assert_shows(&ann, "notes", "BLACKJACK_PAYS is 2:1");
    assert_shows(&ann, "rules", "Blackjack pays: 2:1</b> (set by the host)");
    ann.press(&["stand"]);
    ann.press(&["Ready"]);
    assert_holds(&folder, &[("Ann", 1002.0)]);
}

#[test]
fn an_edit_counts_from_the_next_round_and_a_faulty_one_leaves_the_table_playing() {
    let rules = |odds: &str| {
        format!("const EXTENDS = \"blackjack\";\nfn showdown(hand, dealer) {{ win(\"a gift\", \"{odds}\") }}")
    };
    let folder = Folder::new().with("ours.rhai", rules("1:1"));
    let server =
        host_at(&folder, &format!("ours.rhai --table table.json --cards '{}'", "10S 10D 9S 9D ".repeat(3)));
    let mut ann = server.seat("Ann");
    ann.press(&["Ready"]);
    folder.write("ours.rhai", rules("10:1"));
    ann.press(&["stand"]);
    play_round(&mut [&mut ann]);
    assert_holds(&folder, &[("Ann", 1011.0)]);

    folder.write("ours.rhai", "fn showdown(");
    play_round(&mut [&mut ann]);
    assert_in_order(&server.output_until("old rules"), &["error", "ours.rhai"]);
    assert_holds(&folder, &[("Ann", 1021.0)]);
}

#[test]
fn a_script_that_fails_in_mid_round_returns_the_stakes_and_the_table_goes_on() {
    let game = "const EXTENDS = \"blackjack\";\n\
                fn showdown(hand, dealer) { if hand.len == 7 { throw \"my secret\" } base::showdown(hand, dealer) }";
    let folder = Folder::new().with("ours.rhai", game);
    let server =
        host_at(&folder, "ours.rhai --table table.json --cards '2S 10D 2H 9D 2C 2D 3S 3H 3C 10S 10D KS 9D'");
    let mut ann = server.seat("Ann");
    for word in ["Ready", "hit", "hit", "hit", "hit", "hit", "stand"] {
        ann.press(&[word]);
    }
    server.output_until("my secret");
    assert_shows(&ann, "notes", "could not be played");
    play_round(&mut [&mut ann]);
    assert_holds(&folder, &[("Ann", 1001.0)]);
}

#[test]
fn the_phones_play_on_during_a_long_command_a_half_typed_line_and_the_end_of_the_input() {
    let (folder, mut server) = start("blackjack --cards '10S 10D KS 9D 10S 10D KS 9D 10S 10D KS 9D'");
    let mut ann = server.seat("Ann");
    server.start_typing("set DEC");
    play_round(&mut [&mut ann]);
    server.start_typing("KS 6\n");
    server.output_until("DECKS is 6");
    drop(server.process.stdin.take());
    play_round(&mut [&mut ann]);
    assert_holds(&folder, &[("Ann", 1002.0)]);

    let (folder, mut server) = start("blackjack --cards '10S 10D KS 9D'");
    server.start_typing("print(\"begun\")\nsim 900G\n");
    server.output_until("begun");
    play_round(&mut [&mut server.seat("Ann")]);
    assert_holds(&folder, &[("Ann", 1001.0)]);
}

#[test]
fn the_phones_are_told_while_the_table_itself_is_busy() {
    let (_folder, mut server) = start("blackjack --bankroll 1000000000");
    let ann = server.seat("Ann");
    let stream = ann.open(&ann.request("GET", "/events", ""));
    server.start_typing("auto 900M\n");
    assert!(stream.lines().take(1000).any(|line| line.unwrap() == "data: busy"));
}

#[test]
fn hints_wait_for_the_host_and_the_standings_tell_luck_from_mistakes() {
    // Ann hits 20 and draws an ace.
    let (_folder, mut server) = start("blackjack --cards '10S 10D KS 9D AS'");
    let mut ann = server.seat("Ann");
    ann.press(&["Ready"]);
    let hint = json!({ "type": "hint", "to": ann.look().control("hit").unwrap()["to"] });
    assert_eq!(ann.send(&hint).status, 403);
    server.host("hints on");
    assert_eq!(ann.send(&hint).status, 204);
    assert_shows(&ann, "notes", "best to stand");
    ann.press(&["hit"]);

    let stream = ann.watch();
    let farewell = server.quit();
    let row: Vec<&str> =
        farewell.lines().rfind(|line| line.contains("Ann")).unwrap().split_whitespace().collect();
    // To hit 20 against a ten loses about 0.85 of a bet, and to stand wins about 0.55.
    assert_eq!(row[2..], ["1", "1.4"], "{farewell}");
    assert!(farewell.contains("vingtun serve --table table.json"));
    let last = Shown(stream.last().unwrap());
    assert!(last.part("standings").contains("luck") && last.part("controls").contains("closed"));
}

#[test]
fn a_timer_finishes_a_turn_in_the_safest_way() {
    // Ann must stake, and must twist on 5 and on 13. She sticks on 20, against 19.
    let (folder, server) = start("home-pontoon --timer 0.2 --cards '2S KD 3S 9D 8C 7C'");
    server.seat("Ann").press(&["Ready"]);
    assert_in_order(&server.output_until("Round 1 is over"), &["Ann is out of time"]);
    assert_holds(&folder, &[("Ann", 1001.0)]);
}

#[test]
fn a_table_that_is_killed_resumes_at_its_address_and_each_phone_finds_its_seat() {
    let folder = Folder::new();
    let server = host_at(&folder, TWO_ROUNDS);
    let mut ann = server.seat("Ann");
    let mut ben = server.seat("Ben");
    play_round(&mut [&mut ann, &mut ben]);
    ann.press(&["Ready"]);
    ben.press(&["Ready"]);
    let code = server.code.clone();
    drop(server);

    let mut server = host_at(&folder, "--resume");
    assert_eq!(server.code, code);
    ben.address = server.address;
    assert_shows(&ben, "controls", "Ben's bet");
    assert_in_order(&server.quit(), &["Ann", "1001", "Ben", "999", "vingtun serve --resume"]);
}

#[test]
fn a_saved_table_holds_no_secret_is_private_and_keeps_its_phones_through_play() {
    let (folder, mut server, ann, _ben) = table_of_two("blackjack");
    server.quit();
    assert!(!folder.read("table.json").contains(ann.cookie.trim_start_matches("seat=")));
    folder.typed("play --table table.json", "buy-in Ann 5\n").ok();
    assert!(folder.read("table.json").contains(&server.code));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(folder.path().join("table.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_seat_without_a_phone_sits_out_and_gives_up_the_bank() {
    let (folder, server) = start("blackjack --seats @Cy,@Ann,@Ben --bank @Cy --cards '10S 10D KS 9D'");
    let mut ann = server.seat("Ann");
    ann.press(&["Ready"]);
    assert_shows(&ann, "controls", "Waiting for another player");
    let mut ben = server.seat("Ben");
    play_round(&mut [&mut ben]);
    assert_holds(&folder, &[("Cy", 1000.0), ("Ann", 999.0), ("Ben", 1001.0)]);
}

#[test]
#[ignore = "slow"]
fn a_person_who_is_away_sits_out_and_returns_to_their_money() {
    let (folder, mut server, mut ann, ben) = table_of_two(TWO_ROUNDS);
    server.host("buy-in Ben 50");
    server.host("deck 10S 10D KS 9D");
    ann.press(&["Ready"]);
    while ann.look().control("stand").is_none() {
        std::thread::sleep(std::time::Duration::from_millis(500));
    }
    assert_shows(&ann, "felt", "away");
    ann.press(&["stand"]);
    assert!(ben.look().control("Ready").is_some());
    assert_in_order(&server.output_until("Ben is back"), &["Ben is away"]);
    assert_holds(&folder, &[("Ann", 1001.0), ("Ben", 1050.0)]);
}

#[test]
fn the_host_seats_bots_beside_the_people_and_can_deal_and_play_for_them() {
    let (folder, mut server) = start("blackjack --cards '10S 10H 10D KS 8H 9D'");
    let _ann = server.seat("Ann");
    assert!(server.host("seats basic").contains("Ann and basic"));
    server.host("deal");
    server.host("auto");
    assert_holds(&folder, &[("Ann", 1001.0), ("basic", 999.0)]);
    assert!(server.host("seats none").contains("The seats are Ann."));
}

#[test]
fn with_once_the_table_closes_after_one_round() {
    let (folder, mut server) = start("blackjack --once --cards '10S 10D KS 9D'");
    play_round(&mut [&mut server.seat("Ann")]);
    assert!(server.process.wait().unwrap().success());
    assert_holds(&folder, &[("Ann", 1001.0)]);
}

#[test]
fn a_bad_address_or_a_port_that_is_taken_gets_a_clear_error() {
    vingtun("serve --listen kitchen").fails(2, &["give an address in figures and a port"]);
    let (_folder, server) = start("");
    vingtun(&format!("serve --listen {}", server.address))
        .fails(1, &["cannot listen at", "port 0 picks a free one"]);
}
