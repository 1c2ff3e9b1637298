//! Runs through the rounds of a single hand without stopping between them.
//!
//! A processor cannot guess where a round ends, and each wrong guess costs as much as the round. So here
//! an ending is one more state, with the links of a round's first card. Then every card takes the same
//! step, whoever it goes to, and only a fork breaks the run.

use std::ops::ControlFlow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, ENDS, FORKS, KnownRound, Link};
use crate::table::Shoe;

/// A link, in few enough bits for the fastest cache. The endings come first, and then the states.
type ShortLink = u16;
const FORK: ShortLink = ShortLink::MAX;

/// An automaton whose endings lead on to the next round.
pub struct Chain {
    /// By a card's index, where it leads from each place.
    after: [Rc<[ShortLink]>; 64],
    endings: ShortLink,
    /// No round has fewer cards.
    opening: usize,
}

impl Chain {
    /// Gives nothing if the automaton is too large, or never ends a round.
    pub fn new(automaton: &Automaton) -> Option<Chain> {
        let (kinds, opening, endings) = (automaton.kinds, automaton.opening, automaton.endings.len());
        // The opening cards are taken one at a time too, so they get states of their own.
        let (mut links, mut states, mut known) =
            (automaton.links.clone(), automaton.states.clone(), FxHashMap::default());
        let mut first = links[..kinds.pow(opening as u32)].to_vec();
        for _ in 1..opening {
            let state = |row: &[Link]| {
                *known.entry(row.to_vec()).or_insert_with(|| {
                    let state = links.len() as Link;
                    states.push(state);
                    links.extend(row);
                    state
                })
            };
            first = first.chunks(kinds).map(state).collect();
        }

        ShortLink::try_from(endings + states.len()).ok().filter(|_| endings > 0)?;
        let place = |link: Link| match link {
            FORKS.. => FORK,
            ENDS.. => (link - ENDS) as ShortLink,
            _ => (endings + states.partition_point(|&state| state < link)) as ShortLink,
        };
        let rows = std::iter::repeat_n(&first[..], endings)
            .chain(states.iter().map(|&state| &links[state as usize..]));
        let by_kind: Vec<Rc<[ShortLink]>> =
            (0..kinds).map(|kind| rows.clone().map(|row| place(row[kind])).collect()).collect();
        let after = std::array::from_fn(|card| by_kind[usize::from(automaton.kind_of[card])].clone());
        Some(Chain { after, endings: endings as ShortLink, opening })
    }

    /// Follows the rounds that end before the cut card, into all but the last of `rounds`, and tells how
    /// many. It breaks off at one that forks.
    #[inline(never)]
    pub fn follow(&self, shoe: &Shoe, rounds: &mut [KnownRound]) -> ControlFlow<usize, usize> {
        let most = shoe.cards_to_cut().min(rounds.len() * self.opening).saturating_sub(1);
        let (mut place, mut ended) = (0, 0);
        for (card, end) in shoe.undealt().iter().take(most).zip(1..) {
            place = self.after[card.index() % self.after.len()][usize::from(place)];
            if place == FORK {
                return ControlFlow::Break(ended);
            }
            // Every place is written down, and all but the endings are written over.
            rounds[ended] = KnownRound { ending: place.into(), end, lots: 0 };
            ended += usize::from(place < self.endings);
        }
        ControlFlow::Continue(ended)
    }
}
