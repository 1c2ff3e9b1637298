//! Hi-Lo as it is kept by eye: the decks that are left are judged to the nearest half.
const EXTENDS = "hi-lo";

fn playing_count(table) {
    let half_decks = (table.cards_left / 26.0).round().max(1.0);
    (2 * table.running_count / half_decks).floor()
}
