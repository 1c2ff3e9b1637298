const EXTENDS = "counter";
const TAGS = #{ "4": 1, "5": 1.5, "6": 1, "7H": 1, "7D": 1, "10": -1, J: -1, Q: -1, K: -1 };
const RAMP = [1, 2, 4, 8];
const COUNTER_FROM = #{ "Hard 16 v 10: stand": 0, "Pair 10 v 6: split": 5 };

fn playing_count(table) {
    let half_decks = (table.cards_left / 26.0).round().max(1.0);
    (2 * table.running_count / half_decks).floor()
}

fn betting_count(table) { table.playing_count + 1 }
