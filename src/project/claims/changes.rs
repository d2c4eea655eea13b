//! Keeps each change that git has been asked for.

use super::diff::{Change, changes};
use super::graph::Node;
use super::repository::Repository;
use crate::project::git::GitError;

impl Repository {
    pub(super) fn change(&self, head: Node, start: Node) -> Option<&Change> {
        self.changes.get(&self.key(head, start))?.as_ref()
    }

    fn key(&self, head: Node, start: Node) -> (String, String) {
        (self.graph.commits[head].id.clone(), self.graph.commits[start].id.clone())
    }

    /// Reads the change of each head from its start.
    pub(super) fn read_changes(&mut self, pairs: &[(Node, Node)]) -> Result<(), GitError> {
        let mut new: Vec<_> = pairs.iter().map(|&(head, start)| self.key(head, start)).collect();
        new.retain(|key| !self.changes.contains_key(key));
        new.sort_unstable();
        new.dedup();
        let mut changes = changes(&self.git, &new)?.into_iter();
        self.changes.extend(new.into_iter().map(|key| (key, changes.next())));
        Ok(())
    }
}
