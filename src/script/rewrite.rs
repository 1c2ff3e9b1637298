//! Writes a setting's value into a script, and leaves the rest as its author had it.

use rhai::Token;

use super::lineage::{Lineage, parser};
use crate::text::Result;

impl Lineage {
    /// The script's text, with `literal` as the constant's value. A constant that the script lacks is put first.
    pub fn with_constant(&self, name: &str, literal: &str) -> Result<String> {
        let layer = self.compile(0, &mut parser())?;
        let text = self.files()[0].source.text();
        let named_at = layer.constants().find(|constant| constant.0 == name).map(|constant| constant.2);
        let Some(place) = named_at.and_then(|at| self.place(at)) else {
            let is_heading = |line: &&str| line.starts_with("//!") || line.trim().is_empty();
            let heading_len = text.split_inclusive('\n').take_while(is_heading).map(str::len).sum();
            let (heading, rest) = text.split_at(heading_len);
            let gap = if heading.is_empty() || heading.ends_with('\n') { "" } else { "\n" };
            return Ok(format!("{heading}{gap}const {name} = {literal};\n{rest}"));
        };
        let mut depth = 0;
        let end = layer.tokens.iter().skip_while(|token| Some(token.1) != named_at).find(|token| {
            depth += i32::from(matches!(token.0, Token::LeftBrace | Token::MapStart));
            depth -= i32::from(token.0 == Token::RightBrace);
            depth == 0 && token.0 == Token::SemiColon
        });
        let end = end.and_then(|token| self.place(token.1)).map_or(text.len(), |place| place.range.end);
        Ok(format!("{} = {literal};{}", &text[..place.range.end], &text[end..]))
    }
}
