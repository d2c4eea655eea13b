//! The commit that a line number is of. Unlike a claim, this holds in a request or a question too.

use super::lines::lines_before;
use super::types::{ClaimKind, Commit};
use crate::model::{Act, ActKind, Model};
use crate::text::Span;
use crate::vocabulary::Sense;

impl Model<'_> {
    /// Each stretch whose line numbers are of a stated commit, in order.
    pub fn stated_commits(&self) -> Vec<(Span, Commit)> {
        let mut found: Vec<_> = self.acts.iter().flat_map(|act| self.lines_in_commits(act)).collect();
        found.sort_by_key(|&(span, _)| span);
        found
    }

    /// Each `FILES` that is of a head, in order.
    pub fn heads_of_files(&self) -> Vec<(Span, Commit)> {
        if !self.acts.iter().any(|act| matches!(act.kind, ActKind::Files { .. })) {
            return Vec::new();
        }
        let lists = self.claims().into_iter().filter(|claim| matches!(claim.kind, ClaimKind::Files(_)));
        lists.filter_map(|claim| Some((claim.statement, claim.head?))).collect()
    }

    fn lines_in_commits(&self, act: &Act) -> Vec<(Span, Commit)> {
        let (words, mut found) = (self.words(act.span), Vec::new());
        for (index, pair) in words.windows(2).enumerate() {
            if pair[0].has(Sense::At)
                && let Some(commit) = Commit::in_text(self, pair[1].span())
            {
                let lines = lines_before(self, &words[..index]);
                found.extend(lines.into_iter().map(|(span, _)| (span, commit.clone())));
            }
        }
        found
    }
}
