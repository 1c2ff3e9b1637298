//! My house rules.
//
// Play:   vingtun play {file}
// Price:  vingtun solve {file}
// Check:  vingtun check {file}
const EXTENDS = "{parent}";
{settings}
// A hook changes a rule. This one lets five cards win at once: take the // away to try it.
// `base::` asks the game that this one extends. `vingtun show twenty-one` explains all six hooks.
//
// fn outright(hand, dealer) {
//     if hand.len >= 5 && !hand.busted { win("five cards") } else { base::outright(hand, dealer) }
// }
