//! What a person is shown of a sitting.

use std::time::Duration;

use crate::cli::scripts::listing;
use crate::cli::terminal::{BOLD, flash, is_fancy, paint, say};
use crate::cli::typeset::{self, wrapped};
use crate::jobs::Matchup;
use crate::report::{RoundView, Section, sitting as words};
use crate::script::{DefaultPlayer, Setting, game_groups};
use crate::sitting::{COMMANDS, Event, News, Response, Sitting};
use crate::text::{listed, printable};

/// How long each of the dealer's cards is shown before the next.
const PAUSE: Duration = Duration::from_millis(400);

pub fn greeting(sitting: &Sitting) {
    let current = &sitting.matchup().game_name;
    let others = game_groups()
        .into_iter()
        .flat_map(|group| group.1)
        .filter(|script| script.is_playable_game() && script.name != current);
    let others: Vec<&str> = others.map(|script| script.name).take(3).collect();
    let [name, deal, help] = [&printable(current), "deal", "help"].map(|word| paint(BOLD, word));
    say(format!("This is {name}. Type {deal} or press Enter to play; {help} lists the commands."));
    let how_to_play = sitting.matchup().game.lineage.description();
    (!how_to_play.is_empty()).then(|| say(wrapped("", &how_to_play)));
    say(wrapped("", &format!("Type game for a list of others, such as {}.", listed(others, "and"))));
}

pub fn tell(sections: impl IntoIterator<Item = Section>) {
    sections.into_iter().for_each(|section| say(typeset::text(&[section])));
}

/// The round, if the news changed it.
pub fn table(news: &News, sitting: &Sitting, is_hurried: bool) {
    let table = sitting.table();
    if news.round_ended {
        let view = RoundView::finished(table);
        let has_seen_it = table.banker().is_some_and(|seat| sitting.people().contains(&seat));
        if is_fancy() && !is_hurried && !has_seen_it {
            view.dealers_turn().for_each(|view| flash(&typeset::hands(view.hands(), true), PAUSE));
        }
        say(typeset::hands(view.hands(), is_fancy()));
        tell(words::ending(&news.events, sitting));
        tell(words::bankrolls(sitting).map(Section::Note));
    } else if news.events.iter().any(|event| matches!(event, Event::Card { .. } | Event::Move { .. })) {
        question(sitting);
    }
}

fn question(sitting: &Sitting) {
    let Some(asked) = words::asked(sitting) else { return };
    let is_drill = sitting.exercise().is_some() || sitting.cards_to_count().is_some();
    tell(is_drill.then_some(Section::Gap).into_iter().chain(asked.before));
    say(typeset::hands(asked.hands, is_fancy()));
    tell(asked.after);
    tell(words::prompt(sitting, true).filter(|_| !sitting.is_on_auto()).map(Section::Lead));
}

pub fn response(response: &Response, sitting: &Sitting) {
    tell(words::response(response, sitting));
    match response {
        Response::AskAgain | Response::Drilled(_) => question(sitting),
        Response::Help => help(),
        Response::Listing(matchup) => {
            let loaded =
                format!("The game is {}, and the strategy is {}.", matchup.game_name, matchup.strategy_name);
            say(format!("{}\n\n{}", listing(), printable(&loaded)));
        }
        Response::Rules(matchup) => rules(matchup),
        _ => {}
    }
}

fn help() {
    let moves = (
        "hit, stand, …",
        "Make a move, by word or by letter: h hit, s stand, d double, p split, r surrender. Answer an offer with y or n.",
    );
    let rhai = ("anything else", "Is Rhai, and its variables last: score(Hand(\"AS 6H\"))");
    for (usage, meaning) in [moves].into_iter().chain(COMMANDS).chain([rhai]) {
        say(wrapped(&format!("  {usage:<17}"), meaning));
    }
}

fn rules(matchup: &Matchup) {
    let line = |setting: &Setting| {
        let changed = if setting.overridden { " (set)" } else { "" };
        let head = wrapped("  ", &format!("{} = {}{changed}", setting.name, setting.literal));
        if setting.help.is_empty() {
            head
        } else if head.len() < 30 {
            wrapped(&format!("{head:31}"), &setting.help)
        } else {
            format!("{head}\n{}", wrapped(&" ".repeat(31), &setting.help))
        }
    };
    // A game that plays by its own `decide` has no use for the `STRATEGY` that it inherits.
    let is_idle = |setting: &&Setting| {
        setting.name == "STRATEGY" && matches!(matchup.game.default_player, DefaultPlayer::Own)
    };
    say(paint(
        BOLD,
        wrapped("", format!("{}. {}", matchup.game_name, matchup.game.lineage.description()).trim_end()),
    ));
    matchup.game.settings.iter().filter(|setting| !is_idle(setting)).for_each(|setting| say(line(setting)));
    say(paint(BOLD, wrapped("", &format!("The strategy is {}.", matchup.strategy_name))));
    matchup.contender.settings().iter().for_each(|setting| say(line(setting)));
    for side_bet in &matchup.side_bets {
        say(paint(
            BOLD,
            wrapped(
                "",
                format!("The side bet {}. {}", side_bet.name, side_bet.lineage.description()).trim_end(),
            ),
        ));
        side_bet.settings.iter().for_each(|setting| say(line(setting)));
    }
}
