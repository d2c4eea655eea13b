//! From an answer to its question, which is in an earlier message.

use super::document::Document;
use crate::decode::Speller;
use crate::state::{answered_number, question_in};
use crate::text::Span;

/// Earlier messages that are searched.
const MAX_LOOK_BACK: usize = 500;

impl Document {
    /// Where the question of the `A1` at `offset` stands, and what it asks.
    pub fn question_at(&self, offset: usize) -> Option<(Span, String)> {
        self.at(offset, |answer, start| {
            let statement = answer
                .message
                .statement_at(offset - start)
                .filter(|found| found.verb_span.is_some_and(|verb| verb.touches(offset - start)))?;
            let number = answered_number(&answer.message, statement)?;
            self.earlier_places(start).take(MAX_LOOK_BACK).find_map(|place| {
                self.read(&place, |earlier| {
                    let question = question_in(&earlier.message, &answer.message, number)?;
                    let asker = earlier
                        .message
                        .envelope
                        .get("from")
                        .map_or(String::new(), |name| format!(" from {name}"));
                    Some((
                        question.span.shifted(place.span.start),
                        format!(
                            "The question{asker}: {}",
                            Speller::new(earlier).spell(Span::new(question.body.start, question.span.end))
                        ),
                    ))
                })
            })
        })
    }
}
