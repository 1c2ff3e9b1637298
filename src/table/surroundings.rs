//! What a game's rules may know of a table, beyond the cards and the bets of one round.

use super::{GameMemory, Money, SeatId};

/// Each list is by seat. A round that is played behind the scenes may have empty lists.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub names: Vec<String>,
    pub bankrolls: Vec<Money>,
    /// The bankrolls once the bets have been paid. They are filled in only for the hooks that follow a round.
    pub bankrolls_after: Vec<Money>,
    /// The seat that holds the bank, if it is one of the players.
    pub banking_player: Option<SeatId>,
    /// The seat that plays first, where no seat holds the bank.
    pub lead: SeatId,
    /// What the kitty holds before the round, once the kitty has been used.
    pub kitty: Option<Money>,
    pub memory: GameMemory,
}

impl Surroundings {
    pub fn name(&self, seat: SeatId) -> &str {
        self.names.get(seat).map_or("", String::as_str)
    }
}
