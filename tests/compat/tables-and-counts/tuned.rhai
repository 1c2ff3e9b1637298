//! `ko`, as `vingtun tune` fitted it to blackjack.
const EXTENDS = "counter";

const TAGS = #{
    "A": -1, "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "7": 1, "10": -1, "J": -1, "Q": -1, "K": -1,
};

// It starts below zero, so that a whole shoe ends at +4.
fn playing_count(table) { table.running_count + 4 - 4 * table.setting("DECKS") }

const COUNTER_RAMP_FROM = -5;
const RAMP = [1, 2, 3, 4, 5, 7, 7, 11, 11, 12];
const INSURE_AT = 2;

// Each move is made at its count or above, and not otherwise. The most valuable come first.
const COUNTER_FROM = #{
    "Hard 16 v 10: stand": -6, "Pair 10 v 6: split": 6, "Hard 12 v 3: stand": -1,
    "Pair 10 v 5: split": 7, "Hard 15 v 10: stand": 5, "Hard 11 v A: double": -3,
};
