//! Where reported heads stand today.

use super::graph::Node;
use super::repository::Repository;
use crate::model::HeadState;
use crate::project::refs::Branch;

impl Repository {
    /// One answer for each of `heads`, as a message writes them. None for a commit that the clone lacks.
    pub fn heads(&mut self, heads: &[&str]) -> Vec<Option<HeadState>> {
        if heads.is_empty() {
            return Vec::new();
        }
        self.asking(|repository| {
            repository.look_up(heads)?;
            repository.read_history(heads, &[])
        });
        let (bases, others) = (self.bases(), self.tips(|branch| !branch.is_base));
        heads.iter().map(|id| Some(self.head_state(self.node(id)?, &bases, &others))).collect()
    }

    fn head_state(&self, head: Node, bases: &[(&Branch, Node)], others: &[(&Branch, Node)]) -> HeadState {
        let graph = &self.graph;
        let is_on_base = bases.iter().any(|&(_, tip)| graph.ancestors(tip).has(head));
        // Every later branch holds a commit that has landed.
        let holds = |tip: Node| tip == head || (!is_on_base && graph.ancestors(tip).has(head));
        let holders = others.iter().filter(|&&(_, tip)| holds(tip));
        let nearest = holders.min_by_key(|&&(_, tip)| graph.ancestors(tip).count());
        let contained: Option<Vec<bool>> = bases.iter().map(|&(_, tip)| graph.contains(head, tip)).collect();
        HeadState {
            branch: nearest.map(|(branch, _)| branch.full_name()),
            tip: nearest.map(|(branch, _)| branch.tip.clone()),
            is_tip: nearest.is_some_and(|&(_, tip)| tip == head),
            is_on_base,
            contains_base: contained.filter(|all| !all.is_empty()).map(|all| !all.contains(&false)),
        }
    }
}
