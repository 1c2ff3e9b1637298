//! Draws the felt: the bank, the seats round it, and the result.

use maud::{Markup, html};

use super::replay::{HandPlace, MoneyOnShow, Still};
use super::timeline::{at_last, over_time};
use super::words::capitalised;
use super::{Badge, Nicknames};
use crate::card_table::CardTable;
use crate::report::{Section, headline, markup, payments};
use crate::sitting::{Occupant, PlayerId, View, YOU};
use crate::table::{House, Money, SeatId};

/// With more people than this, each reads their result from their own seat, and not from a sentence.
const FEW_PEOPLE: usize = 3;

/// The table as one viewer may see it.
pub(super) struct Scenery<'a> {
    pub table: &'a CardTable,
    pub viewer: Option<PlayerId>,
    /// Its bots go by their nicknames.
    pub view: View,
    pub names: Nicknames,
}

impl<'a> Scenery<'a> {
    pub fn of(table: &'a CardTable, viewer: Option<PlayerId>) -> Scenery<'a> {
        let sitting = table.sitting();
        let seat = viewer.and_then(|person| sitting.seat_of(person));
        let mut view = seat.map_or_else(|| sitting.public_view(), |seat| sitting.view(seat));
        let names = Nicknames::at(sitting);
        for seat in &mut view.seats {
            seat.name = names.of(&seat.name).to_owned();
        }
        Scenery { table, viewer, view, names }
    }

    pub fn house(&self) -> &House {
        self.table.sitting().house()
    }

    pub fn has_cards(&self) -> bool {
        self.view.seats.iter().any(|seat| !seat.hands.is_empty())
    }

    /// Whether the cards on the table are those of a round that has ended.
    pub fn is_over(&self) -> bool {
        self.has_cards() && !self.table.is_in_a_round()
    }

    /// In a game that is not played for money, a seat has points in place of chips.
    pub fn money(&self) -> MoneyOnShow {
        let (sitting, ledger) = (self.table.sitting(), self.table.sitting().ledger());
        let held = |seat| if self.house().bets { ledger.account(seat).bankroll } else { ledger.points(seat) };
        let players = sitting.seats().iter().enumerate().filter(|(_, each)| each.occupant != Occupant::House);
        MoneyOnShow {
            chips: players.map(|(seat, each)| (each.id, held(seat))).collect(),
            pot: ledger.pot(),
            kitty: ledger.kitty(),
        }
    }

    /// The seat that dealt the cards on the table, or else the one that deals next.
    fn banker(&self) -> Option<SeatId> {
        if self.has_cards() { self.view.banker } else { self.table.sitting().banker() }
    }

    fn name(&self, seat: SeatId) -> String {
        let name = &self.view.seats[seat].name;
        let is_a_title = name == YOU || self.table.sitting().seats()[seat].occupant == Occupant::House;
        if is_a_title { capitalised(name) } else { name.clone() }
    }

    fn name_of_dealer(&self) -> String {
        self.banker().map_or_else(|| capitalised(self.house().labels.dealer()), |seat| self.name(seat))
    }

    pub fn draw(&self, stills: &[Still], badge: Badge) -> Markup {
        let pauses: Vec<String> = stills[1..].iter().map(|still| still.pause.to_string()).collect();
        let punters: Vec<SeatId> =
            (0..self.view.seats.len()).filter(|&seat| Some(seat) != self.banker()).collect();
        let hands: usize = punters.iter().map(|&seat| self.view.seats[seat].hands.len().max(1)).sum();
        let size = match hands {
            ..=2 => "few",
            3..=4 => "several",
            _ => "many",
        };
        let heap = |name: &str, held: fn(&MoneyOnShow) -> Option<Money>| {
            let draw =
                |held: &Money, _: Option<&Money>| html! { div.heap { (name) " " span.chips { (held) } } };
            over_time(stills, |still| held(&still.money), draw)
        };
        html! {
            div.(size) #hands data-pauses=(pauses.join(" ")) {
                div.bank {
                    div.heaps { (heap("Pot", |money| money.pot)) }
                    @if self.house().has_dealer() { (self.dealer(stills, badge)) }
                    div.heaps { (heap("Kitty", |money| money.kitty)) }
                }
                @if !self.has_cards() { p #description { (self.table.matchup().game.lineage.description()) } }
                div.punters { @for seat in punters { (self.punter(seat, stills, badge)) } }
                div #ending { (at_last(stills, markup::sections(&self.ending()))) }
            }
        }
    }

    fn dealer(&self, stills: &[Still], badge: Badge) -> Markup {
        let name = self.name_of_dealer();
        let banker =
            self.banker().filter(|&seat| self.table.sitting().seats()[seat].occupant != Occupant::House);
        html! {
            div.seat.dealer.own[banker == Some(self.view.seat)] role="group" aria-label=(name) {
                @match banker {
                    Some(seat) => (self.plate(seat, stills, badge)),
                    None => div.plate { b.name { (name) } },
                }
                @if self.has_cards() { div.hands { (self.hand(HandPlace::Dealer, stills)) } }
            }
        }
    }

    fn punter(&self, seat: SeatId, stills: &[Still], badge: Badge) -> Markup {
        let hands = stills.iter().filter_map(|still| Some(still.hands.get(seat)?.len())).max().unwrap_or(0);
        let side_bets = &self.view.seats[seat].side_bets;
        html! {
            div.seat.own[seat == self.view.seat] role="group" aria-label=(self.name(seat)) {
                div.hands { @for hand in 0..hands { (self.hand(HandPlace::Hand { seat, hand }, stills)) } }
                @for side in side_bets { div.side { (side.stake) " on " (side.name) } }
                (self.plate(seat, stills, badge))
            }
        }
    }

    /// A seat's name and its chips.
    fn plate(&self, seat: SeatId, stills: &[Still], badge: Badge) -> Markup {
        let seated = &self.table.sitting().seats()[seat];
        let held_in =
            |still: &Still| still.money.chips.iter().find(|each| each.0 == seated.id).map(|each| each.1);
        let draw = |held: &Money, _: Option<&Money>| match self.house().bets {
            true => html! { span.chips { (held) } },
            false => html! { @if *held != Money::ZERO { span.points { (format!("{held:+}")) } } },
        };
        html! {
            div.plate {
                b.name { (self.name(seat)) }
                (over_time(stills, held_in, draw))
                @if self.banker() == Some(seat) { span.tag.banks { "bank" } }
                @if seated.occupant == Occupant::Bot { span.tag.bot { "bot" } }
                @if let Some(word) = badge(seated.id) { span.tag.badge { (word) } }
            }
        }
    }

    /// How a round that is over went, and where the bank goes.
    fn ending(&self) -> Vec<Section> {
        if !self.is_over() {
            return Vec::new();
        }
        let (sitting, view) = (self.table.sitting(), &self.view);
        let is_told_of = |seat: SeatId| match self.viewer {
            Some(_) => seat == view.seat,
            None => sitting.people().count() <= FEW_PEOPLE || view.banker == Some(seat),
        };
        let people = sitting.people().filter(|&seat| view.took_part(seat) && is_told_of(seat));
        let mut ending: Vec<Section> = people.map(|seat| headline(view, seat, self.house())).collect();
        ending.extend(payments(view, self.house()));
        if let Some(heir) = sitting.banker().filter(|&seat| Some(seat) != view.banker) {
            ending.push(Section::Lead(format!("The bank passes to {}.", view.seats[heir].name)));
        }
        ending
    }

    /// The cards of the last still, and whose turn it is.
    pub fn spoken(&self, stills: &[Still]) -> String {
        let Some(still) = stills.last().filter(|_| self.has_cards()) else { return String::new() };
        let mut sentences = Vec::new();
        if self.house().has_dealer() {
            sentences.push(self.spoken_hand(&self.name_of_dealer(), HandPlace::Dealer, &still.dealer));
        }
        for seat in self.view.order_of_play() {
            for (hand, lying) in still.hands[seat].iter().enumerate() {
                let place = HandPlace::Hand { seat, hand };
                let is_one_of_several = still.hands[seat].len() > 1;
                let playing = if is_one_of_several && still.turn == Some(place) { ", playing" } else { "" };
                sentences.push(self.spoken_hand(&(self.name(seat) + playing), place, lying));
            }
        }
        sentences.join(" ")
    }
}
