//! The blackjack of Sutton and Barto's Example 5.1, and of Gymnasium's Blackjack-v1.
//! Hit or stand, from an endless deck. The dealer draws to 17, and every win pays 1.
//! It is Gymnasium's game with sab=True, except that there a player may hit on 21.

const DECKS = 0;
const STRATEGY = "best";

// There is no peek: against any other hand, a dealer's natural is a plain 21.
fn opening(hand, dealer) {
    if hand.natural {
        if dealer.natural { push("both have a natural") } else { win("natural") }
    }
}
