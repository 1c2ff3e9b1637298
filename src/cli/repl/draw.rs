//! What a person is shown of a sitting.

use std::time::Duration;

use crate::cli::report::{self, RoundView, wrapped};
use crate::cli::scripts::listing;
use crate::cli::terminal::{BOLD, DIM, GREEN, RED, YELLOW, flash, harmless, is_fancy, paint, say};
use crate::jobs::Matchup;
use crate::script::{DefaultPlayer, Setting, game_groups};
use crate::sitting::{COMMANDS, Event, News, Response, Sitting, Stats};
use crate::table::{Move, Moves, Payout, Question, Reply};
use crate::text::{listed, plural, printable, signed};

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

/// Those that the cards on the table do not show.
pub fn events(events: &[Event], sitting: &Sitting) {
    for event in events {
        match event {
            Event::Shuffle { discards: true } => {
                say(paint(DIM, "The shoe ran out, and its discards were shuffled."))
            }
            Event::Shuffle { .. } if sitting.table().rules.house.penetration > 0.0 => {
                say(paint(DIM, "The shoe is shuffled."))
            }
            Event::Move { seat, word, by: Some(strategy), .. } if sitting.people().contains(seat) => {
                let word =
                    sitting.labels().reply(word).map_or(word.clone(), |reply| sitting.labels().word(reply));
                say(wrapped("", &format!("{strategy} plays: {word}.")))
            }
            Event::Coach { text } => say(paint(YELLOW, wrapped("", &format!("Coach: {text}")))),
            Event::Notice { text } => say(wrapped("", text)),
            _ => {}
        }
    }
}

/// The round, if the news changed it.
pub fn table(news: &News, sitting: &Sitting, is_hurried: bool) {
    let table = sitting.table();
    if news.round_ended {
        let view = RoundView::finished(table);
        let has_seen_it = table.banker().is_some_and(|seat| sitting.people().contains(&seat));
        if is_fancy() && !is_hurried && !has_seen_it {
            view.dealers_turn().for_each(|view| flash(&view.hands(true), PAUSE));
        }
        say(view.hands(is_fancy()));
        let people = sitting.people();
        people.iter().for_each(|&seat| say(view.headline(seat)));
        for event in &news.events {
            if let &Event::Bank { seat } = event {
                say(paint(BOLD, format!("The bank passes to {}.", printable(&table.names[seat]))));
            }
        }
        let bankroll = |&seat: &usize| {
            let whose = if people.len() > 1 { format!("{} ", table.names[seat]) } else { String::new() };
            format!("{whose}{}", table.purses[seat].bankroll)
        };
        if table.rules.house.bets {
            say(wrapped(
                "",
                &format!("Bankroll: {}.", people.iter().map(bankroll).collect::<Vec<_>>().join(", ")),
            ));
        }
    } else if news.events.iter().any(|event| matches!(event, Event::Card { .. } | Event::Move { .. })) {
        question(sitting);
    }
}

/// The cards that a round or a drill asks about, and what may be replied.
fn question(sitting: &Sitting) {
    let table = sitting.table();
    if let Some(cards) = sitting.cards_to_count() {
        say(format!("\n{}", RoundView::cards_alone(cards, &table.rules.house, is_fancy())));
        return say(paint(BOLD, "running count?"));
    } else if let Some(exercise) = sitting.exercise() {
        say(if exercise.was_missed { "\nOne that you missed:" } else { "" });
        say(RoundView::sketch(&exercise.hand, &exercise.face_up, &table.rules.house, is_fancy()));
        exercise.playing_count.inspect(|&count| say(format!("The playing count is {}.", signed(count))));
    } else if let Some(ask) = sitting.ask() {
        say(RoundView::under_way(table, ask).hands(is_fancy()));
    }
    let labels = sitting.labels();
    let choices = |moves: Moves| {
        let name = |each| {
            let letter = labels.letter(each).map_or(String::new(), |letter| format!(" ({letter})"));
            format!(
                "{}{}{letter}",
                if moves.is_free(each) { "free " } else { "" },
                labels.word(Reply::Move(each))
            )
        };
        format!("{}?", listed(moves.iter().map(name), "or"))
    };
    let prompt = match (sitting.question().filter(|_| !sitting.is_on_auto()), sitting.ask()) {
        (None, _) => return,
        (Some(Question::Move(moves)), _) => choices(moves),
        (Some(Question::Bank(_)), _) => format!("for the bank, {}", choices(Moves::HIT_OR_STAND)),
        (Some(Question::Stake(stakes)), _) => format!("stake {stakes} times the bet?"),
        (Some(Question::Offer(Move::Insure)), Some(ask)) if table.rules.house.bets => {
            let stake = Payout::INSURANCE_STAKE
                .times(table.round.layout.hands[ask.hand].stake.whole())
                .on_bet(table.round.layout.spot_of(ask.hand).bet);
            let insure = labels.word(Reply::Move(Move::Insure));
            format!("{insure} for {stake}? yes (y) or no (n)")
        }
        (Some(Question::Offer(offer)), _) => {
            format!("{}? yes (y) or no (n)", labels.word(Reply::Move(offer)))
        }
        (Some(Question::Switch), _) => {
            format!("{} (y) or {} (n)?", labels.word(Reply::Switch), labels.word(Reply::Keep))
        }
    };
    let whose = sitting
        .ask()
        .filter(|_| sitting.people().len() > 1)
        .map(|ask| format!("{}: ", table.names[ask.seat]));
    say(paint(BOLD, wrapped("", &(whose.unwrap_or_default() + &prompt[..]))));
}

pub fn response(response: &Response, sitting: &Sitting) {
    let values = |options: &[(Reply, f64)]| {
        let named: Vec<_> =
            options.iter().map(|&(reply, value)| (sitting.labels().word(reply), value)).collect();
        say(report::text(&[report::move_table(&named)]));
    };
    match response {
        Response::Nothing | Response::Quit => {}
        Response::AskAgain => question(sitting),
        Response::Said(text) => say(wrapped("", text)),
        Response::Value(text) => say(harmless(text)),
        Response::Help => help(),
        Response::Listing(matchup) => {
            let loaded =
                format!("The game is {}, and the strategy is {}.", matchup.game_name, matchup.strategy_name);
            say(format!("{}\n\n{}", listing(), printable(&loaded)));
        }
        Response::Rules(matchup) => rules(matchup),
        Response::Count(count) => {
            let (running, per_deck) = (signed(count.running_count), signed(count.true_count));
            let own = match [count.playing_count, count.betting_count] {
                counts if counts == [count.true_count; 2] => String::new(),
                [playing, betting] if playing == betting => format!(" Play and bet by {}.", signed(playing)),
                [playing, betting] => {
                    format!(" Play by {}, and bet by {}.", signed(playing), signed(betting))
                }
            };
            let shuffle = if count.shuffle_is_due { " The next round starts with a shuffle." } else { "" };
            let (tags, unseen) = (&count.strategy, plural(count.cards_left as usize, "card"));
            say(wrapped(
                "",
                &format!(
                    "Running count {running}, true count {per_deck} ({tags}), with {unseen} unseen.{own}{shuffle}"
                ),
            ));
        }
        Response::Simulated(run) => {
            say(report::text(&report::simulation(&run.0, std::slice::from_ref(&run.1), &run.2)))
        }
        Response::Stats(each) => stats(each),
        Response::Hint(options) => values(options),
        Response::Chart(solved) => {
            say(report::text(&report::chart_sections(&solved.summary, &sitting.matchup().game.house)));
            say(format!("With the best play, the player's edge is {}.", report::percent(solved.best, 4)));
        }
        Response::Drilled(drilled) => {
            let verdict = match drilled.options.first() {
                _ if drilled.is_right => paint(GREEN, "Right."),
                Some(best) => paint(RED, format!("No: {} is better.", sitting.labels().word(best.0))),
                None => paint(RED, "No."),
            };
            say(format!("{verdict} Score: {} of {}.", drilled.right, drilled.asked));
            drilled.why.as_ref().map_or_else(|| values(&drilled.options), |why| say(wrapped("", why)));
            question(sitting);
        }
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

fn stats(Stats { name, game, wins, losses, pushes, net, bankroll, account, graded, standings }: &Stats) {
    if let Some(leader) = standings.first() {
        say(report::text(&[report::standings(standings, leader.bankroll.is_some())]));
    }
    let rounds = plural((wins + losses + pushes) as usize, "round");
    let bankroll = bankroll.map_or(String::new(), |bankroll| format!(" Bankroll: {bankroll}."));
    let rounds = if standings.is_empty() { rounds } else { format!("{name}: {rounds}") };
    let score =
        format!("{rounds} of {game}: {wins} won, {losses} lost, {pushes} level. Net: {net:+}.{bankroll}");
    say(paint(BOLD, wrapped("", &score)));
    graded.inspect(|graded| {
        say(format!("{} of {} moves and bets were the strategy's.", graded.right, graded.asked))
    });
    let Some(account) = account else { return };
    say(format!("  {:+10.3}  the game's edge on your bets, with the best play", account.edge + 0.0));
    say(format!("  {:+10.3}  mistakes ({})", 0.0 - account.cost, account.mistakes));
    for (amount, what) in [(account.side_bets, "side bets"), (account.bank, "as banker")] {
        (amount != 0.0).then(|| say(format!("  {amount:+10.3}  {what}")));
    }
    say(format!("  {:+10.3}  luck", account.luck));
    if account.unpriced > 0 {
        say(format!("Luck includes {} left unpriced.", plural(account.unpriced, "decision")));
    }
}
