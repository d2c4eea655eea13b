//! What a message says that git can check. Only an asserted statement claims anything.

mod files;
mod lines;
mod reader;
mod stated;
mod subjects;
mod types;
mod verdict;

pub use types::{Claim, ClaimKind, Commit, FileList, NamedFile};
pub use verdict::{Checked, HeadState, Landing, Missing, Remedy, Verdict, Verdicts};

use super::{AtomKind, Model};
use crate::vocabulary::Key;
use types::is_commit_id;

impl Model<'_> {
    /// In order.
    pub fn claims(&self) -> Vec<Claim> {
        if self.message.envelope.is_prose() || self.message.is_too_large() {
            return Vec::new();
        }
        let names_commit = self.message.tokens.iter().any(|token| is_commit_id(self.written(token.span)));
        let names_worktree =
            self.notation.iter().any(|atom| matches!(atom.kind, AtomKind::Pair { key: Key::Worktree, .. }));
        let mut claims = Vec::new();
        if names_commit || names_worktree {
            claims = reader::read(self);
        }
        if !names_commit {
            claims.extend(lines::in_checkout(self));
        }
        claims.sort_by_key(|claim| claim.span);
        claims
    }
}
