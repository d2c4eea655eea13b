//! Drafts the reply to a received message, with a blank for all that only its writer knows.

use super::browse::BranchFacts;
use super::document::Document;
use super::edits::slice;
use crate::lint::{Fix, HEADLINE_BLANK};
use crate::message::Envelope;
use crate::model::{Act, ActKind, Actor, AtomKind, Model, RefKind, Word, Words};
use crate::state::Debt;
use crate::text::{Edit, Span};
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
            Edit::insert(last.span.start + end, margin.continued(text, last_line, &lines))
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

/// What a `REPLY` asks for.
#[derive(Default)]
struct Wanted {
    pull_request: Option<String>,
    head: bool,
    files: bool,
    /// In its own words.
    others: Vec<String>,
}

impl Wanted {
    fn of(model: &Model<'_>, reply: &Act) -> Self {
        let mut wanted = Self::default();
        let words = model.words(reply.text);
        let is_joint =
            |word: &Word| !word.atom.bracketed && (word.is(',') || word.atom.kind == AtomKind::Plus);
        for item in words.split(is_joint) {
            let Some(span) = item.extent() else { continue };
            let asks_for = |sense| item.len() <= MAX_FACT_WORDS && item.senses().has(sense);
            if asks_for(Sense::NewNumber) {
                wanted.pull_request = Some("#<number>".to_owned());
            } else if asks_for(Sense::Head) {
                wanted.pull_request = wanted.pull_request.or_else(|| sole_pull_request(model, item));
                wanted.head = true;
            } else if asks_for(Sense::Files) {
                wanted.files = true;
            } else {
                wanted.others.push(model.written(span).to_owned());
            }
        }
        wanted
    }
}

/// One line for what a `REPLY` asks for, and one more if that takes in the branch's files.
fn reply_lines(model: &Model<'_>, reply: &Act, facts: Option<&BranchFacts>) -> Vec<String> {
    let wanted = Wanted::of(model, reply);
    let mut known = facts.map(|facts| facts.statements(model.dictionary)).unwrap_or_default().into_iter();
    let head = known.next().unwrap_or("head=<sha>".to_owned());
    let files = known.next().unwrap_or("FILES <paths>".to_owned());
    let mut parts = match (wanted.pull_request, wanted.head) {
        (Some(number), true) => vec![format!("{number} {head}")],
        (Some(number), false) => vec![number],
        (None, true) => vec![head],
        (None, false) => Vec::new(),
    };
    parts.extend(wanted.others.iter().map(|other| format!("{other}: <value>")));
    match (parts.is_empty(), wanted.files) {
        (true, true) => vec![files],
        (true, false) => vec!["<what to send>".to_owned()],
        (false, true) => vec![parts.join("; "), files],
        (false, false) => vec![parts.join("; ")],
    }
}

/// The `#4` of `head of #4`.
fn sole_pull_request(model: &Model<'_>, item: &[Word]) -> Option<String> {
    let is_one = |word: &&Word| match word.atom.kind {
        AtomKind::Ref(found) => found.kind == RefKind::PullRequest && found.count() == 1,
        _ => false,
    };
    item.iter().find(is_one).map(|word| model.written(word.span()).to_owned())
}
