const EXTENDS = "hi-lo";

fn bet(table) {
    if table.true_count < -2 { LEAVE } else if table.true_count > 1 { [5, 5] } else { 1 }
}

fn side_bet(name, table) { if table.unseen("H") > table.unseen("S") { 2 } else { 0 } }

fn swap(first, second, table) { first.total < 17 && second.total < 17 && table.others.len() > 0 }
