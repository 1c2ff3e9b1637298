//! The strategy `learnt`, which is learnt for a table when it is first needed.

use std::rc::Rc;
use std::sync::Arc;

use super::Matchup;
use crate::hooks::{Caching, HandView, Settles};
use crate::host::Host;
use crate::learnt::{LearntPlay, learn};
use crate::sitting::{Arrangement, Occupant, Seat, Sitting};
use crate::table::{Marks, Side};
use crate::text::{Error, Result};

impl Matchup {
    /// The learnt play, which all the seats and all the threads share.
    pub fn learnt_play(&self, host: &Host) -> Result<Arc<LearntPlay>> {
        let find = || learn(self.sitting_to_learn_at(&host.muted())?, host).map(Arc::new);
        self.learnt.get_or_solve(find).cloned()
    }

    /// Fails with the fault that has cut the learning short, if one has. Single rounds may still be played after such a
    /// fault, so that the fault can be dealt again. But no figure may rest on a play that is half learnt.
    pub fn check_learning(&self) -> Result<()> {
        match self.learnt.known() {
            Some(Ok(play)) => play.fault.clone().map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// The learnt play, for estimates that are shown.
    pub fn fully_learnt_play(&self, host: &Host) -> Result<Arc<LearntPlay>> {
        let play = self.learnt_play(host)?;
        self.check_learning()?;
        Ok(play)
    }

    /// A person sits in each punter's seat. The house holds the bank, unless a script or a chart does.
    fn sitting_to_learn_at(&self, host: &Host) -> Result<Sitting> {
        let no_strategy = || Err(Error::new("a seat that is being learnt has no strategy"));
        let punter = |(name, _): &(String, _)| Seat::new(name, Occupant::Person, Rc::new(no_strategy));
        let mut seats: Vec<Seat> = self.seats.iter().take(self.game.house.seats).map(punter).collect();
        let mut banker = None;
        if self.banker().is_some_and(|banker| !banker.is_worked_out()) {
            banker = Some(seats.len());
            seats.extend(self.arrangement(Occupant::Bot, Caching::On, host)?.seats.pop());
        }
        Ok(Sitting::new(Arrangement { rules: self.rules(Caching::On, host)?, seats, you: 0, banker }))
    }

    /// What a result must say if `learnt` plays at this table.
    pub(super) fn note_on_learning(&self) -> Option<String> {
        if !(0..self.seats.len()).any(|seat| self.strategy_of(seat).is_learnt()) {
            return None;
        }
        Some(match &self.learnt.known()?.as_ref().ok()?.fault {
            Some(fault) => {
                format!("`learnt` may play badly, since a fault cut its learning short: {}.", fault.message())
            }
            None => "The play of `learnt` was learnt by trial, and the best play may do a little better."
                .to_owned(),
        })
    }

    /// Whether a side bet ever settles otherwise than it would on the hand that was dealt.
    pub(super) fn find_whether_a_side_bet_follows_play(&self, host: &Host) -> bool {
        const ROUNDS: usize = 20_000;
        if self.side_bets.is_empty() {
            return false;
        }
        let Ok(mut sitting) = self.random_sitting(host) else { return false };
        if sitting.rules().side_bets.iter().all(|each| each.settles == Settles::OnTheDeal) {
            return false;
        }
        for _ in 0..ROUNDS {
            // A game that fails will show its fault when it is played.
            if sitting.play_round().is_err() {
                break;
            }
            if play_changed_a_side_bet(&mut sitting) {
                return true;
            }
        }
        false
    }
}

/// Whether a side bet of the round that is just over settled otherwise than it would on the hand that was dealt.
fn play_changed_a_side_bet(sitting: &mut Sitting) -> bool {
    let (layout, _, rules) = sitting.cards_and_rules();
    layout.side_stakes.iter().any(|side| {
        if rules.side_bets[side.side_bet].settles != Settles::AtTheEnd {
            return false;
        }
        let first = layout.hands.iter().position(|each| each.spot == side.spot && !each.has_folded());
        let dealt = first.and_then(|hand| layout.opening(hand, rules.house.opening_cards()));
        let Some(cards) = dealt else { return false };
        let unplayed = HandView { cards, shape: rules.shapes.of(Side::Player, cards, Marks::default()) };
        let settled = rules.settle(side.side_bet, unplayed, HandView::from(&layout.dealer));
        !settled.is_ok_and(|(_, payout)| payout == side.payout)
    })
}
