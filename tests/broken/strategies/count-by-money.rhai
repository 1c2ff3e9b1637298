const EXTENDS = "hi-lo";

fn betting_count(table) { table.playing_count + table.last_bet }
