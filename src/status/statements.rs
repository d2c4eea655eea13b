//! The text and the line of each statement that a state points at. The fold keeps only their places.

use super::history::Timeline;
use crate::state::{Place, State};
use crate::text::{LineCounter, cut};
use std::collections::BTreeMap;

/// Characters of a statement that is evidence or a claim. Many entries can point at one.
const MAX_QUOTED: usize = 1000;

/// What stands at a place.
pub struct Statement {
    pub text: String,
    /// In its file.
    pub(super) line: usize,
    /// Its envelope is line 1.
    pub(super) line_in_message: usize,
    pub(super) is_item: bool,
}

pub fn read_statements(state: &State, timeline: &Timeline<'_>) -> BTreeMap<Place, Statement> {
    let mut places: Vec<Place> = state.places().collect();
    places.sort_unstable();
    places.dedup();
    let mut items: Vec<Place> = state.items.iter().map(|item| item.place).collect();
    items.sort_unstable();
    let mut statements = Vec::with_capacity(places.len());
    for own in places.chunk_by(|a, b| a.message == b.message) {
        let record = &timeline.records[own[0].message];
        let text = &timeline.texts[own[0].message];
        let mut counter = LineCounter::new(text);
        for &place in own {
            let is_item = items.binary_search(&place).is_ok();
            let line_in_message = counter.line_of(place.span.start);
            let statement = Statement {
                text: cut(place.span.of(text), if is_item { usize::MAX } else { MAX_QUOTED }).into_owned(),
                // `line_at` counts from 0, and leaves out the envelope.
                line: record.source.line_at(line_in_message.saturating_sub(2)),
                line_in_message,
                is_item,
            };
            statements.push((place, statement));
        }
    }
    statements.into_iter().collect()
}
