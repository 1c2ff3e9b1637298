//! What the page keeps of a sitting, so that the sitting outlasts a reload and a visit to another game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::jobs;
use crate::request::{Matchup, Request};
use crate::sitting::{Sitting, YOU};
use crate::table::{Money, SeatId};
use crate::trainer::Coaching;

/// What goes with the visitor from game to game.
#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Party {
    /// As the command `seats` takes them. It is empty until the visitor chooses some.
    pub seats: Vec<String>,
    pub coaching: Coaching,
    /// By the name of a seat, in lower case.
    pub purses: BTreeMap<String, Purse>,
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Purse {
    bankroll: f64,
    bet: u32,
    side_stakes: BTreeMap<String, u32>,
}

/// What stays with one game.
#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Extras {
    /// As the command `bank` takes it.
    pub bank: Option<String>,
    pub side_bets: Vec<String>,
}

impl Purse {
    /// A banker's pot counts as part of the bankroll, since a new sitting starts a new pot.
    pub fn of(seat: SeatId, sitting: &Sitting) -> Purse {
        let (bankroll, seat) = (sitting.ledger().worth(seat).units(), &sitting.seats()[seat]);
        Purse { bankroll, bet: seat.bet, side_stakes: seat.side_stakes.clone() }
    }

    pub fn give_to(&self, seat: SeatId, sitting: &mut Sitting) {
        sitting.restore_worth(seat, Money::nearest(self.bankroll.clamp(0.0, 1e15)));
        sitting.choose_bet(seat, self.bet.min(sitting.house().max_bet));
        for (side_bet, &stake) in &self.side_stakes {
            sitting.choose_side_stake(seat, side_bet, stake);
        }
    }
}

/// A seat as the commands `seats` and `bank` take it.
pub fn entry_of(seat: SeatId, matchup: &Matchup) -> String {
    match &matchup.seats[seat] {
        (_, Some(strategy)) => strategy.name.clone(),
        (name, None) if name == YOU => name.clone(),
        (name, None) => format!("@{name}"),
    }
}

/// The game with as much of what was kept as suits it. A bot that cannot play the game gives way to the game's own.
pub fn seated(game: Request, party: &Party, extras: &Extras, host: &Host) -> Request {
    const TRIAL_ROUNDS: u64 = 100;
    let host = &host.muted();
    let Ok(plain) = game.matchup(host) else { return game };
    let can_play = |entry: &str| {
        let bot = plain.played_by(entry, None, host);
        let faults = |bot: Matchup| {
            if bot.strategy.is_best() {
                Ok(Vec::new())
            } else {
                jobs::faults_of_play(&bot, TRIAL_ROUNDS, host)
            }
        };
        entry == YOU || entry.starts_with('@') || bot.and_then(faults).is_ok_and(|faults| faults.is_empty())
    };
    let seats = party.seats.iter().map(|entry| if can_play(entry) { entry } else { &plain.strategy.name });
    let additions: [&dyn Fn(&mut Request); 3] = [
        &|request| request.seats = seats.clone().cloned().collect(),
        &|request| request.bank.clone_from(&extras.bank),
        &|request| request.side_bets.clone_from(&extras.side_bets),
    ];
    additions.into_iter().fold(game, |request, add| {
        let mut fuller = request.clone();
        add(&mut fuller);
        if fuller == request || fuller.matchup(host).is_ok() { fuller } else { request }
    })
}
