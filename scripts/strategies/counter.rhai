//! The parent of the counts: basic strategy, with bets, insurance and index plays that follow a count.
const EXTENDS = "basic";

// What each rank or card adds to the running count.
const TAGS = #{};

// The bet at a betting count of COUNTER_RAMP_FROM or less, then at each count above it. The last
// serves for all higher counts.
const RAMP = [1];
// The betting count of the first bet in RAMP.
const COUNTER_RAMP_FROM = 0;

// Insure from this playing count.
const INSURE_AT = 1000;

// Each of these moves is made at its playing count or above, and not otherwise, as in
// "Hard 16 v 10: stand": 0. Surrender is considered first, then split, double and stand.
const COUNTER_FROM = #{};
// Each of these is made below its count, and not otherwise.
const COUNTER_BELOW = #{};

// The play where there is no index, in place of basic strategy. `tune` writes it.
const COUNTER_CHART = #{};
// What the dealer shows in each column of COUNTER_CHART.
const COUNTER_COLUMNS = [];

const _COUNTER_PLAYS = counter_check(COUNTER_FROM.keys() + COUNTER_BELOW.keys());

fn bet(table) {
    if RAMP.is_empty() { throw "RAMP has no bet in it: write at least one, as in [1]"; }
    let count = table.betting_count ?? table.true_count;
    RAMP[(count - COUNTER_RAMP_FROM).max(0).min(RAMP.len - 1)]
}

// A script may hand over a map in the table's place, with no more than a true count in it.
fn counter_count(table) {
    table.playing_count ?? table.true_count
}

fn accept(offer, hand, table) {
    if offer == INSURE { return counter_count(table) >= INSURE_AT; }
    let charted = counter_charted(hand, hand.pair, table);
    if charted != () {
        let row = if SPLIT in charted { counter_pair(hand) } else { counter_row(hand) };
        return counter_says(offer, row, table) ?? (charted[0] == offer);
    }
    let usual = base::accept(offer, hand, table);
    let as_pair = if hand.pair { counter_says(offer, counter_pair(hand), table) };
    as_pair ?? counter_says(offer, counter_row(hand), table) ?? usual
}

fn decide(hand, table) {
    let is_pair = table.can(SPLIT) && hand.pair;
    let usual = counter_charted(hand, is_pair, table) ?? base::decide(hand, table);
    usual = usual.filter(|move| table.can(move));
    let total = counter_row(hand);
    let pair = if is_pair { counter_pair(hand) } else { total };

    if table.can(SURRENDER) {
        let row = if SPLIT in usual { pair } else { total };
        if counter_says(SURRENDER, row, table) ?? (SURRENDER in usual.extract(0, 1)) { return SURRENDER; }
        usual = usual.filter(|move| move != SURRENDER);
    }
    let legal = table.moves ?? [];
    let actions = legal.filter(|move| move !in [HIT, STAND, DOUBLE, SPLIT, SURRENDER]);
    for move in ([SPLIT, DOUBLE] + actions + [STAND]).filter(|move| table.can(move)) {
        let others = usual.filter(|other| other != move);
        let row = if move == SPLIT { pair } else { total };
        if counter_says(move, row, table) ?? (move in usual.extract(0, 1)) { return [move] + others; }
        usual = others;
    }
    usual + [HIT, STAND] + legal
}

// Whether an index says to make the move; or nothing, if there is no index.
fn counter_says(move, row, table) {
    let word = `${move}`.split('"').get(1) ?? `${move}`.to_lower();
    let play = `${row} v ${counter_column(table)}: ${word}`;
    let from = counter_from(play, table);
    if from != () {
        counter_count(table) >= from
    } else if play in COUNTER_BELOW {
        counter_count(table) < COUNTER_BELOW[play]
    }
}

fn counter_from(play, table) {
    COUNTER_FROM[play]
}

// A chart may have a row of its own for a doubled hand, and for one of so many cards.
fn counter_row(hand) {
    let row = `${if hand.soft { "Soft" } else { "Hard" }} ${hand.total}`;
    if COUNTER_CHART.is_empty() { return row; }
    if hand.doubles > 0 && `${row}, doubled` in COUNTER_CHART { row += ", doubled"; }
    let finer = `${row}, ${hand.len} cards`;
    if finer in COUNTER_CHART { finer } else { row }
}

fn counter_pair(hand) {
    if hand.soft { "Pair A" } else { `Pair ${hand.total / 2}` }
}

fn counter_column(table) {
    if COUNTER_CHART.is_empty() || table.dealer.len == 1 {
        if table.upcard == 11 { "A" } else { `${table.upcard}` }
    } else if table.dealer.len == 0 {
        "any"
    } else {
        `${if table.dealer.soft { "s" } else { "h" }}${table.dealer.total}`
    }
}

// The moves that the chart gives, the first choice first; or nothing, if there is no chart.
fn counter_charted(hand, is_pair, table) {
    if COUNTER_CHART.is_empty() { return; }
    let as_pair = if is_pair { counter_cell(counter_pair(hand), table) } else { [] };
    let codes = as_pair + counter_cell(counter_row(hand), table);

    codes.map(|code| #{ H: HIT, S: STAND, D: DOUBLE, P: SPLIT, R: SURRENDER }[code] ?? action(code)) + [HIT, STAND]
}

fn counter_cell(row, table) {
    let column = COUNTER_COLUMNS.index_of(counter_column(table));
    if column < 0 || row !in COUNTER_CHART { return []; }
    COUNTER_CHART[row].split()[column].split("/").filter(|code| code != "-")
}

// A play that is misspelt would never be made, so it is refused.
fn counter_check(plays) {
    for play in plays {
        let parts = play.split(" v ").map(|part| part.split(": "));
        let is_sound = parts.len == 2 && parts[1].len == 2 && counter_is_cell(parts[0][0], parts[1][0]);
        if !is_sound || parts[1][1] != parts[1][1].to_lower() {
            throw `"${play}" is not a play: write it as in "Hard 16 v 10: stand" or "Pair A v A: split"`;
        }
        let word = parts[1][1];
        if word == "hit" {
            throw `"${play}" must name the other move: to hit below 0, write ": stand": 0 in COUNTER_FROM`;
        }
        if word !in ["stand", "double", "split", "surrender"] { let known = action(word); }
    }
}

fn counter_is_cell(row, column) {
    let words = row.split(" ");
    let is_row = words.len == 2 && words[0] in ["Hard", "Soft", "Pair"] && counter_is_number(words[1]);
    let is_upcard = column == "A" || column != "11" && counter_is_number(column);
    (is_row || row == "Pair A" || row in COUNTER_CHART) && (is_upcard || column in COUNTER_COLUMNS)
}

fn counter_is_number(text) {
    text != "" && text.to_chars().all(|digit| digit in "0123456789.")
}
