//! The counts that a strategy works out for itself.
//!
//! Each is remembered on its own, by what it reads of the shoe. So `decide` and `bet` depend on one
//! small number, however it was worked out.

use std::cell::RefCell;

use super::memo::Memos;
use super::packing;
use super::{Caching, Fact, Hook, Scene, Script, SlowPath, TableView};
use crate::cards::Scoring;
use crate::table::{Account, Count, Purpose, Scorer, Shapes};
use crate::text::Result;

pub struct CountHooks {
    /// By purpose, for each of the two hooks that the script has.
    memos: [Option<RefCell<Memos>>; 2],
    /// These two are empty, since the hooks are shown no hand and no money.
    shapes: Shapes,
    account: Account,
}

impl CountHooks {
    /// Takes a script for each of [`Hook::OF_COUNTS`] that it has.
    pub fn new(scripts: [Option<Box<dyn Script>>; 2], caching: Caching) -> CountHooks {
        CountHooks {
            memos: scripts.map(|script| Some(RefCell::new(Memos::new(script?, caching)))),
            shapes: Shapes::new(Scorer::plain(Scoring::default()), Default::default()),
            account: Account::default(),
        }
    }

    /// The betting count is the playing count unless it has a hook, and that is the true count.
    #[inline]
    pub fn ask(&self, count: Count, purpose: Purpose) -> Result<i32> {
        let has_hook = |place: usize| Some((Hook::OF_COUNTS[place], self.memos[place].as_ref()?));
        let Some((hook, memos)) = has_hook(purpose as usize).or(has_hook(Purpose::Playing as usize)) else {
            return Ok(count.true_count());
        };
        // This is asked in every round, so it sets no scene until it must.
        let known = memos.borrow().known(hook, |fact| match fact {
            Fact::CardsLeft => Some(count.cards_left().into()),
            Fact::RunningCount => Some(count.running().into()),
            Fact::Unseen(cards) => Some(count.unseen_of(cards).into()),
            _ => None,
        });
        let packed = match known {
            Some(packed) => packed,
            None => self.ask_in_scene(hook, memos, count)?,
        };
        Ok(packing::count(packed))
    }

    #[inline(never)]
    fn ask_in_scene(&self, hook: Hook, memos: &RefCell<Memos>, count: Count) -> Result<u32> {
        let table = TableView::new(count, &self.account);
        memos.borrow_mut().ask(hook, &Scene::without_hands(&self.shapes, &table), 0)
    }

    /// A shoe has many states, so it is usual for these to be called often at first.
    pub fn slow_paths(&self, calls: u64) -> impl Iterator<Item = SlowPath> {
        self.memos.iter().flatten().flat_map(move |memos| memos.borrow().slow_paths(calls.max(1_000_000)))
    }
}
