//! One subgame: what the rules say of each hand in it, and the move picked for it.

use rustc_hash::FxHashSet;

use super::dealer::DealerEndings;
use super::graph::NodeId;
use super::opening::{Peek, Upcards};
use super::oracle::MeanVerdict;
use super::reads::HandRead;
use super::splits::Extent;
use super::{Attempt, Solver};
use crate::cards::Card;
use crate::hooks::{Hook, Player};
use crate::table::{Move, Moves, Question, Reply, Side};

/// What the rules say of one hand.
#[derive(Clone, Copy, Default)]
pub struct Ruling {
    pub verdict: MeanVerdict,
    pub moves: Moves,
    /// The number of the [`Subgame`] that it was given for, or [`ANYWHERE`]; 0 before it is given.
    holds_in: u32,
    /// Where the sequels of its moves start in [`Notes::sequels`].
    first_sequel: u32,
}

/// What a move leads to within a pass.
#[derive(Clone, Copy)]
pub enum Sequel {
    /// The move has not been listed yet.
    Unknown,
    /// The hands that have one more card.
    Draw,
    Showdown,
    /// The hand of this number, which the move has made.
    Hand(u32),
    /// Nothing that this pass values.
    Elsewhere,
}

impl Ruling {
    /// The place of a legal move in [`Notes::sequels`].
    pub fn place_of(&self, made: Move) -> usize {
        self.first_sequel as usize + self.moves.iter().take_while(|&each| each != made).count()
    }
}

/// Most hooks never look at the face-up cards, so most rulings serve every subgame.
const ANYWHERE: u32 = u32::MAX;

/// What is kept for each hand from one pass to the next.
#[derive(Default)]
pub struct Notes {
    pub rulings: Vec<Ruling>,
    /// One for each legal move of each ruling.
    pub sequels: Vec<Sequel>,
    /// The last pass that listed it, and its value there.
    pub listed_in: Vec<u32>,
    pub values: Vec<f64>,
    subgames: u32,
    pub passes: u32,
    /// Each hand that the dealer has been seen to stand on, with whether the stakes were raised.
    pub dealers_finals: FxHashSet<(NodeId, bool)>,
    /// The most ways that the dealer has drawn in one subgame.
    pub most_drawings: usize,
    /// The work of the last solve of a whole round.
    pub work_of_round: f64,
    /// The cards that were out of the shoe, if a whole round of these hands has been solved.
    pub round_solved_without: Option<Vec<Card>>,
}

/// The play against one set of upcards, of the opening hands that the peek treats alike.
pub struct Subgame<'a> {
    pub solver: &'a mut Solver,
    pub upcards: &'a Upcards,
    pub peek: &'a Peek,
    pub dealer: DealerEndings,
    /// The move picked for each hand.
    pub choices: Vec<Option<Move>>,
    /// The one way that the dealer draws against split hands.
    pub drawing_after_splits: Option<usize>,
    /// Of the split hands that have been listed since it was reset.
    pub extent: Extent,
    number: u32,
}

impl<'a> Subgame<'a> {
    pub fn new(solver: &'a mut Solver, upcards: &'a Upcards, peek: &'a Peek) -> Subgame<'a> {
        solver.notes.subgames += 1;
        Subgame {
            number: solver.notes.subgames,
            solver,
            upcards,
            peek,
            dealer: DealerEndings::default(),
            choices: Vec::new(),
            drawing_after_splits: None,
            extent: Extent::default(),
        }
    }

    /// The hand's value in the last pass that listed it.
    pub fn value(&self, hand: NodeId) -> f64 {
        self.solver.notes.values[hand]
    }

    /// What a move leads to, for a hand that a pass of this subgame has listed with that move.
    pub fn sequel(&self, hand: NodeId, made: Move) -> Sequel {
        let notes = &self.solver.notes;
        notes.sequels[notes.rulings[hand].place_of(made)]
    }

    pub fn choice(&self, hand: NodeId) -> Option<Move> {
        self.choices.get(hand).copied().flatten()
    }

    pub fn choose(&mut self, hand: NodeId, chosen: Move) {
        if self.choices.len() <= hand {
            self.choices.resize(self.solver.hands.nodes.len(), None);
        }
        self.choices[hand] = Some(chosen);
    }

    /// The legal moves, with standing made plain where there are none; none if the hand is over.
    pub fn moves(&mut self, hand: NodeId) -> Attempt<Moves> {
        Ok(self.ruling(hand)?.moves)
    }

    /// The chance that `outright` lets the hand go on.
    pub fn goes_on(&mut self, hand: NodeId) -> Attempt<f64> {
        Ok(self.ruling(hand)?.verdict.goes_on)
    }

    #[inline]
    pub fn ruling(&mut self, hand: NodeId) -> Attempt<Ruling> {
        match self.solver.notes.rulings.get(hand) {
            Some(&ruling) if ruling.holds_in == ANYWHERE || ruling.holds_in == self.number => Ok(ruling),
            _ => self.rule(hand),
        }
    }

    fn rule(&mut self, hand: NodeId) -> Attempt<Ruling> {
        let Solver { oracle, hands, notes, .. } = self.solver;
        let witnesses = [hands.witness(hand), self.upcards.witness()];
        let looks_across = |reads: &[HandRead]| reads.iter().any(|read| read.side == Side::Dealer);
        let verdict = oracle.judge(Hook::Outright, witnesses[0], witnesses[1])?;
        let mut moves = Moves::NONE;
        let mut is_local = looks_across(&oracle.reads);
        if verdict.goes_on > 0.0 {
            moves = oracle.moves(witnesses)?;
            if moves == Moves::NONE {
                moves = moves.with(Move::Stand, false);
            }
            is_local |= looks_across(&oracle.reads);
            for each in moves.iter() {
                let effect = oracle.rules.house.effect_of(each, moves, || hands.moving(hand))?;
                oracle.suit_stages.note_move(&effect, verdict.goes_on)?;
            }
        }
        notes.rulings.resize(hands.nodes.len(), Ruling::default());
        let Ruling { moves: earlier_moves, mut first_sequel, .. } = notes.rulings[hand];
        if moves != earlier_moves {
            first_sequel = notes.sequels.len() as u32;
            notes.sequels.extend(moves.iter().map(|_| Sequel::Unknown));
        }
        let holds_in = if is_local { self.number } else { ANYWHERE };
        notes.rulings[hand] = Ruling { verdict, moves, holds_in, first_sequel };
        Ok(notes.rulings[hand])
    }

    /// The strategy's move, which it is asked for only if there is a choice.
    pub fn consult(&mut self, player: &mut dyn Player, hand: NodeId) -> Attempt<Option<Move>> {
        let moves = self.moves(hand)?;
        match moves.forced() {
            Some(only) => Ok(Some(only)),
            None => {
                let hands = [self.solver.hands.witness(hand), self.upcards.witness()];
                let reply = self.solver.oracle.consult(player, hands, Question::Move(moves))?;
                Ok(moves.iter().find(|&each| reply == Reply::Move(each)))
            }
        }
    }
}
