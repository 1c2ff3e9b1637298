//! The parent of the counts: basic strategy, with bets, insurance and index plays that follow a count.
const EXTENDS = "basic";

// What each rank or card adds to the running count.
const TAGS = #{};

// The bet at a betting count of COUNTER_RAMP_FROM or less, then at each count above it. The last
// serves for all higher counts.
const RAMP = [1];
// The betting count of the first bet in RAMP.
const COUNTER_RAMP_FROM = 0;

// Go to a fresh shoe at this betting count or below. No count is as low as the default.
const LEAVE_AT = -100000;
// From this betting count, play two hands, each for three quarters of the bet. No count is as high as the default.
const TWO_HANDS_AT = 100000;
// By a side bet's name, the betting count from which it is staked, as in #{ "lucky-ladies": 7 }. A side bet
// that is not named here is always staked.
const SIDE_BET_AT = #{};
// How much is staked on a side bet.
const COUNTER_SIDE_STAKE = 1;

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

const _COUNTER_IS_BASIC = COUNTER_CHART.is_empty();
const _COUNTER_CHECK = check_plays(COUNTER_FROM.keys() + COUNTER_BELOW.keys(), COUNTER_CHART.keys(), COUNTER_COLUMNS);

// Bet by the ramp.
fn bet(table) {
    if RAMP.is_empty() { throw "RAMP has no bet in it: write at least one, as in [1]"; }
    let count = table.betting_count;
    if count <= LEAVE_AT { return LEAVE; }

    let step = count - COUNTER_RAMP_FROM;
    let bet = RAMP[step.max(0).min(RAMP.len - 1)];
    if count < TWO_HANDS_AT { return bet; }

    let each = (0.75 * bet).round().to_int();
    [each, each]
}

// Stake on a side bet by the count.
fn side_bet(name, table) {
    if name in SIDE_BET_AT && table.betting_count < SIDE_BET_AT[name] { 0 } else { COUNTER_SIDE_STAKE }
}

// Insure by the count. Surrender by an index if there is one, and otherwise as usual.
fn accept(offer, hand, table) {
    if offer == INSURE { return table.count_reaches(INSURE_AT); }

    if _COUNTER_IS_BASIC {
        let as_pair = if hand.pair { counter_index(offer, counter_pair(hand), table) };
        as_pair ?? counter_index(offer, counter_row(hand), table) ?? base::accept(offer, hand, table)
    } else {
        let usual = counter_charted(hand, hand.pair, table);
        let row = if SPLIT in usual { counter_pair(hand) } else { counter_row(hand) };
        counter_index(offer, row, table) ?? (usual[0] == offer)
    }
}

// Go through the moves in a counter's order. Make the first that its index calls for or,
// where a move has no index, the first that is the usual play.
fn decide(hand, table) {
    let is_pair = hand.pair && table.can(SPLIT);
    let usual = if _COUNTER_IS_BASIC { base::decide(hand, table) } else { counter_charted(hand, is_pair, table) };
    usual = usual.filter(|move| table.can(move));

    let actions = table.moves.filter(|move| move !in [HIT, STAND, DOUBLE, SPLIT, SURRENDER]);
    for move in [SURRENDER, SPLIT, DOUBLE] + actions + [STAND] {
        if !table.can(move) { continue; }

        // A pair that is split, or would be but for surrender, has a row of its own.
        let as_pair = is_pair && (move == SPLIT || move == SURRENDER && SPLIT in usual);
        let row = if as_pair { counter_pair(hand) } else { counter_row(hand) };
        let is_usual = usual.len > 0 && usual[0] == move;
        usual = usual.filter(|other| other != move);
        if counter_index(move, row, table) ?? is_usual { return [move] + usual; }
    }
    usual + [HIT, STAND] + table.moves
}

// Whether the count calls for this move. It gives nothing if the move has no index here.
fn counter_index(move, row, table) {
    let play = `${row} v ${counter_column(table)}: ${move.name}`;
    let from = counter_from(play, table);
    if from != () {
        table.count_reaches(from)
    } else if play in COUNTER_BELOW {
        !table.count_reaches(COUNTER_BELOW[play])
    }
}

// The count from which a play is made. A count whose indices depend on the rules replaces this.
fn counter_from(play, table) {
    COUNTER_FROM[play]
}

// The name of a hand's row, as in "Hard 16". A chart may have a row of its own for a doubled
// hand, and for a hand of so many cards.
fn counter_row(hand) {
    let row = `${if hand.soft { "Soft" } else { "Hard" }} ${hand.total}`;
    if _COUNTER_IS_BASIC { return row; }
    if hand.doubles > 0 && `${row}, doubled` in COUNTER_CHART { row += ", doubled"; }
    let by_length = `${row}, ${hand.len} cards`;
    if by_length in COUNTER_CHART { by_length } else { row }
}

// The name of a pair's row, as in "Pair 8".
fn counter_pair(hand) {
    if hand.soft { "Pair A" } else { `Pair ${hand.total / 2}` }
}

// The name of the dealer's column: the upcard, or the total of several cards, as in "h16".
fn counter_column(table) {
    if _COUNTER_IS_BASIC || table.dealer.len == 1 {
        if table.upcard == 11 { "A" } else { `${table.upcard}` }
    } else if table.dealer.len == 0 {
        "any"
    } else {
        `${if table.dealer.soft { "s" } else { "h" }}${table.dealer.total}`
    }
}

// The moves that the chart gives, the first choice first. A hand that is not in the chart hits.
fn counter_charted(hand, is_pair, table) {
    let rows = if is_pair { [counter_pair(hand), counter_row(hand)] } else { [counter_row(hand)] };
    let column = COUNTER_COLUMNS.index_of(counter_column(table));
    let moves = [];
    for row in rows {
        if column >= 0 && row in COUNTER_CHART { moves += chart_moves(COUNTER_CHART[row], column); }
    }
    moves + [HIT, STAND]
}
