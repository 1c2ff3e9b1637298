//! One hook's remembered answers: a decision tree with a level for each fact that the hook read.

use rustc_hash::FxHashMap;

use super::Fact;

/// A step in a [`Tree`]: unknown (0), an answer (odd), or a node to ask next (even).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branch(u32);

impl Branch {
    const UNKNOWN: Branch = Branch(0);

    #[inline]
    pub fn answer(self) -> Option<u32> {
        (self.0 & 1 == 1).then_some(self.0 >> 1)
    }

    #[inline]
    fn node(self) -> Option<usize> {
        (self.0 & 1 == 0 && self != Branch::UNKNOWN).then(|| self.0 as usize / 2 - 1)
    }
}

#[derive(Clone, Copy)]
struct FactNode {
    fact: Fact,
    /// The links for values from `lowest` on are `usual[first..first + width]`.
    lowest: i16,
    width: u16,
    first: u32,
}

impl FactNode {
    #[inline]
    fn slot(&self, value: i64) -> Option<usize> {
        let offset = value.wrapping_sub(self.lowest.into()) as u64;
        (offset < self.width.into()).then(|| self.first as usize + offset as usize)
    }
}

#[derive(Default)]
pub struct Tree {
    root: Branch,
    nodes: Vec<FactNode>,
    usual: Vec<Branch>,
    unusual: FxHashMap<(usize, i64), Branch>,
}

impl Tree {
    #[inline]
    pub fn root(&self) -> Branch {
        self.root
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.usual) + 32 * self.unusual.capacity()
    }

    /// Goes on from `link` for as long as `read` gives values that are known.
    #[inline(always)]
    pub fn follow(&self, mut link: Branch, mut read: impl FnMut(Fact) -> Option<i64>) -> Branch {
        while let Some(index) = link.node()
            && let Some(value) = read(self.nodes[index].fact)
        {
            link = self.child(index, value);
        }
        link
    }

    #[inline(always)]
    fn child(&self, index: usize, value: i64) -> Branch {
        match self.nodes[index].slot(value) {
            Some(slot) => self.usual[slot],
            None => self.unusual_child(index, value),
        }
    }

    #[inline(never)]
    fn unusual_child(&self, index: usize, value: i64) -> Branch {
        self.unusual.get(&(index, value)).copied().unwrap_or_default()
    }

    /// Stores an answer below 2^31. A hook is a pure function, so `reads` starts with the facts
    /// that the tree already asks of this scene.
    pub fn insert(&mut self, reads: &[Fact], read: impl Fn(Fact) -> i64, answer: u32) {
        let mut above = None;
        let mut link = self.root;
        for &fact in reads {
            let index = link.node().unwrap_or_else(|| self.grow(above, fact));
            assert_eq!(self.nodes[index].fact, fact);
            let value = read(fact);
            above = Some((index, value));
            link = self.child(index, value);
        }
        self.attach(above, Branch(answer << 1 | 1));
    }

    fn grow(&mut self, above: Option<(usize, i64)>, fact: Fact) -> usize {
        let values = fact.usual_values();
        self.nodes.push(FactNode {
            fact,
            lowest: values.start,
            width: values.len() as u16,
            first: self.usual.len() as u32,
        });
        self.usual.resize(self.usual.len() + values.len(), Branch::UNKNOWN);
        self.attach(above, Branch(2 * self.nodes.len() as u32));
        self.nodes.len() - 1
    }

    fn attach(&mut self, above: Option<(usize, i64)>, link: Branch) {
        let Some((index, value)) = above else {
            self.root = link;
            return;
        };
        match self.nodes[index].slot(value) {
            Some(slot) => self.usual[slot] = link,
            None => drop(self.unusual.insert((index, value), link)),
        }
    }
}
