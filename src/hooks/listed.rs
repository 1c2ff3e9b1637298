//! A player that gives the replies of a list.

use super::{Player, Scene};
use crate::cards::Notation;
use crate::table::{CallChoice, Labels, Move, Reply, Stakes};
use crate::text::{Error, Result, listed};

/// It declines an offer, a switch, a raise or a call that is not next.
#[derive(Default)]
pub struct Listed {
    moves: Vec<Reply>,
    made: usize,
    labels: Labels,
}

impl Listed {
    pub fn new(moves: &[Reply], labels: &Labels) -> Listed {
        Listed { moves: moves.to_vec(), made: 0, labels: labels.clone() }
    }

    fn listed(&self, replies: impl IntoIterator<Item = Reply>, joiner: &str) -> String {
        listed(replies.into_iter().map(|reply| self.labels.ours(reply)).collect::<Vec<_>>(), joiner)
    }

    fn misfit(&self, scene: &Scene) -> Error {
        let cards = Notation::RankFirst.cards(scene.hand.cards);
        let hand = if cards.is_empty() { "the hand" } else { &cards };
        Error::new(match self.moves.get(self.made) {
            Some(&next) => format!(
                "move {} is `{}`, which is not legal for {hand}",
                self.made + 1,
                self.labels.ours(next)
            ),
            None => format!("too few moves: {hand} still has a choice to make"),
        })
    }

    /// Moves on if this reply is next.
    fn takes(&mut self, reply: Reply) -> bool {
        let is_next = self.moves.get(self.made) == Some(&reply);
        self.made += usize::from(is_next);
        is_next
    }
}

impl Player for Listed {
    fn finish(&self) -> Result<()> {
        match &self.moves[self.made..] {
            [] => Ok(()),
            left => Err(Error::new(format!(
                "the round ended with moves left over: {}",
                self.listed(left.to_vec(), "and")
            ))
            .note("list only real choices: a hand that busts, or has one legal move, is not asked")),
        }
    }

    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        if let Some(made) = scene.moves().iter().find(|&each| self.takes(Reply::Move(each))) {
            return Ok(made);
        }
        Err(self
            .misfit(scene)
            .note(format!("this hand may {}", self.listed(scene.moves().iter().map(Reply::Move), "or"))))
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let stakes = scene.table.and_then(|table| table.stakes).unwrap_or(Stakes::ONE);
        let taken = stakes.iter().find(|&multiple| self.takes(Reply::Stake(multiple))).map(u32::from);
        taken.ok_or_else(|| self.misfit(scene).note(format!("first list its stake: {stakes}")))
    }

    fn banks(&self) -> bool {
        true
    }

    fn raise(&mut self, _: bool, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Pass) && self.takes(Reply::Raise))
    }

    fn call(&mut self, choice: CallChoice) -> Option<u8> {
        choice.seats().find(|&seat| self.takes(Reply::Call(seat)))
    }

    fn swap(&mut self, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Keep) && self.takes(Reply::Switch))
    }

    fn accept(&mut self, offer: Move, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Decline) && self.takes(Reply::Move(offer)))
    }
}
