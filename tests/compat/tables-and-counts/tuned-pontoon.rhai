//! A count, as `vingtun tune` fitted it to pontoon.
const EXTENDS = "counter";

const TAGS = #{
    "A": -2, "2": -1, "7": 1, "8": 1, "9": 1,
};

const COUNTER_RAMP_FROM = 0;
const RAMP = [1, 5, 10, 12];

// Each move is made at its count or above, and not otherwise. The most valuable come first.
const COUNTER_FROM = #{
    "Pair 7 v any: split": 1, "Pair 6 v any: split": 3,
};

// Each move is made below its count, and not otherwise.
const COUNTER_BELOW = #{
    "Hard 15, doubled, 3 cards v any: stand": 3, "Soft 19, 2 cards v any: stand": 4,
};

// The first legal move is made: H hit, S stand, D double, P split, R surrender. Other hands hit.
const COUNTER_COLUMNS = ["any"];
const COUNTER_CHART = #{
    //                            any
    "Hard 8, 4 cards":           "D/H",
    "Hard 9, 3 cards":           "D/H",
    "Hard 9, 4 cards":           "D/H",
    "Hard 10":                   "D/H",
    "Hard 11":                   "D/H",
    "Hard 12, 4 cards":          "D/H",
    "Hard 13, 4 cards":          "D/H",
    "Hard 14, 4 cards":          "D/H",
    "Hard 15":                   "S",
    "Hard 15, 4 cards":          "D/H",
    "Hard 15, doubled":          "H",
    "Hard 15, doubled, 3 cards": "S",
    "Hard 16":                   "S",
    "Hard 16, 4 cards":          "D/H",
    "Hard 16, doubled":          "H",
    "Hard 16, doubled, 3 cards": "S",
    "Hard 17":                   "S",
    "Hard 17, 4 cards":          "H",
    "Hard 17, doubled":          "H",
    "Hard 17, doubled, 3 cards": "S",
    "Hard 18":                   "S",
    "Hard 18, doubled":          "S",
    "Hard 19":                   "S",
    "Hard 19, doubled":          "S",
    "Hard 20":                   "S",
    "Hard 20, doubled":          "S",
    "Soft 15, 4 cards":          "D/H",
    "Soft 15, doubled":          "H",
    "Soft 16, 4 cards":          "D/H",
    "Soft 16, doubled":          "H",
    "Soft 17, 4 cards":          "D/H",
    "Soft 17, doubled":          "H",
    "Soft 18, 4 cards":          "D/H",
    "Soft 18, doubled":          "H",
    "Soft 19":                   "D/H",
    "Soft 19, 2 cards":          "S",
    "Soft 19, doubled":          "H",
    "Soft 20":                   "D/H",
    "Soft 20, 2 cards":          "S",
    "Soft 20, doubled":          "H",
    "Soft 21":                   "D/H",
    "Soft 21, doubled":          "H",
    "Soft 21, doubled, 3 cards": "S",
    "Pair 8":                    "P",
    "Pair A":                    "P",
};
