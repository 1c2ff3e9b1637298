//! Whoever sits in the seat: a script, a chart, the solver or a person.

use super::{Hook, Memory, Scene, SlowPath};
use crate::cards::Generator;
use crate::table::{Account, CallChoice, Counter, Move, Question, Reply, Wager};
use crate::text::{Place, Result};

/// A player sees only a [`Scene`], whose dealer is the face-up cards. It must [note](Scene::note) any
/// fact that it goes by beyond the two shapes, or it may not be asked again about those shapes.
pub trait Player {
    /// One of `scene.moves()`.
    fn decide(&mut self, scene: &Scene) -> Result<Move>;

    fn accept(&mut self, _offer: Move, _scene: &Scene) -> Result<bool> {
        Ok(false)
    }

    /// How many times the bet. The nearest that may be staked is taken.
    fn stake(&mut self, _scene: &Scene) -> Result<u32> {
        Ok(1)
    }

    /// Whether to swap the second cards of the scene's hand and [the next](Scene::second).
    fn swap(&mut self, _scene: &Scene) -> Result<bool> {
        Ok(false)
    }

    /// Whether it knows how to hold the bank. If so, `decide` and `raise` are also asked for the banker.
    fn banks(&self) -> bool {
        false
    }

    fn raise(&mut self, houses_way: bool, _scene: &Scene) -> Result<bool> {
        Ok(houses_way)
    }

    /// The seat that the banker calls to its showdown now, if any.
    fn call(&mut self, choice: CallChoice) -> Option<u8> {
        choice.house_calls
    }

    /// Before any card is dealt.
    fn bet(&mut self, _scene: &Scene) -> Result<Wager> {
        Ok(Wager::Each(1))
    }

    /// The units for each spot on the scene's side bet.
    fn side_bet(&mut self, _scene: &Scene) -> Result<u32> {
        Ok(1)
    }

    /// Whether it has its own answer to one of the hooks that have a default, such as `bet`.
    fn has(&self, _hook: Hook) -> bool {
        false
    }

    /// Where its script has a hook.
    fn place_of(&self, _hook: Hook) -> Option<Place> {
        None
    }

    /// Whether its last bet holds whenever the betting count is the scene's. If so, it may not be asked again.
    fn bets_by_count(&self, _scene: &Scene) -> bool {
        false
    }

    /// The same for its last stake on the scene's side bet.
    fn stakes_side_by_count(&self, _scene: &Scene) -> bool {
        false
    }

    /// Makes a bet that it has made before at this betting count and with this account, if it goes by nothing else but
    /// its memory. That is quicker than to be shown a scene.
    fn repeat_bet(&mut self, _betting_count: i32, _account: &Account) -> Option<u32> {
        None
    }

    /// Whether a reply for which it notes no fact beyond the two shapes and the question may be given again for it.
    fn may_be_remembered(&self) -> bool {
        false
    }

    /// Whether any of its answers so far has depended on the bankroll.
    fn follows_bankroll(&self) -> bool {
        false
    }

    /// Whether it may go by [the worths of all its cards](super::HandFact::Worths).
    fn goes_by_worths(&self) -> bool {
        false
    }

    /// The count that it keeps, if it keeps one.
    fn counter(&self) -> Option<Counter> {
        None
    }

    /// Where its lots come from, if they can be looked at before they are drawn.
    fn memory(&self) -> Option<&Memory> {
        None
    }

    fn begin_trip(&mut self, _choices: Generator) {}

    /// Checks, once its only round is over, that it has nothing left to say.
    fn finish(&self) -> Result<()> {
        Ok(())
    }

    /// Drops whatever it keeps by the numbers of shapes.
    fn forget_shapes(&mut self) {}

    fn slow_paths(&self, _calls: u64) -> Vec<SlowPath> {
        Vec::new()
    }
}

/// Puts the question that the scene shows.
#[inline]
pub fn ask(player: &mut dyn Player, question: Question, scene: &Scene) -> Result<Reply> {
    Ok(match question {
        Question::Offer(offer) if player.accept(offer, scene)? => Reply::Move(offer),
        Question::Offer(_) => Reply::Decline,
        Question::Switch if player.swap(scene)? => Reply::Switch,
        Question::Switch => Reply::Keep,
        Question::Raise(way) => Reply::of_raise(player.raise(way, scene)?),
        Question::Stake(stakes) => Reply::Stake(stakes.nearest(player.stake(scene)?)),
        Question::Move(_) | Question::Bank(_) => Reply::Move(player.decide(scene)?),
        Question::Forced(only) => only,
        Question::Call(choice) => match player.call(choice) {
            Some(seat) => Reply::Call(seat),
            None if choice.may_stand => Reply::Move(player.decide(scene)?),
            None => Reply::Move(Move::Hit),
        },
    })
}
