//! A strategy's count: its `TAGS`, and its two hooks.

use std::collections::BTreeSet;

use rhai::{Position, Token};

use super::api::number;
use super::house::read;
use super::program::Program;
use super::scoring::by_cards;
use crate::hooks::Hook;
use crate::table::Tags;
use crate::text::{Error, Result};

const MAX_TAG: f64 = 100.0;

/// A function or a setting, from its `fn` or `const` to its end.
type Item<'a> = &'a [(Token, Position)];

/// A function or a setting, as an exported script has it.
struct ItemText {
    is_function: bool,
    at: Position,
    text: String,
}

fn word(token: &(Token, Position)) -> Option<&str> {
    if let Token::Identifier(name) = &token.0 { Some(name) } else { None }
}

/// The items of a file, each with its name.
fn items(tokens: Item<'_>) -> impl Iterator<Item = (&str, Item<'_>)> {
    let mut rest = tokens;
    let next = move || {
        let start = rest.iter().position(|token| matches!(token.0, Token::Fn | Token::Const))?;
        let is_function = rest[start].0 == Token::Fn;
        let closer = if is_function { Token::RightBrace } else { Token::SemiColon };
        let mut depth = 0;
        let len = rest[start..].iter().position(|token| {
            depth += i32::from(matches!(token.0, Token::LeftBrace | Token::MapStart));
            depth -= i32::from(token.0 == Token::RightBrace);
            depth <= 0 && token.0 == closer
        })?;
        let item = &rest[start..=start + len];
        rest = &rest[start + len + 1..];
        Some((word(item.get(1)?)?, item))
    };
    std::iter::from_fn(next)
}

impl Program {
    pub fn tags(&self) -> Result<Option<Tags>> {
        if self.definition_of("TAGS").is_none() {
            return Ok(None);
        }
        let wanted = format!(
            "a map from ranks or cards to whole numbers or halves within ±{MAX_TAG}, as in #{{ \"5\": 1.5, A: -1 }}"
        );
        let halves = |tag| {
            number(&tag)
                .filter(|tag| tag.abs() <= MAX_TAG && (2.0 * tag).fract() == 0.0)
                .map(|tag| (2.0 * tag) as i16)
        };
        let listed = read(self, "TAGS", |value| by_cards(value, &wanted, halves))?;
        let tags =
            Tags::new(|card| listed.iter().rfind(|entry| entry.0.holds(card)).map_or(0, |entry| entry.1));
        self.context.tags.set(Some(tags));
        Ok(Some(tags))
    }

    /// The text of the count's hooks, and of all the functions and settings that they need.
    pub fn text_of_count_hooks(&self) -> Result<String> {
        let mut wanted: Vec<&str> =
            Hook::OF_COUNTS.into_iter().filter(|&hook| self.defines(hook)).map(Hook::name).collect();
        let mut met = BTreeSet::from(["TAGS"]);
        let mut texts = Vec::new();
        while let Some(name) = wanted.pop() {
            let found = self.layers.iter().flat_map(|layer| items(&layer.tokens)).find(|item| item.0 == name);
            let Some((_, item)) = found else { continue };
            if !met.insert(name) {
                continue;
            }
            if let Some(base) = item.iter().find(|token| word(token) == Some("base")) {
                return Err(Error::new(
                    "a count function that calls `base::` cannot be copied into the exported script",
                )
                .at(self.lineage.place(base.1))
                .note("write out here what the parent's function does"));
            }
            wanted.extend(item.iter().filter_map(word));
            texts.extend(self.text_of(name, item));
        }
        texts.sort_by_key(|item| (item.is_function, item.at));
        Ok(texts.into_iter().map(|item| item.text + "\n\n").collect())
    }

    /// An item's text, with the comment above it. A setting is written with the value that is in force.
    fn text_of(&self, name: &str, item: Item) -> Option<ItemText> {
        let (keyword, at) = item.first()?;
        let first = self.lineage.place(*at)?;
        let last = self.lineage.place(item.last()?.1)?;
        let is_function = *keyword == Token::Fn;
        let (before, own) = first.source.text()[..last.range.end].split_at(first.range.start);
        let above =
            before.lines().rev().take_while(|line| line.starts_with("//") && !line.starts_with("//!"));
        let comment = above.fold(String::new(), |below, line| format!("{line}\n{below}"));
        let own = match self.context.settings.get(name) {
            Some(value) if !is_function => format!("const {name} = {};", super::api::literal(&value)),
            _ => own.to_owned(),
        };
        Some(ItemText { is_function, at: *at, text: format!("{comment}{own}") })
    }
}
