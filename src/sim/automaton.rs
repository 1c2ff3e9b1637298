//! A memory of how rounds of one hand have gone, card by card.
//!
//! Its states are the [`Outline`]s of rounds that want a card, and each kind of card links a state to
//! the next or to the round's ending. It knows no rule: it learns a link by watching the plain round,
//! and only where the game and the player went by shapes. Anywhere else, as after a split or where a
//! counter looks at the count, the link says to play the plain round. Following links only peeks at
//! the cards and asks no script, so the plain round can then start as if nothing had been tried.

use rustc_hash::FxHashMap;

use crate::cards::Card;
use crate::hooks::Player;
use crate::round::{Outline, Table, Want};
use crate::table::{House, Payout, VerdictId};
use crate::text::Result;

/// Keeps the memory under about 20 MB.
const MAX_STATES: usize = 100_000;

/// The place in `links` where a state's links start, or else one of the values below.
type Link = u32;
const UNKNOWN: Link = 1 << 31;
const PLAIN: Link = UNKNOWN + 1;
/// Plus the ending's number.
const ENDS: Link = UNKNOWN + 2;
/// The first cards of a round are looked up together, in at most this many links.
const MAX_OPENINGS: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub payout: Payout,
    pub verdict: VerdictId,
}

pub enum Recalled {
    /// The round ends so, after this many cards.
    Ends(Ending, usize),
    Plain,
    Unknown,
}

pub struct Automaton {
    /// Cards of one worth are one kind. By [`Card::index`].
    kind_of: [u8; Card::INDICES],
    kinds: usize,
    /// How many cards are looked up together. Their links come first.
    opening: usize,
    links: Vec<Link>,
    states: FxHashMap<Outline, Link>,
    endings: Vec<Ending>,
    ending_links: FxHashMap<Ending, Link>,
}

impl Automaton {
    pub fn new(house: &House) -> Automaton {
        let (mut kind_of, mut worths) = ([0; Card::INDICES], Vec::new());
        for card in house.deck() {
            let worth = house.scoring.worth(card.rank());
            let kind = worths.iter().position(|&known| known == worth).unwrap_or(worths.len());
            worths.extend((kind == worths.len()).then_some(worth));
            kind_of[card.index()] = kind as u8;
        }
        let opening = house.deal.len().min(MAX_OPENINGS.ilog(worths.len().max(2)) as usize);
        Automaton {
            kind_of,
            opening,
            kinds: worths.len(),
            links: vec![UNKNOWN; worths.len().pow(opening as u32)],
            states: FxHashMap::default(),
            endings: Vec::new(),
            ending_links: FxHashMap::default(),
        }
    }

    #[inline]
    fn after(&self, state: Link, card: Card) -> usize {
        state as usize + usize::from(self.kind_of[card.index()])
    }

    #[inline]
    fn start(&self, cards: &[Card]) -> Option<usize> {
        let opening = cards.get(..self.opening)?.iter();
        Some(opening.fold(0, |place, card| place * self.kinds + usize::from(self.kind_of[card.index()])))
    }

    /// How a round goes that is dealt from these cards.
    #[inline]
    pub fn recall(&self, cards: &[Card]) -> Recalled {
        let Some(start) = self.start(cards) else { return Recalled::Plain };
        let (mut link, mut used) = (self.links[start], self.opening);
        while link < UNKNOWN {
            let Some(&card) = cards.get(used) else { return Recalled::Plain };
            (link, used) = (self.links[self.after(link, card)], used + 1);
        }
        match self.endings.get(link.wrapping_sub(ENDS) as usize) {
            Some(&ending) => Recalled::Ends(ending, used),
            None if link == PLAIN => Recalled::Plain,
            None => Recalled::Unknown,
        }
    }

    /// Plays a round whose bet is made, and learns its links.
    pub fn learn(&mut self, table: &mut Table, player: &mut dyn Player) -> Result<()> {
        let (mut from, mut went_by_shapes) = (None, true);
        table.rules.went_by_shapes = true;
        table.start()?;
        loop {
            let want = table.round.want();
            if let Want::Reply(ask) = want {
                let reply = table.consult(ask, player)?;
                went_by_shapes &= table.show(ask, |scene| player.goes_by_shapes(ask.question, scene));
                table.reply(reply)?;
                continue;
            }
            let mut reached = PLAIN;
            if let Some(from) = from {
                if self.links[from] == UNKNOWN {
                    let outline =
                        table.round.outline().filter(|_| went_by_shapes && table.rules.went_by_shapes);
                    self.links[from] = outline.map_or(PLAIN, |outline| self.link_to(outline, table));
                }
                reached = self.links[from];
            }
            if want == Want::Nothing {
                table.settle();
                return Ok(());
            }
            table.deal_card()?;
            from = match table.shoe.on_table() {
                opening if opening.len() == self.opening => self.start(opening),
                cards => cards.last().filter(|_| reached < UNKNOWN).map(|&card| self.after(reached, card)),
            };
        }
    }

    fn link_to(&mut self, outline: Outline, table: &Table) -> Link {
        let layout = &table.round.layout;
        if let (Want::Nothing, Some(verdict)) = (table.round.want(), layout.hands[0].verdict) {
            let ending = Ending { payout: layout.spots[0].payout, verdict };
            return *self.ending_links.entry(ending).or_insert_with(|| {
                self.endings.push(ending);
                ENDS + self.endings.len() as Link - 1
            });
        }
        if self.states.len() == MAX_STATES {
            return self.states.get(&outline).copied().unwrap_or(PLAIN);
        }
        *self.states.entry(outline).or_insert_with(|| {
            let state = self.links.len();
            self.links.resize(state + self.kinds, UNKNOWN);
            state as Link
        })
    }
}
