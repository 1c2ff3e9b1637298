//! Runs through the rounds of a single hand without stopping between them.
//!
//! A processor cannot guess where a round ends, and each wrong guess costs as much as the round. So here
//! an ending is one more state, with the links of a round's first card. Then every card takes the same
//! step, whoever it goes to, and only a fork breaks the run.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use super::link::Link;
use super::run::{KnownRound, LONGEST_RUN};
use crate::cards::Card;
use crate::table::Shoe;

/// A link, in few enough bits for the fastest cache. The endings come first, and then the states.
type ShortLink = u16;
/// Stands for a fork and for an unknown link.
const BREAK: ShortLink = ShortLink::MAX;

/// An automaton whose endings lead on to the next round.
pub struct Chain {
    /// By a card's index, where the card leads from each ending and each state.
    after: [Rc<[ShortLink]>; 64],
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
        if endings == 0 || endings + states.len() > BREAK.into() {
            return None;
        }
        let shortened = |link: Link| {
            if link.is_state() {
                (endings + states.partition_point(|&state| state < link)) as ShortLink
            } else if link.is_state_or_ending() {
                link.ending() as ShortLink
            } else {
                BREAK
            }
        };
        let rows_of_endings = std::iter::repeat_n(&first_row[..], endings);
        let rows = rows_of_endings.chain(states.iter().map(|state| &links[state.row()..]));
        let by_kind: Vec<Rc<[ShortLink]>> =
            (0..automaton.kinds).map(|kind| rows.clone().map(|row| shortened(row[kind])).collect()).collect();
        let after = std::array::from_fn(|card| by_kind[usize::from(automaton.kind_of[card])].clone());
        Some(Chain { after, endings, opening: automaton.opening })
    }

    /// Follows up to `most` rounds into `rounds`, and tells how many. It stops at the shuffle, and at a round that forks.
    #[inline(never)]
    pub fn follow(&self, shoe: &Shoe, most: usize, rounds: &mut [KnownRound; LONGEST_RUN]) -> usize {
        let cards = shoe.undealt();
        // No round can end within these cards and be the last.
        let unwatched = shoe.cards_to_cut().min(most * self.opening).saturating_sub(1).min(cards.len());
        let mut place: usize = 0;
        let mut ended = 0;
        // A break lies beyond every row, so the look-up after a break finds nothing.
        for (card, end) in cards[..unwatched].iter().zip(1..) {
            let Some(next) = self.after(place, *card) else { return ended };
            place = next;
            // Every place is written down, and all but the endings are written over.
            rounds[ended % LONGEST_RUN] = KnownRound { ending: place as u32, end, lots: 0 };
            ended += usize::from(place < self.endings);
        }
        for (card, end) in cards[unwatched..].iter().zip(unwatched + 1..) {
            let Some(next) = self.after(place, *card) else { break };
            place = next;
            if place < self.endings {
                rounds[ended] = KnownRound { ending: place as u32, end: end as u16, lots: 0 };
                ended += 1;
                if ended == most || end >= shoe.cards_to_cut() {
                    break;
                }
            }
        }
        ended
    }

    #[inline(always)]
    fn after(&self, place: usize, card: Card) -> Option<usize> {
        self.after[card.index() % self.after.len()].get(place).map(|&next| next.into())
    }
}
