//! `hi-lo`, as `vingtun tune` fitted it to blackjack DECKS=2 MIN_BET=10.
const EXTENDS = "counter";
const GAME = "blackjack";
const GAME_SETTINGS = #{ DECKS: 2, MIN_BET: 10 };

const TAGS = #{
    "A": -1, "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "10": -1, "J": -1, "Q": -1, "K": -1,
};

const COUNTER_RAMP_FROM = 0;
const RAMP = [40, 70, 120, 160, 220, 300, 320, 400, 460, 480];
const LEAVE_AT = -3;
const TWO_HANDS_AT = 3;
const INSURE_AT = 2;

// Each move is made at its count or above, and not otherwise. The most valuable come first.
const COUNTER_FROM = #{
    "Pair 10 v 5: split": 4, "Pair 10 v 6: split": 4, "Hard 16 v 10: stand": 1,
};

// The first legal move is made: H hit, S stand, D double, P split, R surrender. Other hands hit.
const COUNTER_COLUMNS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
const COUNTER_CHART = #{
    //          2   3   4   5   6   7   8   9   10  A
    "Hard 9":  "D/H D/H D/H D/H D/H H   H   H   H   H",
    "Hard 10": "D/H D/H D/H D/H D/H D/H D/H D/H H   H",
    "Hard 11": "D/H D/H D/H D/H D/H D/H D/H D/H D/H D/H",
    "Hard 12": "H   H   S   S   S   H   H   H   H   H",
    "Hard 13": "S   S   S   S   S   H   H   H   H   H",
    "Hard 14": "S   S   S   S   S   H   H   H   H   H",
    "Hard 15": "S   S   S   S   S   H   H   H   H   H",
    "Hard 16": "S   S   S   S   S   H   H   H   H   H",
    "Hard 17": "S   S   S   S   S   S   S   S   S   S",
    "Hard 18": "S   S   S   S   S   S   S   S   S   S",
    "Hard 19": "S   S   S   S   S   S   S   S   S   S",
    "Hard 20": "S   S   S   S   S   S   S   S   S   S",
    "Soft 12": "H   H   H   D/H D/H H   H   H   H   H",
    "Soft 13": "H   H   H   D/H D/H H   H   H   H   H",
    "Soft 14": "H   H   H   D/H D/H H   H   H   H   H",
    "Soft 15": "H   H   D/H D/H D/H H   H   H   H   H",
    "Soft 16": "H   H   D/H D/H D/H H   H   H   H   H",
    "Soft 17": "H   D/H D/H D/H D/H H   H   H   H   H",
    "Soft 18": "S   D/S D/S D/S D/S S   S   H   H   S",
    "Soft 19": "S   S   S   S   S   S   S   S   S   S",
    "Soft 20": "S   S   S   S   S   S   S   S   S   S",
    "Pair 2":  "P   P   P   P   P   P   -   -   -   -",
    "Pair 3":  "P   P   P   P   P   P   -   -   -   -",
    "Pair 4":  "-   -   -   P   P   -   -   -   -   -",
    "Pair 6":  "P   P   P   P   P   P   -   -   -   -",
    "Pair 7":  "P   P   P   P   P   P   P   -   -   -",
    "Pair 8":  "P   P   P   P   P   P   P   P   P   P",
    "Pair 9":  "P   P   P   P   P   -   P   P   -   -",
    "Pair A":  "P   P   P   P   P   P   P   P   P   P",
};

// Checksum df9b7a91. If you edit this script, `vingtun tune` will not write over it.
