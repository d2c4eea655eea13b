//! What git knows of a dictionary.

use crate::dictionary::Table;
use std::collections::BTreeMap;
use std::path::Path;

/// Moves of one path that are followed.
const MAX_MOVES: usize = 8;

/// Passed in, so that linting stays pure. The default is a file that git knows nothing of.
#[derive(Debug, Default)]
pub struct History {
    /// The revision compared with, as a message names it.
    pub revision: String,
    /// The definitions that were in force in the file at that revision.
    pub committed: Table,
    pub exposure: Exposure,
    pub moves: Moves,
}

/// Whether git would pass a private dictionary on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exposure {
    #[default]
    None,
    NotIgnored,
    Tracked,
}

/// The files that git saw move, by their paths from the project's root.
#[derive(Debug, Default)]
pub struct Moves {
    pub renamed: BTreeMap<String, String>,
    /// Files that are gone though git still tracks them, and the files and folders that it does not track yet.
    /// Until such a move is staged, git cannot see it.
    pub deleted: Vec<String>,
    pub untracked: Vec<String>,
}

impl Moves {
    /// Where a file went. A folder went where most of its files did.
    pub fn next(&self, path: &str) -> Option<String> {
        if let Some(new) = self.renamed.get(path) {
            return Some(new.clone());
        }
        let mut votes: BTreeMap<&str, usize> = BTreeMap::new();
        for new in self.destinations(path).flatten() {
            *votes.entry(new).or_default() += 1;
        }
        votes.into_iter().max_by_key(|&(_, count)| count).map(|(new, _)| new.to_owned())
    }

    /// For each file that left the folder, the folder that took its place. None if the file was renamed too.
    fn destinations(&self, path: &str) -> impl Iterator<Item = Option<&str>> {
        let (folder, length) = (format!("{path}/"), path.len());
        let inside =
            self.renamed.range(folder.clone()..).take_while(move |(old, _)| old.starts_with(&folder));
        inside.map(move |(old, new)| new.strip_suffix(&old[length..]))
    }

    /// Whether the trail of `path` leads to `end` without passing a folder that was split up.
    pub fn is_certain(&self, path: &str, end: &str) -> bool {
        let mut from = path.to_owned();
        for to in self.trail(path) {
            if self.destinations(&from).flatten().any(|folder| folder != to) {
                return false;
            }
            if to == end {
                return true;
            }
            from = to;
        }
        false
    }

    /// Each place that a file or folder has moved to, in order.
    pub fn trail(&self, path: &str) -> impl Iterator<Item = String> {
        std::iter::successors(self.next(path), |moved| self.next(moved)).take(MAX_MOVES)
    }

    /// Whether `old` was deleted and `new` created since git last looked.
    pub fn is_unstaged(&self, old: &str, new: &str) -> bool {
        let overlap = |a: &str, b: &str| Path::new(a).starts_with(b) || Path::new(b).starts_with(a);
        self.deleted.iter().any(|gone| overlap(gone, old))
            && self.untracked.iter().any(|added| overlap(added, new))
    }
}
