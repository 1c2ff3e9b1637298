// Keeps its own numbers under the names of a count's properties.
const EXTENDS = "basic";
const TAGS = #{ "5": 1, A: -1 };

fn playing_count(counts) { counts.playing_count + 1 }

fn bet(table) {
    let counts = #{ playing_count: table.running_count };
    playing_count(counts).max(1)
}
