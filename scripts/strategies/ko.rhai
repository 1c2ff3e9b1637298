//! Counts cards with Knock-Out, which needs no division by the decks that are left.
const EXTENDS = "counter";

const TAGS = #{ "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "7": 1, "10": -1, J: -1, Q: -1, K: -1, A: -1 };

// The count starts below zero, so that a whole shoe ends at +4.
fn playing_count(table) { table.running_count + 4 - 4 * table.setting("DECKS") }

// The rest is from `vingtun tune blackjack -s ko --top 18`, for the default table.
const COUNTER_RAMP_FROM = -4;
const RAMP = [1, 3, 4, 5, 7, 8, 10, 11, 12];
const INSURE_AT = 2;

const COUNTER_FROM = #{
    "Hard 16 v 10: stand": -6, "Pair 10 v 6: split": 6, "Hard 12 v 3: stand": -1,
    "Pair 10 v 5: split": 7, "Hard 15 v 10: stand": 5, "Hard 11 v A: double": -3,
    "Hard 12 v 2: stand": 3, "Pair 10 v 4: split": 9, "Hard 9 v 2: double": -3,
    "Hard 10 v 10: double": 3, "Soft 19 v 6: double": -4, "Hard 12 v 4: stand": -7,
    "Soft 19 v 5: double": -2, "Hard 8 v 6: double": -1, "Hard 10 v A: double": 3,
    "Hard 9 v 7: double": 4, "Soft 18 v 2: double": -5, "Soft 19 v 4: double": 2,
};
