//! What lasts from one round to the next: the shoe and the player's money.

use super::croupier::Croupier;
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

    /// Shows `look` what a player sees before the deal.
    #[inline(always)]
    pub fn before_the_deal<T>(&self, rules: &Rules, look: impl FnOnce(&Scene) -> T) -> T {
        let (seat, none) = (Seat::new(self.shoe.count(), &self.purse), Held::default());
        look(&Scene { shapes: &rules.shapes, hand: none, dealer: none, seat: Some(&seat), trace: None })
    }

    /// Plays a round that has begun, and settles it.
    #[inline(always)]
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
        let seat = Seat::new(self.shoe.count(), &self.purse);
        self.round.show(question, &rules.shapes, seat, |scene| question.ask(player, scene))
    }

    /// Begins a round, takes the player's bet and plays.
    pub fn play_next(&mut self, rules: &mut Rules, player: &mut dyn Player) -> Result<()> {
        self.begin_round();
        let bet = self.before_the_deal(rules, |scene| player.bet(scene))?;
        self.play(bet, rules, player)
    }
}
