//! Plays a script's examples, and makes an example of a round.

use std::collections::BTreeSet;

use super::record::Deal;
use super::replay::with_table;
use crate::cards::{CardList, Notation, Seed};
use crate::hooks::{self, Listed, Player};
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::script::{Example, Role};
use crate::sitting::{Funding, Sitting, unwatched};
use crate::table::{Question, Reply, Shoe};
use crate::text::{Error, ErrorKind, Result, listed};

/// A net is kept to a finer unit than anyone writes.
const ROUNDING: f64 = 0.0005;

/// The fault of each example that fails at a table. `role` says whether the examples are the game's or the strategy's.
pub fn faults_of_examples(
    examples: Vec<Result<Example>>,
    table: &Request,
    role: Role,
    host: &Host,
) -> Result<Vec<Error>> {
    let mut faults = Vec::new();
    for example in examples {
        let tried = example.and_then(|example| {
            let failed = |error: Error| {
                error.within(&format!("the example `{}` fails", example.name), example.place.clone())
            };
            try_example(&example, table, role, &host.muted()).map_err(failed)
        });
        host.check_interrupt()?;
        faults.extend(tried.err());
    }
    Ok(faults)
}

/// The examples of a matchup's game, or of its strategy. `table` is the request that the matchup was loaded from.
pub fn faults_of_own_examples(
    matchup: &Matchup,
    table: &Request,
    role: Role,
    host: &Host,
) -> Result<Vec<Error>> {
    faults_of_examples(examples_of(matchup, role, host)?, table, role, host)
}

pub(super) fn examples_of(matchup: &Matchup, role: Role, host: &Host) -> Result<Vec<Result<Example>>> {
    match (role, matchup.strategy.script()) {
        (Role::Game, _) => matchup.game.examples(&host.muted()),
        (_, Some(script)) => script.examples(&matchup.game, &host.muted()),
        (_, None) => Ok(Vec::new()),
    }
}

fn try_example(example: &Example, table: &Request, role: Role, host: &Host) -> Result<()> {
    let has_outcome = example.has_outcome();
    if !has_outcome && (role == Role::Game || example.moves.is_empty()) {
        return Err(Error::new("it expects nothing").note("give it a `net`, a `reason` or the `legal` moves"));
    }
    let mut round = ExampleRound::at(example, table, host)?;
    let played = round.play(example, role);
    let checked = if has_outcome { played.and_then(|()| round.check(example)) } else { played };
    checked.map_err(|error| match role {
        Role::Game => with_table(error, &round.matchup, &round.sitting),
        _ => error,
    })
}

struct ExampleRound {
    matchup: Matchup,
    sitting: Sitting,
}

impl ExampleRound {
    fn at(example: &Example, table: &Request, host: &Host) -> Result<ExampleRound> {
        let mut request = table.clone();
        for change in example.overrides() {
            request.set(change);
        }
        request.seats.clone_from(&example.seats);
        let matchup = request.matchup(host)?;
        let cards = matchup.deck(Some(CardList::parse("cards", &example.cards)?))?.unwrap_or_default();
        let mut sitting = Sitting::new(matchup.arrangement_for_people(host)?);
        sitting.start_afresh(Seed(0), 0, Funding::Credit);
        sitting.change_shoe(Shoe::fixed(&matchup.game.house, cards));
        Ok(ExampleRound { matchup, sitting })
    }

    /// Makes the listed moves, and stops where the example's `legal` moves are to be on offer. A strategy must make each
    /// of those moves itself, and plays on after them if the example has an outcome.
    fn play(&mut self, example: &Example, role: Role) -> Result<()> {
        let by_strategy = role == Role::Strategy;
        let sitting = &mut self.sitting;
        let labels = &self.matchup.game.house.labels;
        let mut list = Listed::new(&self.matchup.replies(&example.moves)?, labels);
        let legal = example.legal.as_ref().map(|words| self.matchup.replies(words)).transpose()?;
        sitting.take_bets(false, &mut unwatched)?;
        sitting.start(&mut unwatched)?;
        while let Some(ask) = sitting.ask() {
            let is_list_over = list.finish().is_ok();
            if is_list_over && legal.as_ref().is_some_and(|legal| is_meant(ask.question, legal)) {
                return Ok(());
            }
            let reply = if by_strategy && is_list_over {
                sitting.consult(ask)?
            } else {
                sitting.show(sitting.round(), ask, |scene| hooks::ask(&mut list, ask.question, scene))?
            };
            if by_strategy && !is_list_over {
                let made = sitting.consult(ask)?;
                if made != reply {
                    let hand = Notation::RankFirst.cards(sitting.layout().hands[ask.hand].hand.cards());
                    let [reply, made] = [reply, made].map(|each| labels.ours(each));
                    return Err(Error::new(format!(
                        "it expects `{reply}` with {hand}, but the strategy gives `{made}`"
                    )));
                }
                if !example.has_outcome() && list.finish().is_ok() {
                    return Ok(());
                }
            }
            sitting.reply(ask, reply, None, &mut unwatched)?;
        }
        list.finish()
    }

    fn check(&self, example: &Example) -> Result<()> {
        let state = || state_of_round(&self.sitting);
        let unmet = |expected: String| Err(Error::new(format!("it expects {expected}, but {}", state())));
        let asked = self.sitting.ask().map(|ask| ask.question.replies());
        if let Some(words) = &example.legal {
            let legal = BTreeSet::from_iter(self.matchup.replies(words)?);
            if legal != asked.iter().flatten().copied().collect() {
                return unmet(if words.is_empty() {
                    "no choice".to_owned()
                } else {
                    format!("a choice of {}", listed(words, "or"))
                });
            }
        }
        let round = asked.is_none().then(|| Deal::of(&self.sitting, self.sitting.you(), None));
        if let Some(net) = example.net
            && round.as_ref().is_none_or(|round| (round.net - net).abs() > ROUNDING)
        {
            return unmet(format!("a net of {net}"));
        }
        let given = round.as_ref().and_then(|round| round.hands.first()).map(|hand| &hand.reason);
        match &example.reason {
            Some(reason) if given != Some(reason) => unmet(format!("the reason \"{reason}\"")),
            _ => Ok(()),
        }
    }
}

/// An offer or a switch is passed over, as in a list of moves, unless the legal replies that are expected are its own.
fn is_meant(question: Question, legal: &[Reply]) -> bool {
    match question {
        Question::Offer(_) | Question::Switch => legal.iter().all(|reply| question.replies().contains(reply)),
        _ => true,
    }
}

/// What a round waits for, or else how it has ended for you.
pub(super) fn state_of_round(sitting: &Sitting) -> String {
    let cards = |cards| Notation::RankFirst.cards(cards);
    if let Some(ask) = sitting.ask() {
        let replies = ask.question.replies().into_iter().map(|reply| sitting.house().labels.ours(reply));
        let hand = cards(sitting.layout().hands[ask.hand].hand.cards());
        let hand = if hand.is_empty() { "the hand" } else { &hand };
        return format!("{hand} has a choice of {}", listed(replies, "or"));
    }
    let round = Deal::of(sitting, sitting.you(), None);
    let hands = round.hands.iter().map(|hand| format!("\"{}\" for {}", hand.reason, hand.cards.join(" ")));
    let against = match cards(sitting.layout().dealer.cards()) {
        dealer if dealer.is_empty() => dealer,
        dealer => format!(" against {dealer}"),
    };
    format!("the round ends with a net of {}: {}{against}", round.net, listed(hands, "and"))
}

/// The round that is over at a sitting, as an example of the game. An example is played at a fresh table for the smallest
/// bet, so the round is played again in that way. `table` is the request that the matchup was loaded from.
pub fn example_of(
    name: &str,
    sitting: &Sitting,
    matchup: &Matchup,
    table: &Request,
    host: &Host,
) -> Result<Example> {
    if sitting.layout().banker.is_some() {
        return Err(Error::usage("an example has no seat that holds the bank")
            .note("type `bank none`, and play a round"));
    }
    let mut seats = Vec::new();
    if matchup.listed_seats.len() > 1 {
        // The first to play comes first, since the lead may have passed.
        seats.extend(sitting.layout().seats_in_play().map(|seat| matchup.entry_of(seat)));
    }
    let is_set = |setting: &&crate::script::Setting| {
        setting.overridden && (setting.name != "SEATS" || matchup.listed_seats.is_empty())
    };
    let is_of_person = |seat: usize| seat == sitting.you() || sitting.seats()[seat].is_person();
    let replies = sitting.round().replies.iter().filter(|reply| is_of_person(reply.0));
    let example = Example {
        name: name.to_owned(),
        cards: Notation::RankFirst.cards(sitting.shoe().on_table()),
        moves: replies.map(|reply| sitting.house().labels.ours(reply.1)).collect(),
        set: matchup
            .game
            .settings
            .iter()
            .filter(is_set)
            .map(|each| (each.name.clone(), each.literal.clone()))
            .collect(),
        seats,
        ..Example::default()
    };
    let game = Request { game_text: table.game_text.clone(), ..Request::of_game(&matchup.game_name) };
    let mut again = ExampleRound::at(&example, &game, &host.muted())?;
    let reasons = |sitting: &Sitting| -> Vec<String> {
        let verdicts = sitting.layout().hands.iter().filter_map(|each| each.verdict);
        verdicts.map(|verdict| sitting.rules().verdict(verdict).reason.to_string()).collect()
    };
    match again.play(&example, Role::Game) {
        Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
        Ok(()) if reasons(&again.sitting) == reasons(sitting) => {}
        _ => {
            return Err(Error::usage(
                "this round goes another way at a fresh table, so it cannot be an example",
            )
            .note("an example has no earlier rounds, no bankroll and no bet but the smallest"));
        }
    }
    let round = Deal::of(&again.sitting, again.sitting.you(), None);
    Ok(Example {
        net: Some(round.net),
        reason: round.hands.first().map(|hand| hand.reason.clone()),
        ..example
    })
}
