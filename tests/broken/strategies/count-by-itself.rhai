const EXTENDS = "hi-lo";

fn playing_count(table) { table.betting_count }
