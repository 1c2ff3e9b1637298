//! Counts cards with Hi-Lo: bets more as the count rises, and departs from basic strategy with it.
const EXTENDS = "counter";

const TAGS = #{ "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "10": -1, J: -1, Q: -1, K: -1, A: -1 };
const RAMP = [1, 4, 8, 12];
const INSURE_AT = 3;

// Each move is made at its true count or above, and not otherwise. These are Schlesinger's
// Illustrious 18 and Fab 4, for a dealer who peeks and stands on soft 17.
const COUNTER_FROM = #{
    "Hard 14 v 10: surrender": 3, "Hard 15 v 10: surrender": 0,
    "Hard 15 v 9: surrender": 2, "Hard 15 v A: surrender": 1,
    "Pair 10 v 5: split": 5, "Pair 10 v 6: split": 4,
    "Hard 11 v A: double": 1, "Hard 10 v 10: double": 4, "Hard 10 v A: double": 4,
    "Hard 9 v 2: double": 1, "Hard 9 v 7: double": 3,
    "Hard 16 v 10: stand": 0, "Hard 15 v 10: stand": 4, "Hard 16 v 9: stand": 5,
    "Hard 13 v 2: stand": -1, "Hard 13 v 3: stand": -2,
    "Hard 12 v 2: stand": 3, "Hard 12 v 3: stand": 2, "Hard 12 v 4: stand": 0,
    "Hard 12 v 5: stand": -2, "Hard 12 v 6: stand": -1,
};

// The indices that differ when the dealer hits soft 17.
const _WITH_SOFT_17_HIT = #{
    "Hard 11 v A: double": -1, "Hard 10 v A: double": 3,
    "Hard 12 v 6: stand": -3, "Hard 15 v A: surrender": -1,
};

fn counter_from(play, table) {
    // With no hole card there is no peek, and a natural may yet take all that is staked.
    let natural_may_come = table.upcard >= 10 && !table.setting("HOLE_CARD", true);
    if natural_may_come && !play.ends_with("stand") || play !in COUNTER_FROM { return; }
    let changed = if table.setting("H17", false) { _WITH_SOFT_17_HIT[play] };
    changed ?? COUNTER_FROM[play]
}

// The indices are not for a surrender before the peek.
fn accept(offer, hand, table) {
    if offer == SURRENDER { gives_up_early(hand, table) } else { base::accept(offer, hand, table) }
}
