//! `table`: what a strategy may know.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::card::cards_named;
use super::hand::HandValue;
use super::view::Whose;
use super::{Call, MoveValue, Registry, literal, number};
use crate::hooks::{Fact, HandFact, Lot};
use crate::script::context::RhaiResult;
use crate::table::{Money, Move, Side, Stakes};
use crate::text::Error;

#[derive(Clone)]
pub struct TableValue(pub Rc<Call>);

impl TableValue {
    fn moves(&mut self) -> Array {
        let legal = Move::every().filter(|&each| each != Move::Insure && self.0.read(Fact::Can(each)) != 0);
        legal.map(|each| Dynamic::from(MoveValue::of(each, &self.0.context.actions.borrow()))).collect()
    }

    fn stakes(&mut self) -> Array {
        let stakes = Stakes([false, true].map(|half| self.0.read(Fact::Stakes(half)) as u64));
        if stakes.0 == [0; 2] {
            return Array::new();
        }
        stakes.iter().map(|multiple| i64::from(multiple).into()).collect()
    }

    fn setting(&self, name: &str, fallback: Option<Dynamic>) -> RhaiResult<Dynamic> {
        let game = self.0.context.game.borrow().clone().unwrap_or_default();
        let found = if name.starts_with('_') { None } else { game.get(name) };
        Ok(found.or(fallback).ok_or_else(|| no_such_setting(game.no_such("the game", name), name))?)
    }

    fn remember(&mut self, key: Dynamic, value: Dynamic) -> RhaiResult<()> {
        Ok(self.0.context.store.borrow_mut().remember(&key, value, &self.0.context)?)
    }

    fn recall(&mut self, key: Dynamic, fallback: Dynamic) -> Dynamic {
        self.0.context.store.borrow_mut().recall(&key, &self.0.context).unwrap_or(fallback)
    }

    /// Takes one more random number for this call, and returns how many the call had taken before.
    fn take_random(&self) -> usize {
        let lots = &mut self.0.context.memory.pending.borrow_mut().lots;
        std::mem::replace(lots, *lots + 1)
    }

    fn random(&mut self) -> f64 {
        self.0.context.note(Fact::Random);
        self.0.context.memory.random(self.take_random())
    }

    /// A call that draws very many lots has too many results to be cached.
    fn draw(&mut self, lot: Lot) -> usize {
        if self.0.context.memory.pending.borrow().lots > u8::MAX.into() {
            return lot.result(self.random()).into();
        }
        self.0.read(Fact::Lot(self.take_random() as u8, lot)) as usize
    }

    fn chance(&mut self, chance: Dynamic) -> RhaiResult<bool> {
        let chance = number(&chance).ok_or_else(|| {
            Error::new(format!("a chance must be a number, not {}", literal(&chance)))
                .note("write one time in fifty as `table.chance(0.02)`")
        })?;
        Ok(self.draw(Lot::Chance(chance.to_ne_bytes())) == 1)
    }

    fn count_reaches(&mut self, index: Dynamic) -> RhaiResult<bool> {
        let index = number(&index).filter(|index| !index.is_nan()).ok_or_else(|| {
            Error::new(format!("an index must be a number, not {}", literal(&index)))
                .note("write the count from which the play is made, such as 3")
        })?;
        Ok(self.0.read_count(Fact::CountReaches(index.ceil() as i32))? == 1)
    }

    fn pick(&mut self, mut list: Array) -> RhaiResult<Dynamic> {
        let index = match u16::try_from(list.len()) {
            Ok(0) => {
                return Err(Error::new("`table.pick` was given an empty list")
                    .note("give it at least one item")
                    .into());
            }
            Ok(items) => self.draw(Lot::Pick(items)),
            Err(_) => (self.random() * list.len() as f64) as usize,
        };
        Ok(list.swap_remove(index))
    }
}

pub fn no_such_setting(error: Error, name: &str) -> Error {
    error.note(format!("to play games that lack it, give a fallback: table.setting(\"{name}\", false)"))
}

pub fn register(api: &mut Registry) {
    api.add_type::<TableValue>("Table", |_| "table".to_owned());
    register_round(api);
    register_shoe(api);
    register_money(api);
    register_memory_and_lots(api);
}

fn register_round(api: &mut Registry) {
    api.add(
        "table.upcard",
        "The value of the dealer's first face-up card. An ace is 11, and no card gives 0.",
        |table: &mut TableValue| table.0.context.points(table.0.read(Fact::Upcard)),
    )
    .add("table.stakes", "In `stake`, the multiples of the bet that are allowed.", TableValue::stakes)
    .add("table.dealer", "The dealer's face-up cards, as a hand.", |table: &mut TableValue| {
        HandValue::in_play(&table.0, Whose::Side(Side::Dealer))
    })
    .add(
        "table.others",
        "The other hands on the table, with only their face-up cards.",
        |table: &mut TableValue| HandValue::others(&table.0),
    )
    .add("table.moves", "The legal moves, as a list.", TableValue::moves)
    .add("table.can(move)", "Whether a move is legal.", |table: &mut TableValue, wanted: MoveValue| {
        table.0.read(Fact::Can(wanted.kind)) != 0
    })
    .add(
        "table.is_free(move)",
        "Whether a double or a split is free.",
        |table: &mut TableValue, wanted: MoveValue| table.0.read(Fact::IsFree(wanted.kind)) != 0,
    )
    .add(
        "table.setting(name)",
        "One of the game's settings. A setting that the game lacks is an error.",
        |table: &mut TableValue, name: &str| table.setting(name, None),
    )
    .add(
        "table.setting(name, fallback)",
        "One of the game's settings, or the fallback if the game lacks that setting.",
        |table: &mut TableValue, name: &str, fallback: Dynamic| table.setting(name, Some(fallback)),
    );
}

fn register_shoe(api: &mut Registry) {
    let number = |fact| move |table: &mut TableValue| table.0.read(fact);
    let count = |fact| move |table: &mut TableValue| -> RhaiResult<i64> { Ok(table.0.read_count(fact)?) };
    api.add(
        "table.cards_left",
        "How many cards have not been seen since the shuffle, hole cards among them.",
        number(Fact::CardsLeft),
    )
    .add(
        "table.unseen(cards)",
        "How many unseen cards are of a rank, of a suit, or one card such as `\"QH\"`.",
        |table: &mut TableValue, cards: &str| -> RhaiResult<i64> {
            Ok(table.0.read(Fact::Unseen(cards_named(cards)?)))
        },
    )
    .add(
        "table.running_count",
        "The sum of the `TAGS` of the cards seen since the shuffle.",
        |table: &mut TableValue| -> Dynamic {
            let steps = table.0.read(Fact::RunningCount);
            match table.0.context.tags.get() {
                Some(tags) if tags.has_halves => tags.points(steps as i32).into(),
                _ => steps.into(),
            }
        },
    )
    .add(
        "table.playing_count",
        "The count to play by: the answer of the hook `playing_count`, or else the true count.",
        count(Fact::PlayingCount),
    )
    .add(
        "table.count_reaches(index)",
        "The same as `table.playing_count >= index`, but one answer of the hook then serves many counts.",
        TableValue::count_reaches,
    )
    .add(
        "table.betting_count",
        "The count to bet by: the answer of the hook `betting_count`, or else the playing count.",
        count(Fact::BettingCount),
    )
    .add(
        "table.true_count",
        "The running count for each deck not yet seen, rounded down.",
        number(Fact::TrueCount),
    );
}

fn register_money(api: &mut Registry) {
    let number = |fact| move |table: &mut TableValue| table.0.read(fact);
    let money = |fact| move |table: &mut TableValue| Money::units_of_fact(table.0.read(fact));
    api.add(
        "table.bankroll",
        "The seat's money before this round, as a float. It starts at the bankroll that each seat is given, or at 0.",
        money(Fact::Bankroll),
    )
    .add(
        "table.pot",
        "What the pot holds before this round's payouts, as a float. It is 0 in a game without a pot.",
        money(Fact::Pot),
    )
    .add("table.kitty", "What the kitty holds before this round, as a float.", money(Fact::Kitty))
    .add("table.place", "The seat's place in the order of play, from 0.", number(Fact::Place))
    .add(
        "table.raised",
        "Whether the banker has raised the stakes in this round.",
        |table: &mut TableValue| table.0.read(Fact::Hand(Side::Player, HandFact::Raised)) != 0,
    )
    .add(
        "table.last_bet",
        "The bet of the last round. It is 0 before the first round.",
        number(Fact::LastBet),
    )
    .add("table.last_net", "What the last round won or lost, as a float.", money(Fact::LastNet));
}

fn register_memory_and_lots(api: &mut Registry) {
    api.add(
        "table.remember(key, value)",
        "Keeps plain data under a key for the rest of the trip.",
        TableValue::remember,
    )
    .add(
        "table.recall(key, fallback)",
        "The data that was remembered under a key, or else the fallback.",
        TableValue::recall,
    )
    .add(
        "table.chance(p)",
        "True with the chance `p`. It is the same as `table.random() < p`.",
        TableValue::chance,
    )
    .add("table.pick(list)", "One item of a list, each as likely as the next.", TableValue::pick)
    .add(
        "table.random()",
        "A random float from 0 up to 1. Drawing it does not change the cards.",
        TableValue::random,
    );
}
