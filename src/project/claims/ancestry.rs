//! Verdicts on claims about which commit a branch holds.

use super::graph::{Node, short};
use super::landings::{mentions, merged_number};
use super::outcome::{NO_BASE, Outcome, SHORT_HISTORY};
use super::repository::Repository;
use crate::model::{Claim, Commit};
use crate::project::refs::Branch;
use crate::text::counted;

impl Repository {
    pub(super) fn judge_merge(&self, claim: &Claim, commit: &Commit, node: Node) -> Outcome {
        let outcome = self.merge_outcome(claim.number.unwrap_or_default(), node);
        let landing = claim.number.and_then(|number| self.landing(number));
        match landing.filter(|_| outcome.verdict == crate::model::Verdict::Contradicted) {
            Some(landing) => {
                let id = short(&landing.commit);
                let evidence = format!("{}; #{} landed as {id}", outcome.evidence, landing.number);
                Outcome::contradicted(evidence).corrected(commit.span, id)
            }
            None => outcome,
        }
    }

    pub(super) fn merge_outcome(&self, number: u64, node: Node) -> Outcome {
        let (graph, bases) = (&self.graph, self.bases());
        let (id, subject) = (graph.short(node), &graph.commits[node].subject);
        let Some(&(first, _)) = bases.first() else { return Outcome::unknown(NO_BASE) };
        if let Some(&(base, tip)) = bases.iter().find(|&&(_, tip)| graph.ancestors(tip).has(node)) {
            let other = merged_number(subject).filter(|_| !mentions(subject, number));
            return match other.filter(|_| graph.first_parents(tip).any(|on_line| on_line == node)) {
                Some(other) => Outcome::contradicted(format!("{id} is the merge of #{other}")),
                None => Outcome::confirmed(format!("{id} is on {}", self.label(base))),
            };
        }
        let base = self.label(first);
        if merged_number(subject) == Some(number) {
            return Outcome::unknown(format!("{id} merges #{number}, but is not on {base} in this clone"));
        }
        for tip in self.leading(&bases) {
            match (graph.contains(tip, node), graph.contains(node, tip)) {
                (_, Some(true)) => {
                    return Outcome::unknown(format!("{id} is ahead of {base}, which may need a fetch"));
                }
                (Some(false), Some(false)) => {}
                _ => return Outcome::unknown(SHORT_HISTORY),
            }
        }
        Outcome::contradicted(format!("{id} is not on {base}"))
    }

    /// The tips that a merge would follow: the remotes' if there are any, less those that another has passed.
    fn leading(&self, bases: &[(&Branch, Node)]) -> Vec<Node> {
        let has_remote = bases.iter().any(|(branch, _)| branch.remote.is_some());
        let shared = bases.iter().filter(|(branch, _)| branch.remote.is_some() == has_remote);
        let tips: Vec<Node> = shared.map(|&(_, tip)| tip).collect();
        let is_passed =
            |tip: Node| tips.iter().any(|&other| other != tip && self.graph.ancestors(other).has(tip));
        tips.iter().copied().filter(|&tip| !is_passed(tip)).collect()
    }

    pub(super) fn judge_contains(
        &self,
        head: Node,
        commit: &Commit,
        node: Node,
        base: Option<&str>,
    ) -> Outcome {
        let graph = &self.graph;
        let (head_id, id) = (graph.short(head), graph.short(node));
        let tips = match base {
            Some(crate::vocabulary::BASE) => self.bases(),
            Some(name) => self.tips(|branch| branch.name == name),
            None => Vec::new(),
        };
        match graph.contains(head, node) {
            None => Outcome::unknown(SHORT_HISTORY),
            Some(false) => {
                let evidence = format!("{head_id} does not contain {id}");
                match self.newest_fork(head, &tips) {
                    Some((branch, fork)) => {
                        let (name, fork) = (self.label(branch), graph.short(fork));
                        Outcome::contradicted(format!("{evidence}; it has {name} up to {fork}"))
                            .corrected(commit.span, fork)
                    }
                    None => Outcome::contradicted(evidence),
                }
            }
            Some(true) => {
                let has_landed = tips.iter().any(|&(_, tip)| graph.ancestors(tip).has(head));
                let moved = tips.iter().find(|&&(_, tip)| graph.contains(head, tip) == Some(false));
                match moved.filter(|_| !has_landed) {
                    Some(&(branch, tip)) => Outcome::stale(format!(
                        "{head_id} contains {id}, but {} has moved on to {}",
                        self.label(branch),
                        graph.short(tip)
                    )),
                    None => Outcome::confirmed(format!("{head_id} contains {id}")),
                }
            }
        }
    }

    /// The newest commit of any of these branches that `head` contains.
    fn newest_fork<'b>(&self, head: Node, tips: &[(&'b Branch, Node)]) -> Option<(&'b Branch, Node)> {
        let history = self.graph.ancestors(head);
        let forks = tips.iter().filter_map(|&(branch, tip)| {
            Some((branch, self.graph.first_parents(tip).find(|&node| history.has(node))?))
        });
        forks.min_by_key(|&(_, fork)| std::cmp::Reverse(self.graph.ancestors(fork).count()))
    }

    pub(super) fn judge_head(&self, claim: &Claim, commit: &Commit, head: Node) -> Outcome {
        let (graph, id) = (&self.graph, self.graph.short(head));
        let tips = self.named_tips(claim);
        let Some(&(branch, tip)) = tips.first() else { return self.judge_existence(head) };
        let name = self.label(branch);
        if tips.iter().any(|&(_, tip)| tip == head) {
            return Outcome::confirmed(format!("{id} is the tip of {name}"));
        }
        let has_passed = tips.iter().any(|&(_, tip)| graph.ancestors(tip).has(head));
        let may_lag = tips.iter().any(|&(_, tip)| graph.contains(head, tip) != Some(false));
        if !has_passed && (may_lag || branch.remote.is_some()) {
            return Outcome::unknown(format!("{name} is at {} here, and may need a fetch", graph.short(tip)));
        }
        let (branch, tip) =
            tips.iter().copied().find(|&(_, tip)| graph.ancestors(tip).has(head)).unwrap_or((branch, tip));
        Outcome::stale(format!("{} is now at {}", self.label(branch), graph.short(tip)))
            .corrected(commit.span, graph.short(tip))
    }

    pub(super) fn judge_existence(&self, node: Node) -> Outcome {
        Outcome::confirmed(format!("{} is in this clone", self.graph.short(node)))
    }

    /// The branch that a claim names, here and on each remote.
    pub(super) fn named_tips(&self, claim: &Claim) -> Vec<(&Branch, Node)> {
        let Some(name) = &claim.branch else { return Vec::new() };
        self.tips(|branch| branch.name == *name)
    }

    pub(super) fn judge_behind(&self, claim: &Claim, head: Node, stated: usize) -> Outcome {
        let (graph, id) = (&self.graph, self.graph.short(head));
        let mut counts = Vec::new();
        for (branch, tip) in self.bases() {
            if !graph.shares_edges(tip, head) || !graph.shares_edges(head, tip) {
                return Outcome::unknown(SHORT_HISTORY);
            }
            counts.push((graph.ancestors(tip).count_without(&graph.ancestors(head)), branch, tip));
        }
        let matching = counts.iter().find(|&&(count, ..)| count == stated);
        let Some(&(count, branch, tip)) = matching.or(counts.iter().max_by_key(|&&(count, ..)| count)) else {
            return Outcome::unknown(NO_BASE);
        };
        let evidence = format!("{id} is {} behind {}", counted(count, "commit"), self.label(branch));
        if count == stated {
            return Outcome::confirmed(evidence);
        }
        // The base may not have been fetched, or may have taken the head in since.
        if count < stated || graph.ancestors(tip).has(head) {
            return Outcome::unknown(evidence);
        }
        Outcome::stale(evidence).corrected(claim.span, &format!("behind={count}"))
    }

    pub(super) fn judge_worktree(&self, claim: &Claim, head: Option<Node>) -> Outcome {
        let mut local = self.named_tips(claim);
        if local.is_empty() {
            local = self.tips(|branch| !branch.is_base);
            local.retain(|&(_, tip)| Some(tip) == head);
        }
        local.retain(|(branch, _)| branch.remote.is_none());
        match local[..] {
            [(branch, _)] if branch.is_checked_out => {
                Outcome::stale(format!("a worktree holds {}", self.label(branch)))
            }
            [(branch, _)] => Outcome::confirmed(format!("no worktree holds {}", self.label(branch))),
            _ => Outcome::unknown("this clone does not show which branch is meant"),
        }
    }
}
