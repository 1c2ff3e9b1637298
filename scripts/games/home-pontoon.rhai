//! Pontoon as it is played at home in Britain: stake on your first card, then buy or twist.
//! Buy a card face down for one or two more first stakes, or twist one face up for nothing, after which you
//! cannot buy. Stick on 15 or more. A pontoon, an ace and a ten, beats five cards that have not bust, which
//! beat any total. Both pay 2:1, to either side. The banker wins ties.
//
// This is the form that pagat.com describes, with the price of a card in whole first stakes.

const DEAL = ["down", "hole", "stake", "down", "hole"];
const PLAYER = "punter";
const LABELS = #{ hit: "twist", stand: "stick", dealer: "banker" };
const STRATEGY = "best";
// The pack is shuffled only after a pontoon, or when it runs out.
const PENETRATION = 1.0;

// The most that may be staked on the first card, in bets.
const MAX_STAKE = 3;
// How many hands splitting may make.
const MAX_HANDS = 4;
// The lowest total that may stick with fewer than five cards.
const STAND_FROM = 15;
// Left alone, the banker sticks on this total.
const BANK_STANDS_ON = 17;
// A card face down, for one more first stake.
const BUY = action("buy", #{ add: 1, draw: 1, down: true });
// The same for two first stakes. A card never costs more than the last one that was bought.
const BUY_TWO = action("buy-two", #{ add: 2, draw: 1, down: true });

const _MAX_STAKE = setting_is("MAX_STAKE", 1..=100);
const _MAX_HANDS = setting_is("MAX_HANDS", 1..=64);

// A pontoon is 21 in two cards, even after a split.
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
    if !hand.did(HIT) && !hand.did(BUY) { moves.push(BUY_TWO); }
    if hand.pair && hand.splits + 1 < MAX_HANDS && hand.cards[0].rank == hand.cards[1].rank { moves.push(SPLIT); }
    moves
}

fn dealer_hits(hand, dealer) {
    if dealer.len == 5 || dealer.total == TARGET && !dealer.soft { false } else { at_will(dealer.total < BANK_STANDS_ON) }
}

fn showdown(hand, dealer) {
    if is_trick(dealer) {
        lose("banker has a five-card trick", "2:1")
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

// A pontoon that was not made by a split takes the bank.
fn bank_passes(hand, dealer) {
    is_pontoon(hand) && hand.splits == 0 && !is_pontoon(dealer)
}

fn after_round(round) {
    if is_pontoon(round.dealer) || round.hands.some(|hand| is_pontoon(hand)) { [SHUFFLE] } else { [] }
}
