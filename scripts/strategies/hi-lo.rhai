//! Counts cards with Hi-Lo: bets more as the count rises, and departs from basic strategy with it.
const EXTENDS = "basic";

// What each rank adds to the running count.
const TAGS = #{ "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "10": -1, J: -1, Q: -1, K: -1, A: -1 };

// The bet at a true count of 0 or less, then at +1, +2 and so on. The last serves for all above.
const RAMP = [1, 2, 4, 6, 8, 10];

// Insure from this true count.
const INSURE_AT = 3;

// Each play is made at its true count or above. Below a double or a stand index, hit. An ace is 11.
// These are Schlesinger's Illustrious 18 and Fab 4, for a dealer who peeks and stands on soft 17.
const _SURRENDER_AT = #{ "14 v 10": 3, "15 v 10": 0, "15 v 9": 2, "15 v 11": 1 };
const _SPLIT_AT = #{ "20 v 5": 5, "20 v 6": 4 };
const _DOUBLE_AT = #{ "11 v 11": 1, "10 v 10": 4, "10 v 11": 4, "9 v 2": 1, "9 v 7": 3 };
const _STAND_AT = #{
    "16 v 10": 0, "15 v 10": 4, "16 v 9": 5, "13 v 2": -1, "13 v 3": -2,
    "12 v 2": 3, "12 v 3": 2, "12 v 4": 0, "12 v 5": -2, "12 v 6": -1,
};

// Those that differ when the dealer hits soft 17.
const _WITH_SOFT_17_HIT = #{
    "DOUBLE 11 v 11": -1, "DOUBLE 10 v 11": 3, "STAND 12 v 6": -3, "SURRENDER 15 v 11": -1,
};

fn bet(table) {
    RAMP[table.true_count.max(0).min(RAMP.len - 1)]
}

fn accept(offer, hand, table) {
    if offer == INSURE { table.true_count >= INSURE_AT } else { base::accept(offer, hand, table) }
}

fn decide(hand, table) {
    let basic = base::decide(hand, table).filter(|move| table.can(move));
    if hand.soft { return basic; }
    let spot = `${hand.total} v ${table.upcard}`;

    // With no hole card there is no peek, and a natural may yet take all that is staked.
    let natural_may_come = table.upcard >= 10 && !table.setting("HOLE_CARD", true);

    // Surrender is considered first.
    if table.can(SURRENDER) {
        let by_index = spot in _SURRENDER_AT && !natural_may_come;
        let gives_up = if by_index { reaches(SURRENDER, _SURRENDER_AT, spot, table) } else { basic[0] == SURRENDER };
        if gives_up { return SURRENDER; }
    }
    let basic = basic.filter(|move| move != SURRENDER);

    if basic[0] == SPLIT {
        basic
    } else if table.can(SPLIT) && reaches(SPLIT, _SPLIT_AT, spot, table) {
        [SPLIT]
    } else if table.can(DOUBLE) && spot in _DOUBLE_AT && !natural_may_come {
        if reaches(DOUBLE, _DOUBLE_AT, spot, table) { [DOUBLE] } else { [HIT] + basic }
    } else if spot in _STAND_AT {
        if reaches(STAND, _STAND_AT, spot, table) { [STAND] + basic } else { [HIT] + basic }
    } else {
        basic
    }
}

fn reaches(move, indices, spot, table) {
    let changed = if table.setting("H17", false) { _WITH_SOFT_17_HIT[`${move} ${spot}`] };
    spot in indices && table.true_count >= (changed ?? indices[spot])
}
