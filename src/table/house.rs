//! The settings that the engine itself reads.

use super::{Actions, DealStep, Labels, Side, Step};
use crate::cards::{Card, CardList, Notation, Rank, Scoring};
use crate::text::{Error, Recipe, Result, plural};

/// A game's shoe, deal and looks, already checked.
#[derive(Clone, Debug)]
pub struct House {
    /// 0 draws with replacement.
    pub decks: u32,
    /// In id order, with a joker's for each joker.
    pub ranks: Vec<Rank>,
    pub scoring: Scoring,
    /// The whole deal, in order. It has at most one stake and one raise, and the stake comes first.
    pub deal_steps: Vec<DealStep>,
    /// The steps of the deal that give a card.
    pub deal: Vec<Step>,
    /// What each new banker puts in the pot, if the game has one.
    pub pot: Option<u32>,
    pub actions: Actions,
    pub penetration: f64,
    pub seats: usize,
    /// For each seat.
    pub hands: usize,
    pub switch: bool,
    pub burn: usize,
    /// How many rounds pass while a player who leaves finds a fresh shoe.
    pub walk: u64,
    pub min_bet: u32,
    pub max_bet: u32,
    pub labels: Labels,
    pub player: String,
    pub notation: Notation,
    pub bets: bool,
}

impl House {
    pub const MAX_DECKS: u32 = 1000;
    pub const MAX_OPENING_CARDS: usize = 12;

    /// And the most hands for one seat.
    pub const MAX_SEATS: usize = 8;

    /// A bet other than 0, brought within the table's limits.
    #[inline]
    pub fn within_limits(&self, bet: u32) -> u32 {
        if bet == 0 { 0 } else { bet.max(self.min_bet).min(self.max_bet) }
    }

    pub fn is_infinite(&self) -> bool {
        self.decks == 0
    }

    pub fn has_dealer(&self) -> bool {
        self.opening_cards() < self.deal.len()
    }

    /// Whether the game has an edge to speak of. A game with no dealer and no bets has only its results.
    pub fn is_for_money(&self) -> bool {
        self.bets || self.has_dealer()
    }

    /// Whether a stake that is chosen within the deal, or a pot, decides what a bet puts at risk. A result as a
    /// percentage of the bet would then mislead.
    pub fn has_varying_stakes(&self) -> bool {
        self.has_stakes() || self.pot.is_some()
    }

    /// Whether a round has more hands than one before any split.
    pub fn has_several_hands(&self) -> bool {
        self.seats * self.hands > 1
    }

    /// How many cards a hand is dealt.
    pub fn opening_cards(&self) -> usize {
        self.deal.iter().filter(|step| step.side() == Side::Player).count()
    }

    /// Whether the stakes are chosen within the deal.
    pub fn has_stakes(&self) -> bool {
        self.deal_steps.contains(&DealStep::Stake)
    }

    /// Whether the banker may raise within the deal.
    pub fn has_raise(&self) -> bool {
        self.deal_steps.contains(&DealStep::Raise)
    }

    /// The cards that are dealt before a step and those that are dealt after it, if the deal has that step.
    pub fn cards_around(&self, step: DealStep) -> Option<(&[Step], &[Step])> {
        let place = self.deal_steps.iter().position(|&each| each == step)?;
        let cards_before = self.deal_steps[..place].iter().filter_map(|each| each.card()).count();
        Some(self.deal.split_at(cards_before))
    }

    /// How many cards a hand has when it is staked, and how many the dealer shows.
    pub fn cards_at_stakes(&self) -> [usize; 2] {
        let (before, _) = self.cards_around(DealStep::Stake).unwrap_or_default();
        let held = before.iter().filter(|step| step.side() == Side::Player).count();
        let shown = before.iter().filter(|&&step| step == Step::Up).count();
        [held, shown]
    }

    /// A bit for the place of each opening card that a hand of this side is dealt face down.
    pub fn dealt_down(&self, side: Side) -> u16 {
        let steps = self.deal.iter().rev().filter(|step| step.side() == side);
        steps.fold(0, |places, step| places << 1 | u16::from(matches!(step, Step::Down | Step::Hole)))
    }

    /// Whether a punter can hold a card that the others do not see.
    pub fn hides_cards(&self) -> bool {
        self.deal.contains(&Step::Down) || self.actions.iter().any(|(_, action)| action.down)
    }

    /// How many of the opening cards go to `whom`.
    pub fn dealt(&self, whom: Step) -> usize {
        self.deal.iter().filter(|&&each| each == whom).count()
    }

    /// One deck, in id order.
    pub fn deck(&self) -> Vec<Card> {
        let jokers = self.ranks.iter().filter(|&&rank| rank == Rank::JOKER).map(|_| Card::JOKER);
        Card::all().filter(|card| self.ranks.contains(&card.rank())).chain(jokers).collect()
    }

    /// One card of each worth in the deck.
    pub fn samples(&self) -> Vec<Card> {
        let mut met = [false; Scoring::MAX_WORTHS];
        let mut deck = self.deck();
        deck.retain(|&card| !std::mem::replace(&mut met[self.scoring.place(card)], true));
        deck
    }

    /// The full shoe, deck after deck; one deck of an infinite shoe.
    pub fn shoe(&self) -> Vec<Card> {
        self.deck().repeat(self.decks.max(1) as usize)
    }

    /// Checks that one shoe could hold all the listed cards at once.
    pub fn admit<'a>(&self, lists: impl IntoIterator<Item = &'a CardList>) -> Result<()> {
        let entries: Vec<_> = lists.into_iter().flat_map(CardList::entries).collect();
        let mut copies = [0; Card::IDS];
        let mut in_a_deck = [0; Card::IDS];
        self.deck().iter().for_each(|card| in_a_deck[card.id()] += 1);
        for (card, place) in entries.iter().copied() {
            let name = &place.source.text()[place.range.clone()];
            copies[card.id()] += 1;
            if !self.ranks.contains(&card.rank()) {
                let ranks: Vec<&str> = self.ranks.iter().map(|rank| rank.name()).collect();
                return Err(Error::new(format!("`{name}` is not in this game's shoe"))
                    .at(place.clone())
                    .note(format!("the game's RANKS are {}", ranks.join(" "))));
            }
            if !self.is_infinite() && copies[card.id()] > self.decks as usize * in_a_deck[card.id()] {
                let count = |card: Card| entries.iter().filter(|entry| entry.0 == card).count();
                let needed = self
                    .deck()
                    .into_iter()
                    .map(|card| count(card).div_ceil(in_a_deck[card.id()]))
                    .max()
                    .unwrap_or_default();
                let times = plural(count(*card), "time");
                let decks = plural(self.decks as usize, "deck");
                return Err(Error::new(format!("`{name}` is listed {times}, but the shoe holds {decks}"))
                    .at(place.clone())
                    .advise(
                        "take the extra card out, or play with more decks",
                        Recipe::setting("DECKS", needed),
                    ));
            }
        }
        Ok(())
    }
}
