//! A game's `score`. It has a copy of the game's script to itself, since any other hook may need a score in mid-call.

use std::cell::RefCell;
use std::rc::Rc;

use super::memo::Memos;
use super::{Caching, HandView, Hook, Scene, Script, packing};
use crate::cards::Scoring;
use crate::table::{OwnScore, Scorer, Shapes, Side};

pub fn own_score(script: Box<dyn Script>, scoring: Scoring, caching: Caching) -> OwnScore {
    // These shapes have no score of their own, so within `score` a hand's total goes by the values of its cards.
    let shapes = Shapes::new(Scorer::plain(scoring), [None, None]);
    let state = RefCell::new((shapes, Memos::new(script, caching)));
    Rc::new(move |cards, marks| {
        let (shapes, memos) = &mut *state.borrow_mut();
        if shapes.are_many() {
            shapes.forget();
            memos.forget_shapes();
        }
        let hand = HandView { cards, shape: shapes.of_cards_in_turn(cards, marks) };
        let packed = memos.ask(Hook::Score, &Scene::of_game(shapes, hand, HandView::default(), None), 0)?;
        Ok(shapes.get(Side::Player, hand.shape).tally.counted_as(packing::score(packed), &scoring))
    })
}
