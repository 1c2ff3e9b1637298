//! A memory of how one hand goes, card by card, against the dealer.
//!
//! Each state wants a card, and each kind of card links it to the next state or to an ending. The
//! automaton knows no rule: it is [learnt](super::learn) from the sitting, and only where the game and
//! the player go by shapes, by the playing count or by lots. Any other link is unknown.
//! [Following links](super::walk) only peeks at the cards and asks no script, so the sitting can then
//! start as if nothing had been tried.
//!
//! To take the [luck](super::luck) out of a run, it also learns a guess for each link that is not sure, and
//! gives each link a [value](super::values).

use std::hint::select_unpredictable;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::link::Link;
use super::switches::Switches;
use super::values::RoughValues;
use crate::cards::Card;
use crate::hooks::Lot;
use crate::table::{Count, Hidden, House, Money, Payout, Purpose, SeatId, Shoe, Side, Step, VerdictId};

/// The first cards of a round are looked up together, in at most this many links.
const MAX_OPENINGS: usize = 30_000;

/// How a hand ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub payout: Payout,
    pub verdict: VerdictId,
    /// How many times its bet the hand has at stake.
    pub stake: u16,
    /// What the hand has paid for that stake and for insurance, in halves of its bet.
    pub halves_paid: u16,
    /// The hand stood, so the verdict holds only if the dealer draws no more.
    pub stood: bool,
    /// See [`Verdict::rides`](crate::table::Verdict::rides).
    pub rides: u8,
}

/// A place at which something other than a card decides how the hand goes on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fork {
    /// A link for each playing count. An offer goes by the count after the deal, and a move by the count now.
    Count { is_offer: bool, links: Vec<Link> },
    /// A link for each result of the player's next lot.
    Lot { lot: Lot, links: Vec<Link> },
    /// The place of a split among the automaton's splits.
    Split(usize),
    /// How the round went on with the cards that it was learnt from. With other cards, it may not.
    Guess(Link),
    /// A guess that a split hand splits `again` as the first did, unless there have been that many splits.
    Resplit { again: Link, most_splits: u8, otherwise: Link },
}

/// Where the cards of one step of the deal lie among a round's cards.
#[derive(Clone, Copy, Default)]
pub struct Places {
    first: usize,
    /// How far on each next spot's card lies. It is 0 for a card of the dealer's.
    stride: usize,
}

impl Places {
    #[inline(always)]
    pub fn of_spot(self, spot: usize) -> usize {
        self.first + self.stride * spot
    }
}

/// Where one step lies in the deal.
#[derive(Clone, Copy)]
pub struct StepPlace {
    /// How many steps come before it, for each side.
    dealers: usize,
    players: usize,
    /// 1 if it gives a card to each spot, and 0 if it gives one to the dealer.
    stride: usize,
}

impl StepPlace {
    /// Where its cards lie in a deal to this many spots.
    #[inline(always)]
    pub fn among(self, spots: usize) -> Places {
        Places { first: self.dealers + self.players * spots, stride: self.stride }
    }
}

pub struct Automaton {
    /// The kind of each card, by [`Card::index`]. Cards of one worth are one kind.
    pub kind_of: [u8; Card::INDICES],
    pub kinds: usize,
    pub deal: Vec<Step>,
    steps: Vec<StepPlace>,
    /// Those of the steps that give a hole card.
    holes: Vec<StepPlace>,
    /// The steps, if they are four and are looked up together. Such a deal is quicker for being unrolled.
    pub usual_deal: Option<[StepPlace; 4]>,
    /// How many of the steps give a card to each spot.
    players_steps: usize,
    /// The step of the deal that gives a hand its second card, if a step does.
    pub second_card: Option<usize>,
    /// How many of the first cards are looked up together. Their links come first in `links`.
    pub opening: usize,
    /// After the opening's links, each state has a row here, with a link for each kind.
    pub links: Vec<Link>,
    /// The links that lead to states. Each state comes after all the states that it leads to.
    pub states: Vec<Link>,
    pub endings: Vec<Ending>,
    pub forks: Vec<Fork>,
    /// Where the two hands of each split start.
    pub splits: Vec<[Link; 2]>,
    /// The counts that a fork has links for.
    pub counts: Range<i32>,
    /// The rough values at each count in `counts`.
    pub values: Vec<RoughValues>,
    /// Whether a hand may hold a card that the other seats cannot count.
    hides_cards: bool,
    /// Whether any fork is a lot.
    pub draws_lots: bool,
    /// At a table with switches: which hands are switched, and how they go on.
    pub switches: Option<Box<Switches>>,
    /// No hand is offered anything that would put more than this many times its bet at stake.
    pub most_at_stake: u64,
}

impl Automaton {
    /// An automaton whose every link is unknown.
    pub fn empty(house: &House) -> Automaton {
        let samples = house.samples();
        let mut kind_of = [0; Card::INDICES];
        for card in house.deck() {
            let is_alike = |&sample: &Card| house.scoring.worth(sample) == house.scoring.worth(card);
            kind_of[card.index()] = samples.iter().position(is_alike).expect("each worth has a sample") as u8;
        }

        let mut steps = Vec::new();
        let mut holes = Vec::new();
        let mut players_steps = Vec::new();
        for (place, &step) in house.deal.iter().enumerate() {
            let is_players = step.side() == Side::Player;
            let players = players_steps.len();
            let step_place = StepPlace { dealers: place - players, players, stride: is_players.into() };
            steps.push(step_place);
            if step == Step::Hole {
                holes.push(step_place);
            } else if is_players {
                players_steps.push(place);
            }
        }

        let kinds = samples.len();
        let opening = house.deal.len().min(MAX_OPENINGS.ilog(kinds.max(2)) as usize);
        Automaton {
            kind_of,
            kinds,
            deal: house.deal.clone(),
            usual_deal: if opening == steps.len() { steps[..].try_into().ok() } else { None },
            steps,
            holes,
            players_steps: players_steps.len(),
            second_card: players_steps.get(1).copied(),
            opening,
            links: vec![Link::UNKNOWN; kinds.pow(opening as u32)],
            states: Vec::new(),
            endings: Vec::new(),
            forks: Vec::new(),
            splits: Vec::new(),
            counts: 0..1,
            values: Vec::new(),
            hides_cards: house.hides_cards(),
            draws_lots: false,
            switches: None,
            most_at_stake: 0,
        }
    }

    #[inline(always)]
    pub fn kind(&self, card: Card) -> usize {
        self.kind_of[card.index()].into()
    }

    /// How many of the first links are those of the opening cards.
    pub fn openings(&self) -> usize {
        self.kinds.pow(self.opening as u32)
    }

    /// Whether all the cards of the deal are looked up together.
    #[inline]
    pub fn looks_up_whole_deal(&self) -> bool {
        self.opening == self.deal.len()
    }

    /// Whether a seat with these opening bets can pay for anything that it may be offered. The automaton knows
    /// nothing of table stakes, so it holds only then.
    #[inline]
    pub fn is_covered(&self, bets: u64, bankroll: Money) -> bool {
        bankroll >= Money::whole(bets * self.most_at_stake)
    }

    #[inline(always)]
    pub fn after(&self, state: Link, card: Card) -> Link {
        self.links[state.row() + self.kind(card)]
    }

    /// As [`Automaton::after`], but a link to anything other than a state stays as it is. It takes no branch.
    #[inline(always)]
    pub fn after_if_state(&self, link: Link, card: Card) -> Link {
        let row = select_unpredictable(link.is_state(), link.row(), 0);
        select_unpredictable(link.is_state(), self.links[row + self.kind(card)], link)
    }

    /// Whether a link leads to the ending of a hand that has stood. It takes no branch by the link.
    #[inline(always)]
    pub fn ends_after_standing(&self, link: Link) -> bool {
        let is_ending = link.ending() < self.endings.len();
        let ending = self.endings.get(select_unpredictable(is_ending, link.ending(), 0));
        is_ending & ending.is_some_and(|ending| ending.stood)
    }

    #[inline(always)]
    pub fn ending(&self, link: Link) -> Option<Ending> {
        self.endings.get(link.ending()).copied()
    }

    #[inline(always)]
    pub fn fork(&self, link: Link) -> Option<&Fork> {
        self.forks.get(link.fork())
    }

    /// Where the cards of each step lie, in a deal to this many spots.
    #[inline(always)]
    pub fn places(&self, spots: usize) -> impl Iterator<Item = Places> + Clone {
        self.steps.iter().map(move |step| step.among(spots))
    }

    /// How many cards the deal to this many spots takes.
    #[inline(always)]
    pub fn cards_dealt(&self, spots: usize) -> usize {
        self.deal.len() + self.players_steps * (spots - 1)
    }

    /// The opening cards of one of this many spots and of the dealer, in the order of the deal.
    #[inline(always)]
    pub fn opening_cards(
        &self,
        cards: &[Card],
        spot: usize,
        spots: usize,
    ) -> impl Iterator<Item = (Step, Card)> + Clone {
        self.places(spots).zip(&self.deal).map(move |(places, &step)| (step, cards[places.of_spot(spot)]))
    }

    /// A seat's playing count, less the lowest count that a fork has a link for. `round` tells which of the undealt
    /// cards the round has taken so far: none, or at least its deal.
    #[inline(always)]
    pub fn count(&self, shoe: &Shoe, seat: SeatId, spots: usize, round: Range<usize>) -> Option<i32> {
        if spots > 1 && self.hides_cards {
            return None;
        }
        // A fault in the count is left for the sitting to meet.
        let count_without = |holes: &[Hidden]| {
            let count = Count::new(shoe, holes, seat).after(round.end).wanted_for(Purpose::Playing).ok()?;
            Some(count - self.counts.start)
        };
        let hole = |step: &StepPlace| {
            let place = round.start + step.among(spots).first;
            Some(Hidden { card: *shoe.undealt().get(place)?, holder: None })
        };
        match &self.holes[..] {
            _ if round.is_empty() => count_without(&[]),
            [only] => count_without(&[hole(only)?]),
            several => {
                let holes: ArrayVec<_, { House::MAX_OPENING_CARDS }> =
                    several.iter().map(hole).collect::<Option<_>>()?;
                count_without(&holes)
            }
        }
    }
}
