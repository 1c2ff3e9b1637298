//! A hint as a sentence, with its figures behind it.

use maud::{Markup, html};

use super::controls::word_for;
use super::words::capitalised;
use crate::card_table::{CardTable, QuestionNumber};
use crate::report::{Section, markup, mixed_play, number, word};
use crate::sitting::PlayerId;
use crate::table::{Move, Reply};
use crate::text::{Error, Result};
use crate::trainer::{Prices, next_card};

/// A value is given as the chips that this bet wins in the long run.
const BET: f64 = 100.0;

/// A hint for the question that is put to a person.
pub fn hint(table: &mut CardTable, person: PlayerId, to: QuestionNumber) -> Result<Markup> {
    let ask = table.question_to(person, to)?;
    let (Prices { options, margins }, mix) = table.hint(ask)?;
    let (sitting, house) = (table.sitting(), table.sitting().house());
    if let Some(chances) = next_card(sitting, ask) {
        let hit = house.labels.word(Reply::Move(Move::Hit));
        let [bust, target] = [chances.bust, chances.target].map(|chance| format!("{:.0}", 100.0 * chance));
        let best_total = house.scoring.written(house.scoring.target());
        return Ok(html! {
            p.hint { "If you " (hit) ", you go bust " (bust) " times in 100, and make " (best_total) " " (target) " times." }
        });
    }
    let bet = sitting.layout().spot_of(ask.hand).bet;
    let named = |&(reply, value): &(Reply, f64)| (word_for(sitting, reply, ask.question, bet), value);
    let options: Vec<(String, f64)> = options.iter().map(named).collect();
    let [(best, value), rest @ ..] = &options[..] else {
        return Err(Error::usage("there is no hint for this hand"));
    };
    let lead = rest.first().map_or(f64::INFINITY, |(_, next)| value - next);
    let is_close = lead < margins.as_ref().and_then(|margins| margins.get(1)).map_or(0.01, |margin| *margin);
    let verb = if margins.is_some() { "seems" } else { "is" };
    let sentence = match rest.first() {
        Some((next, _)) if is_close => format!("It {verb} best to {best}, but to {next} is nearly as good."),
        _ => format!("It {verb} best to {best}."),
    };
    Ok(html! {
        p.hint { (sentence) }
        (markup::sections(mixed_play(&mix, house).as_slice()))
        (figures(&options, margins.is_some()))
    })
}

/// The value of each reply, for those who ask.
pub(super) fn figures(options: &[(String, f64)], are_estimates: bool) -> Markup {
    let places = usize::from(!are_estimates);
    let heading = vec![word("move"), number(format!("wins for a bet of {BET}"))];
    let row = |(name, value): &(String, f64)| {
        vec![word(capitalised(name)), number(format!("{:+.places$}", BET * value))]
    };
    let table = Section::Table([heading].into_iter().chain(options.iter().map(row)).collect());
    html! {
        details {
            summary { "The figures" }
            (markup::sections(&[table]))
            p.aside { @if are_estimates { "These are estimates, learnt by trial." } @else { "These are averages, in the long run." } }
        }
    }
}
