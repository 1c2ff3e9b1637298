// Built on hi-lo, with helpers of its own that are named as the hooks of a count.
const EXTENDS = "hi-lo";
const RAMP_FROM = 2;
const INDICES = #{ "12 v 2": 1 };

fn playing_count(table) { table.running_count / 3 }
fn betting_count(table) { playing_count(table) - RAMP_FROM }

fn bet(table) { if betting_count(table) > 0 { 2 * base::bet(table) } else { base::bet(table) } }

fn decide(hand, table) {
    let index = INDICES[`${hand.total} v ${table.upcard}`] ?? 99;
    let usual = base::decide(hand, table);
    if !hand.soft && playing_count(table) >= index { [STAND] + usual } else { usual }
}
