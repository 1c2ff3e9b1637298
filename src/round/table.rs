//! What lasts from one round to the next: the shoe and the player's money.

use super::play::Croupier;
use super::{Held, Money, Move, Player, Purse, Question, Round, Rules, Scene, Seat, Shoe};
use crate::text::Result;

/// Cloning a table before a round lets that round be played again from its start, which is how a
/// round waits for a person.
#[derive(Clone)]
pub struct Table {
    pub shoe: Shoe,
    pub purse: Purse,
    /// The round under way, or the last one. After an error it shows how far the round got.
    pub round: Round,
}

impl Table {
    pub fn new(shoe: Shoe, bankroll: Money) -> Table {
        Table { shoe, purse: Purse { bankroll, ..Purse::default() }, round: Round::default() }
    }

    /// Clears the last round away, and shuffles if that is due.
    #[inline]
    pub fn begin_round(&mut self) {
        self.shoe.begin_round();
    }

    #[inline]
    pub fn ask_bet(&self, rules: &Rules, player: &mut dyn Player) -> Result<u32> {
        let seat = Seat::new(self.shoe.count(), &self.purse);
        let (hand, dealer) = (Held::default(), Held::default());
        player.bet(&Scene { shapes: &rules.shapes, hand, dealer, seat: Some(&seat), trace: None })
    }

    /// Plays a round that has begun, and settles it.
    #[inline]
    pub fn play(&mut self, bet: u32, rules: &mut Rules, player: &mut dyn Player) -> Result<()> {
        self.round.bet = bet;
        Croupier { round: &mut self.round, shoe: &mut self.shoe, purse: &self.purse, rules, player }
            .play()?;
        let net = self.round.net();
        self.purse = Purse { bankroll: self.purse.bankroll + net, last_bet: bet, last_net: net };
        Ok(())
    }

    /// Asks a player about a round that is waiting for an answer.
    pub fn ask(&self, question: Question, rules: &Rules, player: &mut dyn Player) -> Result<Option<Move>> {
        self.round.ask(question, &rules.shapes, Seat::new(self.shoe.count(), &self.purse), player)
    }

    /// Begins a round, takes the player's bet and plays.
    pub fn play_next(&mut self, rules: &mut Rules, player: &mut dyn Player) -> Result<()> {
        self.begin_round();
        let bet = self.ask_bet(rules, player)?;
        self.play(bet, rules, player)
    }
}
