const EXTENDS = "hi-lo";

fn playing_count(table) { table.running_count * 52.0 / table.cards_left + 0.5 }
