//! The controls under the felt. Each carries what it sends as JSON, to which the script adds the fields of its form.

use maud::{Markup, html};
use serde::Serialize;

use super::words::capitalised;
use super::{Nicknames, Press};
use crate::card_table::{CardTable, QuestionNumber};
use crate::report::prompt::{cost_of_insurance, key_of};
use crate::round::Ask;
use crate::sitting::{PlayerId, Seat, Sitting, YOU, possessive};
use crate::table::{Money, Move, Question, Reply, SeatId, Stakes};

/// The amounts that − and + step through, where any amount may be typed.
const USUAL_AMOUNTS: [u64; 19] =
    [0, 1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 250, 500, 1000, 5000];

const LARGEST_BUY_IN: u64 = 1_000_000;

pub(super) fn json(press: &impl Serialize) -> String {
    serde_json::to_string(press).expect("a press has only text as the keys of its maps")
}

fn caption(word: &str, key: Option<&str>) -> Markup {
    html! { span { (word) } @if let Some(key) = key { kbd aria-hidden="true" { (key) } } }
}

/// `key` presses the button too. It is a letter, or a name such as `Enter`.
pub fn button(word: &str, press: &impl Serialize, key: Option<&str>) -> Markup {
    html! { button.chief data-press=(json(press)) aria-keyshortcuts=[key] { (caption(word, key)) } }
}

/// A small button for what is no part of the play, such as a hint.
pub fn quiet_button(word: &str, press: &impl Serialize, key: Option<&str>) -> Markup {
    html! { button.quiet data-press=(json(press)) aria-keyshortcuts=[key] { (word) } }
}

/// A button that must be held down for a moment, so that no stray tap can press it.
pub fn held_button(word: &str, press: &impl Serialize, key: &str) -> Markup {
    html! { button.chief data-hold data-press=(json(press)) aria-keyshortcuts=(key) { (caption(word, Some(key))) } }
}

/// A question, and what answers it.
pub fn choices(question: &str, answers: &Markup) -> Markup {
    html! {
        p #prompt { (capitalised(question)) }
        div #choices role="group" aria-labelledby="prompt" { (answers) }
    }
}

/// A field for a number of chips, between buttons that step through these amounts.
fn amount(label: &str, chips: u64, steps: &[u64]) -> Markup {
    let listed: Vec<String> = steps.iter().map(u64::to_string).collect();
    html! {
        span.amount data-steps=(listed.join(" ")) {
            button type="button" data-step="-1" aria-label={ (label) ": less" } { "−" }
            input name="chips" type="number" inputmode="numeric" required aria-label=(label)
                min=[steps.first()] max=[steps.last()] value=(chips);
            button type="button" data-step="1" aria-label={ (label) ": more" } { "+" }
        }
    }
}

/// The seat of a person who has bets to choose. A banker has none, and nor has anyone in a game without money.
fn seat_of_bettor(table: &CardTable, person: PlayerId) -> Option<&Seat> {
    let sitting = table.sitting();
    let seat = sitting.seat_of(person)?;
    (table.latest().game.house.bets && sitting.banker() != Some(seat)).then(|| &sitting.seats()[seat])
}

/// A field that sends its press as soon as its amount changes.
fn bet_field(label: &str, chips: u32, [least, most]: [u32; 2], press: &Press) -> Markup {
    let between =
        USUAL_AMOUNTS.into_iter().filter(|&amount| u64::from(least) < amount && amount < most.into());
    let steps: Vec<u64> = [least.into()].into_iter().chain(between).chain([most.into()]).collect();
    html! {
        form.bet data-at-once data-press=(json(press)) { span { (label) } (amount(label, chips.into(), &steps)) }
    }
}

/// A person's bet, if there is one to choose.
pub fn bet(table: &CardTable, person: PlayerId) -> Markup {
    let house = &table.latest().game.house;
    let Some(seat) = seat_of_bettor(table, person).filter(|_| house.min_bet < house.max_bet) else {
        return Markup::default();
    };
    let is_alone = table.sitting().people().count() == 1;
    let label = if is_alone { "Bet".to_owned() } else { format!("{} bet", possessive(&seat.name)) };
    let limits = [house.min_bet, house.max_bet];
    bet_field(&label, house.within_limits(seat.bet), limits, &Press::Bet { person, chips: 0 })
}

/// A person's stake on each side bet that the table offers.
pub fn side_stakes(table: &CardTable, person: PlayerId) -> Markup {
    let Some(seat) = seat_of_bettor(table, person) else { return Markup::default() };
    let limits = [0, table.latest().game.house.max_bet];
    html! {
        @for name in table.latest().side_bets.iter().map(|side_bet| &side_bet.name) {
            @let press = Press::SideStake { person, side_bet: name.clone(), chips: 0 };
            (bet_field(name, seat.side_stake(name), limits, &press))
        }
    }
}

/// For a person who is broke: a field for more chips, which are added to the press.
pub fn buy_in(name: &str, usual: Money, press: &impl Serialize) -> Markup {
    let word = if name == YOU { "Buy in".to_owned() } else { format!("Buy {name} in") };
    let steps: Vec<u64> = USUAL_AMOUNTS[1..].iter().copied().chain([LARGEST_BUY_IN]).collect();
    html! {
        form.bet data-press=(json(press)) {
            (amount(&format!("{word} for"), usual.covers().into(), &steps))
            button.quiet { (word) }
        }
    }
}

/// The question that is put to a person, with its replies. It is nothing unless that person is asked.
pub fn replies(table: &CardTable, person: PlayerId) -> Option<Markup> {
    let (_, to) = table.awaited_reply().filter(|&(asked, _)| asked == person)?;
    let sitting = table.sitting();
    let ask = sitting.ask()?;
    let answers = match ask.question {
        Question::Stake(stakes) => stake_control(sitting, ask, stakes, to),
        question => buttons(sitting, question, Some(ask), |choice| Press::Reply { person, to, choice }),
    };
    Some(choices(&question_in_words(sitting, ask), &answers))
}

fn question_in_words(sitting: &Sitting, ask: Ask) -> String {
    let (house, layout) = (sitting.house(), sitting.layout());
    let question = match ask.question {
        Question::Stake(_) => "what do you stake?".to_owned(),
        Question::Offer(Move::Insure) if house.bets => {
            let cost = cost_of_insurance(layout, ask.hand);
            format!("{} for {cost}?", house.labels.word(Reply::Move(Move::Insure)))
        }
        Question::Offer(offer) => format!("{}?", house.labels.word(Reply::Move(offer))),
        Question::Switch => "switch the second cards?".to_owned(),
        Question::Bank(_) | Question::Call(_) | Question::Raise(_) => "your move, for the bank".to_owned(),
        Question::Move(_) => "your move".to_owned(),
        Question::Forced(Reply::Decline) => "nothing is on offer".to_owned(),
        Question::Forced(_) => "your only move".to_owned(),
    };
    let name = &sitting.seats()[ask.seat].name;
    if name == YOU { question } else { format!("{name}: {question}") }
}

/// What a reply is called on its button and in a hint. A stake is given in chips.
pub(super) fn word_for(sitting: &Sitting, reply: Reply, question: Question, bet: u32) -> String {
    let labels = &sitting.house().labels;
    match (reply, question) {
        (Reply::Call(seat), _) => {
            format!("call {}", Nicknames::at(sitting).of(&sitting.seats()[SeatId::from(seat)].name))
        }
        (Reply::Move(made), Question::Move(moves)) if moves.is_free(made) => {
            format!("free {}", labels.word(reply))
        }
        (Reply::Decline, Question::Forced(_)) => "go on".to_owned(),
        _ => labels.word_at_bet(reply, bet),
    }
}

/// A button for each reply. Hit and stand have the bottom row to themselves, so they stay in their places as the other
/// moves come and go.
pub(super) fn buttons<P: Serialize>(
    sitting: &Sitting,
    question: Question,
    ask: Option<Ask>,
    press: impl Fn(usize) -> P,
) -> Markup {
    let replies = question.replies();
    let bet = ask.map_or(1, |ask| sitting.layout().spot_of(ask.hand).bet);
    let is_usual = |reply: Reply| matches!(reply, Reply::Move(Move::Hit | Move::Stand));
    let row = |usual: bool| {
        html! {
            div.moves {
                @for (choice, &reply) in replies.iter().enumerate().filter(|each| is_usual(*each.1) == usual) {
                    @let key = key_of(reply, question, &sitting.house().labels).map(String::from);
                    // Only a hit is made twice in a row on purpose, so only a hit may be pressed again soon.
                    @let again = ask.filter(|_| reply == Reply::Move(Move::Hit));
                    button.chief data-press=(json(&press(choice))) aria-keyshortcuts=[&key]
                        data-again=[again.map(|ask| format!("{} {}", ask.seat, ask.hand))] {
                        (caption(&word_for(sitting, reply, question, bet), key.as_deref()))
                    }
                }
            }
        }
    };
    html! { (row(false)) (row(true)) }
}

fn stake_control(sitting: &Sitting, ask: Ask, stakes: Stakes, to: QuestionNumber) -> Markup {
    let person = sitting.seats()[ask.seat].id;
    let bet = u64::from(sitting.layout().spot_of(ask.hand).bet.max(1));
    let steps: Vec<u64> =
        stakes.iter().filter(|&multiple| multiple > 0).map(|multiple| u64::from(multiple) * bet).collect();
    html! {
        form.staking data-press=(json(&Press::Stake { person, to, chips: 0 })) {
            @if steps.len() > 2 {
                input type="range" min="0" max=(steps.len() - 1) value="0" tabindex="-1" aria-hidden="true";
            }
            (amount("Your stake", steps[0], &steps))
            button.chief aria-keyshortcuts="Enter" { (caption("stake", Some("Enter"))) }
        }
        @if stakes.may_fold() { (button("fold", &Press::Stake { person, to, chips: 0 }, Some("f"))) }
    }
}
