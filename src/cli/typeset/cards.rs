//! Hands of cards, drawn or written.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::padded;
use crate::cli::terminal::{BOLD, DIM, WIDTH, paint};
use crate::report::{DrawnHand, DrawnTable, Face};

const CARD_WIDTH: usize = 5;
const BACK: Style = AnsiColor::Blue.on_default();

/// In a drawing, the dealer sits across the table. In text, the dealer comes last.
pub fn hands(DrawnTable { mut players, dealer }: DrawnTable, drawn: bool) -> String {
    if let Some(dealer) = dealer {
        let place = if drawn { 0 } else { players.len() };
        players.insert(place, dealer);
    }
    let indent = players.iter().map(|hand| display_width(&hand.label)).max().unwrap_or(0) + 3;
    let set = |hand: &DrawnHand| {
        if !drawn {
            hand.written()
        } else if hand.cards.is_empty() {
            format!("  {}", hand.label)
        } else if hand.is_small {
            hand.small(indent)
        } else {
            hand.drawn(indent)
        }
    };
    players.iter().map(set).collect::<Vec<_>>().join("\n")
}

impl DrawnHand {
    fn written(&self) -> String {
        let cards = if self.cards.is_empty() { "no cards yet" } else { &self.written };
        let score = if self.score.is_empty() { String::new() } else { format!(" ({})", self.score) };
        let text = format!("{}: {cards}{score} {}", self.label, self.remark);
        format!("{}{}", text.trim_end(), if self.is_active { "  <- playing" } else { "" })
    }

    /// One row, and more only if the cards or the remark need them.
    fn small(&self, indent: usize) -> String {
        const CARD: usize = 4;
        let rows_of_cards: Vec<_> =
            self.cards.chunks(((WIDTH.saturating_sub(indent + 8)) / CARD).max(1)).collect();
        let faces = |cards: &&[Option<Face>]| cards.iter().map(|card| inside(card) + " ").collect::<String>();
        let cards = rows_of_cards.iter().map(faces).collect::<Vec<_>>().join(&format!("\n{:indent$} ", ""));
        let row =
            format!("{} {cards}{}", padded(&format!("  {}", self.label), indent), paint(BOLD, &self.score));
        let used = indent
            + 1
            + CARD * rows_of_cards.last().map_or(0, |cards| cards.len())
            + display_width(&self.score);
        match display_width(&self.remark) {
            0 => row,
            len if used + 2 + len <= WIDTH => format!("{row}  {}", self.remark),
            _ => format!("{row}\n{}", super::wrapped(&" ".repeat(indent + 1), &self.remark)),
        }
    }

    /// Three lines for each row of cards, with the score and the remark beside the last.
    fn drawn(&self, indent: usize) -> String {
        const BESIDE: usize = 26;
        let mut rows = Vec::new();
        for cards in self.cards.chunks((WIDTH.saturating_sub(indent + BESIDE) / CARD_WIDTH).max(1)) {
            let label = if rows.is_empty() {
                format!("{} {}", if self.is_active { "▶" } else { " " }, self.label)
            } else {
                String::new()
            };
            let label = paint(if self.is_active { BOLD } else { Style::new() }, padded(&label, indent));
            let edge = |edge: &str| format!("{:indent$}{}", "", paint(DIM, edge.repeat(cards.len())));
            rows.extend([
                edge("╭───╮"),
                label + &cards.iter().map(face).collect::<String>()[..],
                edge("╰───╯"),
            ]);
        }
        let last = rows.len() - 1;
        let room = WIDTH.saturating_sub(indent + 1 + CARD_WIDTH * self.cards.len()).max(BESIDE - 1);
        rows[last - 1] += &format!(" {}", paint(BOLD, &self.score));
        if display_width(&self.remark) > room {
            rows.push(super::wrapped(&" ".repeat(indent), &self.remark));
        } else if !self.remark.is_empty() {
            rows[last] += &format!(" {}", self.remark);
        }
        rows.join("\n")
    }
}

fn face(card: &Option<Face>) -> String {
    format!("{0}{1}{0}", paint(DIM, "│"), inside(card))
}

fn inside(card: &Option<Face>) -> String {
    let Some(Face { rank, suit, is_red, .. }) = card else { return paint(BACK, "▒▒▒") };
    let ink = if *is_red { AnsiColor::Red } else { AnsiColor::Black };
    paint(ink.on(AnsiColor::BrightWhite), format!("{rank:>2}{suit}"))
}
