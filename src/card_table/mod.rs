//! A table that lasts. People sit at it, play, come and go, and change its rules, and it is changed in place.
//!
//! A [`CardTable`] knows nothing of keyboards or of screens. It takes each [`TableAction`] from one author, and it records
//! each event whole, with who may see it. So any number of people can each have their own view of one table.

mod actions;
mod changes;
mod comings;
mod fitting;
mod people;
mod saved;
mod studies;
#[cfg(test)]
mod tests;

pub use actions::{QuestionNumber, TableAction};
pub use saved::{Invitation, Keeper, SavedPhone, SavedTable};

use std::collections::BTreeMap;

use saved::{GameChoices, Keeping};

use crate::cards::{CardList, Seed, Stream};
use crate::host::Host;
use crate::host::files::Readings;
use crate::request::{Matchup, Request};
use crate::round::{Event, Occurrence};
use crate::sitting::{Arrangement, Funding, PlayerId, Sitting, YOU};
use crate::table::{Money, SeatId, Shoe};
use crate::text::Result;
use crate::trainer::Coach;

pub struct CardTable {
    sitting: Sitting,
    /// What is being played.
    matchup: Matchup,
    /// A change that waits for the round to end.
    waiting: Option<(Matchup, Arrangement)>,
    /// The request that the table was opened with, and all the changes since.
    request: Request,
    /// The files that the request was loaded from, as they were then.
    readings: Readings,
    /// What was chosen at each of the games that were played before this one.
    other_games: BTreeMap<String, GameChoices>,
    cards: CardSupply,
    /// What a newcomer starts with.
    bankroll: Money,
    coach: Coach,
    history: History,
    audience: Audience,
    invitation: Option<Invitation>,
    keeping: Option<Keeping>,
    host: Host,
}

/// From whom a person's hidden cards must be kept.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    /// One program plays for everyone.
    #[default]
    NoOne,
    OtherPeople,
    /// Anyone may be watching, even where one person plays alone.
    Watchers,
}

/// Where a table's cards come from.
#[derive(Clone)]
pub struct CardSupply {
    /// A fixed deck, in the order that it is dealt.
    deck: Option<CardList>,
    seed: Seed,
    /// How many shoes have been put aside for a new one.
    shoes: u64,
    /// Whether the deck has been changed since the last round was dealt.
    is_changed: bool,
}

impl CardSupply {
    pub fn new(deck: Option<CardList>, seed: Seed) -> CardSupply {
        CardSupply { deck, seed, shoes: 0, is_changed: false }
    }
}

/// What has happened at a table.
#[derive(Default)]
struct History {
    /// The events that no front end has taken yet.
    record: Vec<Occurrence<PlayerId>>,
    /// The bets, the cards, the moves and the verdicts of the last round that was dealt.
    play: Vec<Occurrence<PlayerId>>,
    rounds_begun: u64,
    /// A round that is called off is not counted.
    rounds_ended: u64,
    /// The places, among the last round's replies, of those that a person chose.
    own_replies: Vec<usize>,
    /// Who gave each of the last round's replies, where a person or their strategy did.
    repliers: Vec<SeatId>,
    /// What has been said about who plays, so that nothing is said twice in a row.
    notes_told: Vec<String>,
}

/// A request that has been loaded and checked, so that taking it up cannot fail.
struct LoadedRequest {
    request: Request,
    matchup: Matchup,
    arrangement: Arrangement,
    readings: Readings,
}

impl LoadedRequest {
    fn of(request: Request, cards: &CardSupply, host: &Host) -> Result<LoadedRequest> {
        let (matchup, readings) = Readings::of(|| request.matchup(host));
        let matchup = matchup?;
        matchup.deck(cards.deck.clone())?;
        // Another strategy, loaded later, does not change the game.
        let request = Request { games: vec![matchup.game_name.clone()], ..request };
        Ok(LoadedRequest { request, arrangement: matchup.arrangement_for_people(host)?, matchup, readings })
    }
}

impl CardTable {
    /// Starts a table at which everyone has this bankroll.
    pub fn open(request: Request, cards: CardSupply, bankroll: Money, host: &Host) -> Result<CardTable> {
        Ok(CardTable::of(LoadedRequest::of(request, &cards, host)?, cards, bankroll, host))
    }

    fn of(loaded: LoadedRequest, cards: CardSupply, bankroll: Money, host: &Host) -> CardTable {
        let mut table = CardTable {
            sitting: Sitting::new(loaded.arrangement),
            matchup: loaded.matchup,
            waiting: None,
            request: loaded.request,
            readings: loaded.readings,
            other_games: BTreeMap::new(),
            cards,
            bankroll,
            coach: Coach::default(),
            history: History::default(),
            audience: Audience::default(),
            invitation: None,
            keeping: None,
            host: host.clone(),
        };
        table.sitting.keep_record();
        table.start_afresh(table.cards.seed);
        table
    }

    /// A new shoe, bankrolls and statistics, as if the table had opened with this seed.
    pub fn start_afresh(&mut self, seed: Seed) {
        self.cards = CardSupply::new(self.cards.deck.take(), seed);
        self.coach.start_afresh();
        self.sitting.start_afresh(seed, 0, self.funding());
        if let Some(deck) = &self.cards.deck {
            self.sitting.change_shoe(Shoe::fixed(&self.matchup.game.house, deck.cards()));
        }
        self.save();
    }

    fn funding(&self) -> Funding {
        if self.matchup.game.house.bets {
            Funding::TableStakes(self.bankroll)
        } else {
            Funding::ForFun(self.bankroll)
        }
    }

    /// From the next round on, the cards come from this deck, or else from a shuffled shoe.
    pub fn change_deck(&mut self, deck: Option<CardList>) -> Result<()> {
        self.latest().deck(deck.clone())?;
        (self.cards.deck, self.cards.is_changed) = (deck, true);
        Ok(())
    }

    /// Until a round is dealt, the old shoe stays, so that the last round can be looked at.
    fn take_up_changed_deck(&mut self) {
        if !std::mem::take(&mut self.cards.is_changed) {
            return;
        }
        match &self.cards.deck {
            Some(deck) => self.sitting.change_shoe(Shoe::fixed(&self.matchup.game.house, deck.cards())),
            None => self.renew_shoe(),
        }
    }

    /// A fixed deck goes on from where it is.
    fn renew_shoe(&mut self) {
        self.cards.shoes += 1;
        let house = &self.matchup.game.house;
        self.sitting.change_shoe(match self.cards.deck {
            Some(_) => Shoe::fixed(house, self.sitting.shoe().undealt().to_vec()),
            None => Shoe::shuffled(house, self.cards.seed.generator(Stream::Cards, self.cards.shoes)),
        });
    }
}

// What a front end may look at.
impl CardTable {
    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// What is being played.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// What is played once any change that waits for the end of the round has been made.
    pub fn latest(&self) -> &Matchup {
        self.waiting.as_ref().map_or(&self.matchup, |(matchup, _)| matchup)
    }

    pub fn has_waiting_change(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn is_in_a_round(&self) -> bool {
        self.sitting.ask().is_some()
    }

    pub fn rounds_begun(&self) -> u64 {
        self.history.rounds_begun
    }

    pub fn rounds_ended(&self) -> u64 {
        self.history.rounds_ended
    }

    /// What a newcomer starts with.
    pub fn starting_bankroll(&self) -> Money {
        self.bankroll
    }

    pub fn seed(&self) -> Seed {
        self.cards.seed
    }

    pub fn host(&self) -> &Host {
        &self.host
    }
}

// What the people at the table are told.
impl CardTable {
    pub fn keep_secrets_from(&mut self, audience: Audience) {
        self.audience = audience;
    }

    fn has_audience(&self) -> bool {
        let is_alone = self.audience == Audience::OtherPeople && self.sitting.people().count() == 1;
        self.audience != Audience::NoOne && !is_alone
    }

    /// Tells everyone something.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.sitting.notice(text);
    }

    /// What has happened since the record was last taken. Each reader censors it with [`Occurrence::as_told_to`].
    pub fn take_record(&mut self) -> Vec<Occurrence<PlayerId>> {
        // A strategy is loaded at its first real choice. Within a round, a note on it would tell that a move was not forced.
        if !self.is_in_a_round() {
            let notes = self.notes();
            for note in notes.iter().filter(|note| !self.history.notes_told.contains(note)) {
                self.sitting.notice(note);
            }
            self.history.notes_told = notes;
        }
        self.enter_record();
        std::mem::take(&mut self.history.record)
    }

    /// Notes whose secret each of the sitting's events is, while the seats are still as they were.
    fn enter_record(&mut self) {
        let record = self.sitting.take_record();
        let seats = self.sitting.seats();
        for each in record.into_iter().map(|each| each.held_by(|seat| seats[seat].id)) {
            if !matches!(each, Occurrence::Open(Event::Notice { .. })) {
                self.history.play.push(each.clone());
            }
            self.history.record.push(each);
        }
    }

    /// What has happened in the round on the table, up to when the record was last taken.
    pub fn play_of_round(&self) -> &[Occurrence<PlayerId>] {
        &self.history.play
    }

    /// What there is to say about who plays, and under which settings.
    fn notes(&self) -> Vec<String> {
        let mut notes = self.matchup.notes();
        if !self.matchup.game_settings.written.is_empty() {
            let settings: Vec<String> = self.matchup.overrides.iter().map(ToString::to_string).collect();
            notes.push(format!(
                "With the strategy's `GAME_SETTINGS`, this table has {}.",
                settings.join(", ")
            ));
        }
        let lacks_banker = self.sitting.rules().may_pass_the_bank() && self.sitting.banker().is_none();
        // The first person at a served table has no one to bank against yet.
        let waits_for_company = self.audience == Audience::Watchers && self.matchup.seats.len() == 1;
        if let Some(friend) = self.matchup.friend().filter(|_| lacks_banker && !waits_for_company) {
            let who = if self.matchup.seats.len() > 1 { friend } else { YOU };
            notes.push(format!(
                "The house holds the bank and keeps it. For one of you to take the bank, so that it can pass, \
                 type bank {who}."
            ));
        }
        notes
    }
}
