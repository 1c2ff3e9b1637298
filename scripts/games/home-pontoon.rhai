//! Pontoon as it is played at home in Britain: stake on your first card, then buy or twist.
//! Buy a card for one more first stake, or twist one for nothing, after which you cannot buy.
//! Stick on 15 or more. A pontoon, an ace and a ten, beats five cards that have not bust, which
//! beat any total. Both pay 2:1, and a pontoon takes the bank. The banker wins ties.
//
// This follows the usual British rules, but for three things: a bought card
// is dealt face up, it always costs the first stake, and the banker's five cards take only one stake.

const DEAL = ["down", "hole", "stake", "down", "hole"];
const PLAYER = "punter";
const LABELS = #{ hit: "twist", stand: "stick", dealer: "banker" };
const STRATEGY = "best";

// The most that may be staked on the first card, in bets.
const MAX_STAKE = 3;
// How many hands splitting may make.
const MAX_HANDS = 4;
// The lowest total that may stick with fewer than five cards.
const STAND_FROM = 15;
// Left alone, the banker sticks on this total.
const BANK_STANDS_ON = 17;
// A card for one more first stake.
const BUY = action("buy", #{ add: 1, draw: 1 });

const _MAX_STAKE = setting_is("MAX_STAKE", 1..=100);
const _MAX_HANDS = setting_is("MAX_HANDS", 1..=64);

// Also after a split.
fn is_pontoon(hand) { hand.len == 2 && hand.total == TARGET }
fn is_trick(hand) { hand.len == 5 && !hand.busted }

fn stakes(hand, dealer) { 1..=MAX_STAKE }

fn opening(hand, dealer) {
    if is_pontoon(dealer) { lose("banker has pontoon", "2:1") }
}

fn outright(hand, dealer) {
    if is_pontoon(hand) { win("pontoon", "2:1") } else { base::outright(hand, dealer) }
}

fn moves(hand, dealer) {
    if is_trick(hand) || hand.total == TARGET && !hand.soft { return []; }

    let moves = [HIT];
    if hand.total >= STAND_FROM { moves.push(STAND); }
    if !hand.did(HIT) { moves.push(BUY); }
    if hand.pair && hand.splits + 1 < MAX_HANDS && hand.cards[0].rank == hand.cards[1].rank { moves.push(SPLIT); }
    moves
}

fn dealer_hits(hand, dealer) {
    if dealer.len == 5 || dealer.total == TARGET && !dealer.soft { false } else { at_will(dealer.total < BANK_STANDS_ON) }
}

fn showdown(hand, dealer) {
    if is_trick(dealer) {
        lose("banker has a five-card trick")
    } else if is_trick(hand) {
        win("five-card trick", "2:1")
    } else if dealer.busted {
        win("banker busts")
    } else if hand.total > dealer.total {
        win("higher total")
    } else {
        lose(if hand.total == dealer.total { "banker wins ties" } else { "banker is higher" })
    }
}

fn bank_passes(hand, dealer) {
    is_pontoon(hand) && hand.splits == 0 && !is_pontoon(dealer)
}
