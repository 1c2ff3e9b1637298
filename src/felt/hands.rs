//! Draws cards and hands.

use maud::{Markup, html};

use super::replay::{HandPlace, LyingHand, Still};
use super::seats::Scenery;
use super::timeline::over_time;
use crate::cards::Card;
use crate::report::{Face, score_in_words};
use crate::sitting::HandInPlay;
use crate::table::{Marks, Money};

fn name_of_card(face: Option<Card>) -> String {
    face.map_or("a card face down".to_owned(), |card| Face::of(card).name)
}

pub(super) fn names_of_cards(faces: &[Option<Card>]) -> String {
    Vec::from_iter(faces.iter().copied().map(name_of_card)).join(", ")
}

/// `entrance` is the class that says how the card comes into view.
pub(super) fn card(face: Option<Card>, entrance: &str) -> Markup {
    let name = name_of_card(face);
    match face.map(Face::of) {
        None => html! { div.card.back.(entrance) role="img" aria-label=(name) {} },
        Some(Face { rank, suit, is_red, .. }) => html! {
            div.card.red[is_red].(entrance) role="img" aria-label=(name) {
                b { (rank) } i { (suit) } span { (suit) }
            }
        },
    }
}

/// What marks a result as a win or a loss.
fn tone_of(won: Option<Money>) -> &'static str {
    match won {
        Some(won) if won > Money::ZERO => "win",
        Some(won) if won < Money::ZERO => "loss",
        _ => "level",
    }
}

impl Scenery<'_> {
    /// The hand at a place, in each still that has it.
    pub(super) fn hand(&self, place: HandPlace, stills: &[Still]) -> Markup {
        let most_cards = stills.iter().filter_map(|still| Some(still.at(place)?.faces.len())).max();
        let card_at = |index: usize| {
            let entrance =
                |before: Option<&Option<Card>>| if before == Some(&None) { "turned" } else { "dealt" };
            over_time(
                stills,
                |still| still.at(place)?.faces.get(index).copied(),
                |&face, before| card(face, entrance(before)),
            )
        };
        let ring =
            over_time(stills, |still| (still.turn == Some(place)).then_some(()), |_, _| html! { i.ring {} });
        let score = over_time(
            stills,
            |still| Some(&still.at(place)?.faces),
            |faces, _| html! { span.score { (self.score(place, faces)) } },
        );
        let stake = over_time(
            stills,
            |still| self.stake(still.at(place)?),
            |(stake, won), _| html! { span.stake.(tone_of(*won)) { (stake) } },
        );
        let remark = over_time(
            stills,
            |still| still.at(place)?.remark.as_ref(),
            |remark, _| html! { span.remark { (remark) } },
        );
        let hand = html! {
            div.hand {
                (ring)
                div.cards { @for index in 0..most_cards.unwrap_or(0) { (card_at(index)) } }
                div.sums { (score) (stake) }
                div.remarks { (remark) }
            }
        };
        over_time(stills, |still| still.at(place).map(drop), |_, _| hand.clone())
    }

    /// What rides on a hand, or else what the hand has won.
    fn stake(&self, hand: &LyingHand) -> Option<(String, Option<Money>)> {
        if !self.house().bets || hand.stake == 0 {
            return None;
        }
        Some((hand.won.map_or(hand.stake.to_string(), |won| format!("{won:+}")), hand.won))
    }

    /// A game's own score may go by a hand's moves, which only the view knows. So the view's score is used where it can be.
    fn score(&self, place: HandPlace, faces: &[Option<Card>]) -> String {
        let in_view = match place {
            HandPlace::Dealer => Some((&self.view.dealer.faces, self.view.dealer.tally)),
            HandPlace::Hand { seat, hand } => {
                self.view.seats[seat].hands.get(hand).map(|each| (&each.faces, each.tally))
            }
        };
        let tally = match in_view {
            Some((in_view, tally)) if in_view == faces => tally,
            _ => HandInPlay::of(faces.to_vec(), Marks::NONE, &self.view.scorer).tally,
        };
        let score = score_in_words(tally, self.house());
        let is_partly_hidden = !score.is_empty() && faces.contains(&None) && place != HandPlace::Dealer;
        if is_partly_hidden { format!("shows {score}") } else { score }
    }

    /// As in "Ann: 9 of spades, 4 of hearts; 13; stake 5."
    pub(super) fn spoken_hand(&self, name: &str, place: HandPlace, hand: &LyingHand) -> String {
        let stake =
            self.stake(hand).map(|(stake, won)| if won.is_some() { stake } else { format!("stake {stake}") });
        let parts = [
            Some(names_of_cards(&hand.faces)),
            Some(self.score(place, &hand.faces)),
            stake,
            hand.remark.clone(),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        format!("{name}: {}.", parts.join("; "))
    }
}
