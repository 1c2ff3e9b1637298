const EXTENDS = "basic";

fn bet(table) {
    let rounds = table.recall("rounds", 0) + 1;
    table.remember("rounds", rounds);
    if rounds < 40 { 1 } else { "all" }
}
