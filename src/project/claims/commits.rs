//! Finds the commits that messages name, and reads their history.

use super::graph::{Graph, short};
use super::repository::{Object, Repository};
use crate::project::git::GitError;
use crate::vocabulary::is_sha;

/// How many of the newest commits a mistyped one is compared with.
const SLIP_CANDIDATES: usize = 1000;

impl Repository {
    /// Looks up each id, from one process.
    pub(super) fn look_up(&mut self, written: &[&str]) -> Result<(), GitError> {
        let mut new: Vec<&str> =
            written.iter().copied().filter(|id| is_sha(id) && !self.objects.contains_key(*id)).collect();
        new.sort_unstable();
        new.dedup();
        if new.is_empty() {
            return Ok(());
        }
        // The second form finds the one commit among several objects.
        let input = new.iter().map(|id| format!("{id}\n{id}^{{commit}}\n")).collect();
        let output = self.git.output(&["cat-file", "--batch-check=%(objectname)", "--buffer"], input)?;
        let output = String::from_utf8_lossy(&output);
        let answers: Vec<&str> = output.lines().collect();
        for (id, answer) in new.into_iter().zip(answers.chunks_exact(2)) {
            let object = if is_sha(answer[1]) {
                Object::Commit(answer[1].to_owned())
            } else if answer[0].ends_with(" missing") {
                Object::Missing
            } else {
                Object::Unclear
            };
            self.objects.insert(id.to_owned(), object);
        }
        Ok(())
    }

    /// Reads enough history to relate these commits, the base and the branches of these names.
    pub(super) fn read_history(&mut self, written: &[&str], names: &[&str]) -> Result<(), GitError> {
        let mut needed: Vec<&str> = Vec::new();
        for id in written {
            if let Some(Object::Commit(id)) = self.objects.get(*id) {
                needed.push(id);
            }
        }
        let names: rustc_hash::FxHashSet<&str> = names.iter().copied().collect();
        let named =
            self.branches.iter().filter(|branch| branch.is_base || names.contains(branch.name.as_str()));
        needed.extend(named.map(|branch| branch.tip.as_str()));
        needed.sort_unstable();
        needed.dedup();
        if self.graph.commits.is_empty() || !self.graph.covers(&needed) {
            let others: Vec<&str> = self.branches.iter().map(|branch| branch.tip.as_str()).collect();
            self.graph = Graph::read(&self.git, &needed, &others)?;
        }
        Ok(())
    }

    /// The one recent commit that is a slip away from a missing one.
    pub(super) fn commit_meant(&self, typed: &str) -> Option<&str> {
        let typed = short(typed);
        let (start, end) = (typed.get(..3)?, typed.get(typed.len() - 3..)?);
        let is_slip = |id: &&str| {
            let lengths = typed.len() - 1..=typed.len() + 1;
            // One slip leaves one of the two ends whole.
            let is_near = id.starts_with(start) || id[..=typed.len()].contains(end);
            is_near && lengths.into_iter().any(|length| strsim::osa_distance(typed, &id[..length]) <= 1)
        };
        let recent = self.graph.commits.iter().take(SLIP_CANDIDATES).map(|entry| entry.id.as_str());
        let mut near = recent.filter(is_slip);
        near.next().filter(|_| near.next().is_none()).map(short)
    }
}
