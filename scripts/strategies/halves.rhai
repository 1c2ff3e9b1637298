//! Counts cards with Wong Halves, whose tags are the closest to what each card is worth.
const EXTENDS = "counter";

const TAGS = #{
    "2": 0.5, "3": 1, "4": 1, "5": 1.5, "6": 1, "7": 0.5, "9": -0.5, "10": -1, J: -1, Q: -1, K: -1, A: -1,
};

// The rest is from `vingtun tune blackjack -s halves --top 18`, for the default table.
const RAMP = [1, 3, 7, 11, 12];
const INSURE_AT = 3;

const COUNTER_FROM = #{
    "Hard 16 v 10: stand": 0, "Pair 10 v 6: split": 4, "Hard 15 v 10: stand": 4,
    "Hard 12 v 3: stand": 2, "Pair 10 v 5: split": 5, "Hard 11 v A: double": 1,
    "Pair 10 v 4: split": 6, "Hard 9 v 2: double": 1, "Hard 12 v 2: stand": 3,
    "Soft 19 v 6: double": 1, "Hard 12 v 4: stand": 0, "Hard 10 v 10: double": 4,
    "Soft 19 v 5: double": 1, "Hard 13 v 2: stand": -1, "Hard 8 v 6: double": 2,
    "Soft 18 v 2: double": 0, "Hard 10 v A: double": 4, "Hard 9 v 7: double": 4,
};
