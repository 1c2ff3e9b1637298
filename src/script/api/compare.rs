//! Comparisons. In Rhai, values of different types are simply unequal, so `card.rank == 10` would
//! be false for ever and no one would know. Here it is an error. Rhai's comparison of decimal numbers is
//! replaced too, since it finds infinity neither larger nor smaller than anything.

use std::any::TypeId;
use std::cmp::Ordering::{self, Equal, Greater, Less};

use rhai::{
    Array, Dynamic, FnNamespace, FuncRegistration, ImmutableString, Map, NativeCallContext, RhaiFunc,
};

use super::card::CardValue;
use super::deck::DeckValue;
use super::hand::HandValue;
use super::round::SeatValue;
use super::{Instruction, MoveValue, Registry, WHY_NOTHING, kind_of, literal};
use crate::script::context::RhaiResult;
use crate::table::Verdict;
use crate::text::Error;

fn equality<T: Clone + 'static>(api: &mut Registry, equal: fn(&T, &T) -> bool) {
    api.add_unlisted("==", move |a: &mut T, b: T| equal(a, &b))
        .add_unlisted("!=", move |a: &mut T, b: T| !equal(a, &b));
}

/// As in Rhai, finite numbers are equal if only rounding parts them, so that `0.1 + 0.2 == 0.3`.
#[inline]
fn order_of_numbers(a: f64, b: f64) -> Option<Ordering> {
    let scale = if a == 0.0 || b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
    if scale.is_finite() && (a - b).abs() <= f64::EPSILON * scale { Some(Equal) } else { a.partial_cmp(&b) }
}

fn register_numbers(api: &mut Registry) {
    let operators: [(&str, &[Option<Ordering>]); 6] = [
        ("<", &[Some(Less)]),
        ("<=", &[Some(Less), Some(Equal)]),
        (">", &[Some(Greater)]),
        (">=", &[Some(Greater), Some(Equal)]),
        ("==", &[Some(Equal)]),
        ("!=", &[Some(Less), Some(Greater), None]),
    ];
    for (operator, orders) in operators {
        let holds = move |a: f64, b: f64| orders.contains(&order_of_numbers(a, b));
        api.add_unlisted(operator, holds)
            .add_unlisted(operator, move |a: i64, b: f64| holds(a as f64, b))
            .add_unlisted(operator, move |a: f64, b: i64| holds(a, b as f64));
    }
}

fn mismatch(_: Option<NativeCallContext>, sides: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
    let either = |test: fn(&Dynamic) -> bool| sides.iter().any(|side| test(side));
    let hint = if either(Dynamic::is_unit) {
        WHY_NOTHING
    } else if either(Dynamic::is::<HandValue>) {
        "compare one of the hand's properties, such as `hand.total`"
    } else if either(Dynamic::is::<SeatValue>) {
        "compare `seat.name` with text, or `seat.place` with a number"
    } else if either(Dynamic::is::<CardValue>) {
        "compare `card.value` with a number, or `card.rank` with text"
    } else if either(Dynamic::is::<MoveValue>) {
        "write a move without quotes, as in HIT"
    } else if either(Dynamic::is::<Verdict>) {
        "compare `verdict.outcome` or `verdict.reason` with text"
    } else if either(Dynamic::is_bool) {
        "true and false are written without quotes, and are not numbers"
    } else {
        "a rank is text, such as \"A\" or \"10\"; a total, a value and `table.upcard` are numbers, and an ace is 11"
    };
    let describe = |side: &Dynamic| {
        let kind = kind_of(side);
        if side.is_string() || side.is_int() {
            format!("{kind} ({})", literal(side))
        } else {
            kind.to_owned()
        }
    };
    Err(Error::new(format!("cannot compare {} with {}", describe(sides[0]), describe(sides[1])))
        .note(hint)
        .into())
}

/// The error for a `switch` on this kind of value, if it is one that has no literal.
pub fn cannot_switch(noun: &str) -> Option<Error> {
    let hint = match noun {
        "move" => "compare it with `if`, as in: if offer == INSURE { … } else { … }",
        "card" => "switch on `card.rank`, `card.suit` or `card.value`",
        "hand" => "switch on one of the hand's properties, such as `hand.total`",
        "verdict" => "switch on `verdict.outcome` or `verdict.reason`",
        "deck" | "table" | "seat" => "switch on one of its properties",
        _ => return None,
    };
    Some(Error::new(format!("no case of a `switch` can ever match a {noun}")).note(hint))
}

pub fn register(api: &mut Registry) {
    register_numbers(api);
    equality::<SeatValue>(api, |a, b| a.seat == b.seat);
    equality::<CardValue>(api, |a, b| a.rank() == b.rank() && a.suit() == b.suit());
    equality::<HandValue>(api, |a, b| a.cards() == b.cards());
    equality::<DeckValue>(api, |a, b| a == b);
    equality::<MoveValue>(api, |a, b| a.kind == b.kind);
    equality::<Verdict>(api, |a, b| a == b);
    equality::<Instruction>(api, |a, b| a == b);

    // Types within one family compare with each other. Anything may be tested for being nothing.
    let nothing = TypeId::of::<()>();
    let families: [&[TypeId]; 11] = [
        &[TypeId::of::<i64>(), TypeId::of::<f64>()],
        &[TypeId::of::<ImmutableString>(), TypeId::of::<char>()],
        &[TypeId::of::<bool>()],
        &[TypeId::of::<Array>()],
        &[TypeId::of::<Map>()],
        &[TypeId::of::<CardValue>()],
        &[TypeId::of::<HandValue>()],
        &[TypeId::of::<MoveValue>()],
        &[TypeId::of::<Verdict>()],
        &[TypeId::of::<SeatValue>()],
        &[nothing],
    ];
    let types = || {
        families.iter().enumerate().flat_map(|(family, types)| types.iter().map(move |&each| (family, each)))
    };
    let refuse = RhaiFunc::Method {
        func: std::rc::Rc::new(mismatch),
        has_context: false,
        is_pure: true,
        is_volatile: false,
    };
    for (family, a) in types() {
        for (_, b) in types().filter(|(other, _)| *other != family) {
            let operators: &[&str] = if a == nothing || b == nothing {
                &["<", "<=", ">", ">="]
            } else {
                &["<", "<=", ">", ">=", "==", "!="]
            };
            for operator in operators {
                let registration = FuncRegistration::new(*operator).with_namespace(FnNamespace::Internal);
                registration.set_into_module_raw(&mut api.module, [a, b], refuse.clone());
            }
        }
    }
}
