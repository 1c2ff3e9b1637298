const EXTENDS = "basic";

fn bet(table) {
    table.remember(table.random(), 1);
    1
}
