//! Runs through the rounds of a single hand without stopping between them.
//!
//! A processor cannot guess where a round ends, and each wrong guess costs as much as the round. So here
//! an ending is one more state, with the links of a round's first card. Then every card takes the same
//! step, whoever it goes to, and only a fork breaks the run. Each step must wait for the one before it, so the
//! shoe is [shuffled](crate::table::Shoe::ready_while) in those waits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use super::link::Link;
use super::run::{KnownRound, LONGEST_RUN};
use crate::cards::Card;
use crate::sitting::Sitting;

/// A link, in few enough bits for the fastest cache. The endings come first, and then the states. It counts in bytes,
/// since some processors take longer over an index that they must scale.
type ShortLink = u16;
const LINK_BYTES: usize = size_of::<ShortLink>();
/// Stands for a fork and for an unknown link.
const BREAK: ShortLink = ShortLink::MAX;

/// An automaton whose endings lead on to the next round.
pub struct Chain {
    /// By a card's index, the bytes of the card's link from each ending and each state.
    after: Box<[Rc<[u8]>; Card::INDICES]>,
    endings: usize,
    /// No round has fewer cards than this.
    opening: usize,
}

impl Chain {
    /// Gives nothing if the automaton is too large, or never ends a round.
    pub fn new(automaton: &Automaton) -> Option<Chain> {
        let mut links = automaton.links.clone();
        let mut states = automaton.states.clone();

        // The opening cards are taken one at a time too, so they get states of their own, from the last card back.
        let mut first_row = links[..automaton.openings()].to_vec();
        let mut known = FxHashMap::default();
        for _ in 1..automaton.opening {
            let state_of = |row: &[Link]| {
                *known.entry(row.to_vec()).or_insert_with(|| {
                    let state = Link::to_new_state(row, false, &mut links);
                    states.push(state);
                    state
                })
            };
            first_row = first_row.chunks(automaton.kinds).map(state_of).collect();
        }

        let endings = automaton.endings.len();
        if endings == 0 || (endings + states.len()) * LINK_BYTES > BREAK.into() {
            return None;
        }
        let shortened = |link: Link| {
            if link.is_state() {
                ((endings + states.partition_point(|&state| state < link)) * LINK_BYTES) as ShortLink
            } else if link.is_state_or_ending() {
                (link.ending() * LINK_BYTES) as ShortLink
            } else {
                BREAK
            }
        };
        let rows_of_endings = std::iter::repeat_n(&first_row[..], endings);
        let rows = rows_of_endings.chain(states.iter().map(|state| &links[state.row()..]));
        let bytes_of =
            |kind: usize| rows.clone().flat_map(|row| shortened(row[kind]).to_ne_bytes()).collect();
        let by_kind: Vec<Rc<[u8]>> = (0..automaton.kinds).map(bytes_of).collect();
        let after = Box::new(automaton.kind_of.map(|kind| by_kind[usize::from(kind)].clone()));
        Some(Chain { after, endings, opening: automaton.opening })
    }

    /// Follows up to `most` rounds into `rounds`, and tells how many. It stops at the shuffle, and at a round that forks.
    #[inline(never)]
    pub fn follow(
        &self,
        sitting: &mut Sitting,
        most: usize,
        rounds: &mut [KnownRound; LONGEST_RUN],
    ) -> usize {
        let cut = sitting.shoe().cards_to_cut();
        // No round that ends within this many cards is the last, so they need no closer look.
        let unwatched = cut.min(most * self.opening) - 1;
        let mut run = ChainRun { chain: self, rounds, place: 0, cards: 0, ended: 0 };

        let ready = sitting.shoe().undealt();
        if !run.take_all(&ready[..unwatched.min(ready.len())]) {
            return run.ended;
        }
        if run.cards < unwatched {
            sitting.ready_cards_while(
                unwatched,
                #[inline(always)]
                |cards| run.take_all(cards),
            );
        }
        for &card in &sitting.shoe().undealt()[run.cards..] {
            if !run.take(card) || run.is_at_an_ending() && (run.ended == most || run.cards >= cut) {
                break;
            }
        }
        run.ended
    }
}

/// How far a chain has been followed.
struct ChainRun<'a> {
    chain: &'a Chain,
    rounds: &'a mut [KnownRound; LONGEST_RUN],
    /// The link that the last card has led to.
    place: usize,
    cards: usize,
    ended: usize,
}

impl ChainRun<'_> {
    /// Returns false, and takes no card, once the chain has broken.
    #[inline(always)]
    fn take(&mut self, card: Card) -> bool {
        // A break lies beyond every row, so nothing is found after a break.
        let links = &self.chain.after[card.index()];
        let Some(&[first, second]) = links.get(self.place..self.place + LINK_BYTES) else { return false };
        self.place = ShortLink::from_ne_bytes([first, second]).into();
        self.cards += 1;
        // Every place is written down, and all but the endings are written over.
        let round = &mut self.rounds[self.ended % LONGEST_RUN];
        round.ending = (self.place / LINK_BYTES) as u32;
        round.end = self.cards as u16;
        self.ended += usize::from(self.is_at_an_ending());
        true
    }

    #[inline(always)]
    fn take_all(&mut self, cards: &[Card]) -> bool {
        cards.iter().all(
            #[inline(always)]
            |&card| self.take(card),
        )
    }

    #[inline(always)]
    fn is_at_an_ending(&self) -> bool {
        self.place < self.chain.endings * LINK_BYTES
    }
}
