//! Backward induction over the player's hands.
//!
//! A pass first lists the hands that it needs, children first, and asks the dealer for each value
//! of standing. The dealer then works them all out together, and the list is valued in order.

use super::by_move::ByMove;
use super::dealer::{StandRequest, StoodHand};
use super::graph::{HandState, NodeId};
use super::kinds::Pile;
use super::opening::Root;
use super::shown::ShownStart;
use super::stock::runs_out;
use super::subgame::{Ruling, Sequel, Subgame};
use super::work::Task;
use super::{Attempt, Halt, Solver, refusal};
use crate::hooks::Player;
use crate::table::{HandChange, Move, MoveEffect, Moves, Side};

/// Who picks the moves.
pub enum Chooser<'a> {
    Best,
    /// As picked in an earlier pass.
    AsBefore,
    Strategy(&'a mut dyn Player),
}

/// One hand of a pass that is not over.
pub struct ValuedHand {
    pub hand: NodeId,
    /// The moves that are valued. A hand that awaits a card has none.
    pub moves: Moves,
    /// The chance that `outright` lets it go on.
    pub goes_on: f64,
    /// Given that it goes on.
    pub values: ByMove<f64>,
    pub stand: Option<StandRequest>,
    pub awaits_card: bool,
}

/// All that a hand's value takes from the other hands of a split.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OtherHands {
    /// The cards that are gone besides the hand's own.
    pub cards: Pile,
    /// How many splits the round ends with.
    pub final_splits: u8,
}

impl OtherHands {
    pub const NONE: OtherHands = OtherHands { cards: Pile::EMPTY, final_splits: 0 };
}

impl ValuedHand {
    pub fn options(&self) -> impl Iterator<Item = (Move, f64)> {
        self.moves.iter().map(|each| (each, self.values[each]))
    }

    /// The options, best first, for a player who has got here, which has the chance `got_here`.
    pub fn ranked(&self, got_here: f64) -> Vec<(Move, f64)> {
        let mut moves: Vec<_> = self.options().map(|(each, value)| (each, value / got_here)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// Its moves and their values as a chart has them, whose R also takes an early surrender. That
    /// escapes whatever the peek would find.
    pub fn with_early_surrender(&self, root: Option<&Root>) -> (Moves, ByMove<f64>) {
        let mut moves = self.moves;
        let mut values = self.values.clone();
        if let Some(root) = root.filter(|root| root.opened.surrendered.is_some()) {
            moves = moves.with(Move::Surrender, false);
            values[Move::Surrender] = root.surrendered - root.opened.ended;
        }
        (moves, values)
    }

    /// Of equal moves, the first.
    pub fn best(&self) -> Option<(Move, f64)> {
        self.options().reduce(|best, other| if other.1 > best.1 + 1e-14 { other } else { best })
    }
}

impl Subgame<'_> {
    /// Values the roots and all that can follow them. A split hand's further split is left out, as
    /// worth 0: the other hands make it a matter for [`Subgame::split`].
    pub fn pass(
        &mut self,
        roots: &[NodeId],
        others: OtherHands,
        chooser: &mut Chooser,
    ) -> Attempt<Vec<ValuedHand>> {
        self.solver.notes.passes += 1;
        let mut listing =
            PassList { pass: self.solver.notes.passes, others, hands: 0, valued_hands: Vec::new() };
        for &root in roots {
            self.list(root, chooser, &mut listing)?;
        }
        let mut valued_hands = listing.valued_hands;
        self.solver.spend(Task::ListedHand, listing.hands)?;
        self.solver.spend(Task::ValuedHand, valued_hands.len())?;
        for valued in valued_hands.iter_mut().filter(|valued| valued.moves.can(Move::Split)) {
            valued.values[Move::Split] = self.split(valued.hand, None)?;
        }
        self.dealer.work(self.upcards, self.solver)?;
        for valued in &mut valued_hands {
            self.solver.notes.values[valued.hand] =
                self.evaluate(valued, others, matches!(chooser, Chooser::Best))?;
        }
        Ok(valued_hands)
    }

    #[inline]
    fn list(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut PassList) -> Attempt<()> {
        if self.solver.notes.listed_in.get(hand) == Some(&listing.pass) {
            return Ok(());
        }
        self.list_anew(hand, chooser, listing)
    }

    fn list_anew(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut PassList) -> Attempt<()> {
        let node = &self.solver.hands.nodes[hand];
        let out = node.out + listing.others.cards;
        let HandState { owed, stake, parted, .. } = node.key.state;
        if parted.is_some() {
            self.extent.widen(self.solver.oracle.rules.shapes.get(Side::Player, node.shape));
        }
        let valued = |goes_on| ValuedHand {
            hand,
            moves: Moves::NONE,
            goes_on,
            values: ByMove::default(),
            stand: None,
            awaits_card: owed > 0,
        };
        let mut value_if_over = 0.0;
        if owed > 0 {
            self.list_draws(hand, chooser, listing)?;
            listing.valued_hands.push(valued(1.0));
        } else {
            let ruling = self.ruling(hand)?;
            if ruling.moves == Moves::NONE {
                value_if_over = self.peek.chance(&self.upcards.stock, out) * ruling.verdict.net(stake);
            } else {
                let mut valued = valued(ruling.verdict.goes_on);
                self.list_moves(&mut valued, ruling, chooser, listing)?;
                listing.valued_hands.push(valued);
            }
        }
        let Solver { hands, notes, .. } = self.solver;
        if notes.listed_in.len() <= hand {
            notes.listed_in.resize(hands.nodes.len(), 0);
            notes.values.resize(hands.nodes.len(), 0.0);
        }
        notes.listed_in[hand] = listing.pass;
        notes.values[hand] = value_if_over;
        listing.hands += 1;
        Ok(())
    }

    fn list_moves(
        &mut self,
        valued: &mut ValuedHand,
        ruling: Ruling,
        chooser: &mut Chooser,
        listing: &mut PassList,
    ) -> Attempt<()> {
        let hand = valued.hand;
        let legal = ruling.moves;
        let state = self.solver.hands.nodes[hand].key.state;
        let only = match chooser {
            Chooser::Best => None,
            Chooser::AsBefore => self.choice(hand),
            Chooser::Strategy(player) => {
                let chosen = self.consult(*player, hand)?;
                if let Some(chosen) = chosen {
                    self.choose(hand, chosen);
                }
                chosen
            }
        };
        valued.moves = only.map_or(legal, |only| Moves::NONE.with(only, legal.is_free(only)));
        if state.parted.is_some() {
            if legal.can(Move::Split) && state.marks.actions != 0 {
                let error =
                    refusal("the game cannot be solved: a split hand may split again after an action");
                return Err(error.note("it can be solved if `moves` forbids that, with `hand.did`").into());
            }
            valued.moves = valued.moves.without(Move::Split);
        }
        for each in valued.moves.iter() {
            let place = ruling.place_of(each);
            if let Sequel::Unknown = self.solver.notes.sequels[place] {
                self.solver.notes.sequels[place] = self.find_sequel(hand, each, legal)?;
            }
            match self.solver.notes.sequels[place] {
                Sequel::Draw => self.list_draws(hand, chooser, listing)?,
                Sequel::Showdown => valued.stand = Some(self.request_stand(hand, listing.others)?),
                Sequel::Hand(changed) => self.list(changed as NodeId, chooser, listing)?,
                Sequel::Elsewhere | Sequel::Unknown => {}
            }
        }
        Ok(())
    }

    fn find_sequel(&mut self, hand: NodeId, made: Move, legal: Moves) -> Attempt<Sequel> {
        let Solver { hands, oracle, .. } = &*self.solver;
        Ok(match oracle.rules.house.effect_of(made, legal, || hands.moving(hand))? {
            MoveEffect::Draws => Sequel::Draw,
            MoveEffect::Stands => Sequel::Showdown,
            MoveEffect::Changes(change) => Sequel::Hand(self.changed(hand, change)? as u32),
            // A split has passes of its own, and insurance is only ever an offer.
            MoveEffect::Splits(_) | MoveEffect::Insures => Sequel::Elsewhere,
        })
    }

    /// The hand after a change, before it draws.
    fn changed(&mut self, hand: NodeId, change: HandChange) -> Attempt<NodeId> {
        let Solver { hands, oracle, .. } = self.solver;
        let state = hands.nodes[hand].key.state;
        if change.discards == 0 {
            return Ok(hands.with_state(hand, state.changed(change), oracle)?);
        }
        let witness = hands.witness(hand);
        let keeps_some = usize::from(change.discards) < witness.cards.len();
        if keeps_some && oracle.detail.keep_order_of_all(witness)? {
            return Err(Halt::Refine);
        }
        if keeps_some && state.origin != ShownStart::Deal && oracle.reads_suits() {
            let why = "this hand cannot be solved: suits matter, and an action discards some of its cards";
            return Err(refusal(why).into());
        }
        Ok(hands.discarding(hand, change.discards.into(), state.changed(change), oracle)?)
    }

    fn request_stand(&mut self, hand: NodeId, others: OtherHands) -> Attempt<StandRequest> {
        let Solver { classes, hands, oracle, .. } = self.solver;
        let final_splits = others.final_splits;
        let classes = classes.of_hand(hand, final_splits, hands, oracle);
        let out = hands.nodes[hand].out + others.cards;
        self.dealer.request(
            StoodHand { id: hand, final_splits, classes },
            out,
            self.upcards,
            self.peek,
            self.solver,
        )
    }

    fn list_draws(&mut self, hand: NodeId, chooser: &mut Chooser, listing: &mut PassList) -> Attempt<()> {
        let stock = &self.upcards.stock;
        let out = self.solver.hands.nodes[hand].out + listing.others.cards;
        if !stock.has(self.upcards.hole_cards + 1, out) {
            return Err(runs_out().into());
        }
        for kind in stock.kinds_left(out) {
            let next = self.solver.hands.after(hand, kind, &mut self.solver.oracle)?;
            self.list(next, chooser, listing)?;
        }
        Ok(())
    }

    fn evaluate(&mut self, valued: &mut ValuedHand, others: OtherHands, picks: bool) -> Attempt<f64> {
        let node = &self.solver.hands.nodes[valued.hand];
        let out = node.out + others.cards;
        let stake = node.key.state.stake;
        if valued.awaits_card {
            return Ok(self.drawing(valued.hand, out));
        }
        let got_here = self.peek.chance(&self.upcards.stock, out);
        let ended = got_here * self.solver.notes.rulings[valued.hand].verdict.net(stake);
        if valued.moves == Moves::NONE {
            return Ok(ended);
        }
        for each in valued.moves.iter() {
            valued.values[each] = match self.sequel(valued.hand, each) {
                Sequel::Draw => self.drawing(valued.hand, out),
                Sequel::Showdown => {
                    let Some(stand) = valued.stand else { continue };
                    let (value, chance) = self.dealer.value(stand, stake);
                    if chance < got_here - 1e-12 {
                        return Err(runs_out().into());
                    }
                    value
                }
                // A split has its value already.
                Sequel::Elsewhere | Sequel::Unknown => continue,
                Sequel::Hand(changed) => self.value(changed as usize),
            };
        }
        let (chosen, value) = valued.best().unwrap_or((Move::Stand, 0.0));
        if picks {
            self.choose(valued.hand, chosen);
        }
        Ok(ended + valued.goes_on * value)
    }

    /// The mean value of the hand with one more card.
    #[inline]
    fn drawing(&self, hand: NodeId, out: Pile) -> f64 {
        let stock = &self.upcards.stock;
        let Solver { hands, notes, .. } = &*self.solver;
        let weighed = |kind| {
            let value = hands.known_after(hand, kind).and_then(|next| notes.values.get(next));
            value.map_or(0.0, |value| stock.left(kind, out).max(0.0) * value)
        };
        (0..stock.counts.len()).map(weighed).sum::<f64>() / stock.total_left(out)
    }

    /// Follows chances down a pass of unsplit hands. `pick` is given each hand that has a choice or
    /// a forced move, with the chance of holding it, and shares that chance out among its moves.
    /// Returns the chance of reaching each hand.
    pub fn follow(
        &mut self,
        valued_hands: &[ValuedHand],
        roots: &[(NodeId, f64)],
        mut pick: impl FnMut(&mut Subgame, &ValuedHand, f64) -> Attempt<ByMove<f64>>,
    ) -> Attempt<Vec<f64>> {
        let mut reach = vec![0.0; self.solver.hands.nodes.len()];
        roots.iter().for_each(|&(root, chance)| reach[root] += chance);
        for valued in valued_hands.iter().rev() {
            let chance = reach[valued.hand] * valued.goes_on;
            if chance == 0.0 {
                continue;
            }
            if valued.awaits_card {
                self.follow_draws(valued.hand, chance, &mut reach);
                continue;
            }
            let shares = pick(self, valued, chance)?;
            for each in valued.moves.iter() {
                let share = chance * shares[each];
                match self.sequel(valued.hand, each) {
                    Sequel::Draw => self.follow_draws(valued.hand, share, &mut reach),
                    Sequel::Hand(changed) => reach[changed as usize] += share,
                    // These lead to no other hand of the pass.
                    Sequel::Showdown | Sequel::Elsewhere | Sequel::Unknown => {}
                }
            }
        }
        Ok(reach)
    }

    /// Shares the `chance` that the hand draws among the hands that it can make.
    fn follow_draws(&self, hand: NodeId, chance: f64, reach: &mut [f64]) {
        let hands = &self.solver.hands;
        let stock = &self.upcards.stock;
        let out = hands.nodes[hand].out;
        for kind in 0..stock.counts.len() {
            if let Some(next) = hands.known_after(hand, kind).and_then(|next| reach.get_mut(next)) {
                *next += chance * stock.chance(kind, out);
            }
        }
    }
}

struct PassList {
    pass: u32,
    others: OtherHands,
    /// How many have been listed, those that are over included.
    hands: usize,
    valued_hands: Vec<ValuedHand>,
}
