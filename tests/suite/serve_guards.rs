//! A guest can do nothing but play their own seat, and holds no one up.

use std::io::Read;

use serde_json::json;

use crate::serve::{TWO_ROUNDS, host_at, start, table_of_two};
use crate::serve_client::Answer;
use crate::support::Folder;

#[track_caller]
fn assert_refused(answer: &Answer, status: u16, says: &str) {
    assert_eq!(answer.status, status, "{}", answer.body);
    assert!(answer.body.contains(says), "{}", answer.body);
}

#[test]
fn a_wrong_code_is_refused_and_many_of_them_are_slowed() {
    let (_folder, server) = start("blackjack");
    assert_eq!(server.code.len(), 10);
    let mut stranger = server.phone();
    stranger.code = "aaaaaaaaaa".to_owned();
    for path in ["", "/events", "/qr.svg"] {
        assert_refused(&stranger.ask(&stranger.request("GET", path, "")), 404, "no table at this address");
    }
    assert_refused(&stranger.send(&json!({ "type": "sit", "name": "Eve" })), 404, "no table");
    let statuses: Vec<u16> = (0..50).map(|_| stranger.ask(&stranger.request("GET", "", "")).status).collect();
    assert!(statuses.contains(&429), "{statuses:?}");
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let (_folder, server) = start("blackjack");
    let mut phone = server.phone();
    let own = server.address.to_string();
    let sit = phone.request("POST", "/press", r#"{"type":"sit","name":"Eve"}"#);
    for name in ["cards.example", "localhost.example", "table.local.example", "203.0.113.9", ""] {
        assert_refused(&phone.ask(&sit.replace(&own, name)), 403, "does not go by that name");
    }
    for origin in ["http://cards.example", "null", "http://127.0.0.1:1"] {
        assert_refused(&phone.ask(&sit.replace(&format!("http://{own}"), origin)), 403, "own page");
    }
    assert!(!phone.look().0.contains("Eve"));
    assert_eq!(phone.ask(&sit.replace(&own, "den.local:2121")).status, 201);
}

#[test]
fn another_seats_move_is_refused_with_any_secret_but_that_seats() {
    let (_folder, server, mut ann, mut ben) = table_of_two(TWO_ROUNDS);
    ann.press(&["Ready"]);
    ben.press(&["Ready"]);
    let before = ann.look();
    let mut hit = before.control("hit").unwrap();
    assert_refused(&ben.send(&hit), 403, "another person's seat");
    assert_refused(
        &ben.send(&json!({ "type": "bet", "person": hit["person"], "chips": 50 })),
        403,
        "another person's",
    );

    let mut stranger = server.phone();
    assert_refused(&stranger.send(&hit), 403, "no seat");
    stranger.cookie = "seat=Ann".to_owned();
    assert_refused(&stranger.send(&hit), 403, "no seat");
    assert_refused(&stranger.send(&json!({ "type": "sit", "name": "ANN" })), 409, "already called");

    hit["person"] = 1.into();
    assert_refused(&ben.send(&hit), 409, "waits for Ann");
    assert_eq!(ann.look().0, before.0);
}

#[test]
fn a_second_tap_does_nothing_even_on_a_move_that_was_forced() {
    let (_folder, server) = start("home-pontoon --cards '2S KD 3S 7D 2C 3D 4H 5H'");
    let mut ann = server.seat("Ann");
    for word in ["Ready", "stake", "twist", "twist"] {
        let press = ann.look().control(word).unwrap();
        assert_eq!(ann.send(&press).status, 204);
        let after = ann.look();
        assert_refused(&ann.send(&press), 409, "already");
        assert_eq!(ann.look().0, after.0);
    }
}

#[test]
fn a_guest_cannot_send_a_hosts_command() {
    let (_folder, mut server) = start("blackjack");
    let mut ann = server.seat("Ann");
    let before = ann.look();
    let presses = [
        json!("set DECKS 1"),
        json!({ "type": "line", "line": "set DECKS 1" }),
        json!({ "type": "set", "name": "DECKS", "value": "1" }),
        json!({ "type": "buy_in", "person": 0, "chips": 500 }),
        json!({ "type": "deal" }),
    ];
    for press in &presses {
        assert_refused(&ann.send(press), 400, "A guest can only");
    }
    let side_bet = json!({ "type": "side_stake", "person": 0, "side_bet": "21+3", "chips": 1 });
    assert_refused(&ann.send(&side_bet), 409, "no side bet");
    assert_eq!(ann.look().0, before.0);
    assert_eq!(server.host("DECKS").lines().last(), Some("6"));
}

#[test]
fn a_name_is_one_plain_word_and_a_scripts_words_stay_text() {
    let game = "//! <img src=x> \u{1b}[2J\nfn showdown(hand, dealer) { win(\"<b>won</b>\") }";
    let folder = Folder::new().with("odd.rhai", game);
    let mut server = host_at(&folder, "odd.rhai --cards '10S 10D 9S 9D'");
    for name in
        ["", "<b>", "a\u{1b}[2J", "two words", "Seventeenlettersxx", "you", "@Ann", "../x.rhai", "a\u{202e}b"]
    {
        assert_refused(&server.phone().send(&json!({ "type": "sit", "name": name })), 409, "one word");
    }
    let mut zoe = server.seat(" Zoë ");
    zoe.press(&["Ready"]);
    zoe.press(&["stand"]);
    let shown = zoe.look();
    assert!(shown.part("felt").contains("&lt;b&gt;won") && shown.part("rules").contains("&lt;img"));
    for html in ["felt", "notes", "rules"].map(|part| shown.part(part)) {
        assert!(!html.contains("<img") && !html.contains("<b>won"), "{html}");
    }
    assert!(![server.host("rules"), server.quit()].concat().contains('\u{1b}'));
}

#[test]
fn a_request_that_is_too_large_or_is_no_request_is_refused() {
    let (_folder, server) = start("blackjack");
    let mut phone = server.phone();
    assert_refused(&phone.send(&json!({ "type": "sit", "name": "a".repeat(2000) })), 413, "too long");
    assert_refused(&phone.ask(&phone.request("POST", "/press", "{")), 400, "A guest can only");
    assert_eq!(Answer::read(&mut phone.open("\0\0\0\r\n\r\n")).unwrap().status, 400);
    phone.cookie = "a".repeat(200_000);
    // The server may close the connection before its refusal has been read.
    let answer = Answer::read(&mut phone.open(&phone.request("GET", "", "")));
    assert!(answer.ok().is_none_or(|answer| answer.status == 431));
    server.seat("Ann");
}

#[test]
fn a_flood_of_requests_or_of_connections_is_cut_off() {
    let (_folder, server) = start("blackjack");
    let mut phone = server.phone();
    assert!((0..100_000).any(|_| phone.ask(&phone.request("POST", "/here", "")).status == 429));

    let idle: Vec<_> = (0..96).map(|_| phone.open("")).collect();
    let mut answer = String::new();
    let _ = phone.open(&phone.request("GET", "", "")).read_to_string(&mut answer);
    assert_eq!(answer, "");
    drop(idle);
}

#[test]
fn clients_that_stall_or_never_read_hold_no_one_up() {
    let (_folder, server) = start("blackjack --seed 1");
    let idler = server.phone();
    let press = idler.request("POST", "/press", r#"{"type":"leave"}"#);
    let _stalled = [idler.open(""), idler.open(&press[..20]), idler.open(&press[..press.len() - 3])];
    let _unread = idler.watch();
    let mut ann = server.seat("Ann");
    for _ in 0..200 {
        ann.press(&["Ready", "stand", "decline"]);
    }
}
