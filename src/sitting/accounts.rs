//! All that a table keeps from round to round, apart from its cards. It outlives any change of seats or of rules, and
//! it is what a saved table holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Occupant, Sitting};
use crate::table::{Account, GameMemory, Money, SeatId};

/// Tells one person or bot from all the others who have sat at a table, whatever they are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// What belongs to one person or bot, seated or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belongings {
    pub id: PlayerId,
    pub name: String,
    pub occupant: Occupant,
    /// All that they have brought to the table.
    pub bought: Money,
    /// This leaves out any pot that they have put up.
    pub bankroll: Money,
    /// What they have won in games that are not played for money.
    pub points: Money,
    pub bet: u32,
    pub side_stakes: BTreeMap<String, u32>,
    /// For each of their spots, the stake that rides on from their last round.
    pub riding: Vec<u32>,
    pub last_bet: u32,
    pub last_net: Money,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accounts {
    /// In their order round the table.
    pub seated: Vec<Belongings>,
    /// Those who have left, and may sit down again.
    pub absent: Vec<Belongings>,
    /// The identity of the next newcomer.
    pub next_id: PlayerId,
    pub banker: Option<PlayerId>,
    /// How many rounds the banker has dealt.
    pub rounds_dealt: u32,
    pub pot: Option<Money>,
    /// What the kitty holds, once it has been used.
    pub kitty: Option<Money>,
    /// Who plays first, where no seat holds the bank and the lead has passed.
    pub lead: Option<PlayerId>,
    #[serde(default)]
    pub memory: GameMemory,
    /// Whether the game is played for money. If not, the banker has paid nothing for the pot.
    pub is_for_money: bool,
    /// What the house has won.
    pub house: Money,
}

/// What one person has chosen to stake on each side bet of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideStakes {
    id: PlayerId,
    stakes: BTreeMap<String, u32>,
}

/// One row of the standings.
#[derive(Clone, Debug, PartialEq)]
pub struct Fortune {
    pub id: PlayerId,
    pub name: String,
    /// Nothing for someone who has left.
    pub seat: Option<SeatId>,
    pub bought: Money,
    /// A banker's pot counts as held.
    pub holds: Money,
    /// In a game that is not played for money, these are points.
    pub won: Money,
}

/// Names ignore case.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// A bot's strategy, and which of the bots with that strategy it is, from 1. The second `basic` is named `basic 2`.
pub fn strategy_and_number(name: &str) -> (&str, usize) {
    let numbered =
        name.rsplit_once(' ').and_then(|(strategy, number)| Some((strategy, number.parse().ok()?)));
    numbered.unwrap_or((name, 1))
}

impl Belongings {
    /// Whether these belong to whoever sits down under this name.
    pub fn are_of(&self, name: &str, occupant: Occupant) -> bool {
        self.occupant == occupant
            && match occupant {
                Occupant::Person => is_same_name(&self.name, name),
                Occupant::Bot => strategy_and_number(&self.name) == strategy_and_number(name),
                Occupant::House => true,
            }
    }

    /// Whether their owner has not played, and has chosen nothing. Such a player would come back to the same as a newcomer,
    /// who starts with this bankroll.
    pub(super) fn are_as_new(&self, bankroll: Money) -> bool {
        let is_even = self.bought == bankroll && self.bankroll == bankroll && self.points == Money::ZERO;
        let has_played = self.last_bet > 0 || self.last_net != Money::ZERO || !self.riding.is_empty();
        let has_chosen = self.bet != 1 || self.side_stakes.values().any(|&stake| stake > 0);
        is_even && !has_played && !has_chosen
    }

    pub(super) fn account(&self) -> Account {
        Account { bankroll: self.bankroll, last_bet: self.last_bet, last_net: self.last_net }
    }
}

impl Accounts {
    pub fn everyone(&self) -> impl Iterator<Item = &Belongings> + Clone {
        self.seated.iter().chain(&self.absent)
    }

    pub fn side_stakes(&self) -> Vec<SideStakes> {
        let people = self.everyone().filter(|each| each.occupant == Occupant::Person);
        people.map(|each| SideStakes { id: each.id, stakes: each.side_stakes.clone() }).collect()
    }

    /// Gives the pot back to whoever has put it up.
    pub(super) fn return_pot(&mut self) {
        let Some(pot) = self.pot.take() else { return };
        match self.seated.iter_mut().find(|each| Some(each.id) == self.banker) {
            Some(banker) if self.is_for_money => banker.bankroll += pot,
            _ => self.house += pot,
        }
    }

    /// Gives each player who is seated an equal share of the kitty. In a game without money it goes back to the house.
    pub(super) fn share_out_kitty(&mut self) {
        let Some(mut left) = self.kitty.take() else { return };
        let mut players: Vec<_> =
            self.seated.iter_mut().filter(|each| each.occupant != Occupant::House).collect();
        while self.is_for_money
            && let Some(player) = players.pop()
        {
            let share = left.share(players.len() + 1);
            player.bankroll += share;
            left = left - share;
        }
        self.house += left;
    }

    /// Everyone's fortune, with the greatest winner first.
    pub fn standings(&self) -> Vec<Fortune> {
        let mut without_pot = self.clone();
        without_pot.return_pot();
        let fortune = |(place, each): (usize, &Belongings)| Fortune {
            id: each.id,
            name: each.name.clone(),
            seat: (place < self.seated.len()).then_some(place),
            bought: each.bought,
            holds: each.bankroll,
            won: if self.is_for_money { each.bankroll - each.bought } else { each.points },
        };
        let mut standings: Vec<Fortune> = without_pot.everyone().enumerate().map(fortune).collect();
        standings.sort_by_key(|fortune| std::cmp::Reverse(fortune.won));
        standings
    }
}

impl Sitting {
    /// The accounts as they stood when the last round was settled, with any change that has been made since.
    pub fn accounts(&self) -> Accounts {
        self.accounts_in(&self.ledger, |seat| self.seats[seat].riding.to_vec())
    }

    /// The accounts as they would stand if the round under way were called off now.
    pub fn accounts_if_called_off(&self) -> Accounts {
        let Some(layout) = self.layout_if_called_off() else { return self.accounts() };
        let mut ledger = self.ledger.clone();
        ledger.settle_round(&layout);
        self.accounts_in(&ledger, |seat| self.riding_after(&layout, seat).to_vec())
    }

    fn accounts_in(&self, ledger: &super::Ledger, riding: impl Fn(SeatId) -> Vec<u32>) -> Accounts {
        let belongings = |(place, seat): (SeatId, &super::Seat)| {
            let Account { bankroll, last_bet, last_net } = *ledger.account(place);
            Belongings {
                id: seat.id,
                name: seat.name.clone(),
                occupant: seat.occupant,
                bought: ledger.bought(place),
                bankroll,
                points: ledger.points(place),
                bet: seat.bet,
                side_stakes: seat.side_stakes.clone(),
                riding: riding(place),
                last_bet,
                last_net,
            }
        };
        Accounts {
            seated: self.seats.iter().enumerate().map(belongings).collect(),
            absent: self.absent.clone(),
            next_id: self.next_id,
            banker: self.banker.map(|seat| self.seats[seat].id),
            rounds_dealt: self.rounds_dealt,
            pot: ledger.pot(),
            kitty: ledger.kitty(),
            lead: (self.lead > 0).then(|| self.seats[self.lead].id),
            memory: self.memory.clone(),
            is_for_money: ledger.is_for_money(),
            house: ledger.house(),
        }
    }

    /// Gives everyone the side stakes that they had when this game was last played. Someone who was not there has none.
    /// An empty list says nothing of anyone's stakes, and changes nothing.
    pub fn restore_side_stakes(&mut self, kept: &[SideStakes]) {
        if kept.is_empty() {
            return;
        }
        let none: BTreeMap<String, u32> =
            self.rules.side_bets.iter().map(|each| (each.name.clone(), 0)).collect();
        let seated = self.seats.iter_mut().map(|seat| (seat.id, &mut seat.side_stakes));
        let absent = self.absent.iter_mut().map(|each| (each.id, &mut each.side_stakes));
        for (id, stakes) in seated.chain(absent) {
            stakes.clone_from(kept.iter().find(|each| each.id == id).map_or(&none, |each| &each.stakes));
        }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<SeatId> {
        self.seats.iter().position(|seat| seat.id == player)
    }

    /// Adds to a seat's bankroll. The standings count that as bought, and not as won.
    pub fn buy_in(&mut self, seat: SeatId, amount: Money) {
        self.ledger.buy_in(seat, amount);
    }

    /// Changes a seat's name, and nothing else.
    pub fn rename(&mut self, seat: SeatId, name: &str) {
        self.memory.rename(&self.seats[seat].name, name);
        let around = &mut self.round.layout.surroundings;
        around.memory.rename(&self.seats[seat].name, name);
        around.names[seat] = name.to_owned();
        self.seats[seat].name = name.to_owned();
    }
}
