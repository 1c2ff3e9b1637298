//! Plays rounds behind the scenes, to find the faults that show only in play.

use super::replay::{with_round, with_table};
use crate::cards::Card;
use crate::hooks::{AskedHand, BankersChoice, Caching, Hook, Rules};
use crate::host::{Host, Instant};
use crate::request::Matchup;
use crate::sim::Plan;
use crate::sitting::heir;
use crate::table::{Hand, Layout, Marks, Money, Shoe, Side};
use crate::text::{Error, ErrorKind, Result, grouped};

/// How many rounds a script is tried for.
pub const TRIAL_ROUNDS: u64 = 5000;
/// Once a fault is found, no more than this is spent on finding others, since a runaway script is slow.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);
/// A game that carries something from round to round is tried in trips of so many rounds.
const ROUNDS_OF_A_TRIP: u64 = 50;
const MOST_FAULTS: usize = 20;
/// The bankroll that a strategy is tried with, in the table's smallest bets.
const BETS_IN_A_BANKROLL: u64 = 1000;

/// Plays rounds, and returns each way that they fail, once. `play` is shown the faults that are known.
fn collect_faults(rounds: u64, mut play: impl FnMut(u64, &[Error]) -> Result<()>) -> Result<Vec<Error>> {
    let mut faults = Vec::<Error>::new();
    let started = Instant::now();
    for round in 0..rounds {
        match play(round, &faults) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) if !is_known(&error, &faults) => faults.push(error),
            _ => {}
        }
        if faults.len() >= MOST_FAULTS || !faults.is_empty() && started.elapsed() > PATIENCE {
            break;
        }
    }
    Ok(faults)
}

fn is_known(error: &Error, faults: &[Error]) -> bool {
    faults.iter().any(|known| known.is_same_fault(error))
}

/// The faults that the game shows under random moves. The hooks about the bank are asked too, whoever holds it. The host
/// is warned of an action that is never offered.
pub fn faults_of_game(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let mut sitting = matchup.random_sitting(host)?;
    let carries_over = sitting.rules().has_after_round || sitting.rules().table_use.reads_number;
    let trip = if carries_over { ROUNDS_OF_A_TRIP } else { 1 };
    let mut has_failed = false;
    let mut actions_made = 0;
    let faults = collect_faults(rounds, |round, _| {
        if has_failed || round % trip == 0 {
            Plan::default().begin_trip(&mut sitting, round);
        }
        let played = sitting.play_round().and_then(|_| {
            let (layout, _, rules) = sitting.cards_and_rules();
            for each in &layout.hands {
                actions_made |= rules.shapes.get(Side::Player, each.hand.shape()).marks.actions;
            }
            heir(layout, rules)?;
            check_that_banker_does_not_peek(layout, rules)
        });
        has_failed = played.is_err();
        played.map_err(|error| with_table(error, matchup, &sitting))
    })?;
    if faults.is_empty() && rounds >= TRIAL_ROUNDS {
        warn_of_idle_actions(matchup, sitting.rules(), actions_made, rounds, host);
    }
    Ok(faults)
}

/// `made` has a bit for each action that a hand has made. A script may well have no use for an action that it inherits.
fn warn_of_idle_actions(matchup: &Matchup, rules: &Rules, made: u8, rounds: u64, host: &Host) {
    let file = &matchup.game.lineage.files()[0];
    for (place, action) in matchup.game.house.actions.0.iter().enumerate() {
        let defines_it = |line: &str| line.to_lowercase().contains(&format!("\"{}\"", action.name));
        // A name that starts with `_` may go unused, as that of an action behind a setting does.
        let mut lines = file.source.text().lines().filter(|line| !line.trim_start().starts_with("const _"));
        let is_own = file.path().is_some() && lines.any(defines_it);
        if is_own && made >> place & 1 == 0 {
            let warning = Error::new(format!(
                "the action `{}` was never offered in {} rounds",
                action.name,
                grouped(rounds)
            ));
            let bust = "to offer it to a bust hand, have `outright` leave that hand undecided";
            host.warn(
                &warning
                    .at(rules.place_of(Hook::Moves))
                    .note("list it in `moves`")
                    .notes((action.discard > 0).then(|| bust.to_owned())),
            );
        }
    }
}

/// The bool in `at_will` stands for a person's choice, so it must stay the same when a hidden card is changed.
fn check_that_banker_does_not_peek(layout: &Layout, rules: &mut Rules) -> Result<()> {
    let house = rules.house.clone();
    if !house.hides_cards() || !house.has_dealer() {
        return Ok(());
    }
    for (hand, each) in layout.hands.iter().enumerate() {
        let cards = each.hand.cards();
        let marks = rules.shapes.get(Side::Player, each.hand.shape()).marks;
        let hidden = (0..cards.len().min(16))
            .filter(|place| each.stood && marks.face_down(cards.len(), &house) >> place & 1 == 1);
        for (place, other_card) in
            hidden.flat_map(|place| house.samples().into_iter().map(move |card| (place, card)))
        {
            let mut changed = cards.to_vec();
            changed[place] = other_card;
            let other = Hand::of(&changed, rules.shapes.scored(Side::Player, &changed, marks)?);
            let asked = [&each.hand, &other].map(|cards| AskedHand::in_place_of(cards, layout, hand));
            if rules.judge(Hook::Outright, asked[1], &layout.face_up)?.is_none() {
                check_that_banker_chooses_alike(asked, layout.dealer.cards(), rules)?;
            }
        }
    }
    Ok(())
}

/// Compares the house's choices against two hands, after each of the dealer's draws.
fn check_that_banker_chooses_alike(hands: [AskedHand; 2], dealer: &[Card], rules: &mut Rules) -> Result<()> {
    let house = rules.house.clone();
    let differ = |one: BankersChoice, other: BankersChoice| {
        one.at_will && other.at_will && one.by_house != other.by_house
    };
    for drawn in (house.deal.len() - house.opening_cards()..=dealer.len()).map(|len| &dealer[..len]) {
        let drawn = Hand::of(drawn, rules.shapes.scored(Side::Dealer, drawn, Marks::NONE)?);
        let hook = if differ(rules.draw(hands[0], &drawn)?, rules.draw(hands[1], &drawn)?) {
            Hook::DealerHits
        } else if rules.has_calls && differ(rules.call(hands[0], &drawn)?, rules.call(hands[1], &drawn)?) {
            Hook::DealerCalls
        } else {
            continue;
        };
        let [one, another, drawn] = [hands[0].view.cards, hands[1].view.cards, drawn.cards()]
            .map(|cards| house.notation.cards(cards));
        return Err(Error::new("the banker's choice in `at_will` depends on a punter's hidden card")
            .at(rules.place_of(hook))
            .note(format!(
                "with {drawn}, the banker chooses one way against {one} and the other way against {another}"
            ))
            .note("go by the face-up cards, which are `hand.shown`"));
    }
    Ok(())
}

/// What stops a round that is dealt from these cards, if no random moves get the round to its end.
pub fn fault_of_deck(matchup: &Matchup, cards: &[Card], tries: u64, host: &Host) -> Result<Option<Error>> {
    let mut sitting = matchup.random_sitting(host)?;
    let mut fault = None;
    for _ in 0..tries {
        sitting.change_shoe(Shoe::fixed(&matchup.game.house, cards.to_vec()));
        match sitting.play_round() {
            Ok(_) => return Ok(None),
            Err(error) if error.has_place() || error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => fault = Some(error),
        }
    }
    Ok(fault)
}

/// The faults that show when the strategy plays on credit, or else those that show when it has a bankroll.
pub fn faults_of_play(matchup: &Matchup, rounds: u64, host: &Host) -> Result<Vec<Error>> {
    let house = &matchup.game.house;
    let on_credit = faults_on_terms(matchup, &Plan::default(), rounds, host)?;
    if !on_credit.is_empty() || !house.is_for_money() {
        return Ok(on_credit);
    }
    let bankroll = Money::whole(BETS_IN_A_BANKROLL * u64::from(house.min_bet));
    faults_on_terms(matchup, &Plan { bankroll: Some(bankroll), ..Plan::default() }, rounds, host)
}

/// The faults that show when the strategy plays the trips of a plan. A fault ends a trip.
pub(super) fn faults_on_terms(
    matchup: &Matchup,
    plan: &Plan,
    rounds: u64,
    host: &Host,
) -> Result<Vec<Error>> {
    if rounds == 0 {
        return Ok(Vec::new());
    }
    let mut sitting = matchup.sitting(Caching::On, &host.muted())?;
    sitting.load_players()?;
    plan.begin_trip(&mut sitting, 0);
    let mut trip = 0;
    let mut played = 0;
    collect_faults(rounds, |_, known| {
        let outcome = match sitting.play_round() {
            Ok(is_played) => {
                played += if is_played { 1 } else { sitting.house().walk };
                Ok(())
            }
            Err(error) if is_known(&error, known) => Err(error),
            Err(error) => {
                let number = trip * plan.trip + played + 1;
                Err(with_round(error, matchup, plan, number, sitting.shoe().on_table(), host))
            }
        };
        if outcome.is_err() || sitting.is_over() {
            trip += 1;
            played = 0;
            plan.begin_trip(&mut sitting, trip);
        }
        outcome
    })
}
