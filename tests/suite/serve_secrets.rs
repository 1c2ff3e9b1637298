//! What a screen or the host's terminal is sent never depends on a card that it may not see.

use crate::serve::{host_at, start};
use crate::serve_client::Phone;
use crate::support::Folder;

/// Who presses, by their place in the list of names, and the buttons of which they press the one that is there.
type Step<'a> = (usize, &'a [&'a str]);

const NAMES: [&str; 3] = ["Ann", "Ben", "Cy"];
const ANN: usize = 0;
const BEN: usize = 1;
const CY: usize = 2;

struct Sent {
    to_ann: Vec<String>,
    to_ben: Vec<String>,
    to_watcher: Vec<String>,
}

/// Plays the steps, and closes the table in mid-round.
fn play(folder: &Folder, options: &str, cards: &str, steps: &[Step]) -> Sent {
    let mut server = host_at(folder, &format!("{options} --cards '{cards}'"));
    server.host("coach on");
    let names = NAMES.iter().filter(|name| options.contains(**name));
    let mut phones: Vec<Phone> = names.map(|name| server.seat(name)).collect();
    let streams = [phones[ANN].watch(), phones[BEN].watch(), server.phone().watch()];
    phones.iter_mut().for_each(|phone| phone.press(&["Ready"]));
    for &(who, words) in steps {
        phones[who].press(words);
    }
    server.quit();
    let [to_ann, to_ben, to_watcher] = streams.map(Iterator::collect);
    Sent { to_ann, to_ben, to_watcher }
}

/// The deals differ in Ann's hidden cards, the banker's, and those that are never dealt.
fn assert_others_cannot_tell(folder: &Folder, options: &str, deals: &[&str], steps: &[Step]) {
    let first = play(folder, options, deals[0], steps);
    assert!(first.to_ben.len() > steps.len(), "Ben has been sent too little");
    for deal in &deals[1..] {
        let other = play(folder, options, deal, steps);
        assert_ne!(first.to_ann, other.to_ann, "Ann sees her own cards");
        assert_eq!(first.to_ben, other.to_ben, "{deal}");
        assert_eq!(first.to_watcher, other.to_watcher, "{deal}");
    }
}

#[test]
fn no_one_can_tell_that_a_hand_had_to_twist_or_had_to_stick() {
    // After her first twist Ann has 11, 16 or 17, and after her second 15, 20 or 21.
    let deals = ["5S 9H KD 4S 8H 7D 2C 4C 3D", "9S 9H QC 5S 8H 6D 2C 4C JD", "10S 9H 2D 5S 8H 3D 2C 4C AD"];
    let steps: [Step; 5] =
        [(ANN, &["stake"]), (BEN, &["stake"]), (ANN, &["twist"]), (ANN, &["twist"]), (ANN, &["stick"])];
    assert_others_cannot_tell(&Folder::new(), "home-pontoon --seats @Ann,@Ben", &deals, &steps);
}

#[test]
fn no_one_can_tell_that_a_hand_was_offered_an_escape_or_is_bust() {
    // Ann is dealt 15, 14 or 19, and draws a 6.
    let deals = ["10S 9H KD 5S 8H 7D 6C", "10S 9H QC 4S 8H 6D 6C", "10S 9H 2D 9S 8H 3D 6C"];
    let steps: [Step; 4] =
        [(ANN, &["decline", "go on"]), (BEN, &["go on"]), (ANN, &["hit"]), (ANN, &["stand"])];
    assert_others_cannot_tell(&Folder::new(), "ban-luck --seats @Ann,@Ben", &deals, &steps);
}

#[test]
fn no_one_can_tell_that_a_stake_a_raise_or_an_offer_was_no_choice() {
    let game = r#"
        const DEAL = ["down", "hole", "stake", "raise", "down", "hole"];
        fn stakes(hand, dealer) { if hand.total < 5 { [1] } else { 1..=3 } }
        fn dealer_raises(dealer) { if dealer.total < 5 { false } else { at_will(true) } }
        fn offers(hand, dealer) { if hand.total == 15 { [SURRENDER] } else { [] } }
        fn outright(hand, dealer) { if hand.surrendered { push("escapes") } else { base::outright(hand, dealer) } }
    "#;
    let deals = ["2S 9H 3D 10S 8H 7D", "9S 9H 8D 6S 8H 9D"];
    let steps: [Step; 5] = [
        (ANN, &["stake", "stake 1"]),
        (BEN, &["stake"]),
        (CY, &["pass"]),
        (ANN, &["decline", "go on"]),
        (BEN, &["go on"]),
    ];
    let folder = Folder::new().with("forced.rhai", game);
    assert_others_cannot_tell(&folder, "forced.rhai --seats @Ann,@Ben,@Cy --bank @Cy", &deals, &steps);
}

#[test]
fn no_one_can_tell_that_a_bot_had_no_choice() {
    let game = "const DEAL = [\"down\", \"hole\", \"stake\", \"down\", \"hole\"];\n\
                fn stakes(hand, dealer) { if hand.total < 5 { [1] } else { 1..=3 } }";
    let folder = Folder::new().with("forced.rhai", game).with("bot.rhai", "fn decide(hand, table) { STAND }");
    let sent = |cards: &str| -> Vec<String> {
        let mut server = host_at(&folder, &format!("forced.rhai --seats bot.rhai,@Ann --cards '{cards}'"));
        let mut ann = server.seat("Ann");
        let stream = ann.watch();
        ann.press(&["Ready"]);
        ann.press(&["stake"]);
        server.quit();
        stream.collect()
    };
    assert_eq!(sent("2S 9H 3D 10S 8H 7D"), sent("9S 9H 8D 6S 8H 9D"));
}

#[test]
fn no_command_shows_the_host_a_hidden_card_and_nor_does_a_script_that_prints_one() {
    let game = "const EXTENDS = \"home-pontoon\";\n\
                fn moves(hand, dealer) { print(`peeked at ${hand}`); base::moves(hand, dealer) }";
    let commands = [
        "hint",
        "count",
        "why",
        "example x",
        "stats",
        "who",
        "hand",
        "dealer",
        "twist",
        "stick",
        "buy",
        "deal",
        "",
    ];
    let shown = |cards: &str| {
        let folder = Folder::new().with("loud.rhai", game);
        let mut server = host_at(&folder, &format!("loud.rhai --cards '{cards}'"));
        let mut ann = server.seat("Ann");
        server.host("coach on");
        ann.press(&["Ready"]);
        ann.press(&["stake"]);
        ann.press(&["twist"]);
        server.host("who");
        let in_mid_round = commands.map(|command| server.host(command));
        assert!(server.quit().contains("peeked at"));
        in_mid_round
    };
    let first = shown("5S KD 4S 7D 2C 3D");
    assert_eq!(first, shown("KS 2D 8S 3D 2C 9D"));
    assert!(first[0].contains("Ann's hidden cards"), "{}", first[0]);
}

#[test]
fn the_seed_is_never_sent() {
    let (_folder, mut server) = start("blackjack --seed 7654321");
    let mut ann = server.seat("Ann");
    let stream = ann.watch();
    server.host("seed 1234567");
    ann.press(&["Ready"]);
    server.quit();
    let sent: String = stream.collect();
    assert!(sent.contains("started afresh"));
    assert!(!sent.contains("1234567") && !sent.contains("7654321"));
}
