//! Reads and checks the settings that the engine itself uses.

use std::ops::RangeInclusive;

use rhai::{Array, Dynamic, Map};

use super::api::{literal, number, rank_named};
use super::program::Program;
use crate::cards::{Card, Notation, Rank};
use crate::hooks::Settles;
use crate::table::{Actions, DealStep, House, Labels, Side, Step};
use crate::text::{Error, Recipe, Result, fraction};

const MAX_BET: i64 = 1_000_000_000;
const MAX_OPENING_CARDS: usize = House::MAX_OPENING_CARDS;

/// What was wrong with a value: what it must be instead, or a closer complaint.
pub enum Refusal {
    MustBe(String),
    Because(Error),
}

type Read<T> = std::result::Result<T, Refusal>;

pub fn must_be(what: &str) -> Refusal {
    Refusal::MustBe(what.to_owned())
}

pub fn read<T>(program: &Program, name: &str, convert: impl FnOnce(Dynamic) -> Read<T>) -> Result<T> {
    let value = program.setting(name)?;
    convert(value.clone()).map_err(|refusal| {
        let error = match refusal {
            Refusal::MustBe(_) if value.is::<super::api::MoveValue>() => {
                Error::new(format!("`{name}` is a setting of every game, so it cannot be a move"))
                    .note(format!("give the move's constant another name, such as `{name}_MOVE`"))
            }
            Refusal::MustBe(what) => Error::new(format!("`{name}` must be {what}, not {}", literal(&value))),
            Refusal::Because(error) => error,
        };
        program.context.settings.blame(name, error)
    })
}

fn whole(value: &Dynamic, range: RangeInclusive<i64>) -> Read<i64> {
    let wanted = || Refusal::MustBe(format!("a whole number from {} to {}", range.start(), range.end()));
    value.as_int().ok().filter(|number| range.contains(number)).ok_or_else(wanted)
}

pub fn text(program: &Program, name: &str) -> Result<String> {
    read(program, name, |value| value.into_string().map_err(|_| must_be("text in quotes")))
}

pub fn house(program: &Program) -> Result<House> {
    let count = |name, least: i64, most: usize| {
        Ok::<_, Error>(read(program, name, |value| whole(&value, least..=most as i64))? as usize)
    };
    let flag = |name| read(program, name, |value| value.as_bool().map_err(|_| must_be("true or false")));
    let max_bet = read(program, "MAX_BET", |value| whole(&value, 1..=MAX_BET))? as u32;
    let deal_steps = read(program, "DEAL", deal)?;
    let actions = program.context.actions.borrow().clone();
    let house = House {
        seats: count("SEATS", 1, House::MAX_SEATS)?,
        hands: count("HANDS", 1, House::MAX_SEATS)?,
        switch: flag("SWITCH")?,
        burn: count("BURN", 0, Card::COUNT * House::MAX_DECKS as usize)?,
        walk: count("WALK", 0, 1000)? as u64,
        min_bet: count("MIN_BET", 1, max_bet as usize)? as u32,
        labels: read(program, "LABELS", |value| labels(value, &actions))?,
        actions,
        decks: read(program, "DECKS", |value| whole(&value, 0..=House::MAX_DECKS.into()))? as u32,
        ranks: read(program, "RANKS", ranks)?,
        scoring: program.context.scoring.get(),
        deal: deal_steps.iter().filter_map(|step| step.card()).collect(),
        deal_steps,
        pot: Some(count("POT", 0, MAX_BET as usize)? as u32).filter(|&pot| pot > 0),
        penetration: read(program, "PENETRATION", |value| {
            number(&value)
                .or_else(|| fraction(&value.into_string().ok()?))
                .filter(|share| (0.0..=1.0).contains(share))
                .ok_or_else(|| must_be("a share from 0.0 to 1.0, or one such as \"5/6\""))
        })?,
        max_bet,
        player: text(program, "PLAYER")?,
        notation: read(program, "NOTATION", |value| match value.to_string().as_str() {
            "rank-first" => Ok(Notation::RankFirst),
            "suit-first" => Ok(Notation::SuitFirst),
            _ => Err(must_be("\"rank-first\" or \"suit-first\"")),
        })?,
        bets: flag("BETS")?,
    };
    if house.ranks.contains(&Rank::JOKER) && !super::scoring::gives_joker_a_value(program)? {
        let error = Error::new("the deck has a joker, but `VALUES` gives it no value")
            .note("add one, as in: const VALUES = #{ X: [1, 10] };");
        return Err(program.context.settings.blame("RANKS", error));
    }
    if let Some((name, error)) = misfit(&house) {
        return Err(program.context.settings.blame(name, error));
    }
    Ok(house)
}

/// A setting that does not go with the others, and why.
fn misfit(house: &House) -> Option<(&'static str, Error)> {
    // Room for this many draws each makes it very rare for one round to use up the shoe.
    const DRAWS: usize = 3;
    let hands = house.seats * house.hands;
    let opening = house.opening_cards();
    let cards = if house.is_infinite() { usize::MAX } else { house.decks as usize * house.deck().len() };
    let more_decks = |error: Error, needed: usize| {
        let decks = needed.div_ceil(house.deck().len());
        error.advise("ask for fewer hands, or play with more decks", Recipe::setting("DECKS", decks))
    };
    let needed = house.burn + (hands + 1) * (opening + DRAWS);
    if house.pot.is_some_and(|pot| pot < house.min_bet) {
        let error =
            Error::new(format!("the pot is smaller than the smallest bet, which is {}", house.min_bet));
        Some(("POT", error.note("make `POT` at least `MIN_BET`, or 0 for no pot")))
    } else if house.has_raise() && !house.has_dealer() {
        let error = Error::new("`DEAL` has a \"raise\", but deals no card to a banker");
        Some(("DEAL", error.note("add an \"up\" or a \"hole\"")))
    } else if house.switch && opening < 2 {
        let error = Error::new("`SWITCH` swaps second cards, but a hand is dealt only one");
        Some(("SWITCH", error.note("give the player two cards in `DEAL`")))
    } else if hands > 1 && needed > cards {
        let error = Error::new(format!(
            "{hands} hands and the dealer's may need {needed} cards, but the shoe holds {cards}"
        ));
        Some((if house.seats > 1 { "SEATS" } else { "HANDS" }, more_decks(error, needed)))
    } else if house.burn > 0 && needed > cards {
        let error = Error::new(format!(
            "burning {} of the shoe's {cards} cards leaves too few for a round",
            house.burn
        ));
        Some(("BURN", more_decks(error, needed)))
    } else {
        None
    }
}

fn labels(value: Dynamic, actions: &Actions) -> Read<Labels> {
    let wanted = || must_be("a map from our words to the game's, as in #{ hit: \"twist\" }");
    let pairs = value.try_cast::<Map>().ok_or_else(wanted)?.into_iter();
    let pairs = pairs.map(|(ours, label)| Ok((ours.to_string(), label.into_string().map_err(|_| wanted())?)));
    Labels::new(pairs.collect::<Read<_>>()?, actions.clone()).map_err(Refusal::Because)
}

/// When a side bet settles, and the steps that a deal must have for it.
pub fn side_bet(program: &Program) -> Result<(Settles, Vec<Step>)> {
    let settles = read(program, "SETTLES", |value| match value.to_string().as_str() {
        "" | "deal" => Ok(Settles::OnTheDeal),
        "end" => Ok(Settles::AtTheEnd),
        _ => Err(must_be("\"deal\" or \"end\"")),
    })?;
    let wanted = || must_be("a list of \"player\", \"up\" and \"hole\"");
    let needs = read(program, "NEEDS", |value| {
        if value.is_unit() { Ok(Vec::new()) } else { steps(value).ok_or_else(wanted) }
    })?;
    Ok((settles, needs))
}

fn ranks(value: Dynamic) -> Read<Vec<Rank>> {
    let wanted = || must_be("text that lists ranks, each once, as in \"A 7 8 9 10 J Q K\"");
    let text = value.into_string().map_err(|_| wanted())?;
    let names = text.split([' ', ',']).filter(|name| !name.is_empty());
    let mut ranks = names.map(rank_named).collect::<Result<Vec<_>>>().map_err(Refusal::Because)?;
    ranks.sort();
    let has_repeat = ranks.windows(2).any(|two| two[0] == two[1] && two[0] != Rank::JOKER);
    if ranks.is_empty() || ranks.len() > Card::COUNT || has_repeat {
        return Err(wanted());
    }
    Ok(ranks)
}

fn card_step(word: &Dynamic) -> Option<Step> {
    match word.to_string().as_str() {
        "player" => Some(Step::Player),
        "down" => Some(Step::Down),
        "up" => Some(Step::Up),
        "hole" => Some(Step::Hole),
        _ => None,
    }
}

fn steps(value: Dynamic) -> Option<Vec<Step>> {
    value.try_cast::<Array>()?.iter().map(card_step).collect()
}

/// The whole deal, with its stake and its raise.
fn deal(value: Dynamic) -> Read<Vec<DealStep>> {
    let list = value.try_cast::<Array>().unwrap_or_default();
    let place_of = |list: &Array, step: &str| list.iter().position(|item| item.to_string() == step);
    if let (Some(stake), Some(raise)) = (place_of(&list, "stake"), place_of(&list, "raise"))
        && raise < stake
    {
        return Err(Refusal::Because(
            Error::new("`DEAL` has its \"raise\" before its \"stake\"")
                .note("a raise doubles the stakes, so put it after them"),
        ));
    }
    let step = |item: Dynamic| match item.to_string().as_str() {
        "stake" => Some(DealStep::Stake),
        "raise" => Some(DealStep::Raise),
        _ => card_step(&item).map(DealStep::Card),
    };
    let is_sound = |deal: &Vec<DealStep>| {
        let times = |wanted| deal.iter().filter(|&&step| step == wanted).count();
        let mut cards = deal.iter().filter_map(|step| step.card());
        times(DealStep::Stake) <= 1
            && times(DealStep::Raise) <= 1
            && cards.clone().count() <= MAX_OPENING_CARDS
            && cards.any(|step| step.side() == Side::Player)
    };
    list.into_iter().map(step).collect::<Option<_>>().filter(is_sound).ok_or_else(|| {
        Refusal::MustBe(format!(
            "a list of up to {MAX_OPENING_CARDS} of \"player\", \"down\", \"up\" and \"hole\", \
             with a card for the player, and at most one \"stake\" and one \"raise\""
        ))
    })
}
