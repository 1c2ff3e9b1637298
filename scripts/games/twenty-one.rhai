//! The plain game that every other one extends, with the default of every setting and hook.
//! Hit to draw a card, or stand. Over 21 loses. The dealer then draws to 17, and the higher total wins.

// How many decks are in the shoe. 0 draws with replacement: an infinite deck.
const DECKS = 1;

// The ranks in each deck.
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K";

// Card values that differ from the standard ones, as in #{ A: 11, J: 2 }.
// [11, 1] means 11 unless that busts the hand.
const VALUES = #{};

// The highest total that is not bust.
const TARGET = 21;

// Who gets each opening card. "up" and "hole" are the dealer's, face up and face down.
// "down" is the player's, face down to all others. At a "stake", the player sizes the stake.
// At a "raise", the banker may double every stake.
const DEAL = ["player", "up", "player", "hole"];

// Shuffle between rounds once this share of the shoe is dealt. 0 shuffles every round.
const PENETRATION = 0.0;

// How many cards are put aside unseen after each shuffle.
const BURN = 0;
// How many rounds pass while a player who leaves finds a fresh shoe.
const WALK = 6;
// How many play. The others sit before you, and play the game's default strategy.
const SEATS = 1;
// How many hands each seat plays, each for the bet.
const HANDS = 1;
// A seat with two hands may swap their second cards.
const SWITCH = false;
// A smaller bet, other than 0, is raised to this.
const MIN_BET = 1;
// The table limit. A larger bet is cut to it.
const MAX_BET = 1000;

// What each new banker puts in a pot, which limits the stakes and pays the wins. 0 means no pot.
const POT = 0;

// What the player is called.
const PLAYER = "player";

// The game's own words for the moves and the dealer, as in #{ hit: "twist", dealer: "banker" }.
const LABELS = #{};
// How cards are shown: "rank-first" (AS 10H) or "suit-first" (SA, H10).
const NOTATION = "rank-first";

// Whether money is shown.
const BETS = true;

// Who plays when no strategy is named. A script that replaces a function, and names none, is played by "best".
const STRATEGY = "stand-at";

// A round asks the six questions below, in this order. A home game may also answer `score`, `stakes`,
// `dealer_raises`, `dealer_calls`, `bank_passes` and `after_round`.

// What is offered after the deal? Any of INSURE and SURRENDER. Sees the face-up cards.
fn offers(hand, dealer) {
    []
}

// Does the round end before anyone plays? This is the peek, so it sees the hole card.
// Gives a verdict, or nothing to play on.
fn opening(hand, dealer) {
}

// Does this hand end now? Asked whenever the hand has changed. Sees the face-up cards.
// Gives a verdict, or nothing to play on.
fn outright(hand, dealer) {
    if hand.busted {
        lose("bust")
    } else if hand.surrendered {
        lose("surrender", "1:2")
    }
}

// What may the player do? A single move is made without asking, and [] stands.
fn moves(hand, dealer) {
    if hand.total < TARGET && hand.doubles == 0 { [HIT, STAND] } else { [] }
}

// Does the dealer draw another card?
fn dealer_hits(hand, dealer) {
    dealer.total < 17
}

// Who wins, once the dealer has finished?
fn showdown(hand, dealer) {
    if hand.busted {
        lose("bust")
    } else if dealer.busted {
        win("dealer busts")
    } else if hand.total > dealer.total {
        win("higher total")
    } else if hand.total < dealer.total {
        lose("dealer is higher")
    } else {
        push("tie")
    }
}
