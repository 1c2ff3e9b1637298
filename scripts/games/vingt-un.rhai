//! One punter against the dealer, who draws until ahead. An ace is always 11.
//! Hit to draw a card, or stand; over 21 loses. You win if you are dealt 21, or if the dealer goes over.

// When vingtun plays the punter, it draws until the total is this or more.
// Your own moves must follow this only if FORCED is on.
const STAND_AT = 17;

// Who wins when both are dealt 21: "punter", "dealer" or "push".
const BOTH_21 = "punter";

// Who wins when both are dealt 22: "punter", "dealer" or "push".
const BOTH_22 = "dealer";

// The punter has no choice, and must draw to STAND_AT.
const FORCED = false;

const VALUES = #{ A: 11 };
const PLAYER = "punter";
const NOTATION = "suit-first";
const BETS = false;

const _BOTH_21 = setting_is("BOTH_21", ["punter", "dealer", "push"]);
const _BOTH_22 = setting_is("BOTH_22", ["punter", "dealer", "push"]);

// 21 on the deal wins at once. A lone pair of aces is not settled here:
// it busts when that player's turn comes.
fn opening(hand, dealer) {
    if hand.natural && dealer.natural {
        award(BOTH_21, `both are dealt ${TARGET}`)
    } else if hand.natural {
        win(`dealt ${TARGET}`)
    } else if dealer.natural {
        lose(`dealer is dealt ${TARGET}`)
    } else if hand.busted && dealer.busted {
        award(BOTH_22, "both are dealt 22")
    }
}

fn award(winner, reason) {
    switch winner {
        "punter" => win(reason),
        "dealer" => lose(reason),
        _ => push(reason),
    }
}

fn moves(hand, dealer) {
    if FORCED { [house_move(hand)] } else { base::moves(hand, dealer) }
}

// How the punter plays when no one else does.
fn decide(hand, table) {
    house_move(hand)
}

fn house_move(hand) {
    if hand.total < STAND_AT { HIT } else { STAND }
}

// The dealer draws until ahead, so there are no ties.
fn dealer_hits(hand, dealer) {
    dealer.total <= hand.total
}

// The punter and the dealer are dealt a card in turn, twice. Then the punter draws, and then the dealer.
const EXAMPLES = [
    #{ name: "a dealt 21 wins", cards: "SA H10 DK C9", net: 1 },
    #{ name: "the dealer's dealt 21 wins", cards: "S10 HA D9 CK", net: -1 },
    #{ name: "two 21s, to the punter", set: #{ BOTH_21: "punter" }, cards: "SA HA DK CQ", net: 1 },
    #{ name: "two 21s, to the dealer", set: #{ BOTH_21: "dealer" }, cards: "SA HA DK CQ", net: -1 },
    #{ name: "two 22s, to the dealer", set: #{ BOTH_22: "dealer" }, cards: "SA HA DA CA", net: -1 },
    #{ name: "two 22s, to the punter", set: #{ BOTH_22: "punter" }, cards: "SA HA DA CA", net: 1 },
    #{ name: "a lone pair of aces is bust", cards: "SA H10 DA C9", net: -1 },
    #{ name: "the dealer draws on a tie", cards: "S10 H10 D9 C9 HK", moves: "stand", net: 1 },
];
