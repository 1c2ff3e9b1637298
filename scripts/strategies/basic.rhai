//! Basic strategy for four to eight decks, following H17, DAS, surrender and the hole card.

// The game that this strategy was written for. It is played when no other game is named.
const GAME = "blackjack";

//   H hit   S stand   P split   - do not split
//   Dh, Ds  double if allowed, else hit or stand
//   Ph      split if doubling after a split is allowed
//   Rh, Rs, Rp  surrender if allowed, else hit, stand or split
const _CHART = #{
    //          2  3  4  5  6  7  8  9  10 A
    "hard 8":  "H  H  H  H  H  H  H  H  H  H ",
    "hard 9":  "H  Dh Dh Dh Dh H  H  H  H  H ",
    "hard 10": "Dh Dh Dh Dh Dh Dh Dh Dh H  H ",
    "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh H ",
    "hard 12": "H  H  S  S  S  H  H  H  H  H ",
    "hard 13": "S  S  S  S  S  H  H  H  H  H ",
    "hard 14": "S  S  S  S  S  H  H  H  H  H ",
    "hard 15": "S  S  S  S  S  H  H  H  Rh H ",
    "hard 16": "S  S  S  S  S  H  H  Rh Rh Rh",
    "hard 17": "S  S  S  S  S  S  S  S  S  S ",
    "hard 18": "S  S  S  S  S  S  S  S  S  S ",

    "soft 12": "H  H  H  H  H  H  H  H  H  H ",
    "soft 13": "H  H  H  Dh Dh H  H  H  H  H ",
    "soft 14": "H  H  H  Dh Dh H  H  H  H  H ",
    "soft 15": "H  H  Dh Dh Dh H  H  H  H  H ",
    "soft 16": "H  H  Dh Dh Dh H  H  H  H  H ",
    "soft 17": "H  Dh Dh Dh Dh H  H  H  H  H ",
    "soft 18": "S  Ds Ds Ds Ds S  S  H  H  H ",
    "soft 19": "S  S  S  S  S  S  S  S  S  S ",
    "soft 20": "S  S  S  S  S  S  S  S  S  S ",

    "pair 2":  "Ph Ph P  P  P  P  -  -  -  - ",
    "pair 3":  "Ph Ph P  P  P  P  -  -  -  - ",
    "pair 4":  "-  -  -  Ph Ph -  -  -  -  - ",
    "pair 6":  "Ph P  P  P  P  -  -  -  -  - ",
    "pair 7":  "P  P  P  P  P  P  -  -  -  - ",
    "pair 8":  "P  P  P  P  P  P  P  P  P  P ",
    "pair 9":  "P  P  P  P  P  -  P  P  -  - ",
    "pair 11": "P  P  P  P  P  P  P  P  P  P ",
};

// The cells that change when the dealer hits soft 17. An ace is 11.
const _WITH_H17 = #{
    "hard 11 v 11": "Dh", "hard 15 v 11": "Rh", "hard 17 v 11": "Rs",
    "soft 18 v 2": "Ds", "soft 19 v 6": "Ds", "pair 8 v 11": "Rp",
};

// With no hole card, a second stake could still be lost to a natural.
const _WITHOUT_HOLE_CARD = #{
    "hard 11 v 10": "H", "hard 11 v 11": "H", "pair 8 v 10": "-", "pair 8 v 11": "-", "pair 11 v 11": "-",
};

fn decide(hand, table) {
    // With no hole card there is no peek, so any surrender is an early one.
    let early = !table.setting("HOLE_CARD", true) && table.can(SURRENDER) && gives_up_early(hand, table);
    let first = if early { [SURRENDER] } else { [] };

    // The last two moves are for a game that forbids what the chart says.
    first + pair_moves(hand, table) + total_moves(hand, table) + [STAND, HIT]
}

// Never insure.
fn accept(offer, hand, table) {
    offer == SURRENDER && gives_up_early(hand, table)
}

// Surrender before the dealer has looked for a natural.
fn gives_up_early(hand, table) {
    !hand.soft && switch table.upcard {
        11 => hand.total in 5..=7 || hand.total in 12..=17 || hand.total == 4 && table.setting("H17", false),
        10 => hand.total in 14..=16,
        _ => false,
    }
}

fn pair_moves(hand, table) {
    if !table.can(SPLIT) || !hand.pair { return []; }
    let value = if hand.soft { 11 } else { hand.total / 2 };
    moves_for(`pair ${value}`, table)
}

fn total_moves(hand, table) {
    let row = if hand.soft { `soft ${hand.total.max(12).min(20)}` } else { `hard ${hand.total.max(8).min(18)}` };
    moves_for(row, table)
}

fn moves_for(row, table) {
    switch cell(row, table) {
        "H" => [HIT],
        "S" => [STAND],
        "Dh" => [DOUBLE, HIT],
        "Ds" => [DOUBLE, STAND],
        "P" => [SPLIT],
        "Ph" if table.setting("DAS", true) => [SPLIT],
        "Rh" => [SURRENDER, HIT],
        "Rs" => [SURRENDER, STAND],
        "Rp" => [SURRENDER, SPLIT],
        _ => [],
    }
}

fn cell(row, table) {
    if type_of(table.upcard) == "f64" {
        throw "basic strategy has no half points: choose `best`, or `tune` a count to this game";
    }
    // Where no card is face up, play as against a ten.
    let upcard = if table.upcard in 2..=11 { table.upcard } else { 10 };
    let name = `${row} v ${upcard}`;
    if !table.setting("HOLE_CARD", true) && name in _WITHOUT_HOLE_CARD {
        _WITHOUT_HOLE_CARD[name]
    } else if table.setting("H17", false) && name in _WITH_H17 {
        _WITH_H17[name]
    } else {
        _CHART[row]?.split()?[upcard - 2] ?? "-"
    }
}
