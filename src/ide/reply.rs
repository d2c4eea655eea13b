//! Drafts the reply to a received message, with a blank for all that only its writer knows.

use super::browse::BranchFacts;
use super::document::Document;
use super::edits::slice;
use crate::lint::{Fix, HEADLINE_BLANK};
use crate::message::Envelope;
use crate::model::{Act, ActKind, Actor, AtomKind, Model, RefKind, Word, Words};
use crate::state::Debt;
use crate::text::{Edit, Span, line_end};
use crate::vocabulary::Sense;
use std::collections::BTreeSet;

/// Words of an item such as "new head" or "the PR number". A longer one asks for something else.
const MAX_FACT_WORDS: usize = 3;

impl Document {
    /// Whether the message at `offset` has a sender, or asks for an answer or a reply.
    pub fn takes_reply(&self, offset: usize) -> bool {
        self.at(offset, |model, _| Some(takes_reply(model))).unwrap_or(false)
    }

    /// Adds the draft to the end of the thread.
    pub fn adding_reply(&self, offset: usize, facts: Option<&BranchFacts>) -> Option<Fix> {
        let lines = self.at(offset, |model, _| takes_reply(model).then(|| draft(model, facts)))?;
        let last = self.last_place(offset)?;
        let edit = self.read(&last, |model| {
            let (text, margin) = (model.text(), last.margin);
            let end = text
                .trim_end_matches(|c: char| c.is_whitespace() || (c == '>' && margin.quote_depth > 0))
                .len();
            let last_line = Span::new(text[..end].rfind(['\n', '\r']).map_or(0, |at| at + 1), end);
            let marks = Span::new(last_line.start, margin.unquoted(last_line, text).start).of(text);
            let opening = format!("{}{marks}{}", line_end(text), " ".repeat(margin.indent));
            let added: String = lines.iter().flat_map(|line| [opening.as_str(), line]).collect();
            Edit::insert(last.span.start + end, added)
        });
        Some(self.keeping_fences(Fix::new("Draft a reply", edit)))
    }

    /// The message at `offset` and the draft, as a thread of their own. It is for a document that cannot be edited.
    pub fn with_reply(&self, offset: usize, facts: Option<&BranchFacts>) -> Option<String> {
        self.at(offset, |model, start| {
            model.message.headline()?;
            let received = slice(self.rope(), Span::whole(model.text()).shifted(start));
            let received = model.message.margin.removed_from(received.trim());
            Some(format!("{received}\n{}\n", draft(model, facts).join("\n")))
        })
    }
}

pub(super) fn awaits_word(act: &Act) -> bool {
    match Debt::of(act) {
        Some(Debt::Question(_)) => true,
        Some(Debt::Reply) => act.actor == Actor::Recipient,
        Some(Debt::Request | Debt::Hold | Debt::Commitment) | None => false,
    }
}

fn takes_reply(model: &Model<'_>) -> bool {
    let has_sender = model.message.envelope.get("from").is_some();
    model.message.headline().is_some() && (has_sender || model.acts.iter().any(awaits_word))
}

fn draft(received: &Model<'_>, facts: Option<&BranchFacts>) -> Vec<String> {
    let envelope = &received.message.envelope;
    // Of several recipients, any may be the one who replies.
    let writer = envelope.get("to").filter(|to| !to.contains([',', '*']) && *to != "all");
    let pairs = [("from", writer), ("to", envelope.get("from"))];
    let pairs = pairs.into_iter().filter_map(|(key, name)| Some((key, name?)));
    let mut lines = vec![Envelope::line(pairs), format!("{HEADLINE_BLANK}.")];
    let mut written = BTreeSet::new();
    for act in received.acts.iter().filter(|act| awaits_word(act)) {
        let own = match act.kind {
            ActKind::Ask(question) => vec![format!("A{} <answer>", question.number)],
            _ => reply_lines(received, act, facts),
        };
        lines.extend(own.into_iter().filter(|line| written.insert(line.clone())));
    }
    lines
}

/// One line for what a `REPLY` asks for, and one more if that takes in the branch's files.
fn reply_lines(model: &Model<'_>, reply: &Act, facts: Option<&BranchFacts>) -> Vec<String> {
    let known = facts.map(|facts| facts.statements(model.dictionary)).unwrap_or_default();
    let (mut number, mut position, mut files, mut others) = (None, None, None, Vec::new());
    let words = model.words(reply.text);
    let is_joint = |word: &Word| !word.atom.bracketed && (word.is(',') || word.atom.kind == AtomKind::Plus);
    for item in words.split(is_joint).filter(|item| !item.is_empty()) {
        let asks_for = |sense| item.len() <= MAX_FACT_WORDS && item.senses().has(sense);
        if asks_for(Sense::NewNumber) {
            number = Some("#<number>".to_owned());
        } else if asks_for(Sense::Head) {
            number = number.or_else(|| sole_pull_request(model, item));
            position = Some(known.first().map_or("head=<sha>", String::as_str));
        } else if asks_for(Sense::Files) {
            files = Some(known.get(1).map_or("FILES <paths>", String::as_str));
        } else {
            others
                .push(format!("{}: <value>", model.written(item[0].span().to(item[item.len() - 1].span()))));
        }
    }
    let subject: Vec<&str> = number.as_deref().into_iter().chain(position).collect();
    let mut parts = Vec::from_iter((!subject.is_empty()).then(|| subject.join(" ")));
    parts.extend(others);
    if parts.is_empty() && files.is_none() {
        parts.push("<what to send>".to_owned());
    }
    let line = (!parts.is_empty()).then(|| parts.join("; "));
    line.into_iter().chain(files.map(str::to_owned)).collect()
}

/// The `#4` of `head of #4`.
fn sole_pull_request(model: &Model<'_>, item: &[Word]) -> Option<String> {
    let is_one = |word: &&Word| matches!(word.atom.kind, AtomKind::Ref(found) if found.kind == RefKind::PullRequest && found.count() == 1);
    item.iter().find(is_one).map(|word| model.written(word.span()).to_owned())
}
