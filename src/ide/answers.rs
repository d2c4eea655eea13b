//! From an answer to its question, which is in an earlier message.

use super::document::Document;
use crate::english::Writer;
use crate::model::ActKind;
use crate::state::question_in;
use crate::text::Span;

/// Earlier messages that are searched.
const MAX_LOOK_BACK: usize = 500;

impl Document {
    /// Where the question of the `A1` at `offset` stands, and what it asks.
    pub fn question_at(&self, offset: usize) -> Option<(Span, String)> {
        self.at(offset, |answer, start| {
            let act = answer
                .act_at(offset - start)
                .filter(|act| act.verb_span.is_some_and(|verb| verb.touches(offset - start)))?;
            let ActKind::Answer { number, .. } = act.kind else { return None };
            self.earlier_places(start).take(MAX_LOOK_BACK).find_map(|place| {
                self.read(&place, |earlier| {
                    let question = question_in(earlier, answer, number)?;
                    let asker = earlier
                        .message
                        .envelope
                        .get("from")
                        .map_or("Earlier".to_owned(), |name| format!("From {name}"));
                    Some((
                        question.span.shifted(place.span.start),
                        format!("{asker} · {}", Writer::new(earlier).sentence(question)),
                    ))
                })
            })
        })
    }
}
