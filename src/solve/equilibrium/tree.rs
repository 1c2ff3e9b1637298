//! One side's decisions. Several options may lead to one node, since a hand is the same in any order of its cards.

use std::ops::Range;

use crate::table::Reply;

pub type TreeNode = usize;

/// Nodes are numbered with children before their parents. The options of all the nodes are numbered in a row.
pub struct DecisionTree {
    /// By node and by option, each with one more entry to end the last range.
    first_option: Vec<u32>,
    first_child: Vec<u32>,
    /// The nodes that can come next after each option: one for each card, or for each reply of the other side.
    children: Vec<u32>,
    /// By option.
    pub replies: Vec<Reply>,
    /// A node is listed once for each order in which its cards can be dealt.
    pub roots: Vec<TreeNode>,
}

pub fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

impl DecisionTree {
    pub fn new() -> DecisionTree {
        DecisionTree {
            first_option: vec![0],
            first_child: vec![0],
            children: Vec::new(),
            replies: Vec::new(),
            roots: Vec::new(),
        }
    }

    /// Adds an option to the node that is being built, and returns the option's number.
    pub fn add_option(&mut self, reply: Reply, children: impl IntoIterator<Item = TreeNode>) -> usize {
        self.children.extend(children.into_iter().map(|child| child as u32));
        self.first_child.push(self.children.len() as u32);
        self.replies.push(reply);
        self.replies.len() - 1
    }

    /// Makes a node of the options that have been added since the last node.
    pub fn end_node(&mut self) -> TreeNode {
        self.first_option.push(self.replies.len() as u32);
        self.first_option.len() - 2
    }

    pub fn nodes(&self) -> Range<TreeNode> {
        0..self.first_option.len() - 1
    }

    #[inline]
    pub fn options(&self, node: TreeNode) -> Range<usize> {
        self.first_option[node] as usize..self.first_option[node + 1] as usize
    }

    #[inline]
    pub fn children(&self, option: usize) -> impl Iterator<Item = TreeNode> {
        let range = self.first_child[option] as usize..self.first_child[option + 1] as usize;
        self.children[range].iter().map(|&child| child as TreeNode)
    }

    /// The weight of each option, under a strategy that gives each option's chance at its node.
    pub fn weights(&self, strategy: &[f64]) -> Vec<f64> {
        let (mut of_nodes, mut weights) = (vec![0.0; self.nodes().len()], vec![0.0; strategy.len()]);
        self.roots.iter().for_each(|&root| of_nodes[root] += 1.0);
        for node in self.nodes().rev() {
            for option in self.options(node) {
                let weight = of_nodes[node] * strategy[option];
                if weight > 0.0 {
                    weights[option] = weight;
                    self.children(option).for_each(|child| of_nodes[child] += weight);
                }
            }
        }
        weights
    }

    /// Adds to each option's payoff the values of the nodes that follow it, and returns the value of the round.
    /// `value_of` is given a node's options with their values, and gives the node's value.
    #[inline]
    pub fn back_up(&self, payoffs: &mut [f64], mut value_of: impl FnMut(Range<usize>, &[f64]) -> f64) -> f64 {
        let mut of_nodes = Vec::<f64>::with_capacity(self.nodes().len());
        for node in self.nodes() {
            let options = self.options(node);
            for option in options.clone() {
                payoffs[option] += self.children(option).map(|child| of_nodes[child]).sum::<f64>();
            }
            of_nodes.push(value_of(options.clone(), &payoffs[options]));
        }
        self.roots.iter().map(|&root| of_nodes[root]).sum()
    }

    /// Backs the payoffs up for a side that takes the best option everywhere.
    pub fn best_reply(&self, payoffs: &mut [f64]) -> f64 {
        self.back_up(payoffs, |_, values| largest(values))
    }
}
