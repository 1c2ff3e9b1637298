//! A betting system that draws lots, and names its table.
const EXTENDS = "basic";
const GAME = "blackjack";
const GAME_SETTINGS = #{ DECKS: 2 };

fn bet(table) {
    let wins = if table.last_net > 0 { (table.recall("wins", 0) + 1) % 3 } else { 0 };
    table.remember("wins", wins);
    wins + table.pick([1, 2])
}

fn decide(hand, table) {
    if table.chance(0.05) { STAND } else { base::decide(hand, table) }
}
