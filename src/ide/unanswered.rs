//! What a draft leaves unanswered of the message that it replies to.

use super::document::Document;
use super::edits::slice;
use super::environment::DocumentKind;
use super::reply::awaits_word;
use crate::english::Writer;
use crate::lint::{HEADLINE_BLANK, blanks_in};
use crate::message::MessagePlace;
use crate::model::{ActKind, Model};
use crate::state::{Conversation, Debt, may_answer};
use crate::text::{Edit, Span, apply, cut, listed};
use std::collections::BTreeSet;

/// Earlier messages among which the received one is looked for.
const MAX_LOOK_BACK: usize = 100;
/// Characters of a question or a reply that are repeated, and how many of them are.
const MAX_QUOTED: usize = 60;
const MAX_LISTED: usize = 6;

impl Document {
    /// The first line of the thread's last message, and what that leaves unanswered, if it is a reply that is not sent yet.
    pub fn unanswered(&self) -> Option<(Span, String)> {
        if !matches!(self.environment().kind, DocumentKind::Thread | DocumentKind::Draft(_)) {
            return None;
        }
        let place = self.last_place(0)?;
        self.read(&place, |draft| {
            let headline = draft.message.headline()?.span.shifted(place.span.start);
            let received = self.received_before(draft, place.span.start)?;
            let (asked, answered) = (slice(self.rope(), received.span), without_blanks(draft));
            let messages = [(&*asked, received.margin), (answered.as_str(), place.margin)];
            let state = Conversation::new(&messages, draft.dictionary).state();
            let open = state.items.iter().filter(|item| item.place.message == 0 && item.settled.is_none());
            let mut left: Vec<String> = open
                .filter_map(|item| match item.kind {
                    Debt::Question(number) => Some(format!("question {number}")),
                    Debt::Reply => Some(format!("“{}”", cut(item.place.span.of(&asked), MAX_QUOTED))),
                    Debt::Request | Debt::Hold | Debt::Commitment => None,
                })
                .collect();
            left.dedup();
            if left.len() > MAX_LISTED {
                let more = left.split_off(MAX_LISTED).len();
                left.push(format!("{more} more"));
            }
            (!left.is_empty()).then(|| (headline, format!("Unanswered: {}", listed(left, "and"))))
        })
    }

    /// The number and the words of the first question that the message at `start` has no `A` for.
    pub(super) fn next_question(&self, draft: &Model<'_>, start: usize) -> Option<(u32, String)> {
        let number_of =
            |kind: &ActKind| if let ActKind::Answer { number, .. } = *kind { Some(number) } else { None };
        let answered: BTreeSet<u32> = draft.acts.iter().filter_map(|act| number_of(&act.kind)).collect();
        self.read(&self.answered_by(draft, start)?, |received| {
            received.acts.iter().find_map(|act| match Debt::of(act)? {
                Debt::Question(number) if !answered.contains(&number) => {
                    Some((number, Writer::new(received).sentence(act)))
                }
                _ => None,
            })
        })
    }

    /// Without names, only an answer or the draft's blank first line shows that a message is a reply.
    fn received_before(&self, draft: &Model<'_>, start: usize) -> Option<MessagePlace> {
        let has_answer = draft.acts.iter().any(|act| matches!(act.kind, ActKind::Answer { .. }));
        let is_reply =
            draft.message.envelope.get("to").is_some() || has_answer || draft.text().contains(HEADLINE_BLANK);
        self.answered_by(draft, start).filter(|_| is_reply)
    }

    /// The last message to the writer of an unsent `draft` that awaits a word, unless the writer has written back since.
    fn answered_by(&self, draft: &Model<'_>, start: usize) -> Option<MessagePlace> {
        if draft.message.envelope.get("at").is_some() {
            return None;
        }
        let route =
            |model: &Model<'_>| ["from", "to"].map(|key| model.message.envelope.get(key).map(str::to_owned));
        for place in self.earlier_places(start).take(MAX_LOOK_BACK) {
            let (is_received, has_same_route) = self.read(&place, |earlier| {
                let is_received = earlier.acts.iter().any(awaits_word) && may_answer(draft, earlier);
                (is_received, route(earlier) == route(draft))
            });
            if is_received {
                return Some(place);
            }
            if has_same_route {
                return None;
            }
        }
        None
    }
}

/// A line that still has a blank answers nothing.
fn without_blanks(draft: &Model<'_>) -> String {
    let lines = blanks_in(draft).filter_map(|blank| draft.message.line_at(blank.start));
    let spans: BTreeSet<Span> = lines.map(|line| line.span).collect();
    apply(draft.text(), spans.into_iter().map(|span| Edit::replace(span, "")).collect())
}
