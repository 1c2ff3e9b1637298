//! What a person is told at a sitting.

use super::solution::{move_table, worth};
use super::stats::stats;
use super::{Hands, RoundView, Section, Tone, chart_sections, simulation};
use crate::jobs::chances;
use crate::sitting::{CountNow, Event, Response, Sitting};
use crate::table::{Labels, Move, Payout, Question, Reply};
use crate::text::{listed, plural, signed};

/// Those that the cards on the table do not show.
pub fn events(events: &[Event], sitting: &Sitting) -> Vec<Section> {
    let aside = |text: &str| Section::Toned(Tone::Aside, text.to_owned());
    let told = |event: &Event| {
        Some(match event {
            Event::Shuffle { discards: true } => aside("The shoe ran out, and its discards were shuffled."),
            Event::Shuffle { .. } if sitting.table().rules.house.penetration > 0.0 => {
                aside("The shoe is shuffled.")
            }
            Event::Move { seat, word, by: Some(strategy), .. } if sitting.people().contains(seat) => {
                let word =
                    sitting.labels().reply(word).map_or(word.clone(), |reply| sitting.labels().word(reply));
                Section::Note(format!("{strategy} plays: {word}."))
            }
            Event::Coach { text } => Section::Toned(Tone::Coach, format!("Coach: {text}")),
            Event::Notice { text } => Section::Note(text.clone()),
            _ => return None,
        })
    };
    events.iter().filter_map(told).collect()
}

/// How the round that has just ended went for each person, and where the bank goes.
pub fn ending(events: &[Event], sitting: &Sitting) -> Vec<Section> {
    let (table, view) = (sitting.table(), RoundView::finished(sitting.table()));
    let bank = events.iter().filter_map(|event| match event {
        &Event::Bank { seat } => Some(Section::Lead(format!("The bank passes to {}.", table.names[seat]))),
        _ => None,
    });
    sitting.people().into_iter().map(|seat| view.headline(seat)).chain(bank).collect()
}

/// Nothing in a game without bets.
pub fn bankrolls(sitting: &Sitting) -> Option<String> {
    let (table, people) = (sitting.table(), sitting.people());
    let bankroll = |&seat: &usize| {
        let whose = if people.len() > 1 { format!("{} ", table.names[seat]) } else { String::new() };
        format!("{whose}{}", table.purses[seat].bankroll)
    };
    let all = people.iter().map(bankroll).collect::<Vec<_>>().join(", ");
    table.rules.house.bets.then(|| format!("Bankroll: {all}."))
}

/// The cards that a round or a drill asks about.
pub struct Asked {
    pub before: Option<Section>,
    pub hands: Hands,
    pub after: Option<Section>,
}

pub fn asked(sitting: &Sitting) -> Option<Asked> {
    let (table, house) = (sitting.table(), &sitting.table().rules.house);
    Some(if let Some(cards) = sitting.cards_to_count() {
        Asked { before: None, hands: Hands::of_cards(cards, house), after: None }
    } else if let Some(exercise) = sitting.exercise() {
        let count = |count| Section::Note(format!("The playing count is {}.", signed(count)));
        Asked {
            before: exercise.was_missed.then(|| Section::Note("One that you missed:".to_owned())),
            hands: Hands::sketch(&exercise.hand, &exercise.face_up, house),
            after: exercise.playing_count.map(count),
        }
    } else {
        Asked { before: None, hands: RoundView::under_way(table, sitting.ask()?).hands(), after: None }
    })
}

/// What a person calls one of a question's replies.
pub fn choice(reply: Reply, question: Question, labels: &Labels) -> String {
    let is_free =
        matches!((reply, question), (Reply::Move(each), Question::Move(moves)) if moves.is_free(each));
    format!("{}{}", if is_free { "free " } else { "" }, labels.word(reply))
}

pub fn key(reply: Reply, question: Question, labels: &Labels) -> Option<char> {
    match (reply, question) {
        (Reply::Decline | Reply::Keep, _) => Some('n'),
        (Reply::Switch, _) | (_, Question::Offer(_)) => Some('y'),
        (Reply::Move(each), _) => labels.letter(each),
        (Reply::Stake(multiple), _) => char::from_digit(multiple.into(), 10),
    }
}

/// The question that waits, with what may be replied and, if they are wanted, the keys for that.
pub fn prompt(sitting: &Sitting, with_keys: bool) -> Option<String> {
    if sitting.cards_to_count().is_some() {
        return Some("running count?".to_owned());
    }
    let (table, labels, question) = (sitting.table(), sitting.labels(), sitting.question()?);
    let named = |reply| {
        let key = key(reply, question, labels).filter(|_| with_keys);
        format!("{}{}", choice(reply, question, labels), key.map_or(String::new(), |key| format!(" ({key})")))
    };
    let choices = format!("{}?", listed(question.replies().into_iter().map(named), "or"));
    let yes_or_no = if with_keys { " yes (y) or no (n)" } else { "" };
    let prompt = match (question, sitting.ask()) {
        (Question::Move(_) | Question::Switch, _) => choices,
        (Question::Bank(_), _) => format!("for the bank, {choices}"),
        (Question::Stake(stakes), _) => format!("stake {stakes} times the bet?"),
        (Question::Offer(Move::Insure), Some(ask)) if table.rules.house.bets => {
            let stake = Payout::INSURANCE_STAKE
                .times(table.round.layout.hands[ask.hand].stake.whole())
                .on_bet(table.round.layout.spot_of(ask.hand).bet);
            format!("{} for {stake}?{yes_or_no}", labels.word(Reply::Move(Move::Insure)))
        }
        (Question::Offer(offer), _) => format!("{}?{yes_or_no}", labels.word(Reply::Move(offer))),
    };
    let whose = sitting
        .ask()
        .filter(|_| sitting.people().len() > 1)
        .map(|ask| format!("{}: ", table.names[ask.seat]));
    Some(whose.unwrap_or_default() + &prompt[..])
}

/// The help, the list of scripts and the settings are left to each front end.
pub fn response(response: &Response, sitting: &Sitting) -> Vec<Section> {
    let values = |options: &[(Reply, f64)]| {
        let named: Vec<_> =
            options.iter().map(|&(reply, value)| (sitting.labels().word(reply), value)).collect();
        move_table(&named)
    };
    match response {
        Response::Nothing
        | Response::Quit
        | Response::AskAgain
        | Response::Help
        | Response::Listing(_)
        | Response::Rules(_) => Vec::new(),
        Response::Said(text) => vec![Section::Note(text.clone())],
        Response::Value(text) => vec![Section::Verbatim(text.clone())],
        Response::Count(now) => vec![Section::Note(count(now))],
        Response::Simulated(run) => simulation(&run.0, std::slice::from_ref(&run.1), &run.2),
        Response::Stats(each) => stats(each),
        Response::Hint(options) => vec![values(options)],
        Response::Chart(solved, edge) => {
            let house = &sitting.matchup().game.house;
            let note = match edge {
                Some(edge) => format!("With the best play, {}.", worth(*edge, &chances(solved), house)),
                None => {
                    "The chart is for one hand alone at the table. `sim` measures the edge of this table."
                        .to_owned()
                }
            };
            [chart_sections(&solved.summary, house), vec![Section::Note(note)]].concat()
        }
        Response::Drilled(drilled) => {
            let (tone, verdict) = match drilled.options.first() {
                _ if drilled.is_right => (Tone::Win, "Right.".to_owned()),
                Some(best) => (Tone::Loss, format!("No: {} is better.", sitting.labels().word(best.0))),
                None => (Tone::Loss, "No.".to_owned()),
            };
            vec![
                Section::Toned(tone, format!("{verdict} Score: {} of {}.", drilled.right, drilled.asked)),
                drilled.why.clone().map_or_else(|| values(&drilled.options), Section::Note),
            ]
        }
    }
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
