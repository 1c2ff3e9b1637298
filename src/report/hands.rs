//! The hands on a table, as far as a person may see them.

use crate::cards::{Card, Notation};
use crate::table::{House, Side, Step};
use crate::text::printable;

pub struct Hands {
    pub players: Vec<Line>,
    pub dealer: Option<Line>,
    pub notation: Notation,
}

/// One hand on the table. A card that is face down is `None`.
pub struct Line {
    pub label: String,
    pub cards: Vec<Option<Card>>,
    pub score: String,
    pub remark: String,
    pub is_active: bool,
    /// It is drawn small, so that a full table fits a screen.
    pub is_small: bool,
}

impl Hands {
    pub(super) fn new(players: Vec<Line>, dealer: Line, house: &House) -> Hands {
        Hands { players, dealer: house.has_dealer().then_some(dealer), notation: house.notation }
    }

    /// A hand against the face-up cards, outside any round.
    pub(super) fn sketch(hand: &[Card], face_up: &[Card], house: &House) -> Hands {
        Hands::new(
            vec![Line::of(printable(&house.player), hand, house)],
            Line::of_dealer(face_up, house),
            house,
        )
    }

    /// Cards that are no one's hand.
    pub(super) fn of_cards(cards: &[Card], house: &House) -> Hands {
        let line = Line { score: String::new(), ..Line::of("cards".to_owned(), cards, house) };
        Hands { players: vec![line], dealer: None, notation: house.notation }
    }
}

impl Line {
    pub(super) fn of(label: String, cards: &[Card], house: &House) -> Line {
        let tally = house.scoring.tally(cards);
        let is_soft = tally.soft() && tally.len() > 1 && tally.total() < house.scoring.target();
        let score = if cards.is_empty() {
            String::new()
        } else {
            format!("{}{}", if is_soft { "soft " } else { "" }, house.scoring.written(tally.total()))
        };
        Line {
            label,
            cards: cards.iter().copied().map(Some).collect(),
            score,
            remark: String::new(),
            is_active: false,
            is_small: false,
        }
    }

    /// A player's hand as others see it.
    pub(super) fn of_faces(label: String, cards: Vec<Option<Card>>, house: &House) -> Line {
        let line = Line::of(label, &cards.iter().copied().flatten().collect::<Vec<_>>(), house);
        let is_partial = cards.contains(&None) && !line.score.is_empty();
        Line { cards, score: if is_partial { format!("shows {}", line.score) } else { line.score }, ..line }
    }

    /// It is never given a hole card, so it cannot show one.
    pub(super) fn of_dealer(face_up: &[Card], house: &House) -> Line {
        let mut shown = face_up.iter().copied();
        let cards = house
            .deal
            .iter()
            .filter(|&&whom| whom.side() == Side::Dealer)
            .map(|&whom| if whom == Step::Up { shown.next() } else { None });
        Line { cards: cards.collect(), ..Line::of(house.labels.dealer().to_owned(), face_up, house) }
    }
}
