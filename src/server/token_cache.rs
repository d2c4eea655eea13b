//! The colours that the client was last sent, so that after an edit it is sent only those that changed.

use super::positions::Unit;
use super::semantic_tokens::encode;
use crate::ide::{Colours, Unchanged};
use crate::text::Span;
use ropey::Rope;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use tower_lsp::lsp_types::SemanticTokensEdit;

/// The numbers of which the protocol makes one token.
const TOKEN_LENGTH: usize = 5;

pub struct SentTokens {
    pub result_id: String,
    colours: Vec<Colours>,
    /// Since they were sent.
    pub unchanged: Unchanged,
}

impl SentTokens {
    pub fn new(colours: Vec<Colours>) -> Self {
        static RESULTS: AtomicU64 = AtomicU64::new(1);
        Self {
            result_id: RESULTS.fetch_add(1, Ordering::Relaxed).to_string(),
            colours,
            unchanged: Unchanged::ALL,
        }
    }

    /// What turns these tokens into those of `now`. None if they are the same.
    pub fn edit_to(&self, now: &[Colours], rope: &Rope, unit: Unit) -> Option<SemanticTokensEdit> {
        let whole = |part: &Colours| {
            part.spans().next_back().map_or(Span::at(part.start), |(last, _)| Span::new(part.start, last.end))
        };
        let is_same = |(old, new): &(&Colours, &Colours)| Arc::ptr_eq(&old.highlights, &new.highlights);
        let start = self.colours.iter().zip(now).take_while(is_same);
        let start = start.take_while(|(_, new)| whole(new).end <= self.unchanged.prefix).count();
        let (before, old, new) = (&now[..start], &self.colours[start..], &now[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(is_same);
        let end = end.take_while(|(_, new)| self.unchanged.ends_with(whole(new), rope.len_bytes())).count();
        let (old, (new, after)) = (&old[..old.len() - end], new.split_at(new.len() - end));

        // A token is placed from the one before it, so the first one after the edit is sent again.
        let previous = before.iter().flat_map(Colours::spans).next_back().map(|(span, _)| span.start);
        let next = after.iter().flat_map(Colours::spans).next();
        let data = encode(new.iter().flat_map(Colours::spans).chain(next), previous, rope, unit);
        let deleted = Colours::count(old) + usize::from(next.is_some());
        (deleted > 0 || !data.is_empty()).then(|| SemanticTokensEdit {
            start: (Colours::count(before) * TOKEN_LENGTH) as u32,
            delete_count: (deleted * TOKEN_LENGTH) as u32,
            data: Some(data),
        })
    }
}
