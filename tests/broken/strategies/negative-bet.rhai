const EXTENDS = "basic";

fn bet(table) {
    -1
}
