//! How a round that is over went for a seat, in words.

use std::cmp::Ordering;

use super::section::{Section, Tone};
use super::table::name_of;
use crate::sitting::{HandInPlay, SeatView, View, YOU};
use crate::table::{House, Money, Party, Payout, SeatId, Transfer};
use crate::text::printable;

/// As in `wins 10`. `level` is what to say of neither a win nor a loss.
fn did(result: Ordering, net: Money, level: &str, house: &House) -> String {
    let amount = if house.bets { format!(" {}", net.max(Money::ZERO - net)) } else { String::new() };
    match result {
        Ordering::Greater => format!("wins{amount}"),
        Ordering::Less => format!("loses{amount}"),
        Ordering::Equal => level.to_owned(),
    }
}

/// As in ` with 25`, for a hand that is bust.
fn bust_with(hand: &HandInPlay, house: &House) -> Option<String> {
    hand.tally.busted().then(|| format!(" with {}", house.scoring.written(hand.tally.total())))
}

fn reasons(seat: &SeatView) -> String {
    let mut reasons: Vec<&str> = seat.hands.iter().filter_map(|hand| hand.reason.as_deref()).collect();
    reasons.dedup();
    reasons.join("; ")
}

/// What each hand and each side bet won, as in `hand 2 loses 10 with 25 (bust)`.
fn parts(seat: &SeatView, house: &House) -> Vec<String> {
    let why =
        |reason: &Option<String>| reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
    let hands = seat.hands.iter().zip(1..).map(|(hand, number)| {
        let name = if seat.hands.len() > 1 { format!("hand {number}") } else { "the hand".to_owned() };
        let did = did(hand.payout.cmp(&Payout::ZERO), hand.won, "is level", house);
        format!("{name} {did}{}{}", bust_with(hand, house).unwrap_or_default(), why(&hand.reason))
    });
    let side_bets = seat.side_bets.iter().map(|side| {
        format!(
            "{} {}{}",
            printable(&side.name),
            did(side.won.cmp(&Money::ZERO), side.won, "is level", house),
            why(&side.reason)
        )
    });
    hands.chain(side_bets).collect()
}

/// How a seat did, and why.
pub fn headline(view: &View, seat: SeatId, house: &House) -> Section {
    let own = &view.seats[seat];
    let name = name_of(seat, view, house);
    let is_you = own.name == YOU;
    let result = own.result();
    let why = reasons(own);
    let did = |result| did(result, own.net, "is even", house);
    let (subject, whose) = if is_you { (format!("The {name}"), "Result") } else { (name.clone(), &*name) };
    let lone_hand = match &own.hands[..] {
        [only] if own.side_bets.is_empty() => Some(only),
        _ => None,
    };
    let mut text = match lone_hand {
        _ if view.banker == Some(seat) && is_you => format!("Your bank {}.", did(result)),
        _ if view.banker == Some(seat) => format!("{name}'s bank {}.", did(result)),
        Some(_) if !house.has_dealer() && house.bets => format!("{whose}: {why} ({:+}).", own.net),
        Some(_) if !house.has_dealer() => format!("{whose}: {why}."),
        Some(only) => match (bust_with(only, house), result) {
            (None, Ordering::Less) if is_you => {
                format!("The {} {}: {why}.", house.labels.dealer(), did(Ordering::Greater))
            }
            (None, Ordering::Equal) if is_you => format!("Push: {why}."),
            (total, _) => format!("{subject} {}{}: {why}.", did(result), total.unwrap_or_default()),
        },
        None => format!("{subject} {} in all: {}.", did(result), parts(own, house).join("; ")),
    };
    if own.hands.iter().any(|hand| hand.won < hand.payout.on_bet(hand.bet)) {
        text += " That is all that the pot had left.";
    }
    let rides: u64 = own.hands.iter().filter_map(|hand| hand.rides).sum();
    if rides > 0 {
        text += &format!(" The stake rides, so {rides} is bet on the next round.");
    }
    let tone = match result {
        Ordering::Greater => Tone::Win,
        Ordering::Equal => Tone::Level,
        Ordering::Less => Tone::Loss,
    };
    Section::Toned(tone, text)
}

/// A sentence for each payment that the game has made after the round, as in "Ann pays the kitty 1: bust."
pub fn payments(view: &View, house: &House) -> Vec<Section> {
    let name = |party| match party {
        Party::Seat(seat) if view.seats[seat].name == YOU => format!("the {}", name_of(seat, view, house)),
        Party::Seat(seat) => name_of(seat, view, house),
        Party::Bank | Party::House => "the house".to_owned(),
        Party::Kitty => "the kitty".to_owned(),
    };
    let sentence = |Transfer { from, to, amount, reason }: &Transfer| {
        let payer = name(*from);
        let payer = payer.strip_prefix("the ").map_or(payer.clone(), |rest| format!("The {rest}"));
        let why = if reason.is_empty() { String::new() } else { format!(": {reason}") };
        Section::Note(format!("{payer} pays {} {amount}{why}.", name(*to)))
    };
    view.payments.iter().map(|payment| sentence(&payment.transfer)).collect()
}

/// The winner, then the cards of the view's seat and of the dealer, and nothing else.
pub fn plain(view: &View, house: &House) -> String {
    let own = &view.seats[view.seat];
    let name = name_of(view.seat, view, house);
    let dealer = house.labels.dealer();
    let winner = match own.result() {
        _ if !house.has_dealer() => reasons(own),
        Ordering::Greater => name.clone(),
        Ordering::Less => dealer.to_owned(),
        Ordering::Equal => "push".to_owned(),
    };
    let line = |name: &str, faces: &[Option<_>]| {
        format!("{name}: {}", house.notation.cards(&Vec::from_iter(faces.iter().copied().flatten())))
    };
    let mut lines = vec![winner];
    lines.extend(own.hands.iter().map(|hand| line(&name, &hand.faces)));
    if house.has_dealer() {
        lines.push(line(dealer, &view.dealer.faces));
    }
    lines.join("\n")
}
