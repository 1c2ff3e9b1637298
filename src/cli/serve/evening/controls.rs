//! What stands under the felt on one screen, and beside each name on it.

use maud::{Markup, html};

use super::Evening;
use super::guests::{Guest, Intent, Presence};
use crate::cli::serve::errands::SeatPress;
use crate::felt;
use crate::sitting::PlayerId;
use crate::text::{listed, plural};

fn remark(sentence: &str) -> Markup {
    felt::choices(sentence, &Markup::default())
}

/// It is the same whatever happens at the table, so that nothing disturbs a person who is typing.
fn form_to_sit_down() -> Markup {
    html! {
        form.sitting data-press=r#"{"type":"sit"}"# {
            input name="name" required maxlength="16" placeholder="Your name" aria-label="Your name"
                autocomplete="given-name" enterkeyhint="go";
            button.chief { span { "Sit down" } }
        }
    }
}

impl Evening {
    /// The word beside a person's name.
    pub(super) fn badge(&self, person: PlayerId) -> Option<String> {
        let sitting = self.table().sitting();
        let seat = sitting.seat_of(person).filter(|&seat| sitting.seats()[seat].is_person())?;
        let badge = match self.guest_at(&sitting.seats()[seat]) {
            Some(guest) if guest.intent != Intent::Play => "leaving",
            None | Some(Guest { phone: None, .. }) => "no phone",
            Some(guest) if guest.presence != Presence::Here => "away",
            Some(guest) if guest.is_ready => "ready",
            Some(_) => return None,
        };
        Some(badge.to_owned())
    }

    pub(super) fn controls(&self, guest: Option<&Guest>) -> Markup {
        if self.is_closed {
            return remark("The host has closed the table.");
        }
        let Some(guest) = guest else { return form_to_sit_down() };
        match (guest.intent, guest.person(self.table())) {
            (Intent::Play, Some(person)) if self.table().is_in_a_round() => self.controls_in_a_round(person),
            (Intent::Play, Some(person)) => self.controls_between_rounds(guest, person),
            (Intent::Join, _) => remark("You get your seat before the next round."),
            _ => {
                let again = SeatPress::Sit { name: guest.name.clone() };
                felt::choices(
                    "You are watching.",
                    &felt::button(&format!("Sit down as {}", guest.name), &again, None),
                )
            }
        }
    }

    fn controls_in_a_round(&self, person: PlayerId) -> Markup {
        let table = self.table();
        let (Some(replies), Some((_, to))) = (felt::replies(table, person), table.awaited_reply()) else {
            return remark(&format!("Waiting for {}.", table.sitting().seats()[self.prompt.seat()].name));
        };
        html! {
            div.helps {
                @if let Some(timer) = self.timer { span.limit { (plural(timer.as_secs_f64().ceil() as usize, "second")) } }
                @if self.gives_hints { (felt::quiet_button("Hint", &SeatPress::Hint { to }, Some("?"))) }
            }
            (replies)
        }
    }

    fn controls_between_rounds(&self, guest: &Guest, person: PlayerId) -> Markup {
        let table = self.table();
        if table.sitting().seat_of(person).is_some_and(|seat| table.sitting().is_broke(seat)) {
            return remark("You are out of chips. The host can buy you in.");
        }
        let unready = self.unready_names();
        html! {
            div.bets { (felt::bet(table, person)) (felt::side_stakes(table, person)) }
            @if !guest.is_ready {
                div #choices { (felt::button("Ready", &SeatPress::Ready { after: table.rounds_begun() }, Some("Enter"))) }
            } @else if unready.is_empty() {
                (remark("Waiting for another player."))
            } @else {
                (remark(&format!("Waiting for {}.", listed(unready, "and"))))
            }
        }
    }
}
