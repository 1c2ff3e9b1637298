//! Where an automaton goes next, packed into one number for the sake of the loops that follow it.

/// The top two bits tell a state, an ending and a fork apart.
const ENDS: u32 = 1 << 30;
const FORKS: u32 = 2 << 30;
/// A state's row starts at an odd place if the card that the state wants is the dealer's.
const DEALERS_CARD: u32 = 1;

/// Leads to a state that wants a card, to an ending or to a fork, or else is [unknown](Link::UNKNOWN).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link(u32);

/// Whose cards a hand is given while its links are followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Cards {
    Own,
    OwnAndDealers,
}

impl Link {
    /// The automaton cannot tell how the round goes on, so the sitting must play it.
    pub const UNKNOWN: Link = Link(u32::MAX);

    /// Leads to a new state, whose row is put at the end of `links`.
    pub fn to_new_state(row: &[Link], wants_dealers_card: bool, links: &mut Vec<Link>) -> Link {
        let is_odd = links.len() % 2 == 1;
        if is_odd != wants_dealers_card {
            links.push(Link::UNKNOWN);
        }
        let state = Link(links.len() as u32);
        links.extend(row);
        state
    }

    pub fn to_ending(number: usize) -> Link {
        Link(ENDS + number as u32)
    }

    pub fn to_fork(number: usize) -> Link {
        Link(FORKS + number as u32)
    }

    #[inline(always)]
    pub fn is_state(self) -> bool {
        self.0 < ENDS
    }

    #[inline(always)]
    pub fn is_state_or_ending(self) -> bool {
        self.0 < FORKS
    }

    /// Whether it leads to a state that wants one of these cards.
    #[inline(always)]
    pub fn wants(self, cards: Cards) -> bool {
        let stops_at = if cards == Cards::Own { DEALERS_CARD } else { 0 };
        self.0 & (FORKS | ENDS | stops_at) == 0
    }

    /// Where the state's row starts. For a link to anything else, this lies beyond all the rows.
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize
    }

    /// The number of the ending. For a link to anything else, this lies beyond all the endings.
    #[inline(always)]
    pub fn ending(self) -> usize {
        self.0.wrapping_sub(ENDS) as usize
    }

    /// The number of the fork. For a link to anything else, this lies beyond all the forks.
    #[inline(always)]
    pub fn fork(self) -> usize {
        self.0.wrapping_sub(FORKS) as usize
    }
}

/// Tells whether several links are all of one sort. It takes no branch, since a processor would guess those wrongly.
#[derive(Clone, Copy)]
pub struct Agreement {
    /// The bits that any of the links has, and the bits that they all have.
    any: u32,
    all: u32,
}

impl Agreement {
    pub const OF_NO_LINKS: Agreement = Agreement { any: 0, all: u32::MAX };

    #[inline(always)]
    pub fn add_if(&mut self, counts: bool, link: Link) {
        let mask = u32::from(counts).wrapping_neg();
        self.any |= link.0 & mask;
        self.all &= link.0 | !mask;
    }

    #[inline(always)]
    pub fn are_all_states(self) -> bool {
        self.any < ENDS
    }

    #[inline(always)]
    pub fn are_all_endings(self) -> bool {
        self.any < FORKS && self.all >= ENDS
    }
}
