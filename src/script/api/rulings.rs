//! Moves and verdicts.

use std::fmt;

use rhai::Dynamic;

use super::{Registry, literal};
use crate::script::context::RhaiResult;
use crate::table::{Action, Actions, Move, Odds, Outcome, Verdict};
use crate::text::{Error, printable};

/// The built-in constants, each with its help. The moves of [`Move::ALL`] come first, and then the [`Instruction`]s.
pub const CONSTANTS: [(&str, &str); 10] = [
    ("HIT", "The move that draws a card."),
    ("STAND", "The move that ends the hand's turn."),
    ("DOUBLE", "The move that doubles the hand's stake and draws one card. `moves` says what may follow."),
    (
        "SPLIT",
        "The move that makes two hands of two cards. The first hand is played to its end before the second gets its card.",
    ),
    ("SURRENDER", "The move or the offer that gives the hand up. `outright` says what that costs."),
    (
        "INSURE",
        "The offer to bet half the hand's stake, at 2:1, that the dealer's first two cards are a natural.",
    ),
    ("LEAVE", "The answer of `bet` that leaves the table for a fresh shoe."),
    (
        "PASS_BANK",
        "The answer of `after_round` that gives the bank to the next seat, or has the house start a new pot.",
    ),
    ("SHUFFLE", "The answer of `after_round` that has the cards shuffled before the next round."),
    (
        "PASS_LEAD",
        "The answer of `after_round` that has the next seat play first, where no seat holds the bank.",
    ),
];

const MAX_REASON_CHARS: usize = 200;

/// A move in a script. A free move equals the paid one, so `DOUBLE in list` finds either.
#[derive(Clone, Copy)]
pub struct MoveValue {
    pub kind: Move,
    pub free: bool,
    /// The odds of insurance, if they are not the usual ones.
    pub odds: Option<Odds>,
    pub action: Option<Action>,
}

/// What a hook gives to leave a choice to the banker. It says whether the house hits, or raises.
#[derive(Clone, Copy)]
pub struct AtWill(pub bool);

impl fmt::Display for AtWill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at_will({})", self.0)
    }
}

/// Something that a script wants done between rounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instruction {
    Leave,
    PassBank,
    Shuffle,
    PassLead,
}

impl Instruction {
    const ALL: [Instruction; 4] =
        [Instruction::Leave, Instruction::PassBank, Instruction::Shuffle, Instruction::PassLead];

    pub fn name(self) -> &'static str {
        CONSTANTS[Move::ALL.len() + self as usize].0
    }
}

fn at_odds(offer: MoveValue, paid: Dynamic) -> RhaiResult<MoveValue> {
    let odds = odds(&paid)?;
    if offer.kind != Move::Insure {
        return Err(Error::new(format!("{offer} has no odds")).note("only INSURE has").into());
    }
    if !odds.pays_on_a_half() {
        let error = Error::new(format!("odds of {odds} cannot be paid exactly on half a bet"));
        return Err(error.note("round them a little").into());
    }
    Ok(MoveValue { odds: Some(odds), ..offer })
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
        let name = CONSTANTS[self.kind.index()].0;
        match self.odds {
            Some(odds) => write!(f, "at_odds({name}, \"{odds}\")"),
            None if self.free => write!(f, "free({name})"),
            None => f.write_str(name),
        }
    }
}

pub fn constant(name: &str) -> Option<Dynamic> {
    let place = CONSTANTS.iter().position(|each| each.0 == name)?;
    Some(match place.checked_sub(Move::ALL.len()) {
        Some(order) => Dynamic::from(Instruction::ALL[order]),
        None => Dynamic::from(MoveValue::paid(Move::ALL[place])),
    })
}

fn free(paid: MoveValue) -> RhaiResult<MoveValue> {
    match paid.kind {
        Move::Double | Move::Split => Ok(MoveValue { free: true, ..paid }),
        _ => Err(Error::new(format!("{paid} cannot be free")).note("only DOUBLE and SPLIT can").into()),
    }
}

/// The reason for a verdict or a payment, cut short and made safe to print.
pub(super) fn reason_in_words(reason: &str) -> std::sync::Arc<str> {
    printable(&reason.chars().take(MAX_REASON_CHARS).collect::<String>()).into()
}

fn verdict(outcome: Outcome, reason: &str, odds: Odds) -> Verdict {
    Verdict { outcome, reason: reason_in_words(reason), odds, rides: 0 }
}

fn ride(reason: &str, times: i64) -> RhaiResult<Verdict> {
    let rides = u8::try_from(times).ok().filter(|times| (1..=100).contains(times));
    let rides = rides.ok_or_else(|| {
        Error::new(format!("a stake cannot ride {times} times")).note("give a whole number from 1 to 100")
    })?;
    Ok(Verdict { rides, ..verdict(Outcome::Push, reason, Odds::EVEN) })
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
        .add("move.name", "The word that records keep for a move or an action.", |made: &mut MoveValue| {
            made.name()
        })
        .add(
            "free(move)",
            "A free double or split. The added stake wins like a paid one, and costs nothing \
             when it is lost.",
            free,
        )
        .add("at_odds(offer, odds)", "Insurance that pays other odds than 2:1.", at_odds)
        .add_type::<Instruction>("Order", |order| order.name().to_owned())
        .add(
            "ride(reason)",
            "The verdict that pays nothing, and makes the hand's stake the seat's next bet.",
            |reason: &str| ride(reason, 1),
        )
        .add(
            "ride(reason, times)",
            "The verdict that pays nothing, and makes so many times the hand's stake the seat's next bet.",
            ride,
        )
        .add_type::<Verdict>("Verdict", Verdict::to_string)
        .add(
            "verdict.outcome",
            "The verdict's outcome: `\"win\"`, `\"lose\"` or `\"push\"`.",
            |verdict: &mut Verdict| verdict.outcome.name(),
        )
        .add_type::<AtWill>("AtWill", AtWill::to_string)
        .add(
            "at_will(hits)",
            "Leaves a choice to whoever holds the bank. The argument is what the house would do.",
            AtWill,
        )
        .add("verdict.odds", "The verdict's odds, in lowest terms.", |verdict: &mut Verdict| {
            verdict.odds.to_string()
        })
        .add("verdict.reason", "The reason that the verdict was given with.", |verdict: &mut Verdict| {
            verdict.reason.to_string()
        });
    let even = |outcome| move |reason: &str| verdict(outcome, reason, Odds::EVEN);
    let with_odds =
        |outcome| move |reason: &str, paid: Dynamic| odds(&paid).map(|odds| verdict(outcome, reason, odds));
    api.add("win(reason)", "The verdict that pays the hand's stake.", even(Outcome::Win))
        .add(
            "win(reason, odds)",
            "The verdict that pays the stake at odds, which are text such as `\"3:2\"`.",
            with_odds(Outcome::Win),
        )
        .add("lose(reason)", "The verdict that takes the hand's stake.", even(Outcome::Lose))
        .add(
            "lose(reason, odds)",
            "The verdict that takes the stake at odds, so that `\"1:2\"` takes half.",
            with_odds(Outcome::Lose),
        )
        .add("push(reason)", "The verdict that returns the hand's stake.", even(Outcome::Push))
        .add(
            "push(reason, odds)",
            "The verdict that returns the hand's stake. The odds change nothing.",
            with_odds(Outcome::Push),
        );
}
