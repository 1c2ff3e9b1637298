//! One place at the table, and whoever sits there.

use std::collections::BTreeMap;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::PlayerId;
use super::known_bets::KnownBets;
use super::known_replies::KnownReplies;
use crate::hooks::{Player, Scene, TableView};
use crate::table::{Account, House, Question, Shapes, Wager};
use crate::text::Result;

/// The name of the seat that the request's strategy plays.
pub const YOU: &str = "you";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occupant {
    /// Someone at the keyboard. The seat's strategy plays only when they ask it to.
    Person,
    /// A strategy that plays as a punter.
    Bot,
    /// A strategy that holds the bank for the house. It never runs out of money, and never passes the bank.
    House,
}

/// Gives a strategy's name, and a player that follows it.
pub type Load = Rc<dyn Fn() -> Result<(String, Box<dyn Player>)>>;

pub struct Seat {
    pub id: PlayerId,
    /// No other seat has this name.
    pub name: String,
    pub occupant: Occupant,
    /// Whether a person keeps the seat, but is dealt no cards.
    pub sits_out: bool,
    /// The bet that a person has chosen.
    pub bet: u32,
    /// The stake that a person has chosen on each side bet, by its name, where that stake is not 1.
    pub side_stakes: BTreeMap<String, u32>,
    /// For each of its spots, the stake that rides on from its last round. It is empty if none does.
    pub riding: ArrayVec<u32, { House::MAX_SEATS }>,
    /// The name of the seat's strategy, once its player is loaded.
    pub strategy: String,
    pub(super) player: Option<Box<dyn Player>>,
    pub(super) known_bets: KnownBets,
    /// By side bet.
    pub(super) known_side_stakes: Vec<KnownBets>,
    pub(super) known_replies: KnownReplies,
    /// The strategy's wager for the next round, if the strategy has been asked for it already.
    pub(super) waiting_wager: Option<Result<Wager>>,
    pub(super) load: Load,
}

impl Seat {
    pub fn new(name: &str, occupant: Occupant, load: Load) -> Seat {
        Seat {
            id: PlayerId::default(),
            name: name.to_owned(),
            occupant,
            sits_out: false,
            bet: 1,
            riding: ArrayVec::new(),
            side_stakes: BTreeMap::new(),
            strategy: String::new(),
            player: None,
            known_bets: KnownBets::default(),
            known_side_stakes: Vec::new(),
            known_replies: KnownReplies::default(),
            waiting_wager: None,
            load,
        }
    }

    /// The player that follows the seat's strategy, once it is loaded.
    pub fn player(&self) -> Option<&dyn Player> {
        self.player.as_deref()
    }

    /// The bet of the seat's strategy at this betting count and with this account, if the strategy need not be shown the
    /// table for that. The strategy then remembers what it would if it were asked.
    #[inline(always)]
    pub(super) fn repeat_bet(&mut self, count: i32, account: &Account) -> Option<u32> {
        match self.known_bets.at(count) {
            Some(bet) => Some(bet),
            None if self.known_bets.go_by_count() => None,
            None => self.player.as_mut()?.repeat_bet(count, account),
        }
    }

    /// What the seat's strategy bets at this betting count, with this view of the table. Its player is loaded.
    #[inline(never)]
    pub(super) fn wager(&mut self, count: i32, table: &TableView, shapes: &Shapes) -> Result<Wager> {
        if let Some(bet) = self.known_bets.at(count) {
            return Ok(Wager::Each(bet));
        }
        let player = self.player.as_mut().expect("a seat's player is loaded before it bets");
        let scene = Scene::without_hands(shapes, table);
        let wager = player.bet(&scene)?;
        self.known_bets.remember(count, &wager, || player.bets_by_count(&scene));
        Ok(wager)
    }

    /// Goes on with the strategy of another seat.
    pub(super) fn take_strategy_of(&mut self, other: Seat) {
        self.load = other.load;
        self.player = None;
        self.known_bets = KnownBets::default();
        self.forget_replies();
    }

    /// Forgets what its player has replied, and what that player has staked on the side.
    pub(super) fn forget_replies(&mut self) {
        self.known_side_stakes.clear();
        self.known_replies = KnownReplies::default();
    }

    /// Whether the house's way answers a question for the seat. Most strategies for punters know nothing of banking.
    pub fn follows_the_house(&self, question: Question) -> bool {
        question.is_for_banker()
            && self.occupant != Occupant::House
            && self.player.as_ref().is_none_or(|player| !player.banks())
    }

    /// The name of the strategy that answers a question for the seat.
    pub fn strategy_for(&self, question: Question) -> &str {
        if self.follows_the_house(question) { "house" } else { &self.strategy }
    }

    /// What the person has chosen to stake on a side bet.
    pub fn side_stake(&self, side_bet: &str) -> u32 {
        self.side_stakes.get(side_bet).copied().unwrap_or(1)
    }

    #[inline]
    pub fn is_person(&self) -> bool {
        self.occupant == Occupant::Person
    }
}
