//! Backward induction over the player's hands.
//!
//! A pass first lists the hands that it needs, children first, and asks the dealer for each value
//! of standing. The dealer then works them all out together, and the list is valued in order.

use super::dealer::{Standing, WORK_OF_A_QUESTION};
use super::graph::{Footing, NodeId};
use super::spot::Spot;
use super::stock::{Pile, runs_out};
use super::{Attempt, Solver};
use crate::hooks::Player;
use crate::table::{Marks, Move, Moves};

/// Who picks the moves.
pub enum Chooser<'a> {
    Best,
    /// As picked in an earlier pass.
    AsBefore,
    Strategy(&'a mut dyn Player),
}

/// One hand of a pass.
#[derive(Clone, Copy)]
pub struct Entry {
    pub hand: NodeId,
    /// The moves that are valued. A hand that awaits a card, or is over, has none.
    pub moves: Moves,
    /// The chance that `outright` lets it go on.
    pub goes_on: f64,
    /// By [`Move`], given that it goes on.
    pub values: [f64; 5],
    /// The hands after a double, before its card, and after a surrender.
    pub doubled: u32,
    pub surrendered: u32,
    pub standing: Option<Standing>,
    pub awaits_card: bool,
}

/// The cards that are gone besides the hand's own, and how many splits the round ends with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Backdrop {
    pub elsewhere: Pile,
    pub final_splits: u8,
}

impl Backdrop {
    pub const UNSPLIT: Backdrop = Backdrop { elsewhere: Pile::EMPTY, final_splits: 0 };
}

impl Entry {
    pub fn options(&self) -> impl Iterator<Item = (Move, f64)> {
        self.moves.iter().map(|each| (each, self.values[each as usize]))
    }

    /// The options, best first, for a player who has got here, which has the chance `got_here`.
    pub fn ranked(&self, got_here: f64) -> Vec<(Move, f64)> {
        let mut moves: Vec<_> = self.options().map(|(each, value)| (each, value / got_here)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// Of equal moves, the first.
    pub fn best(&self) -> Option<(Move, f64)> {
        self.options().reduce(|best, other| if other.1 > best.1 + 1e-14 { other } else { best })
    }
}

impl Spot<'_> {
    /// Values the roots and all that can follow them. A split hand's further split is left out, as
    /// worth 0: the other hands make it a matter for [`Spot::split`].
    pub fn pass(
        &mut self,
        roots: &[NodeId],
        backdrop: Backdrop,
        chooser: &mut Chooser,
    ) -> Attempt<Vec<Entry>> {
        self.solver.notes.passes += 1;
        let mut listing = Listing { pass: self.solver.notes.passes, backdrop, entries: Vec::new() };
        for &root in roots {
            self.list(root, chooser, &mut listing)?;
        }
        let mut entries = listing.entries;
        self.solver.spend(entries.len() as f64 * WORK_OF_A_QUESTION)?;
        for entry in entries.iter_mut().filter(|entry| entry.moves.can(Move::Split)) {
            entry.values[Move::Split as usize] = self.split(entry.hand, None)?;
        }
        self.dealer.work(self.view, self.solver)?;
        for entry in &mut entries {
            self.solver.notes.values[entry.hand] =
                self.evaluate(entry, backdrop, matches!(chooser, Chooser::Best))?;
        }
        Ok(entries)
    }

    #[inline]
    fn list(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut Listing) -> Attempt<()> {
        if self.solver.notes.listed_in.get(hand) == Some(&listing.pass) {
            return Ok(());
        }
        self.list_anew(hand, chooser, listing)
    }

    fn list_anew(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut Listing) -> Attempt<()> {
        let awaits_card = self.solver.hands.nodes[hand].key.footing.awaits_card;
        let mut entry = Entry {
            hand,
            moves: Moves::NONE,
            goes_on: 1.0,
            values: [0.0; 5],
            doubled: 0,
            surrendered: 0,
            standing: None,
            awaits_card,
        };
        if awaits_card {
            self.list_draws(hand, chooser, listing)?;
        } else {
            let ruling = self.ruling(hand)?;
            entry.goes_on = ruling.ending.goes_on;
            if ruling.moves != Moves::NONE {
                self.list_moves(&mut entry, ruling.moves, chooser, listing)?;
            }
        }
        let Solver { hands, notes, .. } = self.solver;
        if notes.listed_in.len() <= hand {
            notes.listed_in.resize(hands.nodes.len(), 0);
            notes.values.resize(hands.nodes.len(), 0.0);
        }
        notes.listed_in[hand] = listing.pass;
        listing.entries.push(entry);
        Ok(())
    }

    fn list_moves(
        &mut self,
        entry: &mut Entry,
        legal: Moves,
        chooser: &mut Chooser,
        listing: &mut Listing,
    ) -> Attempt<()> {
        let hand = entry.hand;
        let key = self.solver.hands.nodes[hand].key;
        let only = match chooser {
            Chooser::Best => None,
            Chooser::AsBefore => self.choice(hand),
            Chooser::Strategy(player) => {
                self.consult(*player, hand)?.inspect(|&chosen| self.choose(hand, chosen))
            }
        };
        entry.moves = only.map_or(legal, |only| Moves::NONE.with(only, legal.is_free(only)));
        if key.footing.parted.is_some() {
            entry.moves = entry.moves.without(Move::Split);
        }
        let marks = key.footing.marks;
        if entry.moves.can(Move::Hit) {
            self.list_draws(hand, chooser, listing)?;
        }
        if entry.moves.can(Move::Stand) {
            let Solver { classes, hands, oracle, .. } = self.solver;
            let class = classes.of_hand(hand, listing.backdrop.final_splits, hands, oracle);
            entry.standing = Some(self.dealer.request(
                class,
                key.pile + listing.backdrop.elsewhere,
                self.view,
                self.peek,
                self.solver,
            )?);
        }
        if entry.moves.can(Move::Double) {
            let free = legal.is_free(Move::Double);
            let footing = Footing {
                marks: marks.doubled(free),
                stake: key.footing.stake.doubled(free)?,
                awaits_card: true,
                ..key.footing
            };
            entry.doubled = self.solver.hands.refooted(hand, footing, &mut self.solver.oracle)? as u32;
            self.list(entry.doubled as usize, chooser, listing)?;
        }
        if entry.moves.can(Move::Surrender) {
            let footing = Footing { marks: Marks { surrendered: true, ..marks }, ..key.footing };
            entry.surrendered = self.solver.hands.refooted(hand, footing, &mut self.solver.oracle)? as u32;
            self.list(entry.surrendered as usize, chooser, listing)?;
        }
        Ok(())
    }

    fn list_draws(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut Listing) -> Attempt<()> {
        let (stock, out) =
            (&self.view.stock, self.solver.hands.nodes[hand].key.pile + listing.backdrop.elsewhere);
        if !stock.has(self.view.hole_cards + 1, out) {
            return Err(runs_out().into());
        }
        for kind in (0..stock.counts.len()).filter(|&kind| stock.left(kind, out) > 0.0) {
            let next = self.solver.hands.after(hand, kind, &mut self.solver.oracle)?;
            self.list(next, chooser, listing)?;
        }
        Ok(())
    }

    fn evaluate(&mut self, entry: &mut Entry, backdrop: Backdrop, picks: bool) -> Attempt<f64> {
        let key = &self.solver.hands.nodes[entry.hand].key;
        let (out, stake) = (key.pile + backdrop.elsewhere, key.footing.stake);
        if entry.awaits_card {
            return Ok(self.drawing(entry.hand, out));
        }
        let got_here = self.peek.chance(&self.view.stock, out);
        let ended = got_here * self.solver.notes.rulings[entry.hand].ending.net(stake);
        if entry.moves == Moves::NONE {
            return Ok(ended);
        }
        if entry.moves.can(Move::Hit) {
            entry.values[Move::Hit as usize] = self.drawing(entry.hand, out);
        }
        if let Some(standing) = entry.standing {
            let (value, chance) = self.dealer.value(standing, stake);
            if chance < got_here - 1e-12 {
                return Err(runs_out().into());
            }
            entry.values[Move::Stand as usize] = value;
        }
        entry.values[Move::Double as usize] = self.value(entry.doubled as usize);
        entry.values[Move::Surrender as usize] = self.value(entry.surrendered as usize);
        let (chosen, value) = entry.best().unwrap_or((Move::Stand, 0.0));
        if picks {
            self.choose(entry.hand, chosen);
        }
        Ok(ended + entry.goes_on * value)
    }

    /// The mean value of the hand with one more card.
    #[inline]
    fn drawing(&self, hand: NodeId, out: Pile) -> f64 {
        let stock = &self.view.stock;
        let weighed = |kind| {
            stock.left(kind, out).max(0.0)
                * self
                    .solver
                    .hands
                    .known_after(hand, kind)
                    .map_or(0.0, |next| self.solver.notes.values.get(next).copied().unwrap_or(0.0))
        };
        (0..stock.counts.len()).map(weighed).sum::<f64>() / stock.total_left(out)
    }

    /// Follows chances down a pass of unsplit hands. `pick` is given each hand that has a choice or
    /// a forced move, with the chance of holding it, and shares that chance out among its moves.
    pub fn follow(
        &mut self,
        entries: &[Entry],
        roots: &[(NodeId, f64)],
        mut pick: impl FnMut(&mut Spot, &Entry, f64) -> Attempt<[f64; 5]>,
    ) -> Attempt<()> {
        let mut reach = vec![0.0; self.solver.hands.nodes.len()];
        roots.iter().for_each(|&(root, chance)| reach[root] += chance);
        for entry in entries.iter().rev() {
            let chance = reach[entry.hand] * entry.goes_on;
            if chance == 0.0 {
                continue;
            }
            let shares =
                if entry.awaits_card { [1.0, 0.0, 0.0, 0.0, 0.0] } else { pick(self, entry, chance)? };
            reach[entry.doubled as usize] += chance * shares[Move::Double as usize];
            reach[entry.surrendered as usize] += chance * shares[Move::Surrender as usize];
            let out = self.solver.hands.nodes[entry.hand].key.pile;
            for kind in 0..self.view.stock.counts.len() {
                if let Some(next) =
                    self.solver.hands.known_after(entry.hand, kind).and_then(|next| reach.get_mut(next))
                {
                    *next += chance * shares[Move::Hit as usize] * self.view.stock.chance(kind, out);
                }
            }
        }
        Ok(())
    }
}

struct Listing {
    pass: u32,
    backdrop: Backdrop,
    entries: Vec<Entry>,
}
