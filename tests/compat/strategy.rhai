//! A strategy that uses every hook, and all of the table.
const TAGS = #{ "4": 1, "5": 2, "10": -1, Q: -1, K: -1 };
const STAND_FROM = 17;

fn bet(table) {
    let losses = if table.last_net < 0 { table.recall("losses", 0) + 1 } else { 0 };
    table.remember("losses", losses);
    if table.running_count < -6 { 0 } else if table.bankroll < -20 { table.last_bet.max(1) } else { 1 + losses }
}

fn accept(offer, hand, table) {
    if offer == INSURE { table.unseen("K") * 12 > table.cards_left } else { table.random() < 0.25 }
}

fn decide(hand, table) {
    if table.is_free(DOUBLE) || table.can(DOUBLE) && hand.total == 11 && hand.index == 0 {
        DOUBLE
    } else if SPLIT in table.moves && hand.split_from != 11 && !table.dealer.soft && table.setting("DAS") {
        SPLIT
    } else if hand.total + table.true_count.sign() >= STAND_FROM || table.upcard < 7 && hand.total > 12 {
        STAND
    } else {
        [HIT, STAND]
    }
}
