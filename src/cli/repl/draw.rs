//! What a person is shown at the prompt.

use std::time::Duration;

use crate::cli::scripts::listing;
use crate::cli::terminal::{BOLD, flash, is_fancy, paint, say};
use crate::cli::typeset::{self, wrapped};
use crate::commands::{COMMANDS, News, Parting, Prompt, Response, SettingsShown};
use crate::report::{DrawnTable, Section, prompt as words};
use crate::request::Matchup;
use crate::round::Event;
use crate::script::{DefaultPlayer, ROOT_GAME, Setting, built_in, game_groups};
use crate::table::Money;
use crate::text::{listed, printable};

/// How long each of the dealer's cards is shown before the next.
const PAUSE: Duration = Duration::from_millis(400);

pub fn greeting(prompt: &Prompt) {
    let current = &prompt.matchup().game_name;
    let others = game_groups()
        .into_iter()
        .flat_map(|group| group.1)
        .filter(|script| script.is_playable_game() && script.name != current);
    let others: Vec<&str> = others.map(|script| script.name).take(3).collect();
    let [name, deal, help] = [&printable(current), "deal", "help"].map(|word| paint(BOLD, word));
    say(format!("This is {name}. Type {deal} or press Enter to play; {help} lists the commands."));
    let how_to_play = prompt.matchup().game.lineage.description();
    if !how_to_play.is_empty() {
        say(wrapped("", &how_to_play));
    }
    tell(words::who_banks(prompt).map(Section::Note));
    if prompt.sitting().accounts().standings().iter().any(|each| each.won != Money::ZERO) {
        tell(words::standings(prompt));
    }
    say(wrapped("", &format!("Type game for a list of others, such as {}.", listed(others, "and"))));
}

/// What a person is told on leaving a table that they have shared, or that is saved.
pub fn farewell(prompt: &mut Prompt) {
    tell(words::events(&prompt.take_news().events, prompt));
    tell(words::standings(prompt));
}

/// The table as the person whose turn is over sees it.
pub fn parting(parting: &Parting, prompt: &Prompt) {
    tell(words::events(&parting.events, prompt));
    say(typeset::hands(DrawnTable::of(&parting.view, &prompt.matchup().game.house), is_fancy()));
}

pub fn tell(sections: impl IntoIterator<Item = Section>) {
    for section in sections {
        say(typeset::text(&[section]));
    }
}

/// The round, if the news changed it.
pub fn table(news: &News, prompt: &Prompt, is_hurried: bool) {
    if news.round_ended {
        let view = prompt.view();
        let house = &prompt.matchup().game.house;
        let has_seen_it = view.banker.is_some_and(|seat| prompt.sitting().seats()[seat].is_person());
        if is_fancy() && !is_hurried && !has_seen_it {
            for table in DrawnTable::of_dealers_turn(&view, house) {
                flash(&typeset::hands(table, true), PAUSE);
            }
        }
        say(typeset::hands(DrawnTable::of(&view, house), is_fancy()));
        tell(words::ending(&news.events, prompt));
        tell(words::bankrolls(prompt).map(Section::Note));
    } else if news.events.iter().any(|event| matches!(event, Event::Card { .. } | Event::Move { .. })) {
        question(prompt);
    }
}

pub fn question(prompt: &Prompt) {
    let Some((table, remarks)) = words::asked(prompt) else { return };
    if prompt.exercise().is_some() || prompt.count_drill().is_some() {
        tell([Section::Gap]);
    }
    say(typeset::hands(table, is_fancy()));
    tell(remarks);
    if !prompt.is_on_auto() {
        tell(words::question(prompt).map(Section::Lead));
    }
}

pub fn response(response: &Response, prompt: &Prompt) {
    tell(words::response(response, prompt));
    match response {
        Response::AskAgain | Response::Drilled(_) => question(prompt),
        Response::Help => help(),
        Response::Listing(matchup) => {
            let loaded =
                format!("The game is {}, and the strategy is {}.", matchup.game_name, matchup.strategy.name);
            say(format!("{}\n\n{}", listing(), printable(&loaded)));
        }
        Response::Rules(matchup, shown) => rules(matchup, *shown),
        _ => {}
    }
}

fn help() {
    let moves = (
        "hit, stand, …",
        "Make a move, by word or by letter: h hit, s stand, d double, p split, r surrender. Answer an offer with y or n.",
    );
    let rhai = (
        "anything else",
        "Run the line as Rhai, whose variables last until you quit: score(Hand(\"AS 6H\"))",
    );
    for (usage, meaning) in [moves].into_iter().chain(COMMANDS).chain([rhai]) {
        say(wrapped(&format!("  {usage:<17}"), meaning));
    }
}

fn rules(matchup: &Matchup, shown: SettingsShown) {
    let line = |setting: &Setting| {
        let changed = if setting.overridden { " (set)" } else { "" };
        let head = wrapped("  ", &format!("{} = {}{changed}", setting.name, setting.literal));
        if setting.help.is_empty() {
            head
        } else if textwrap::core::display_width(&head) < 30 {
            wrapped(&typeset::padded(&head, 31), &setting.help)
        } else {
            format!("{head}\n{}", wrapped(&" ".repeat(31), &setting.help))
        }
    };
    // A game that plays by its own `decide` has no use for the `STRATEGY` that it inherits.
    let is_idle = |setting: &&Setting| {
        setting.name == "STRATEGY" && matches!(matchup.game.default_player, DefaultPlayer::Own)
    };
    let heading = |text: String| say(paint(BOLD, wrapped("", text.trim_end())));
    heading(format!("{}. {}", matchup.game_name, matchup.game.lineage.description()));
    let is_of_every_game =
        |setting: &Setting| built_in(ROOT_GAME).is_some_and(|root| root.defines(&setting.name));
    let is_shown =
        |setting: &&Setting| shown == SettingsShown::All || setting.overridden || !is_of_every_game(setting);
    let settings = matchup.game.settings.iter().filter(is_shown).filter(|setting| !is_idle(setting));
    for setting in settings {
        say(line(setting));
    }
    if shown == SettingsShown::Own {
        say("Type rules all to see the settings that every game has, such as DECKS.");
    }
    heading(format!("The strategy is {}.", matchup.strategy.name));
    for setting in matchup.strategy.settings() {
        say(line(setting));
    }
    for side_bet in &matchup.side_bets {
        heading(format!("The side bet {}. {}", side_bet.name, side_bet.lineage.description()));
        for setting in &side_bet.settings {
            say(line(setting));
        }
    }
}
