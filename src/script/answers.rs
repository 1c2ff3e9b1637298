//! Calls a script's hooks, and checks what they give back.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::api::{self, AtWill, Call, Instruction, MoveValue, kind_of};
use super::program::Program;
use crate::cards::{Generator, Notation, OwnTotals, Scoring};
use crate::hooks::{AfterRound, Answer, Fact, HandFact, Hook, Memory, Scene, Script, TableUse};
use crate::table::{House, Move, Moves, Odds, Offers, Side, Stakes, Verdict, Wager};
use crate::text::{Error, ErrorKind, Place, Result, listed};

/// A count is further from 0 than this only by mistake.
const MAX_COUNT: f64 = 30_000.0;

#[derive(Clone)]
pub struct HookScript {
    pub program: Rc<Program>,
    pub house: Arc<House>,
    /// By hook, whether the script has a function for it.
    defines: [bool; Hook::COUNT],
    table_use: OnceCell<TableUse>,
}

impl Script for HookScript {
    fn call(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer> {
        let context = &self.program.context;
        context.reads.replace(std::mem::take(reads));
        let answer = match context.host.entrant() {
            Some(entrant) => entrant.time(&context.overtime, || self.answer(hook, scene)),
            None => self.answer(hook, scene),
        };
        *reads = context.reads.take();
        let answer = answer.and_then(|answer| check_reads(hook, reads).map(|()| answer));
        answer.map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            // A refusal is of the whole script, so the hand that the solver happened to ask about tells nothing.
            ErrorKind::Refused => error.at(self.place_of(hook)).in_hook(hook.name()),
            _ => error.at(self.place_of(hook)).in_hook(hook.name()).note(situation(hook, scene)),
        })
    }

    fn defines(&self, hook: Hook) -> bool {
        self.defines[hook as usize]
    }

    fn replaces(&self, hook: Hook) -> bool {
        self.program.replaces(hook)
    }

    fn place_of(&self, hook: Hook) -> Option<Place> {
        self.program.definition_of(hook.name())
    }

    fn longest_odds(&self) -> f64 {
        self.program.longest_odds()
    }

    fn table_use(&self) -> TableUse {
        *self.table_use.get_or_init(|| self.program.table_use())
    }

    fn largest_payment(&self) -> f64 {
        self.program.largest_payment()
    }

    fn operations(&self) -> u64 {
        self.program.context.guard.operations()
    }

    fn begin_trip(&mut self, choices: Generator) {
        self.program.context.store.borrow_mut().begin_trip();
        self.program.context.memory.begin_trip(choices);
    }

    fn memory(&self) -> Rc<Memory> {
        self.program.context.memory.clone()
    }
}

impl HookScript {
    pub fn new(program: Program, house: &Arc<House>) -> HookScript {
        let mut defines = [false; _];
        Hook::all().for_each(|hook| defines[hook as usize] = program.defines(hook));
        HookScript { program: program.into(), house: house.clone(), defines, table_use: OnceCell::new() }
    }

    fn answer(&self, hook: Hook, scene: &Scene) -> Result<Answer> {
        let default = match hook {
            Hook::Bet | Hook::SideBet | Hook::Stake => Some(Answer::Units(1)),
            Hook::Stakes => Some(Answer::Stakes(Stakes::ONE)),
            Hook::Accept | Hook::Swap | Hook::BankPasses | Hook::DealerRaises => Some(Answer::Flag(false)),
            _ => None,
        };
        match default {
            Some(default) if !self.defines(hook) => Ok(default),
            _ => {
                let may_pay = hook == Hook::AfterRound && self.table_use().pays;
                Call::during(&self.program.context, hook, &self.house, may_pay, scene, |call| {
                    self.run(hook, call, scene)
                })
            }
        }
    }

    fn run(&self, hook: Hook, call: &Rc<Call>, scene: &Scene) -> Result<Answer> {
        let value = self.program.call(hook, &mut api::arguments(hook, call))?;
        let wrong = || wrong_kind(hook, &value);
        Ok(match hook {
            Hook::Offers => offers(&moves_in(hook, &value)?)?,
            Hook::Opening | Hook::Outright | Hook::Settle if value.is_unit() => Answer::Verdict(None),
            Hook::Opening | Hook::Outright | Hook::Showdown | Hook::Settle => {
                Answer::Verdict(Some(value.clone().try_cast::<Verdict>().ok_or_else(wrong)?))
            }
            Hook::Moves => Answer::Moves(legal_moves(&moves_in(hook, &value)?, call)?),
            Hook::AfterRound => Answer::AfterRound(after_round(&value, call).ok_or_else(wrong)?.into()),
            Hook::Score if value.is_unit() => Answer::Score(score_by_values(call, scene)),
            Hook::Score => Answer::Score(score(&value, &self.house.scoring).ok_or_else(wrong)?),
            Hook::DealerHits | Hook::DealerCalls | Hook::DealerRaises if value.is::<AtWill>() => {
                Answer::AtWill(value.clone().cast::<AtWill>().0)
            }
            Hook::Stakes => Answer::Stakes(stakes(&value).ok_or_else(wrong)?),
            Hook::Stake => Answer::Units(api::number(&value).ok_or_else(wrong)? as u32),
            Hook::PlayingCount | Hook::BettingCount => {
                let count =
                    api::number(&value).filter(|count| count.fract() == 0.0 && count.abs() <= MAX_COUNT);
                Answer::Count(count.ok_or_else(wrong)? as i16)
            }
            Hook::DealerHits
            | Hook::DealerCalls
            | Hook::DealerRaises
            | Hook::Accept
            | Hook::Swap
            | Hook::BankPasses => Answer::Flag(value.as_bool().map_err(|_| wrong())?),
            Hook::Decide => Answer::Move(first_legal(&moves_in(hook, &value)?, call, scene)?),
            Hook::Bet
                if value.read_lock::<Instruction>().is_some_and(|order| *order == Instruction::Leave) =>
            {
                Answer::Wager(Wager::Leave)
            }
            Hook::Bet if value.is_array() => Answer::Wager(self.hands(&value.clone().cast::<Array>())?),
            Hook::Bet | Hook::SideBet => {
                Answer::Units(whole_units(&value).ok_or_else(wrong)?.min(self.house.max_bet))
            }
        })
    }

    fn hands(&self, bets: &[Dynamic]) -> Result<Wager> {
        if self.house.hands > 1 {
            return Err(Error::new(format!(
                "`bet` returned a list, but `HANDS` is {} at this table",
                self.house.hands
            ))
            .note("return one number, which is bet on each hand"));
        }
        if !(1..=House::MAX_SEATS).contains(&bets.len()) {
            return Err(Error::new(format!("`bet` returned a list of {} bets", bets.len()))
                .note(format!("list from 1 to {} of them; a bet of 0 watches", House::MAX_SEATS)));
        }
        let units = |bet| whole_units(bet).ok_or_else(|| wrong_kind(Hook::Bet, bet));
        Ok(Wager::Hands(bets.iter().map(units).collect::<Result<_>>()?))
    }
}

/// A count is worked out whenever it is needed, also for rounds that are only being looked ahead to.
fn check_reads(hook: Hook, reads: &[Fact]) -> Result<()> {
    if !Hook::OF_COUNTS.contains(&hook) {
        return Ok(());
    }
    let is_of_shoe = |fact: &&Fact| {
        use Fact::{CardsLeft, CountReaches, PlayingCount, Print, RunningCount, TrueCount, Unseen};
        matches!(
            fact,
            CardsLeft | Unseen(_) | RunningCount | TrueCount | PlayingCount | CountReaches(_) | Print
        )
    };
    match reads.iter().find(|fact| !is_of_shoe(fact)) {
        Some(fact) => Err(Error::new(format!("`{hook}` uses `{fact}`, but a count goes by the shoe alone"))
            .note(
                "it may read `running_count`, `true_count`, `cards_left`, `unseen` and settings; \
             move the rest to `bet` or `decide`",
            )),
        None => Ok(()),
    }
}

/// A float serves where it is whole, since `table.bankroll` is one.
fn whole_units(value: &Dynamic) -> Option<u32> {
    let units = api::number(value)?;
    (units >= 0.0 && units.fract() == 0.0).then_some(units as u32)
}

/// The payments and the reminders of a call, with the list that the call gives.
fn after_round(value: &Dynamic, call: &Call) -> Option<AfterRound> {
    let mut after = call.after_round.take();
    if value.is_unit() {
        return Some(after);
    }
    for item in value.read_lock::<Array>()?.iter() {
        match *item.read_lock::<Instruction>()? {
            Instruction::PassBank => after.passes_bank = true,
            Instruction::PassLead => after.passes_lead = true,
            Instruction::Shuffle => after.shuffles = true,
            Instruction::Leave => return None,
        }
    }
    Some(after)
}

fn score_by_values(call: &Call, scene: &Scene) -> OwnTotals {
    call.context.note(Fact::Hand(Side::Player, HandFact::Tally));
    let tally = scene.shape(Side::Player).tally;
    let [total, lowest] =
        [tally.total(), tally.lowest()].map(|total| total.min(OwnTotals::MAX.into()) as u16);
    OwnTotals { total, lowest }
}

/// Reads a total or a list of totals. One may have a half only in a game that has halves.
fn score(value: &Dynamic, scoring: &Scoring) -> Option<OwnTotals> {
    let total = |item: &Dynamic| {
        let steps = api::number(item)? / scoring.points(1);
        (steps.fract() == 0.0 && (0.0..=OwnTotals::MAX.into()).contains(&steps)).then_some(steps as u16)
    };
    let totals = match value.read_lock::<Array>() {
        Some(list) => list.iter().map(total).collect::<Option<_>>()?,
        None => vec![total(value)?],
    };
    OwnTotals::of(&totals, scoring)
}

fn stakes(value: &Dynamic) -> Option<Stakes> {
    let listed = |list: Array| Stakes::of(list.iter().map(|item| item.as_int().unwrap_or(-1)));
    let of_range = || value.clone().try_cast::<Range<i64>>().map(Stakes::of);
    value
        .clone()
        .try_cast()
        .map(listed)
        .or_else(of_range)
        .unwrap_or_else(|| Stakes::of(value.clone().try_cast::<RangeInclusive<i64>>()?))
}

fn moves_in(hook: Hook, value: &Dynamic) -> Result<Vec<MoveValue>> {
    let not_a_move = |item: &Dynamic| {
        let hint = item.is_string().then(|| "write moves without quotes, as in [HIT, STAND]".to_owned());
        Error::new(format!("`{hook}` returned a list that holds {}, not only moves", kind_of(item)))
            .notes(hint)
    };
    let as_move =
        |item: &Dynamic| item.read_lock::<MoveValue>().map(|each| *each).ok_or_else(|| not_a_move(item));
    match value.read_lock::<Array>() {
        Some(list) => list.iter().map(as_move).collect(),
        None if hook == Hook::Decide && value.is::<MoveValue>() => Ok(vec![as_move(value)?]),
        None => Err(wrong_kind(hook, value)),
    }
}

fn offers(list: &[MoveValue]) -> Result<Answer> {
    let odds = list.iter().find_map(|each| each.odds).unwrap_or(Odds::OF_INSURANCE);
    let offers = list.iter().try_fold(Offers::NONE, |offers, each| match each.kind {
        Move::Insure | Move::Surrender => Ok(offers.then(each.kind)),
        _ => Err(Error::new(format!("`offers` listed {each}, which is not an offer"))
            .note("the offers are INSURE and SURRENDER")),
    });
    Ok(Answer::Offers(offers?, odds))
}

/// A bust hand may only discard or stand, whatever else is listed.
fn legal_moves(list: &[MoveValue], call: &Call) -> Result<Moves> {
    if call.read(Fact::Hand(Side::Player, HandFact::Busted)) == 0 {
        return listed_moves(list, call);
    }
    let discards = |each: &MoveValue| each.action.is_some_and(|action| action.discard > 0);
    let discards: Vec<MoveValue> = list.iter().copied().filter(discards).collect();
    if discards.is_empty() {
        return Ok(Moves::NONE);
    }
    // No short cut follows a hand beyond its bust.
    call.look_at_the_table("lets a bust hand discard")?;
    Ok(listed_moves(&discards, call)?.with(Move::Stand, false))
}

fn listed_moves(list: &[MoveValue], call: &Call) -> Result<Moves> {
    let is_spent = |each: &MoveValue| {
        each.action.is_some_and(|action| action.only_marks())
            && call.read(Fact::Hand(Side::Player, HandFact::Did(each.kind))) != 0
    };
    list.iter().filter(|each| !is_spent(each)).try_fold(Moves::NONE, |moves, each| match each.kind {
        Move::Insure => {
            Err(Error::new("`moves` listed INSURE, which is an offer").note("list it in `offers` instead"))
        }
        Move::Split if call.read(Fact::Hand(Side::Player, HandFact::Len)) != 2 => {
            Err(Error::new("`moves` listed SPLIT for a hand that is not two cards")
                .note("list it only if `hand.pair`, or `hand.len == 2`"))
        }
        _ if each.action.is_some_and(|action| {
            action.discard > 0 && call.read(Fact::Hand(Side::Player, HandFact::Len)) < action.discard.into()
        }) =>
        {
            Err(Error::new(format!("`moves` listed {each}, which discards more cards than the hand holds"))
                .note("list it only if `hand.len` is enough"))
        }
        _ => Ok(moves.with(each.kind, each.free)),
    })
}

fn first_legal(wanted: &[MoveValue], call: &Call, scene: &Scene) -> Result<Move> {
    let without_money = || {
        let withheld = Moves(call.read(Fact::Withheld) as u32);
        let made =
            scene.move_without_money().filter(|_| wanted.iter().any(|each| withheld.can(each.kind)))?;
        // That move goes by the hand's score and by the legal moves, so those are noted as read.
        call.context.note(Fact::Hand(Side::Player, HandFact::Tally));
        Move::every().for_each(|each| call.context.note(Fact::Can(each)));
        Some(made)
    };
    wanted
        .iter()
        .map(|each| each.kind)
        .find(|&each| call.read(Fact::Can(each)) != 0)
        .or_else(without_money)
        .ok_or_else(|| {
            let legal = scene.moves().iter().map(|each| MoveValue::of(each, &call.context.actions.borrow()));
            Error::new(format!(
                "`decide` chose {}, but this hand may only {}",
                listed(wanted, "or"),
                listed(legal, "or")
            ))
            .note("return a list, and the first legal move in it is made: [DOUBLE, HIT, STAND]")
        })
}

fn wrong_kind(hook: Hook, value: &Dynamic) -> Error {
    let wanted = match hook {
        Hook::Offers => "a list of offers, such as [INSURE] or []",
        Hook::Opening | Hook::Outright | Hook::Settle => "a verdict, such as win(\"why\"), or nothing",
        Hook::Showdown => "a verdict: win(\"why\"), lose(\"why\") or push(\"why\")",
        Hook::Moves => "a list of moves, such as [HIT, STAND]",
        Hook::DealerHits
        | Hook::DealerCalls
        | Hook::DealerRaises
        | Hook::Accept
        | Hook::Swap
        | Hook::BankPasses => "true or false",
        Hook::Stakes => "a list or a range of whole numbers from 0 to 100, such as [1, 2] or 1..=3",
        Hook::AfterRound => {
            "nothing, or a list of any of PASS_BANK, PASS_LEAD and SHUFFLE, such as [SHUFFLE]"
        }
        Hook::Score => {
            "nothing, a total, or a list of all that the hand may count, such as [7, 17]; a total is 0 or more, and has a half only if `VALUES` has one"
        }
        Hook::Stake => "a number: how many times the bet",
        Hook::Decide => "a move or a list of moves, such as HIT or [DOUBLE, HIT]",
        Hook::Bet => "a whole number of units, 0 or more; a list of them; or LEAVE",
        Hook::SideBet => "a whole number of units, 0 or more",
        Hook::PlayingCount | Hook::BettingCount => "a whole number within ±30,000",
    };
    let found = match value {
        _ if value.is_unit() || value.is_array() || value.is_map() => kind_of(value).to_owned(),
        _ => format!("{} ({})", kind_of(value), api::literal(value)),
    };
    let hint = match value {
        _ if value.is_unit() => Some(api::WHY_NOTHING),
        _ if value.is_float()
            && matches!(hook, Hook::Bet | Hook::SideBet | Hook::PlayingCount | Hook::BettingCount) =>
        {
            Some("round it down with `.floor()`")
        }
        _ => None,
    };
    Error::new(format!("`{hook}` returned {found}"))
        .note(format!("it must return {wanted}"))
        .notes(hint.map(str::to_owned))
}

fn situation(hook: Hook, scene: &Scene) -> String {
    let [hand, dealer] = [scene.hand, scene.dealer].map(|held| Notation::RankFirst.cards(held.cards));
    match (hand.is_empty(), dealer.is_empty()) {
        _ if Hook::OF_COUNTS.contains(&hook) => {
            format!("in `{hook}`, with {} cards unseen", scene.read(Fact::CardsLeft))
        }
        _ if hook == Hook::AfterRound => format!("in `{hook}`, where the dealer has {dealer}"),
        (true, true) => format!("in `{hook}`, before the deal"),
        (true, false) => format!("in `{hook}`, against {dealer}"),
        (false, true) => format!("in `{hook}`, with the hand {hand}"),
        (false, false) => format!("in `{hook}`, with the hand {hand} against {dealer}"),
    }
}
