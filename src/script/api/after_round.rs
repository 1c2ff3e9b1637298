//! What a game may do after a round: pay and remember. A call only lists these, as a part of its answer. So a cached
//! answer does them again.

use rhai::{Array, Dynamic, Map};
use serde_json::Value;

use super::round::{RoundValue, SeatValue};
use super::rulings::reason_in_words;
use super::{Call, Registry, kind_of, literal, number, to_json};
use crate::hooks::{Hook, TableFact};
use crate::script::context::RhaiResult;
use crate::table::{Money, Party, Reminder, SeatId, Transfer, code_of_text, net_of};
use crate::text::{Error, Result, did_you_mean};

const MOST_PAYMENTS: usize = 1000;
const LARGEST_PAYMENT: f64 = 1e12;
/// The most that one call may remember, when its keys and values are written out.
const MOST_CHARACTERS: usize = 100_000;
const MOST_CHARACTERS_OF_ONE: usize = 10_000;
const DEEPEST_NESTING: usize = 32;

fn check_is_after_the_round(call: &Call, what: &str) -> Result<()> {
    if call.hook == Hook::AfterRound {
        return Ok(());
    }
    Err(Error::new(format!("`{}` cannot {what}, since only `after_round` may", call.hook))
        .note("move this to `fn after_round(round)`, where `round.hands` shows what each hand did"))
}

fn party(value: &Dynamic) -> Result<Party> {
    if let Some(seat) = value.read_lock::<SeatValue>() {
        return Ok(Party::Seat(seat.seat.into()));
    }
    let word = value.as_immutable_string_ref().map(|word| word.to_string()).unwrap_or_default();
    match word.as_str() {
        "bank" => Ok(Party::Bank),
        "house" => Ok(Party::House),
        "kitty" => Ok(Party::Kitty),
        _ => {
            let found = if value.is_string() { literal(value) } else { kind_of(value).to_owned() };
            Err(Error::new(format!("{found} cannot pay or be paid"))
                .notes(did_you_mean(&word, ["bank", "house", "kitty"]))
                .note("give a seat, as in `hand.seat`, or one of \"bank\", \"house\" and \"kitty\""))
        }
    }
}

fn pay(round: &mut RoundValue, from: Dynamic, to: Dynamic, amount: Dynamic, reason: &str) -> RhaiResult<()> {
    let call = &round.0;
    check_is_after_the_round(call, "pay")?;
    if !call.may_pay {
        let error = Error::new("`pay` cannot be called through a function's name");
        return Err(error.note("write it out, as in round.pay(hand.seat, \"kitty\", 1, \"bust\")").into());
    }
    let units = number(&amount).filter(|units| (0.0..=LARGEST_PAYMENT).contains(units)).ok_or_else(|| {
        Error::new(format!(
            "a payment must be a number from 0 to a million million, not {}",
            literal(&amount)
        ))
        .note("to pay the other way, swap the two parties")
    })?;
    let transfer = Transfer {
        from: party(&from)?,
        to: party(&to)?,
        amount: Money::of_units(units),
        reason: reason_in_words(reason),
    };
    let only_watches =
        |party: &Dynamic| party.read_lock::<SeatValue>().is_some_and(|seat| seat.only_watches());
    if only_watches(&from) || only_watches(&to) {
        return Ok(());
    }
    let transfers = &mut call.after_round.borrow_mut().transfers;
    if transfers.len() == MOST_PAYMENTS {
        return Err(Error::new(format!("a round may have at most {MOST_PAYMENTS} payments")).into());
    }
    transfers.push(transfer);
    Ok(())
}

/// A bankroll is read only as far as it might cut a payment short. So one answer serves every seat that can pay.
fn kitty(round: &mut RoundValue) -> f64 {
    let call = &round.0;
    let money = |fact: i64| Money::of_units(Money::units_of_fact(fact));
    let at_first = money(call.read_table(TableFact::Kitty));
    let asked = &call.after_round.borrow().transfers;
    if asked.is_empty() {
        return at_first.units();
    }
    let banker = SeatId::try_from(call.read_table(TableFact::BankingPlayer)).ok();
    let limit_of = |seat: SeatId| {
        let pays = |each: &&Transfer| {
            each.from == Party::Seat(seat) || each.from == Party::Bank && banker == Some(seat)
        };
        let owed: Money = asked.iter().filter(pays).map(|each| each.amount).sum();
        let held = call.read_table(TableFact::Shortfall(seat as u8, owed.covers().saturating_add(1)));
        (held >= 0).then(|| money(held))
    };
    let made = Transfer::as_made(asked, at_first, banker, limit_of);
    (at_first + net_of(&made, Party::Kitty)).units()
}

/// A seat stands for its name.
fn key_in_words(key: &Dynamic) -> Result<String> {
    match key.read_lock::<SeatValue>() {
        Some(seat) => Ok(seat.name()),
        None if key.is_string() || key.is_int() => Ok(key.to_string()),
        None => Err(Error::new(format!("{} cannot be a key", kind_of(key)))
            .note("use text, a whole number or a seat")),
    }
}

/// Fails with the kind of thing that JSON cannot hold.
fn check_is_plain(value: &Dynamic, depth: usize) -> std::result::Result<(), &'static str> {
    if depth == DEEPEST_NESTING {
        Err("a list or a map that is nested so deeply")
    } else if let Some(list) = value.read_lock::<Array>() {
        list.iter().try_for_each(|item| check_is_plain(item, depth + 1))
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().try_for_each(|item| check_is_plain(item, depth + 1))
    } else if let Some(number) = number(value) {
        if number.is_finite() { Ok(()) } else { Err("a number that is not finite") }
    } else if value.is_string() || value.is_bool() || value.is_unit() {
        Ok(())
    } else {
        Err(kind_of(value))
    }
}

fn remember(round: &mut RoundValue, key: Dynamic, value: Dynamic) -> RhaiResult<()> {
    check_is_after_the_round(&round.0, "remember")?;
    check_is_plain(&value, 0).map_err(|kind| {
        Error::new(format!("a game cannot remember {kind}"))
            .note("remember numbers, text, true or false, or lists and maps of those")
            .note("to remember something of a seat, make the seat the key")
    })?;
    let reminder = Reminder::new(&key_in_words(&key)?, &to_json(&value));
    let reminders = &mut round.0.after_round.borrow_mut().reminders;
    reminders.retain(|earlier| earlier.key != reminder.key);
    let characters = |each: &Reminder| each.key.len() + each.json.len();
    let in_all = reminders.iter().chain([&reminder]).map(characters).sum::<usize>();
    if characters(&reminder) > MOST_CHARACTERS_OF_ONE || in_all > MOST_CHARACTERS {
        let limits = format!(
            "a key and its value may take {MOST_CHARACTERS_OF_ONE} characters when written out, \
             and all those of one round {MOST_CHARACTERS}"
        );
        return Err(Error::new("that is too much for a game to remember").note(limits).into());
    }
    reminders.push(reminder);
    Ok(())
}

fn recall(round: &mut RoundValue, key: Dynamic, fallback: Dynamic) -> RhaiResult<Dynamic> {
    let call = &round.0;
    let key = key_in_words(&key)?;
    let just_written =
        call.after_round.borrow().reminders.iter().find(|each| *each.key == key).map(Reminder::value);
    let value = just_written.or_else(|| {
        let code = code_of_text(&key);
        call.read_table(TableFact::Recall(code.to_ne_bytes()));
        call.with_round(|round| round.memory().recall(code).map(Reminder::value))
    });
    let value = value.filter(|value| *value != Value::Null);
    Ok(value.and_then(|value| serde_json::from_value(value).ok()).unwrap_or(fallback))
}

pub fn register(api: &mut Registry) {
    api.add("round.kitty", "What the kitty holds, as a float. It counts the payments that have been made so far.", kitty)
        .add(
            "round.pay(from, to, amount, reason)",
            "In `after_round`: moves so many units. Each party is a seat, `\"bank\"`, `\"house\"` or `\"kitty\"`.",
            pay,
        )
        .add(
            "round.remember(key, value)",
            "In `after_round`: keeps plain data under a key, for as long as the table or the trip lasts.",
            remember,
        )
        .add("round.recall(key, fallback)", "What the game has remembered under a key, or else the fallback.", recall);
}
