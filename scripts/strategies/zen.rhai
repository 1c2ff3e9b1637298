//! Counts cards with Zen, whose tags go up to 2.
const EXTENDS = "counter";

const TAGS = #{ "2": 1, "3": 1, "4": 2, "5": 2, "6": 2, "7": 1, "10": -2, J: -2, Q: -2, K: -2, A: -1 };

// The rest is from `vingtun tune blackjack -s zen --top 18`, for the default table.
const COUNTER_RAMP_FROM = 1;
const RAMP = [1, 3, 5, 8, 10, 12];
const INSURE_AT = 5;

const COUNTER_FROM = #{
    "Hard 16 v 10: stand": 0, "Hard 12 v 3: stand": 2, "Hard 15 v 10: stand": 6,
    "Pair 10 v 6: split": 7, "Pair 10 v 5: split": 8, "Hard 11 v A: double": 2,
    "Hard 12 v 2: stand": 5, "Hard 9 v 2: double": 2, "Pair 10 v 4: split": 10,
    "Hard 12 v 4: stand": 0, "Soft 19 v 6: double": 1, "Hard 13 v 2: stand": -1,
    "Hard 10 v 10: double": 7, "Soft 19 v 5: double": 2, "Hard 8 v 6: double": 3,
    "Soft 18 v 2: double": 1, "Hard 12 v 6: stand": -2, "Pair 10 v 3: split": 13,
};
