//! Moves and verdicts.

use std::fmt;

use rhai::Dynamic;

use super::{Registry, literal};
use crate::script::context::RhaiResult;
use crate::table::{Action, Actions, Move, Odds, Outcome, Verdict};
use crate::text::{Error, printable};

/// The names of the built-in constants. Those of [`Move::ALL`] come first.
pub const CONSTANTS: [&str; 7] = ["HIT", "STAND", "DOUBLE", "SPLIT", "SURRENDER", "INSURE", "LEAVE"];

const MAX_REASON_CHARS: usize = 200;

/// A move in a script. A free move equals the paid one, so `DOUBLE in list` finds either.
#[derive(Clone, Copy)]
pub struct MoveValue {
    pub kind: Move,
    pub free: bool,
    /// Of insurance, if they are not the usual ones.
    pub odds: Option<Odds>,
    pub action: Option<Action>,
}

/// What `dealer_hits` gives to leave the choice to the banker. It says whether the house hits.
#[derive(Clone, Copy)]
pub struct AtWill(pub bool);

impl fmt::Display for AtWill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at_will({})", self.0)
    }
}

/// What `bet` gives to go to a fresh shoe.
#[derive(Clone, Copy)]
pub struct Leave;

fn at_odds(offer: MoveValue, paid: Dynamic) -> RhaiResult<MoveValue> {
    let error = match odds(&paid)? {
        _ if offer.kind != Move::Insure => Error::new(format!("{offer} has no odds")).note("only INSURE has"),
        odds if odds.pays_on_a_half() => return Ok(MoveValue { odds: Some(odds), ..offer }),
        odds => Error::new(format!("odds of {odds} cannot be paid exactly on half a bet"))
            .note("round them a little"),
    };
    Err(error.into())
}

impl MoveValue {
    pub fn paid(kind: Move) -> MoveValue {
        MoveValue { kind, free: false, odds: None, action: None }
    }

    /// The word that records keep, as in `stand`.
    pub fn name(&self) -> String {
        self.action.as_ref().map_or(self.kind.name(), |action| &action.name).to_owned()
    }

    pub fn of(kind: Move, actions: &Actions) -> MoveValue {
        MoveValue { action: actions.of(kind).copied(), ..MoveValue::paid(kind) }
    }
}

impl fmt::Display for MoveValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(action) = self.action {
            return write!(f, "action(\"{}\")", action.name);
        }
        let name = CONSTANTS[self.kind.index()];
        match self.odds {
            Some(odds) => write!(f, "at_odds({name}, \"{odds}\")"),
            None if self.free => write!(f, "free({name})"),
            None => f.write_str(name),
        }
    }
}

pub fn constant(name: &str) -> Option<Dynamic> {
    let place = CONSTANTS.iter().position(|&each| each == name)?;
    Some(Move::ALL.get(place).map_or(Dynamic::from(Leave), |&each| Dynamic::from(MoveValue::paid(each))))
}

pub fn verdict_text(verdict: &Verdict) -> String {
    format!("{}({:?})", verdict.outcome.name(), verdict.reason)
}

fn free(paid: MoveValue) -> RhaiResult<MoveValue> {
    match paid.kind {
        Move::Double | Move::Split => Ok(MoveValue { free: true, ..paid }),
        _ => Err(Error::new(format!("{paid} cannot be free")).note("only DOUBLE and SPLIT can").into()),
    }
}

fn verdict(outcome: Outcome, reason: &str, odds: Odds) -> Verdict {
    Verdict {
        outcome,
        reason: printable(&reason.chars().take(MAX_REASON_CHARS).collect::<String>()).into(),
        odds,
    }
}

fn odds(value: &Dynamic) -> RhaiResult<Odds> {
    if !value.is_string() {
        return Err(Error::new(format!("odds must be text, not {}", literal(value)))
            .note("write them in quotes, as in \"3:2\": in Rhai, 3/2 is 1")
            .into());
    }
    Ok(value.to_string().parse()?)
}

pub fn register(api: &mut Registry) {
    super::actions::register(api);
    api.add_type::<MoveValue>("Move", MoveValue::to_string)
        .add("move.name", |made: &mut MoveValue| made.name())
        .add("free(move)", free)
        .add("at_odds(offer, odds)", at_odds)
        .add_type::<Leave>("Leave", |_| "LEAVE".to_owned())
        .add_type::<Verdict>("Verdict", verdict_text)
        .add("verdict.outcome", |verdict: &mut Verdict| verdict.outcome.name())
        .add_type::<AtWill>("AtWill", AtWill::to_string)
        .add("at_will(hits)", AtWill)
        .add("verdict.odds", |verdict: &mut Verdict| verdict.odds.to_string())
        .add("verdict.reason", |verdict: &mut Verdict| verdict.reason.to_string());
    for (outcome, even, at_odds) in [
        (Outcome::Win, "win(reason)", "win(reason, odds)"),
        (Outcome::Lose, "lose(reason)", "lose(reason, odds)"),
        (Outcome::Push, "push(reason)", "push(reason, odds)"),
    ] {
        api.add(even, move |reason: &str| verdict(outcome, reason, Odds::EVEN));
        api.add(at_odds, move |reason: &str, paid: Dynamic| {
            odds(&paid).map(|odds| verdict(outcome, reason, odds))
        });
    }
}
