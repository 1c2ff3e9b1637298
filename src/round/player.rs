//! Whoever sits in the seat: a script, a chart, the solver or a person.

use super::hooks::Hooks;
use super::{Fact, Hook, Move, Moves, Recall, Scene, Script, Seat, SlowPath, Tags};
use crate::cards::Generator;
use crate::text::{Error, Result, listed};

/// A player sees only a [`Scene`], whose dealer is the face-up cards.
pub trait Player {
    /// One of `scene.moves()`.
    fn decide(&mut self, scene: &Scene) -> Result<Move>;

    fn accept(&mut self, _offer: Move, _scene: &Scene) -> Result<bool> {
        Ok(false)
    }

    /// Whole units, within the table's limit, before any card is dealt.
    fn bet(&mut self, _scene: &Scene) -> Result<u32> {
        Ok(1)
    }

    /// Whether its last answer to `decide` holds for all hands of the scene's two shapes, with its legal
    /// moves. If so, it may not be asked again.
    fn goes_by_shapes(&self, _scene: &Scene) -> bool {
        false
    }

    /// Whether its last bet holds whenever the true count is the scene's. If so, the same goes.
    fn bets_by_count(&self, _scene: &Scene) -> bool {
        false
    }

    /// The count that it keeps, if it keeps one.
    fn tags(&self) -> Option<Tags> {
        None
    }

    fn begin_trip(&mut self, _choices: Generator) {}

    /// Drops whatever it keeps by the numbers of shapes.
    fn forget_shapes(&mut self) {}

    fn slow_paths(&self, _calls: u64) -> Vec<SlowPath> {
        Vec::new()
    }
}

/// A player that is a script.
pub struct Strategy {
    hooks: Hooks,
    tags: Option<Tags>,
}

impl Strategy {
    pub fn new(script: Box<dyn Script>, tags: Option<Tags>, recall: Recall) -> Strategy {
        Strategy { hooks: Hooks::new(script, recall), tags }
    }
}

impl Player for Strategy {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        self.hooks.ask(Hook::Decide, scene, scene.moves().0).map(Move::nth)
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        Ok(self.hooks.ask(Hook::Accept, scene, offer as u8)? != 0)
    }

    fn bet(&mut self, scene: &Scene) -> Result<u32> {
        self.hooks.ask(Hook::Bet, scene, 0)
    }

    fn goes_by_shapes(&self, scene: &Scene) -> bool {
        self.hooks.tabled(Hook::Decide, scene.hand.shape, scene.dealer.shape, scene.moves().0).is_some()
    }

    fn bets_by_count(&self, scene: &Scene) -> bool {
        self.hooks.reads_only(Hook::Bet, Fact::TrueCount, scene)
    }

    fn tags(&self) -> Option<Tags> {
        self.tags
    }

    fn begin_trip(&mut self, choices: Generator) {
        self.hooks.script.begin_trip(choices);
    }

    fn forget_shapes(&mut self) {
        self.hooks.forget_shapes();
    }

    fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        self.hooks.slow_paths(calls)
    }
}

/// What a round needs to know from its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Offer(Move),
    Move(Moves),
}

impl Question {
    #[inline(always)]
    pub fn put_to(self, seat: Seat) -> Seat {
        match self {
            Question::Offer(offer) => Seat { offer: Some(offer), ..seat },
            Question::Move(moves) => Seat { moves, ..seat },
        }
    }

    /// The move made or the offer taken; nothing for an offer declined.
    #[inline(always)]
    pub fn ask(self, player: &mut dyn Player, scene: &Scene) -> Result<Option<Move>> {
        match self {
            Question::Offer(offer) => Ok(player.accept(offer, scene)?.then_some(offer)),
            Question::Move(_) => player.decide(scene).map(Some),
        }
    }
}

/// A player that makes the moves of a list. It declines an offer that is not next in the list.
pub struct Listed<'a> {
    moves: &'a [Move],
    made: usize,
}

impl<'a> Listed<'a> {
    pub fn new(moves: &'a [Move]) -> Listed<'a> {
        Listed { moves, made: 0 }
    }

    /// Checks, once the round is over, that the list was used up.
    pub fn finish(&self) -> Result<()> {
        match &self.moves[self.made..] {
            [] => Ok(()),
            left => Err(Error::new(format!("the round ended with moves left over: {}", listed(left, "and")))
                .note("list only real choices: a hand that busts, or has one legal move, is not asked")),
        }
    }
}

impl Player for Listed<'_> {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        let next = self.moves.get(self.made).copied();
        if let Some(next) = next.filter(|&next| scene.moves().can(next)) {
            self.made += 1;
            return Ok(next);
        }
        let hand = crate::cards::Notation::RankFirst.cards(scene.hand.cards);
        let message = match next {
            Some(next) => format!("move {} is `{next}`, which is not legal for {hand}", self.made + 1),
            None => format!("too few moves: {hand} still has a choice to make"),
        };
        Err(Error::new(message).note(format!("this hand may {}", listed(scene.moves().iter(), "or"))))
    }

    fn accept(&mut self, offer: Move, _: &Scene) -> Result<bool> {
        let taken = self.moves.get(self.made) == Some(&offer);
        self.made += usize::from(taken);
        Ok(taken)
    }
}
