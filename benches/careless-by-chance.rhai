//! Basic strategy, but one time in fifty it stands by mistake.
const EXTENDS = "basic";

fn decide(hand, table) {
    if table.chance(0.02) { STAND } else { base::decide(hand, table) }
}
