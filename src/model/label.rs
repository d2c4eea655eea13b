//! The label that a writer gives a claim.

use super::Model;
use super::act::{Act, ActKind};
use super::atom::{AtomKind, Phrase};
use crate::text::{Span, is_space};

/// A longer run of words before a colon is part of the claim.
const MAX_LABEL_BYTES: usize = 16;

impl Model<'_> {
    /// The `cause` of `cause: stale cache`, and the words after its colon.
    pub fn own_label(&self, act: &Act) -> Option<(Span, Phrase)> {
        let ActKind::Claim(text) = act.kind else { return None };
        if text != act.span || act.condition.is_some() {
            return None;
        }
        let atoms = self.atoms(text);
        let colon = atoms.iter().find(|atom| atom.kind != AtomKind::Word).filter(|atom| atom.is(':'))?;
        let (label, rest) = (Span::new(text.start, colon.span.start), Span::new(colon.span.end, text.end));
        let is_label =
            (1..=MAX_LABEL_BYTES).contains(&label.len()) && self.written(rest).starts_with(is_space);
        is_label.then(|| (label, rest.trimmed(self.text())))
    }
}
