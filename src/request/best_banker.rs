//! How `best` holds the bank, and how it plays against a banker who is `best` too.

use std::sync::Arc;

use super::Matchup;
use crate::cards::{Generator, Seed, Stream, fraction};
use crate::hooks::{Fact, Player, Scene};
use crate::host::Host;
use crate::sitting::Occupant;
use crate::solve::{Effort, Equilibrium, Knowledge, Solver};
use crate::table::{Move, Pot, Question, Reply, SeatId};
use crate::text::{Error, ErrorKind, Recipe, Result};

impl Matchup {
    /// Whether `best` holds the bank for the house.
    pub fn best_banks(&self) -> bool {
        self.banker().is_some_and(|banker| banker.is_best())
    }

    /// Whether a seat holds the bank against one punter with one hand.
    pub fn has_one_punter(&self) -> bool {
        self.bank.is_some() && self.seats.len() == 2 && self.game.house.hands == 1
    }

    /// Whether the only other seat is played by `best`. `people` is how the seats of people are occupied.
    pub fn faces_best(&self, seat: SeatId, people: Occupant) -> bool {
        if !self.has_one_punter() {
            return false;
        }
        let other = 1 - seat;
        let is_bot = self.seats[other].1.is_some() || people == Occupant::Bot;
        is_bot && self.strategy_of(other).is_best()
    }

    /// The best play of a banker and one punter, with the solver that found it. There is none if the game leaves the
    /// banker no choice.
    pub fn find_equilibrium(&self, effort: Effort, host: &Host) -> Result<Option<(Solver, Equilibrium)>> {
        self.find_equilibrium_for(Pot::fresh(&self.game.house), effort, host)
    }

    /// The best play of a banker and one punter, where the punter faces this pot.
    pub fn find_equilibrium_for(
        &self,
        pot: Option<Pot>,
        effort: Effort,
        host: &Host,
    ) -> Result<Option<(Solver, Equilibrium)>> {
        let mut solver = self.solver_with(None, host)?;
        solver.play_for(pot);
        if !solver.solve_without_chart()?.banker_has_choice {
            return Ok(None);
        }
        let equilibrium = solver.equilibrium(effort)?;
        Ok(Some((solver, equilibrium)))
    }

    /// Whether a solver has found that the game leaves the banker a choice.
    pub fn is_banker_known_to_choose(&self) -> bool {
        self.strategy.would_choose_as_banker()
    }

    /// The best play of both sides, worked out once for the whole table.
    pub fn equilibrium(&self, host: &Host) -> Result<Option<Arc<Equilibrium>>> {
        let find = || Ok(self.find_equilibrium(Effort::FULL, host)?.map(|found| Arc::new(found.1)));
        self.equilibrium.get_or_solve(find).cloned()
    }

    /// The equilibrium that `best` follows at this table. If the solver refuses, then a seat that only happens to get the
    /// bank follows the house's way, but a table that asks for the best banker cannot be played.
    pub fn equilibrium_in_play(&self, host: &Host) -> Result<Option<Arc<Equilibrium>>> {
        if !self.has_one_punter() {
            return Ok(None);
        }
        match self.equilibrium(host) {
            Err(error) if error.kind() == ErrorKind::Refused && self.best_banks() => Err(error.suggest(
                "leave the bank to the house, or give it to a script",
                Recipe::default().with("bank", "stand-at"),
            )),
            Err(error) if error.kind() == ErrorKind::Refused => Ok(None),
            found => found,
        }
    }

    /// Teaches the player of a seat to bank, if that player is `best` and can come to hold the bank or to face it.
    pub(super) fn with_banking(
        &self,
        punter: Box<dyn Player>,
        seat: SeatId,
        people: Occupant,
        host: &Host,
    ) -> Result<Box<dyn Player>> {
        if !self.strategy_of(seat).would_choose_as_banker() || !self.person_banks() && !self.best_banks() {
            return Ok(punter);
        }
        if self.best_banks() {
            // A refusal is better given now than in the middle of a round.
            self.equilibrium_in_play(host)?;
        }
        Ok(Box::new(BestOnBothSides {
            punter,
            faces_best: self.faces_best(seat, people),
            matchup: self.clone(),
            host: host.clone(),
            equilibrium: EquilibriumInPlay::NotSought,
            choices: Seed(0).generator(Stream::Choices, 0),
        }))
    }

    /// Says so if `best` can hold the bank, and does not then play its best.
    pub(super) fn note_on_banking(&self) -> Option<String> {
        let may_bank = |seat| self.person_banks() || self.bank == Some(seat);
        let would_bank = |seat| may_bank(seat) && self.strategy_of(seat).would_choose_as_banker();
        if !(0..self.seats.len()).any(would_bank) {
            return None;
        }
        let why = match self.equilibrium.known() {
            _ if !self.has_one_punter() => "there is no one best way to bank against several hands",
            Some(Err(refusal)) => refusal.message(),
            _ => return None,
        };
        Some(format!("As the banker, `best` plays the house's way, since {why}."))
    }
}

/// What [`Matchup::equilibrium_in_play`] has answered. It is asked only when a reply needs it.
enum EquilibriumInPlay {
    NotSought,
    Absent,
    Found(Arc<Equilibrium>),
}

struct BestOnBothSides {
    /// The best play against the house's way.
    punter: Box<dyn Player>,
    /// Whether the punter's side of the equilibrium is played in place of `punter`.
    faces_best: bool,
    matchup: Matchup,
    host: Host,
    equilibrium: EquilibriumInPlay,
    choices: Generator,
}

impl BestOnBothSides {
    /// Draws one of the equilibrium's replies, if the equilibrium is followed and has any.
    fn draw_reply(&mut self, question: Question, scene: &Scene) -> Result<Option<Reply>> {
        if !question.is_for_banker() && !self.faces_best {
            return Ok(None);
        }
        if let EquilibriumInPlay::NotSought = self.equilibrium {
            let found = self.matchup.equilibrium_in_play(&self.host)?;
            self.equilibrium = found.map_or(EquilibriumInPlay::Absent, EquilibriumInPlay::Found);
        }
        let EquilibriumInPlay::Found(equilibrium) = &self.equilibrium else { return Ok(None) };
        scene.note(&[Fact::Random]);
        let mix = equilibrium.mix(&Knowledge::of(question, scene));
        let mut left = fraction(&mut self.choices);
        for (reply, share) in mix.unwrap_or_default() {
            left -= share;
            if left < 0.0 {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}

impl Player for BestOnBothSides {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        let houses_way = match scene.table.and_then(|table| table.houses_way) {
            Some(Reply::Move(way)) => Some(way),
            _ => None,
        };
        let question = houses_way.map_or(Question::Move(scene.moves()), Question::Bank);
        if let Some(Reply::Move(made)) = self.draw_reply(question, scene)?
            && scene.moves().can(made)
        {
            return Ok(made);
        }
        match houses_way {
            Some(way) => Ok(way),
            None => self.punter.decide(scene),
        }
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let stakes =
            scene.table.and_then(|table| table.stakes).ok_or_else(|| Error::new("no stake is asked for"))?;
        match self.draw_reply(Question::Stake(stakes), scene)? {
            Some(Reply::Stake(multiple)) => Ok(multiple.into()),
            _ => self.punter.stake(scene),
        }
    }

    fn raise(&mut self, houses_way: bool, scene: &Scene) -> Result<bool> {
        let reply = self.draw_reply(Question::Raise(houses_way), scene)?;
        Ok(reply.map_or(houses_way, |reply| reply == Reply::Raise))
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        self.punter.accept(offer, scene)
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        self.punter.swap(scene)
    }

    fn banks(&self) -> bool {
        true
    }

    fn may_be_remembered(&self) -> bool {
        self.punter.may_be_remembered()
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }

    fn begin_trip(&mut self, choices: Generator) {
        self.choices = choices;
    }
}
