//! The newest part of the history, read once so that no question of ancestry takes a process.

use crate::limits::HISTORY_COMMITS;
use crate::project::git::{Git, GitError};
use crate::project::git_folders::GitFolders;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::sync::Arc;

/// Commits that are read at first, and the factor by which that grows until it is enough.
const FIRST_READ: usize = 128;
const GROWTH: usize = 16;

/// An index into a graph's commits.
pub(super) type Node = usize;

#[derive(Debug, Default)]
pub(super) struct Entry {
    pub id: String,
    pub parents: Vec<Node>,
    pub subject: String,
    /// False for a commit that is only known as a parent.
    is_read: bool,
    /// A shallow clone has cut off its parents.
    is_cut: bool,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// Roughly the newest first.
    pub commits: Vec<Entry>,
    by_id: FxHashMap<String, Node>,
    /// Those whose parents are not known.
    edges: Vec<Node>,
    ancestors: RefCell<FxHashMap<Node, Arc<NodeSet>>>,
}

#[derive(Debug)]
pub(super) struct NodeSet(Vec<u64>);

impl NodeSet {
    pub fn has(&self, node: Node) -> bool {
        self.0[node / 64] & (1 << (node % 64)) != 0
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn count_without(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(own, other)| (own & !other).count_ones() as usize).sum()
    }
}

impl Graph {
    /// Reads back to where all the `needed` commits have one history. `others` are read as far as that goes.
    pub fn read(git: &Git, needed: &[&str], others: &[&str]) -> Result<Self, GitError> {
        let shallow =
            std::fs::read_to_string(GitFolders::of(&git.top).shared.join("shallow")).unwrap_or_default();
        let cut: FxHashSet<&str> = shallow.lines().collect();
        let input: String = needed.iter().chain(others).map(|id| format!("{id}\n")).collect();
        let mut count = FIRST_READ + others.len() + GROWTH * needed.len();
        loop {
            let most = format!("--max-count={}", count.min(HISTORY_COMMITS));
            let arguments = ["rev-list", "--parents", "--format=>%s", "--encoding=UTF-8", &most, "--stdin"];
            let graph = Self::parse(&String::from_utf8_lossy(&git.output(&arguments, input.clone())?), &cut);
            if count >= HISTORY_COMMITS || graph.covers(needed) {
                return Ok(graph);
            }
            count *= GROWTH;
        }
    }

    fn parse(listing: &str, cut: &FxHashSet<&str>) -> Self {
        let (mut graph, mut current) = (Self::default(), 0);
        for line in listing.split('\n') {
            if let Some(ids) = line.strip_prefix("commit ") {
                let nodes: Vec<Node> = ids.split(' ').map(|id| graph.add(id)).collect();
                current = nodes[0];
                let entry = &mut graph.commits[current];
                entry.parents = nodes[1..].to_vec();
                entry.is_read = true;
                entry.is_cut = cut.contains(entry.id.as_str());
            } else if let (Some(subject), Some(entry)) =
                (line.strip_prefix('>'), graph.commits.get_mut(current))
            {
                subject.clone_into(&mut entry.subject);
            }
        }
        graph.edges = (0..graph.commits.len()).filter(|&node| graph.is_edge(node)).collect();
        graph
    }

    fn add(&mut self, id: &str) -> Node {
        if let Some(node) = self.node(id) {
            return node;
        }
        self.by_id.insert(id.to_owned(), self.commits.len());
        self.commits.push(Entry { id: id.to_owned(), ..Entry::default() });
        self.commits.len() - 1
    }

    pub fn node(&self, id: &str) -> Option<Node> {
        self.by_id.get(id).copied()
    }

    pub fn is_edge(&self, node: Node) -> bool {
        !self.commits[node].is_read || self.commits[node].is_cut
    }

    /// Whether reading on could tell no more about how these commits stand to each other.
    pub fn covers(&self, ids: &[&str]) -> bool {
        let mut histories = Vec::new();
        for id in ids {
            let Some(node) = self.node(id).filter(|&node| self.commits[node].is_read) else { return false };
            histories.push(self.ancestors(node));
        }
        let mut unread = self.edges.iter().filter(|&&edge| !self.commits[edge].is_read);
        unread.all(|&edge| histories.windows(2).all(|pair| pair[0].has(edge) == pair[1].has(edge)))
    }

    /// With the commit itself.
    pub fn ancestors(&self, node: Node) -> Arc<NodeSet> {
        let find = || {
            let mut found = NodeSet(vec![0; self.commits.len().div_ceil(64)]);
            let mut waiting = vec![node];
            while let Some(next) = waiting.pop() {
                if !found.has(next) {
                    found.0[next / 64] |= 1 << (next % 64);
                    waiting.extend(&self.commits[next].parents);
                }
            }
            Arc::new(found)
        };
        Arc::clone(self.ancestors.borrow_mut().entry(node).or_insert_with(find))
    }

    /// Whether `commit` is in the history of `head`. None if it may be in a part that is not known.
    pub fn contains(&self, head: Node, commit: Node) -> Option<bool> {
        if self.ancestors(head).has(commit) {
            return Some(true);
        }
        // It cannot be behind an edge that is its own ancestor.
        self.shares_edges(head, commit).then_some(false)
    }

    /// Whether `other` has every unknown part of the history of `node` in its own.
    pub fn shares_edges(&self, node: Node, other: Node) -> bool {
        let (own, others) = (self.ancestors(node), self.ancestors(other));
        self.edges.iter().all(|&edge| !own.has(edge) || others.has(edge))
    }

    /// From the commit itself backwards.
    pub fn first_parents(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.commits[node].parents.first().copied())
    }

    /// The id, as a message writes it.
    pub fn short(&self, node: Node) -> &str {
        short(&self.commits[node].id)
    }
}

pub(super) fn short(id: &str) -> &str {
    id.get(..crate::text::SHORT_ID_LENGTH).unwrap_or(id)
}
