//! The parameters and the variables that are in scope at a place in a script.
//!
//! Like the rest of the help with typing, this goes by the words of the text alone.

use super::assistant::{code_of, is_in_name};
use super::symbols::{Symbol, SymbolKind};

/// The names and the marks of a text, without its comments and what stands in double quotes.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut code in text.lines().flat_map(|line| code_of(line).split('"').step_by(2)) {
        while let Some(first) = code.chars().next() {
            let name_length = code.len() - code.trim_start_matches(is_in_name).len();
            let (word, rest) = code.split_at(name_length.max(first.len_utf8()));
            if !first.is_whitespace() {
                words.push(word);
            }
            code = rest;
        }
    }
    words
}

/// The names that come before the word `end`.
fn names_until<'a>(words: &[&'a str], end: &str) -> Vec<&'a str> {
    let before = words.iter().take_while(|&&word| word != end && word != "{");
    before.copied().filter(|word| word.starts_with(is_in_name)).collect()
}

/// The locals at the end of this text, with the innermost first.
pub(super) fn locals(text: &str) -> Vec<Symbol> {
    let words = words(text);
    let mut in_scope = Vec::new();
    // How many names were in scope before each block that is still open.
    let mut blocks = Vec::new();
    // The parameters of a function, or the variables of a loop, whose block is yet to open.
    let mut of_next_block = Vec::new();
    for start in 0..words.len() {
        match words[start..] {
            ["fn", _, "(", ref rest @ ..] => {
                // A function sees no variable from outside it.
                in_scope.clear();
                of_next_block = names_until(rest, ")");
            }
            ["for", ref rest @ ..] => of_next_block = names_until(rest, "in"),
            ["let", name, ..] => in_scope.push(name),
            ["(" | "," | "=", "|", ref rest @ ..] => in_scope.extend(names_until(rest, "|")),
            ["{", ..] => {
                blocks.push(in_scope.len());
                in_scope.append(&mut of_next_block);
            }
            ["}", ..] => in_scope.truncate(blocks.pop().unwrap_or_default()),
            _ => {}
        }
    }
    in_scope.into_iter().rev().map(|name| Symbol::new(SymbolKind::Variable, name, "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_in_scope_until_its_block_ends() {
        for (text, expected) in [
            ("fn decide(hand, table) { let n = 1; ", "n table hand"),
            ("fn first(one) { let two = 2; }\nfn second(three) {", "three"),
            ("fn f(hand) { for (card, place) in hand.cards { ", "place card hand"),
            ("fn f(hand) { for card in hand.cards { let seen = 1; } ", "hand"),
            ("fn f(hand) { hand.cards.filter(|card| ", "card hand"),
            ("fn f(é) { print(\"let no }\"); // let none }\n", "é"),
            ("fn f(hand) { }\n", ""),
        ] {
            let names: Vec<String> = locals(text).into_iter().map(|symbol| symbol.name).collect();
            assert_eq!(names.join(" "), expected, "{text}");
        }
    }
}
