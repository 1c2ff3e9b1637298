//! Hands of cards, drawn or written.

use anstyle::{AnsiColor, Style};

use crate::cards::{Card, Notation, Suit};
use crate::cli::terminal::{BOLD, DIM, WIDTH, paint};
use crate::report::{Hands, Line};

const CARD_WIDTH: usize = 5;
const BACK: Style = AnsiColor::Blue.on_default();

/// Drawn, the dealer sits across the table; as text, comes last.
pub fn hands(Hands { mut players, dealer, notation }: Hands, drawn: bool) -> String {
    dealer.into_iter().for_each(|dealer| players.insert(if drawn { 0 } else { players.len() }, dealer));
    let indent = players.iter().map(|line| line.label.chars().count()).max().unwrap_or(0) + 3;
    let set = |line: &Line| match (drawn, line.is_small) {
        (true, _) if line.cards.is_empty() => format!("  {}", line.label),
        (true, false) => line.drawn(indent),
        (true, true) => line.small(indent),
        (false, _) => line.written(notation),
    };
    players.iter().map(set).collect::<Vec<_>>().join("\n")
}

impl Line {
    fn written(&self, notation: Notation) -> String {
        let cards: Vec<String> = self
            .cards
            .iter()
            .map(|card| card.map_or_else(|| "??".to_owned(), |card| notation.card(card)))
            .collect();
        let cards = if cards.is_empty() { vec!["no cards yet".to_owned()] } else { cards };
        let score = if self.score.is_empty() { String::new() } else { format!(" ({})", self.score) };
        let text = format!("{}: {}{score} {}", self.label, cards.join(notation.separator()), self.remark);
        format!("{}{}", text.trim_end(), if self.is_active { "  <- playing" } else { "" })
    }

    /// One row, and more only if the cards or the remark need them.
    fn small(&self, indent: usize) -> String {
        const CARD: usize = 4;
        let shelves: Vec<_> = self.cards.chunks(((WIDTH.saturating_sub(indent + 8)) / CARD).max(1)).collect();
        let faces =
            |shelf: &&[Option<Card>]| shelf.iter().map(|&card| inside(card) + " ").collect::<String>();
        let cards = shelves.iter().map(faces).collect::<Vec<_>>().join(&format!("\n{:indent$} ", ""));
        let row = format!("{:indent$} {cards}{}", format!("  {}", self.label), paint(BOLD, &self.score));
        let used =
            indent + 1 + CARD * shelves.last().map_or(0, |shelf| shelf.len()) + self.score.chars().count();
        match self.remark.chars().count() {
            0 => row,
            len if used + 2 + len <= WIDTH => format!("{row}  {}", self.remark),
            _ => format!("{row}\n{}", super::wrapped(&" ".repeat(indent + 1), &self.remark)),
        }
    }

    /// Three rows for each shelf of cards, with the score and the remark beside the last.
    fn drawn(&self, indent: usize) -> String {
        const BESIDE: usize = 26;
        let mut rows = Vec::new();
        for shelf in self.cards.chunks((WIDTH.saturating_sub(indent + BESIDE) / CARD_WIDTH).max(1)) {
            let label = if rows.is_empty() {
                format!("{} {}", if self.is_active { "▶" } else { " " }, self.label)
            } else {
                String::new()
            };
            let label = paint(if self.is_active { BOLD } else { Style::new() }, format!("{label:indent$}"));
            let edge = |edge: &str| format!("{:indent$}{}", "", paint(DIM, edge.repeat(shelf.len())));
            rows.extend([
                edge("╭───╮"),
                label + &shelf.iter().map(|&card| face(card)).collect::<String>()[..],
                edge("╰───╯"),
            ]);
        }
        let (last, room) = (
            rows.len() - 1,
            WIDTH.saturating_sub(indent + 1 + CARD_WIDTH * self.cards.len()).max(BESIDE - 1),
        );
        rows[last - 1] += &format!(" {}", paint(BOLD, &self.score));
        if self.remark.chars().count() > room {
            rows.push(super::wrapped(&" ".repeat(indent), &self.remark));
        } else if !self.remark.is_empty() {
            rows[last] += &format!(" {}", self.remark);
        }
        rows.join("\n")
    }
}

fn face(card: Option<Card>) -> String {
    format!("{0}{1}{0}", paint(DIM, "│"), inside(card))
}

fn inside(card: Option<Card>) -> String {
    card.map_or_else(
        || paint(BACK, "▒▒▒"),
        |card| {
            paint(
                if matches!(card.suit(), Some(Suit::Hearts | Suit::Diamonds)) {
                    AnsiColor::Red
                } else {
                    AnsiColor::Black
                }
                .on(AnsiColor::BrightWhite),
                format!("{:>2}{}", card.rank().name(), card.suit().map_or('★', Suit::symbol)),
            )
        },
    )
}
