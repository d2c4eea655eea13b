//! The form `entry n in #P`, which says that a pull request writes an entry of the log.

use super::Model;
use super::act::Act;
use super::atom::RefKind;
use crate::text::Token;

#[derive(Clone, Copy, Debug)]
pub struct WrittenEntry {
    pub number: u64,
    pub pull_request: u64,
}

impl Model<'_> {
    /// Those that an act states as a fact.
    pub fn written_entries(&self, act: &Act) -> Vec<WrittenEntry> {
        if self.refs_in(act.text).next().is_none() || !self.written(act.text).contains("entry ") {
            return Vec::new();
        }
        let stated = self.clauses_of(act).iter().filter(|clause| clause.states_fact());
        let windows = stated.flat_map(|clause| self.message.tokens_in(clause.span).windows(4));
        windows.filter_map(|tokens| self.written_entry(tokens)).collect()
    }

    /// It reads tokens, since a dictionary may define `entry n`, which is then one atom.
    fn written_entry(&self, tokens: &[Token]) -> Option<WrittenEntry> {
        let [entry, number, link, request] = tokens else { return None };
        if [entry, link].map(|token| self.message.word(token)) != ["entry", "in"] {
            return None;
        }
        let request = self.refs_in(request.span).next().filter(|found| found.kind == RefKind::PullRequest)?;
        Some(WrittenEntry { number: self.message.word(number).parse().ok()?, pull_request: request.first })
    }
}
