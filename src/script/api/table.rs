//! `table`: what a strategy may know.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::card::cards_named;
use super::hand::HandValue;
use super::view::Whose;
use super::{Call, MoveValue, Registry, literal, plain};
use crate::cards::fraction;
use crate::hooks::Fact;
use crate::script::context::RhaiResult;
use crate::table::{Move, Side, Stakes};
use crate::text::Error;

/// With the cap on each value, these bound a strategy's memory over a whole trip.
const MAX_MEMORIES: usize = 1000;
const MAX_MEMORY_BYTES: usize = 10_000;

#[derive(Clone)]
pub struct TableValue(pub Rc<Call>);

impl TableValue {
    fn moves(&mut self) -> Array {
        let legal = Move::every().filter(|&each| each != Move::Insure && self.0.read(Fact::Can(each)) != 0);
        legal.map(|each| Dynamic::from(MoveValue::of(each, &self.0.context.actions.borrow()))).collect()
    }

    fn stakes(&mut self) -> Array {
        let stakes = Some(Stakes([false, true].map(|half| self.0.read(Fact::Stakes(half)) as u64)))
            .filter(|stakes| stakes.0 != [0; 2]);
        stakes.into_iter().flat_map(Stakes::iter).map(|multiple| i64::from(multiple).into()).collect()
    }

    fn setting(&self, name: &str, fallback: Option<Dynamic>) -> RhaiResult<Dynamic> {
        let game = self.0.context.game.borrow().clone().unwrap_or_default();
        let found = game.get(name).filter(|_| !name.starts_with('_'));
        Ok(found.or(fallback).ok_or_else(|| no_such_setting(game.no_such("the game", name), name))?)
    }

    fn remember(&mut self, key: Dynamic, value: Dynamic) -> RhaiResult<()> {
        let context = &self.0.context;
        context.note(Fact::Memory);
        let value = plain(value).map_err(|kind| {
            Error::new(format!("{kind} cannot be remembered")).note("remember plain data, such as a number")
        })?;
        let (key, mut memory) = (literal(&key), context.memory.borrow_mut());
        let too_large = key.len() + if value.is_int() { 0 } else { literal(&value).len() } > MAX_MEMORY_BYTES;
        if too_large || memory.len() == MAX_MEMORIES && !memory.contains_key(&key) {
            return Err(Error::new("the strategy's memory is full")
                .note(format!("it holds {MAX_MEMORIES} keys, each with a value of up to {MAX_MEMORY_BYTES} characters when written out"))
                .into());
        }
        memory.insert(key, value);
        Ok(())
    }

    fn recall(&mut self, key: Dynamic, fallback: Dynamic) -> Dynamic {
        self.0.context.note(Fact::Memory);
        self.0.context.memory.borrow().get(&literal(&key)).cloned().unwrap_or(fallback)
    }

    fn random(&mut self) -> f64 {
        self.0.context.note(Fact::Random);
        fraction(&mut self.0.context.choices.borrow_mut())
    }
}

pub fn no_such_setting(error: Error, name: &str) -> Error {
    error.note(format!("to play games that lack it, give a fallback: table.setting(\"{name}\", false)"))
}

pub fn register(api: &mut Registry) {
    let number = |fact| move |table: &mut TableValue| table.0.read(fact);
    let count = |fact| move |table: &mut TableValue| -> RhaiResult<i64> { Ok(table.0.read_count(fact)?) };
    let money = |fact| move |table: &mut TableValue| f64::from_bits(table.0.read(fact) as u64);
    api.add_type::<TableValue>("Table", |_| "table".to_owned())
        .add("table.upcard", |table: &mut TableValue| table.0.context.points(table.0.read(Fact::Upcard)))
        .add("table.stakes", TableValue::stakes)
        .add("table.dealer", |table: &mut TableValue| HandValue::in_play(&table.0, Whose::Side(Side::Dealer)))
        .add("table.others", |table: &mut TableValue| {
            let places = (0..=u8::MAX).take(table.0.read(Fact::Others) as usize);
            places
                .map(|place| Dynamic::from(HandValue::in_play(&table.0, Whose::Other(place))))
                .collect::<Array>()
        })
        .add("table.moves", TableValue::moves)
        .add("table.can(move)", |table: &mut TableValue, wanted: MoveValue| {
            table.0.read(Fact::Can(wanted.kind)) != 0
        })
        .add("table.is_free(move)", |table: &mut TableValue, wanted: MoveValue| {
            table.0.read(Fact::IsFree(wanted.kind)) != 0
        })
        .add("table.setting(name)", |table: &mut TableValue, name: &str| table.setting(name, None))
        .add("table.setting(name, fallback)", |table: &mut TableValue, name: &str, fallback: Dynamic| {
            table.setting(name, Some(fallback))
        })
        .add("table.cards_left", number(Fact::CardsLeft))
        .add("table.unseen(cards)", |table: &mut TableValue, cards: &str| -> RhaiResult<i64> {
            Ok(table.0.read(Fact::Unseen(cards_named(cards)?)))
        })
        .add("table.running_count", |table: &mut TableValue| -> Dynamic {
            let (steps, tags) = (table.0.read(Fact::RunningCount), table.0.context.tags.get());
            tags.filter(|tags| tags.has_halves).map_or(steps.into(), |tags| tags.points(steps as i32).into())
        })
        .add("table.playing_count", count(Fact::PlayingCount))
        .add("table.betting_count", count(Fact::BettingCount))
        .add("table.true_count", number(Fact::TrueCount))
        .add("table.bankroll", money(Fact::Bankroll))
        .add("table.last_bet", number(Fact::LastBet))
        .add("table.last_net", money(Fact::LastNet))
        .add("table.remember(key, value)", TableValue::remember)
        .add("table.recall(key, fallback)", TableValue::recall)
        .add("table.random()", TableValue::random);
}
