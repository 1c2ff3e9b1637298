//! A sitting, as the page draws it.

use serde_json::{Value, json};

use super::listener::Fault;
use super::{Lineup, Text};
use crate::cards::{Card, CardList, Seed, Suit};
use crate::report::{Hands, Line, RoundView, Section, sitting as words, word};
use crate::sitting::{COMMANDS, Command, Opening, Response, Sitting};
use crate::table::{Money, Question, Reply};
use crate::text::{Error, Result};

const BANKROLL: f64 = 1000.0;

/// The page has controls for these, which would not follow a command.
const LEFT_OUT: [&str; 5] = ["game", "set", "rules", "reload", "quit"];

pub fn sit(Lineup { selection, host }: Lineup, deck: Option<Text>, seed: u64) -> Result<Sitting> {
    let deck = deck.and_then(|deck| deck.source()).map(CardList::of_deck_file).transpose()?;
    Sitting::open(Opening { selection, deck, seed: Seed(seed), bankroll: Money::nearest(BANKROLL) }, &host)
}

pub fn change(sitting: &mut Sitting, Lineup { selection, host }: Lineup) -> Result<Value> {
    let response = sitting.change_script(selection.game, host)?;
    let said = words::response(&response, sitting);
    Ok(view(sitting, Ok(said)))
}

/// A command that fails may still have changed the table, so its fault is a part of the view.
pub fn obey(sitting: &mut Sitting, line: &str) -> Value {
    let response = Command::parse(line, sitting).and_then(|command| match command {
        Command::Game(_)
        | Command::Strategy(None)
        | Command::Set(_)
        | Command::Rules
        | Command::Reload
        | Command::Quit => Err(Error::usage(format!("`{}` is for a terminal", line.trim()))
            .note("here the game is chosen from the list, and changed under Rules")),
        command => sitting.obey_fully(command),
    });
    let said = response.map(|response| match response {
        Response::Help => vec![help()],
        response => words::response(&response, sitting),
    });
    view(sitting, said)
}

fn help() -> Section {
    let is_offered =
        |command: &(&str, &str)| command.0.split(' ').next().is_some_and(|name| !LEFT_OUT.contains(&name));
    let rows = [("command", "")].into_iter().chain(COMMANDS).filter(is_offered);
    Section::Table(rows.map(|(usage, meaning)| vec![word(usage), word(meaning)]).collect())
}

pub fn view(sitting: &mut Sitting, said: Result<Vec<Section>>) -> Value {
    let (news, fault) = (sitting.take_news(), said.as_ref().err().map(Fault::of));
    let mut said = [words::events(&news.events, sitting), said.unwrap_or_default()].concat();
    let (hands, ending) = match words::asked(sitting) {
        Some(asked) => {
            said.extend(asked.before.into_iter().chain(asked.after));
            (Some(asked.hands), Vec::new())
        }
        None if news.round_ended => {
            (Some(RoundView::finished(sitting.table()).hands()), words::ending(&news.events, sitting))
        }
        None => (None, Vec::new()),
    };
    let choices = sitting.question().map(|question| choices(question, sitting));
    json!({
        "description": sitting.matchup().game.lineage.description(),
        "hands": hands.map(|Hands { dealer, players, .. }| json!({
            "dealer": dealer.as_ref().map(hand),
            "players": players.iter().map(hand).collect::<Value>(),
        })),
        "ending": ending,
        "said": said,
        "fault": fault,
        "prompt": words::prompt(sitting, false),
        "choices": choices.unwrap_or_default(),
        "bankroll": words::bankrolls(sitting),
        "bet": sitting.next_bet(),
        "is_coached": sitting.is_coached(),
    })
}

fn choices(question: Question, sitting: &Sitting) -> Vec<Value> {
    let labels = sitting.labels();
    let choice = |reply: Reply| {
        let key = words::key(reply, question, labels);
        json!({ "word": words::choice(reply, question, labels), "line": labels.ours(reply), "key": key })
    };
    question.replies().into_iter().map(choice).collect()
}

fn hand(line: &Line) -> Value {
    json!({
        "label": line.label,
        "cards": line.cards.iter().map(|each| each.map(card)).collect::<Value>(),
        "score": line.score,
        "remark": line.remark,
        "is_active": line.is_active,
        "is_small": line.is_small,
    })
}

fn card(card: Card) -> Value {
    let rank = card.rank().name();
    let spoken =
        [("A", "ace"), ("J", "jack"), ("Q", "queen"), ("K", "king")].into_iter().find(|each| each.0 == rank);
    let of_suit = |suit: Suit| {
        format!(
            "{} of {}",
            spoken.map_or(rank, |each| each.1),
            ["spades", "hearts", "clubs", "diamonds"][suit as usize]
        )
    };
    json!({
        "rank": rank,
        "suit": card.suit().map_or('★', Suit::symbol),
        "name": card.suit().map_or("joker".to_owned(), of_suit),
        "is_red": matches!(card.suit(), Some(Suit::Hearts | Suit::Diamonds)),
    })
}
