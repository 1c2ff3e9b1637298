//! My house rules.
//
// Play:   vingtun play {file}
// Solve:  vingtun solve {file}
// Check:  vingtun check {file}
const EXTENDS = "{parent}";
{settings}
// To change a rule, write a function that answers one of the game's questions. This one lets five cards
// win at once. Take the // away from its three lines to try it. `base::` gives the answer of the game
// that this one extends. `vingtun show twenty-one` explains each question.
//
// fn outright(hand, dealer) {
//     if hand.len >= 5 && !hand.busted { win("five cards") } else { base::outright(hand, dealer) }
// }

// `vingtun check` plays each example. At the prompt, `example NAME` writes the last round as a line for this list.
const EXAMPLES = [
{example}];
