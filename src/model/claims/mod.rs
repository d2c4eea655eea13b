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
use crate::dictionary::{Budget, Dictionary};
use crate::message::{Margin, PerMessage};
use crate::vocabulary::{Key, MIN_COMMIT_DIGITS, is_commit_id};
use std::rc::Rc;

/// The claims of each message.
pub fn claims_of<'t>(
    messages: impl Iterator<Item = (&'t str, Margin)>,
    dictionary: &Dictionary,
) -> Vec<Vec<Claim>> {
    let budget = Rc::default();
    messages.map(|(text, margin)| read_claims(text, margin, dictionary, &budget)).collect()
}

impl PerMessage<Vec<Claim>> {
    /// The same as [`claims_of`]. It must be given the same dictionary each time.
    pub fn claims_of(&mut self, messages: &[(&str, Margin)], dictionary: &Dictionary) -> &[Vec<Claim>] {
        let budget = Rc::default();
        self.update(messages, |text, margin| read_claims(text, margin, dictionary, &budget));
        self.values()
    }
}

fn read_claims(text: &str, margin: Margin, dictionary: &Dictionary, budget: &Rc<Budget>) -> Vec<Claim> {
    if !may_claim(text) {
        return Vec::new();
    }
    Model::new(text, margin, dictionary).sharing(budget).claims()
}

/// False only for a text that has no commit, no line number and no `wt=`, and so need not be parsed.
fn may_claim(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut after_marks = memchr::memchr2_iter(b':', b'(', bytes).filter_map(|mark| bytes.get(mark + 1));
    let mut runs = bytes.split(|byte| !byte.is_ascii_hexdigit());
    after_marks.any(u8::is_ascii_digit)
        || runs.any(|run| run.len() >= MIN_COMMIT_DIGITS)
        || text.contains("wt=")
}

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
