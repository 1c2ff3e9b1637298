//! Asks a seat even where there is no choice, so that the others cannot tell that there was none.
//!
//! Whether a hand has a choice depends on its cards: it must twist, or it has nothing on offer. If the round passed over
//! such a hand, everyone would see that, and would learn something of its hidden cards. So the round waits there too.

use super::Ask;
use super::machine::Round;
use crate::hooks::Rules;
use crate::table::{Question, Reply};
use crate::text::Result;

impl Round {
    /// Whether the hand in play is asked even where it has no choice.
    #[inline]
    pub(super) fn hand_keeps_a_secret(&self) -> bool {
        self.asks_without_choice && self.layout.hands[self.hand].down != 0
    }

    /// The same for a banker who has looked at a hole card.
    pub(super) fn banker_keeps_a_secret(&self) -> bool {
        let has_hole_card = self.layout.hidden.iter().any(|hidden| hidden.holder.is_none());
        self.asks_without_choice && self.layout.banker.is_some() && has_hole_card
    }

    /// Whether the hand in play must be told that it has nothing on offer.
    #[inline]
    pub(super) fn hides_lack_of_offer(&self, rules: &Rules) -> bool {
        self.hand_keeps_a_secret() && rules.has_offers && self.offers.first().is_none()
    }

    pub(super) fn ask_for_forced_reply(&self, reply: Reply) -> Ask {
        let question = Question::Forced(reply);
        if question.is_for_banker() { self.ask_banker(question) } else { self.ask_punter(question) }
    }

    /// Goes on as if no one had been asked. The reply is not among the round's replies, since it was no choice.
    pub(super) fn take_forced_reply(&mut self, reply: Reply, rules: &mut Rules) -> Result<()> {
        match reply {
            Reply::Stake(multiple) => {
                self.stake(multiple, rules);
                self.take_stakes(self.hand + 1, rules)
            }
            Reply::Raise | Reply::Pass => self.raise_if(reply == Reply::Raise, rules),
            Reply::Move(only) => {
                self.make(only, rules)?;
                self.score(rules)?;
                self.play_hands(rules)
            }
            Reply::Decline => self.offer(rules),
            Reply::Switch | Reply::Keep | Reply::Call(_) => unreachable!("that reply is never forced"),
        }
    }
}
