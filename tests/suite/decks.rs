//! Deck files as people save them.

use crate::support::{Folder, Ran, utf16, vingtun};

const ROUND: &str = "punter\npunter: CA, H9\ndealer: D5, HQ, S8\n";

fn deal(contents: impl AsRef<[u8]>, options: &str) -> Ran {
    Folder::new().with("deck.txt", contents).run(&format!("--plain -f deck.txt {options}"))
}

#[test]
fn every_way_of_saving_a_deck_plays_the_same_round() {
    for text in [
        "CA, D5, H9, HQ, S8",
        "ac;5d;9h;qh;8s;;\r\n",
        "\u{feff}My deck\r\n\r\nCA\r\nD5\r\nH9\r\nHQ\r\nS8\r\nST",
        "[\"A♣\", \"5♦\", \"9♥\", \"Q♥\", \"8♠\"]",
        "CAD5H9HQS8S10",
        "# the punter wins\rCA\tD5 # the first two\rH9 HQ S8",
    ] {
        assert_eq!(deal(text, "").ok(), ROUND, "{text}");
    }
    assert_eq!(deal(utf16("CA, D5,\r\nH9, HQ, S8"), "").ok(), ROUND);
    assert_eq!(deal("S2, S8, HQ, H9, D5, CA", "--from-bottom").ok(), ROUND);
}

#[test]
fn the_option_has_three_names_and_a_default_file() {
    let folder = Folder::new().with("defaultDeckFile.txt", "CA, D5, H9, HQ, S8");
    for line in ["-f --plain", "--plain --deckFile", "deal vingt-un --plain --deck-file=defaultDeckFile.txt"]
    {
        assert_eq!(folder.run(line).ok(), ROUND);
    }
    folder.run("deal -f blackjack").fails(1, &["`blackjack` was not found", "vingtun deal blackjack -f"]);
}

#[test]
fn a_word_that_is_no_card_is_refused_even_where_the_round_never_gets() {
    for word in ["D1", "CAA", "C23"] {
        deal(format!("CA, D5, H9,\nHQ, S8, {word}"), "")
            .fails(1, &[&format!("`{word}` is not a card"), "deck.txt:2:9"]);
    }
}

#[test]
fn a_card_that_the_shoe_lacks_is_refused() {
    deal("CA, D5, H9, HQ, S8, CA", "")
        .fails(1, &["`CA` is listed 2 times", "deck.txt:1:21", "--set DECKS=2"]);
    assert_eq!(deal("CA, D5, H9, HQ, S8, CA", "--set DECKS=2").ok(), ROUND);
    deal("CA, D5, H9", "--set 'RANKS=A 9'").fails(1, &["`D5` is not in this game's shoe", "deck.txt:1:5"]);
}

#[test]
fn no_other_deck_is_ever_played_instead() {
    deal("", "").fails(1, &["`deck.txt` holds no cards"]);
    deal("# nothing\n,,\n", "").fails(1, &["`deck.txt` holds no cards"]);
    deal("CA, D5, H9, HQ", "").fails(1, &["the deck ran out after its 4 cards"]);
    deal(format!("CA, D5, H9, HQ, S8{}", " ".repeat(1 << 20)), "").fails(1, &["larger than 1 MiB"]);
    deal(b"PK\x03\x04\0\0zipped by a spreadsheet", "").fails(1, &["not a text file"]);
    vingtun("-f").fails(1, &["`defaultDeckFile.txt` was not found"]);
    vingtun("-f .").fails(1, &["cannot read the deck file `.`"]);
    vingtun("--cards ''").fails(1, &["holds no cards"]);
}

#[test]
fn check_takes_cards_that_look_like_totals_for_a_deck() {
    let check = |text: &str| Folder::new().with("deck.txt", text).run("check deck.txt");
    assert!(check("S5, SJ, D9, H7, H5, S8").ok().contains("a deck of 6 cards"));
    assert!(check("S5, SJ, D9, H7, H5, S8, H11").err.contains("`H11` is not a card"));
}
