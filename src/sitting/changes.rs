//! Changing a table in place. People keep what belongs to them, and whatever a change cannot keep is told.
//!
//! Every change goes the same way: the table takes up new rules and seats, and then seats its [`Accounts`] again. A
//! table that has been saved is opened by that second step alone.

use super::accounts::{Accounts, Belongings, PlayerId};
use super::{Funding, Ledger, Occupant, Seat, Sitting, YOU};
use crate::hooks::Rules;
use crate::round::Event;
use crate::table::{GameMemory, House, Money, SeatId};

/// The rules and the seats of a table, before anyone has money at it.
pub struct Arrangement {
    pub rules: Rules,
    pub seats: Vec<Seat>,
    pub you: SeatId,
    /// The seat that has been named to hold the bank. The bank may since have passed to another.
    pub banker: Option<SeatId>,
}

/// What a change is about, which decides what it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The seats, a setting or a script. Everything stays.
    WithinGame,
    /// The bank is given to the seat that is named for it.
    OfBanker,
    /// The people, their money and the banker stay. The pot goes back, the kitty is shared out, no stake rides on, and
    /// what the game has remembered is forgotten.
    OfGame,
}

impl Sitting {
    /// Between rounds, takes up other rules and seats. The shoe stays as it is.
    pub fn change(&mut self, arrangement: Arrangement, change: Change, funding: Funding) {
        let accounts = self.accounts();
        self.round.clear();
        self.rules = arrangement.rules;
        self.seats = arrangement.seats;
        self.round.layout.surroundings.names = self.seats.iter().map(|seat| seat.name.clone()).collect();
        self.you = arrangement.you;
        self.first_banker = arrangement.banker;
        self.shoe.forget_counts();
        self.take_up_accounts(accounts, change, funding);
    }

    /// Gives each seat what belongs to whoever sits there. A newcomer buys in for the funding's bankroll.
    pub fn take_up_accounts(&mut self, mut accounts: Accounts, change: Change, funding: Funding) {
        self.banker = self.banker_after(&accounts, change, funding);
        let earlier_banker = accounts.seated.iter().find(|each| Some(each.id) == accounts.banker).cloned();
        let keeps_bank = match (&earlier_banker, self.banker) {
            (Some(earlier), Some(seat)) => earlier.are_of(&self.seats[seat].name, self.seats[seat].occupant),
            (earlier, seat) => earlier.is_none() && seat.is_none(),
        };
        let bank_goes_on = keeps_bank && change != Change::OfGame;
        let pot_stays =
            bank_goes_on && self.house().pot.is_some() && accounts.is_for_money == funding.is_for_money();
        if let Some(pot) = accounts.pot
            && !pot_stays
        {
            self.notice(format!(
                "The pot of {pot} goes back to {}.",
                holder_of_bank(earlier_banker.as_ref())
            ));
            accounts.return_pot();
        }

        if change == Change::OfGame || accounts.is_for_money != funding.is_for_money() {
            if let Some(kitty) = accounts.kitty.filter(|&kitty| kitty > Money::ZERO && accounts.is_for_money)
            {
                self.notice(format!("The kitty of {kitty} is shared out equally."));
            }
            accounts.share_out_kitty();
        }

        self.seat_everyone(&mut accounts, change, funding);
        (self.lead, self.memory) = match change {
            Change::OfGame => (0, GameMemory::default()),
            _ => (accounts.lead.and_then(|lead| self.seat_of(lead)).unwrap_or(0), accounts.memory),
        };
        self.rounds_dealt = if bank_goes_on { accounts.rounds_dealt } else { 0 };
        if !keeps_bank && change != Change::OfBanker {
            self.tell_of_new_banker(earlier_banker.as_ref());
        }
        match accounts.pot {
            Some(pot) => self.ledger.put_back_pot(pot, self.banker),
            None => self.open_pot(),
        }
    }

    /// Who holds the bank after a change, where these are the accounts from before it.
    fn banker_after(&self, before: &Accounts, change: Change, funding: Funding) -> Option<SeatId> {
        let named = self.first_banker;
        let is_for_a_player = named.is_some_and(|seat| self.seats[seat].occupant != Occupant::House);
        if change == Change::OfBanker || !is_for_a_player {
            return named;
        }
        let is_banker =
            |each: &Belongings| Some(each.id) == before.banker && each.occupant != Occupant::House;
        let Some(place) = before.seated.iter().position(is_banker) else { return named };
        let seat_now =
            |each: &Belongings| self.seats.iter().position(|seat| each.are_of(&seat.name, seat.occupant));
        // The bank of someone who has left passes to the next seat that can cover the smallest bet.
        let smallest_bet = Money::whole(self.house().min_bet.into());
        let can_bank = |each: &&Belongings| !funding.limits_stakes() || each.bankroll >= smallest_bet;
        let later = before.seated[place + 1..].iter().chain(&before.seated[..place]);
        seat_now(&before.seated[place]).or_else(|| later.filter(can_bank).find_map(seat_now)).or(named)
    }

    fn tell_of_new_banker(&mut self, earlier: Option<&Belongings>) {
        let Some(earlier) = earlier.filter(|earlier| earlier.occupant != Occupant::House) else { return };
        let has_left = self.seat_of(earlier.id).is_none();
        let cause = match (has_left, self.house().has_dealer()) {
            (true, _) => "The banker has left",
            (false, true) => "No one is left to play against the banker",
            (false, false) => "This game has no bank",
        };
        let earlier = &earlier.name;
        match self.seat_that_banks() {
            Some(seat) => {
                self.notice(format!(
                    "{cause}, so the bank passes from {earlier} to {}.",
                    self.seats[seat].name
                ));
                self.tell(Event::Bank { seat });
            }
            None => self.notice(format!("{cause}, so the bank is no longer with {earlier}.")),
        }
    }

    /// Takes the belongings of each seat out of the accounts, and keeps the rest for those who are absent.
    fn seat_everyone(&mut self, accounts: &mut Accounts, change: Change, funding: Funding) {
        let mut unseated: Vec<Belongings> = accounts.everyone().cloned().collect();
        if change == Change::OfGame {
            self.end_rides(&mut unseated);
        }
        self.next_id = accounts.next_id;
        let mut seated = Vec::new();
        for seat in 0..self.seats.len() {
            let Seat { name, occupant, .. } = &self.seats[seat];
            let belongings = match unseated.iter().position(|each| each.are_of(name, *occupant)) {
                Some(place) => unseated.remove(place),
                None => self.belongings_of_newcomer(seat, funding),
            };
            self.give_belongings(seat, &belongings);
            seated.push(belongings);
        }
        unseated.retain(|each| !each.are_as_new(funding.bankroll()));
        self.absent = unseated;
        self.ledger = Ledger::of_belongings(&seated, accounts.house, accounts.kitty, funding);
    }

    fn end_rides(&mut self, everyone: &mut [Belongings]) {
        for each in everyone.iter_mut().filter(|each| !each.riding.is_empty()) {
            let stake: u64 = each.riding.drain(..).map(u64::from).sum();
            self.notice(format!("{} stake of {stake} no longer rides.", possessive(&each.name)));
        }
    }

    /// A newcomer has staked nothing on the side bets that the table has already.
    fn belongings_of_newcomer(&mut self, seat: SeatId, funding: Funding) -> Belongings {
        let id = self.next_id;
        self.next_id = PlayerId(id.0.saturating_add(1));
        Belongings {
            id,
            name: self.seats[seat].name.clone(),
            occupant: self.seats[seat].occupant,
            bought: funding.bankroll(),
            bankroll: funding.bankroll(),
            points: Money::ZERO,
            bet: 1,
            side_stakes: self.rules.side_bets.iter().map(|side_bet| (side_bet.name.clone(), 0)).collect(),
            riding: Vec::new(),
            last_bet: 0,
            last_net: Money::ZERO,
        }
    }

    fn give_belongings(&mut self, seat: SeatId, belongings: &Belongings) {
        let limit = self.house().max_bet;
        if belongings.bet > limit && self.house().bets {
            let whose = possessive(&belongings.name);
            self.notice(format!("{whose} bet of {} is cut to {limit}, the table limit.", belongings.bet));
        }
        let is_played_for_money = self.house().bets;
        let seat = &mut self.seats[seat];
        seat.id = belongings.id;
        seat.bet = if is_played_for_money { belongings.bet.min(limit) } else { belongings.bet };
        seat.side_stakes = belongings.side_stakes.clone();
        seat.riding = belongings.riding.iter().copied().take(House::MAX_SEATS).collect();
    }
}

fn holder_of_bank(banker: Option<&Belongings>) -> &str {
    banker.filter(|banker| banker.occupant != Occupant::House).map_or("the house", |banker| &banker.name)
}

/// "Your" or "Ann's", to start a sentence.
pub fn possessive(name: &str) -> String {
    if name == YOU { "Your".to_owned() } else { format!("{name}'s") }
}
