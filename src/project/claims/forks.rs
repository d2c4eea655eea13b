//! Where a head's change may start. Git does not record that, so a claim is tried against each place.

use super::graph::{Graph, Node};
use super::landings::merged_number;
use super::repository::Repository;
use rustc_hash::FxHashSet;

/// How many of a head's last commits may each start its change, besides the tips of other branches.
const RECENT_STARTS: usize = 32;

pub(super) struct Fork {
    /// Where the head left the base.
    pub start: Node,
    /// False for a head that was put on the base as it is, and so shows no start.
    pub is_certain: bool,
}

impl Repository {
    /// One for each tip of the base, the newest first. None if the history is too short to tell.
    pub(super) fn forks(&self, head: Node) -> Option<Vec<Fork>> {
        let mut forks = Vec::new();
        for (_, tip) in self.bases() {
            forks.extend(forks_from(&self.graph, head, tip)?);
        }
        forks.sort_by_key(|fork| std::cmp::Reverse(self.graph.ancestors(fork.start).count()));
        Some(forks)
    }

    /// The places from which it may be measured instead: its own last commits, what they merged in, and the
    /// branches that it is stacked on.
    pub(super) fn other_starts(&self, head: Node, forks: &[Fork]) -> Vec<Node> {
        let graph = &self.graph;
        let mut starts: Vec<Node> = forks.iter().skip(1).map(|fork| fork.start).collect();
        let Some(first) = forks.first() else { return starts };
        let (history, shared) = (graph.ancestors(head), graph.ancestors(first.start));
        let own = graph.first_parents(head).take_while(|&node| !first.is_certain || !shared.has(node));
        starts.extend(own.take(RECENT_STARTS).flat_map(|node| &graph.commits[node].parents));
        let lower = self.tips(|branch| !branch.is_base).into_iter().map(|(_, tip)| tip);
        starts.extend(lower.filter(|&tip| tip != head && history.has(tip) && !shared.has(tip)));
        let mut seen = FxHashSet::from_iter([first.start]);
        starts.retain(|&start| seen.insert(start));
        starts
    }
}

fn forks_from(graph: &Graph, head: Node, tip: Node) -> Option<Vec<Fork>> {
    if !graph.ancestors(tip).has(head) {
        return merge_bases(graph, head, tip);
    }
    // It has landed, so the base is taken as it was just before.
    let line: Vec<Node> = graph.first_parents(tip).collect();
    let landed = line.partition_point(|&node| graph.ancestors(node).has(head));
    let before = *line.get(landed)?;
    if line[landed - 1] != head {
        return merge_bases(graph, head, before);
    }
    Some(vec![Fork { start: before, is_certain: merged_number(&graph.commits[head].subject).is_some() }])
}

fn merge_bases(graph: &Graph, head: Node, tip: Node) -> Option<Vec<Fork>> {
    if !graph.shares_edges(head, tip) {
        return None;
    }
    let base = graph.ancestors(tip);
    let (mut seen, mut waiting, mut met) = (FxHashSet::default(), vec![head], Vec::new());
    while let Some(node) = waiting.pop() {
        if !seen.insert(node) {
            continue;
        }
        if base.has(node) {
            met.push(node);
        } else {
            waiting.extend(&graph.commits[node].parents);
        }
    }
    let is_passed = |node: Node| met.iter().any(|&other| other != node && graph.ancestors(other).has(node));
    let newest = met.iter().copied().filter(|&node| !is_passed(node));
    Some(newest.map(|start| Fork { start, is_certain: true }).collect())
}
