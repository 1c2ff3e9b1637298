//! `action`, and `hand.did`.

use arrayvec::ArrayString;
use rhai::{Map, NativeCallContext};

use super::hand::HandValue;
use super::view::Whose;
use super::{MoveValue, Registry, literal};
use crate::hooks::{HandFact, Hook};
use crate::script::context::{Context, RhaiResult};
use crate::table::{Action, Labels, Move, Side};
use crate::text::{Error, Result, did_you_mean, listed};

const KEYS: [&str; 7] = ["show", "add", "discard", "draw", "down", "ends", "reveal"];
const MOST: i64 = 20;

fn read(name: &str, what: &Map) -> Result<Action> {
    Labels::check_word("action", name)?;
    if Labels::default().reply(name).is_ok()
        || ["yes", "no", "dealer", "stake"].contains(&name.to_lowercase().as_str())
    {
        return Err(Error::new(format!("`{name}` already means something at the table"))
            .note("give the action another name"));
    }
    if let Some(stray) = what.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(Error::new(format!("an action has no `{stray}`"))
            .notes(did_you_mean(stray, KEYS))
            .note(format!("it may have {}", listed(KEYS, "and"))));
    }
    let wrong = |key: &str, wanted: &str| {
        Error::new(format!("an action's `{key}` must be {wanted}, not {}", literal(&what[key])))
    };
    let count = |key| match what.get(key).map_or(Ok(0), |count| count.as_int()) {
        Ok(count @ 0..=MOST) => Ok(count as u8),
        _ => Err(wrong(key, &format!("a whole number from 0 to {MOST}"))),
    };
    let flag =
        |key| what.get(key).map_or(Ok(false), |flag| flag.as_bool()).map_err(|_| wrong(key, "true or false"));
    Ok(Action {
        name: ArrayString::from(&name.to_lowercase()).unwrap_or_default(),
        add: count("add")?,
        discard: count("discard")?,
        draw: count("draw")?,
        show: flag("show")?,
        down: flag("down")?,
        ends: flag("ends")?,
        reveal: flag("reveal")?,
    })
}

fn define(call: NativeCallContext, name: &str, what: Map) -> RhaiResult<MoveValue> {
    let context = Context::of(&call);
    let action = read(name, &what)?;
    let mut actions = context.actions.borrow_mut();
    let error = match actions.0.iter().position(|known| known.name == action.name) {
        Some(place) if actions.0[place] == action => {
            return Ok(MoveValue::of(Move::Action(place as u8), &actions));
        }
        Some(_) => {
            Error::new(format!("the game has another action named `{name}`")).note("give each its own name")
        }
        None if !context.defines_actions.get() => {
            Error::new(format!("the action `{name}` is not one of the game's settings")).note(format!(
                "define it at the top of the game, as in: const {} = action(\"{name}\", #{{ draw: 1 }});",
                name.to_uppercase().replace('-', "_")
            ))
        }
        None if actions.0.len() == Move::MAX_ACTIONS => {
            Error::new(format!("a game may have at most {} actions", Move::MAX_ACTIONS)).note("leave one out")
        }
        None => {
            actions.0.push(action);
            return Ok(MoveValue::of(Move::Action(actions.0.len() as u8 - 1), &actions));
        }
    };
    Err(error.into())
}

fn named(call: NativeCallContext, name: &str) -> RhaiResult<MoveValue> {
    let context = Context::of(&call);
    let actions = context.actions.borrow();
    let names = || actions.0.iter().map(|action| action.name.as_str());
    let known = if actions.0.is_empty() {
        "it has none".to_owned()
    } else {
        format!("it has {}", listed(names(), "and"))
    };
    let missing = || {
        Error::new(format!("the game has no action `{name}`")).notes(did_you_mean(name, names())).note(known)
    };
    Ok(MoveValue::of(actions.named(name).ok_or_else(missing)?, &actions))
}

fn did(hand: &mut HandValue, made: MoveValue) -> RhaiResult<bool> {
    let HandValue::InPlay { call, side, .. } = hand else { return Ok(false) };
    let read = |fact| call.read(side.fact(fact));
    Ok(match made.kind {
        Move::Hit => read(HandFact::Len) > call.dealt(*side) + read(HandFact::Unhit),
        Move::Double => read(HandFact::Doubles) > 0,
        Move::Split => read(HandFact::Splits) > 0,
        Move::Surrender => read(HandFact::Surrendered) > 0,
        Move::Stand
            if *side == Whose::Side(Side::Player)
                && !matches!(call.hook, Hook::Settle | Hook::BankPasses | Hook::Score) =>
        {
            let has_not = [HandFact::Busted, HandFact::Surrendered, HandFact::Ended];
            matches!(call.hook, Hook::DealerHits | Hook::DealerCalls | Hook::Showdown)
                && has_not.into_iter().all(|fact| read(fact) == 0)
        }
        Move::Stand | Move::Insure => {
            let error =
                Error::new(format!("{made} leaves no mark on a hand, so it cannot be asked about here"));
            return Err(error.note("ask about HIT, DOUBLE, SPLIT, SURRENDER or an action").into());
        }
        Move::Action(_) => read(HandFact::Did(made.kind)) > 0,
    })
}

pub fn register(api: &mut Registry) {
    api.add(
        "action(name, what)",
        "Defines a move of the game's own, in a setting. `what` may have `show`, `add`, `discard`, \
         `draw`, `down`, `ends` and `reveal`.",
        define,
    )
    .add("action(name)", "The game's action of this name, for use in a strategy.", named)
    .add(
        "hand.did(move)",
        "Whether the hand has made this move or action. A split makes two new hands, which have only split.",
        did,
    );
}
