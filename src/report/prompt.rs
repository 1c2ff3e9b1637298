//! What a person is told at the prompt.

use super::chart::{chart_sections, learnt_chart};
use super::equilibrium::{charts, edge_within, mixed_play};
use super::outcome::{headline, payments};
use super::section::{Section, Tone};
use super::simulation::simulation;
use super::solution::{against, edge_and_share, move_table, move_table_to, next_card};
use super::stats::stats;
use super::table::DrawnTable;
use crate::commands::{CountNow, Prompt, Response};
use crate::round::Event;
use crate::sitting::{Occupant, YOU};
use crate::table::{House, Labels, Layout, Money, Move, Payout, Question, Reply};
use crate::text::{listed, plural, signed};
use crate::trainer::{Drilled, Prices, Standing};

/// What is said of a shuffle. One that comes before every round goes without saying.
pub fn shuffle(event: &Event, house: &House) -> Option<Section> {
    let text = match event {
        Event::Shuffle { fresh_cards: true, .. } => {
            "Every card was on the table, so the round went on with a second set of cards."
        }
        Event::Shuffle { discards: true, .. } => "The shoe ran out, and its discards were shuffled.",
        Event::Shuffle { .. } if house.penetration > 0.0 => "The shoe is shuffled.",
        _ => return None,
    };
    Some(Section::Toned(Tone::Aside, text.to_owned()))
}

/// Those that the cards on the table do not show.
pub fn events(events: &[Event], prompt: &Prompt) -> Vec<Section> {
    let (sitting, house) = (prompt.sitting(), &prompt.matchup().game.house);
    // A bot's moves in a row stand on one line. It goes without saying that a bot declines an offer.
    let (mut sections, mut last_bot) = (Vec::new(), None);
    for event in events {
        let section = match event {
            Event::Shuffle { .. } => match shuffle(event, house) {
                Some(section) => section,
                None => continue,
            },
            Event::Move { seat, word, .. }
                if !sitting.seats()[*seat].is_person() && ["decline", "keep"].contains(&word.as_str()) =>
            {
                continue;
            }
            Event::Move { seat, label, .. } | Event::Forced { seat, label }
                if !sitting.seats()[*seat].is_person() =>
            {
                if let (true, Some(Section::Note(line))) = (last_bot == Some(seat), sections.last_mut()) {
                    line.insert_str(line.len() - 1, &format!(", {label}"));
                } else {
                    sections.push(Section::Note(format!("{}: {label}.", sitting.seats()[*seat].name)));
                }
                last_bot = Some(seat);
                continue;
            }
            Event::Move { seat, label, by: Some(strategy), .. } if sitting.people().count() > 1 => {
                Section::Note(format!("{strategy} plays for {}: {label}.", sitting.seats()[*seat].name))
            }
            Event::Move { label, by: Some(strategy), .. } => {
                Section::Note(format!("{strategy} plays: {label}."))
            }
            Event::Forced { seat, label } => {
                let name = &sitting.seats()[*seat].name;
                Section::Note(format!(
                    "{} must {label}, since no other move is allowed.",
                    if name == YOU { "You" } else { name }
                ))
            }
            Event::Coach { text } => Section::Toned(Tone::Coach, format!("Coach: {text}")),
            Event::Notice { text } => Section::Note(text.clone()),
            _ => continue,
        };
        sections.push(section);
        last_bot = None;
    }
    sections
}

/// For a game whose rules pass the bank, says whether it will pass at this table.
pub fn who_banks(prompt: &Prompt) -> Option<String> {
    let sitting = prompt.sitting();
    let said = match sitting.seat_that_banks() {
        Some(seat) => {
            format!("The bank is with {}, and passes by the game's rules.", sitting.seats()[seat].name)
        }
        // The table itself tells named people how one of them takes the bank.
        None if prompt.matchup().friend().is_some() => return None,
        None => "Here the house holds the bank and keeps it. \
         To take the bank, so that it can pass, type bank you."
            .to_owned(),
    };
    sitting.rules().may_pass_the_bank().then_some(said)
}

/// How the round that has just ended went for each person, and where the bank goes.
pub fn ending(events: &[Event], prompt: &Prompt) -> Vec<Section> {
    let (view, house) = (prompt.view(), &prompt.matchup().game.house);
    let bank = events.iter().filter_map(|event| match event {
        &Event::Bank { seat } => {
            Some(Section::Lead(format!("The bank passes to {}.", view.seats[seat].name)))
        }
        _ => None,
    });
    prompt
        .sitting()
        .people()
        .filter(|&seat| view.took_part(seat))
        .map(|seat| headline(&view, seat, house))
        .chain(payments(&view, house))
        .chain(bank)
        .collect()
}

/// What everyone has bought, holds and has won.
pub fn standings(prompt: &Prompt) -> Option<Section> {
    super::stats::table(&Standing::all_at(prompt.sitting()))
}

/// The money at the table, and who banks. There is nothing to say in a game without bets.
pub fn bankrolls(prompt: &Prompt) -> Option<String> {
    let sitting = prompt.sitting();
    let seats = (0..sitting.seats().len()).filter(|&seat| sitting.seats()[seat].occupant != Occupant::House);
    let bankroll = |seat: usize| {
        let whose = if seats.clone().count() > 1 {
            format!("{} ", sitting.seats()[seat].name)
        } else {
            String::new()
        };
        let has_pot = sitting.ledger().pot().is_some() && sitting.banker() == Some(seat);
        format!("{whose}{}{}", sitting.ledger().worth(seat), if has_pot { " with the pot" } else { "" })
    };
    let mut text = format!("Bankroll: {}.", seats.clone().map(bankroll).collect::<Vec<_>>().join(", "));
    text.extend(sitting.ledger().pot().map(|pot| format!(" Pot: {pot}.")));
    text.extend(sitting.ledger().kitty().map(|kitty| format!(" Kitty: {kitty}.")));
    text.extend(
        sitting
            .banker()
            .filter(|_| sitting.bank_can_pass())
            .map(|seat| format!(" Bank: {}.", sitting.seats()[seat].name)),
    );
    sitting.house().bets.then_some(text)
}

/// The cards that a round or a drill asks about, and what there is to say of them.
pub fn asked(prompt: &Prompt) -> Option<(DrawnTable, Vec<Section>)> {
    let house = &prompt.matchup().game.house;
    if let Some(counting) = prompt.count_drill() {
        return Some((DrawnTable::of_cards(counting.cards(), house), Vec::new()));
    }
    let Some(exercise) = prompt.exercise() else {
        return prompt.question().map(|_| (DrawnTable::of(&prompt.view(), house), Vec::new()));
    };
    let missed = exercise.was_missed.then(|| "You missed this hand earlier.".to_owned());
    let count = exercise.playing_count.map(|count| format!("The playing count is {}.", signed(count)));
    Some((
        DrawnTable::of_exercise(&exercise.hand, &exercise.face_up, house),
        missed.into_iter().chain(count).map(Section::Note).collect(),
    ))
}

/// What a person calls one of a question's replies.
fn choice(reply: Reply, question: Question, prompt: &Prompt) -> String {
    let is_free =
        matches!((reply, question), (Reply::Move(each), Question::Move(moves)) if moves.is_free(each));
    format!("{}{}", if is_free { "free " } else { "" }, prompt.word(reply))
}

/// The key that gives a reply. A stake is typed in full, and so is a call.
pub fn key_of(reply: Reply, question: Question, labels: &Labels) -> Option<char> {
    match (reply, question) {
        (Reply::Decline | Reply::Keep | Reply::Pass, _) => Some('n'),
        (Reply::Switch | Reply::Raise, _) | (_, Question::Offer(_)) => Some('y'),
        (Reply::Call(_) | Reply::Stake(_), _) => None,
        (Reply::Move(each), _) => labels.letter(each),
    }
}

/// What a hand is told that insurance costs.
pub fn cost_of_insurance(layout: &Layout, hand: usize) -> Money {
    Payout::INSURANCE_STAKE.times(layout.hands[hand].stake.whole()).on_bet(layout.spot_of(hand).bet)
}

/// The question that waits, with what may be replied and the keys for that.
pub fn question(prompt: &Prompt) -> Option<String> {
    if prompt.count_drill().is_some() {
        return Some("running count?".to_owned());
    }
    let (table, labels, question) = (prompt.sitting(), prompt.labels(), prompt.question()?);
    let named = |reply| {
        let key = key_of(reply, question, labels);
        format!("{}{}", choice(reply, question, prompt), key.map_or(String::new(), |key| format!(" ({key})")))
    };
    let choices = format!("{}?", listed(question.replies().into_iter().map(named), "or"));
    let yes_or_no = " yes (y) or no (n)";
    let asked = match (question, table.ask()) {
        (Question::Move(_) | Question::Switch, _) => choices,
        (Question::Forced(Reply::Decline), _) => "nothing is on offer. Press Enter.".to_owned(),
        (Question::Forced(only), _) => format!("you must {}. Press Enter.", prompt.word(only)),
        (Question::Bank(_) | Question::Call(_) | Question::Raise(_), _) => format!("for the bank, {choices}"),
        (Question::Stake(stakes), _) => {
            let pot = table.layout().pot.map_or(String::new(), |pot| format!("the pot holds {pot}; "));
            let folds = if stakes.may_fold() { ", where 0 folds" } else { "" };
            format!("{pot}stake {}{folds}?", stakes.in_chips(prompt.stake_of_one_bet()))
        }
        (Question::Offer(Move::Insure), Some(ask)) if table.house().bets => {
            let stake = cost_of_insurance(table.layout(), ask.hand);
            format!("{} for {stake}?{yes_or_no}", labels.word(Reply::Move(Move::Insure)))
        }
        (Question::Offer(offer), _) => format!("{}?{yes_or_no}", labels.word(Reply::Move(offer))),
    };
    let whose = table
        .ask()
        .filter(|_| table.people().count() > 1)
        .map(|ask| format!("{}: ", table.seats()[ask.seat].name));
    Some(whose.unwrap_or_default() + &asked[..])
}

/// The help, the list of scripts and the settings are left to each front end.
pub fn response(response: &Response, prompt: &Prompt) -> Vec<Section> {
    let values = |options: &[(Reply, f64)]| {
        let named: Vec<_> = options.iter().map(|&(reply, value)| (prompt.word(reply), value)).collect();
        move_table(&named)
    };
    match response {
        Response::Nothing
        | Response::Quit
        | Response::AskAgain
        | Response::Help
        | Response::Listing(_)
        | Response::Rules(..) => Vec::new(),
        Response::Said(text) => text.lines().map(|line| Section::Note(line.to_owned())).collect(),
        Response::Why(lines) => vec![super::trace(lines)],
        Response::Value(text) => vec![Section::Verbatim(text.clone())],
        Response::Count(now) => vec![Section::Note(count(now))],
        Response::Simulated(run) => simulation(&run.0, std::slice::from_ref(&run.1), &run.2),
        Response::Stats(each) => stats(each),
        Response::Hint(_, _, Some(chances)) => {
            let hit = prompt.labels().word(Reply::Move(Move::Hit));
            vec![Section::Note(format!(
                "If you {hit}, {}.",
                next_card(*chances, &prompt.matchup().game.house)
            ))]
        }
        Response::Hint(Prices { options, margins: Some(_) }, ..) => {
            let named: Vec<_> = options.iter().map(|&(reply, value)| (prompt.word(reply), value)).collect();
            let note = "These are estimates, learnt by trial, for all the hands of this total.";
            vec![move_table_to(2, &named), Section::Note(note.to_owned())]
        }
        Response::LearntChart(summary) => learnt_chart(summary, &prompt.matchup().game.house),
        Response::Hint(Prices { options, .. }, mix, None) => {
            let mixed = mixed_play(mix, &prompt.matchup().game.house);
            std::iter::once(values(options)).chain(mixed).collect()
        }
        Response::BothCharts(equilibrium) => {
            let house = &prompt.matchup().game.house;
            let edge =
                format!("With the best play of both sides, {}.", edge_within(equilibrium.bounds, house));
            [charts(equilibrium, house), vec![Section::Note(edge)]].concat()
        }
        Response::Chart(..) if !prompt.matchup().game.house.is_for_money() => {
            let note = "A game with no bet has no best play. `hint` gives the chances of the next card.";
            vec![Section::Note(note.to_owned())]
        }
        Response::Chart(solved, edge) => {
            let house = &prompt.matchup().game.house;
            let note = match edge {
                Some(edge) => format!(
                    "With the best play{}, {}.",
                    against(solved, prompt.matchup()),
                    edge_and_share(*edge, solved, house)
                ),
                None => {
                    "The chart is for one hand alone at the table. `sim` measures the edge of this table."
                        .to_owned()
                }
            };
            [chart_sections(&solved.summary, house, &[]), vec![Section::Note(note)]].concat()
        }
        Response::Drilled(drilled) => {
            let mut sections = vec![verdict_of_drill(drilled, prompt.labels())];
            sections.extend(drilled.explanations().map(|text| Section::Note(text.to_owned())));
            if !drilled.options.is_empty() {
                sections.push(values(&drilled.options));
            }
            sections
        }
    }
}

pub fn verdict_of_drill(drilled: &Drilled, labels: &Labels) -> Section {
    let (tone, verdict) = match drilled.options.first() {
        _ if drilled.is_right => (Tone::Win, "Right.".to_owned()),
        Some(best) => (Tone::Loss, format!("No: {} is better.", labels.word(best.0))),
        None => (Tone::Loss, "No.".to_owned()),
    };
    Section::Toned(tone, format!("{verdict} Score: {} of {}.", drilled.right, drilled.asked))
}

fn count(count: &CountNow) -> String {
    let (running, per_deck) = (signed(count.running_count), signed(count.true_count));
    let own = match [count.playing_count, count.betting_count] {
        counts if counts == [count.true_count; 2] => String::new(),
        [playing, betting] if playing == betting => format!(" Play and bet by {}.", signed(playing)),
        [playing, betting] => format!(" Play by {}, and bet by {}.", signed(playing), signed(betting)),
    };
    // A count of another kind has no true count, and its running count need not start from 0.
    let so_far = match count.playing_count == count.true_count {
        true => format!("Running count {running}, true count {per_deck}"),
        false => format!("The tags seen add up to {running}"),
    };
    let shuffle = if count.shuffle_is_due { " The next round starts with a shuffle." } else { "" };
    let (tags, unseen) = (&count.strategy, plural(count.cards_left as usize, "card"));
    format!("{so_far} ({tags}), with {unseen} unseen.{own}{shuffle}")
}
