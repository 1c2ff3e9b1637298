//! Why a seat cannot bet or reply as it wants to, in words.

use super::changes::possessive;
use super::{Sitting, YOU};
use crate::hooks::AskedHand;
use crate::round::Ask;
use crate::table::{Money, Pot, Question, Reply, SeatId, Side};

impl Sitting {
    /// As in "Ann must sit out, since a bankroll of 0.5 does not cover the smallest bet." The seat has `staked` so many
    /// units already.
    #[cold]
    pub(super) fn tell_of_shortage(&mut self, seat: SeatId, staked: u64, must: &str, cost: &str) {
        if self.round.record.is_none() {
            return;
        }
        let name = &self.seats[seat].name;
        let who = if name == YOU { "You" } else { name };
        let bankroll = self.ledger.account(seat).bankroll;
        let beside = if staked > 0 { format!(" beside the {staked} already staked") } else { String::new() };
        self.notice(format!(
            "{who} must {must}, since a bankroll of {bankroll} does not cover {cost}{beside}."
        ));
    }

    /// Tells a person that a stake is smaller than they chose, for a cause other than their bankroll.
    #[cold]
    pub(super) fn tell_of_cut(&mut self, seat: SeatId, what_happens: &str) {
        self.notice(format!("{} {what_happens}.", possessive(&self.seats[seat].name)));
    }

    /// Says what keeps a reply from the seat that is asked, if the game's rules allow that reply and only money is short.
    pub fn shortage_for(&mut self, ask: Ask, reply: Reply) -> Option<String> {
        let layout = &self.round.layout;
        let playing = &layout.hands[ask.hand];
        let bet = layout.spot_of(ask.hand).bet;
        let more_bets = match (ask.question, reply) {
            (Question::Move(_), Reply::Move(wanted)) if self.round.withheld().can(wanted) => {
                let marks = self.rules.shapes.get(Side::Player, playing.hand.shape()).marks;
                self.rules.house.cost_of(wanted, self.round.withheld(), marks)
            }
            (Question::Stake(_), Reply::Stake(multiple @ 1..)) => {
                let legal = self.rules.stakes(AskedHand::at(layout, ask.hand), &layout.face_up).ok()?;
                legal.iter().find(|&each| each == multiple).map(|each| u32::from(each) - 1)?
            }
            _ => return None,
        };
        let more = Money::of_bets(more_bets, bet);
        let pot_is_short =
            Pot::facing(layout, ask.hand).is_some_and(|pot| pot.spare(playing.stake.whole()) < more);
        Some(match layout.pot {
            Some(pot) if pot_is_short => {
                format!("the pot of {pot} does not cover {more} more beside what is at stake")
            }
            _ => {
                let bankroll = layout.limits.get(ask.seat)?;
                format!("a bankroll of {bankroll} does not cover {more} more beside what is at stake")
            }
        })
    }
}
