//! An open document: its text, and what is kept about it between edits.

use super::completion::{self, Completions};
use super::environment::{DocumentKind, Environment};
use super::highlight::{self, Role};
use super::hover::{self, Hover};
use super::snapshot::Snapshot;
use super::thread_index::{ThreadIndex, Unchanged, mentions, slice};
use crate::limits::{COLOURED_TOKENS, DOCUMENT_BYTES};
use crate::lint::{FileCheck, Finding, merged, too_large_document};
use crate::message::MessagePlace;
use crate::model::Model;
use crate::text::{Encoding, Span};
use ropey::Rope;
use std::rc::Rc;

#[derive(Debug)]
pub struct Document {
    rope: Rope,
    /// Set from an edit until the next [`Document::analyze`].
    unchanged: Option<Unchanged>,
    environment: Environment,
    analysis: Analysis,
    /// As last set, and moved with the edits since. Finding them takes a reading of the whole text.
    conflicts: Vec<Finding>,
}

#[derive(Debug)]
enum Analysis {
    Thread(ThreadIndex),
    /// Dictionaries, Markdown and drafts with a source, which are read whole at each edit.
    Whole(Vec<MessagePlace>, Vec<Finding>),
}

impl Default for Analysis {
    fn default() -> Self {
        Self::Whole(Vec::new(), Vec::new())
    }
}

impl Document {
    /// A document that is not analyzed yet.
    pub fn new(text: &str) -> Self {
        Self {
            rope: Rope::from_str(text),
            unchanged: None,
            environment: Environment::default(),
            analysis: Analysis::default(),
            conflicts: Vec::new(),
        }
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            text: self.rope.to_string(),
            environment: self.environment.clone(),
            encoding: Encoding::Utf8,
        }
    }

    /// Whether analyzing against `environment` would change nothing.
    pub fn is_current(&self, environment: &Environment) -> bool {
        self.unchanged.is_none() && self.environment.is_same(environment)
    }

    pub fn edit(&mut self, span: Span, text: &str) {
        let length = self.rope.len_bytes();
        let [start, end] = [span.start, span.end].map(|offset| self.rope.byte_to_char(offset.min(length)));
        let now =
            Unchanged { start: self.rope.char_to_byte(start), end: length - self.rope.char_to_byte(end) };
        let before = self.unchanged.unwrap_or(now);
        self.unchanged = Some(Unchanged { start: before.start.min(now.start), end: before.end.min(now.end) });
        let replaced = Span::new(now.start, length - now.end);
        self.conflicts.retain_mut(|conflict| conflict.follow(replaced, text.len()));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
    }

    /// In a thread whose environment is the same as before, only what was edited is read.
    pub fn analyze(&mut self, environment: Environment) {
        let unchanged = self.unchanged.take().filter(|_| self.environment.is_same(&environment));
        self.environment = environment;
        // Taken out first, so that after a panic the next call starts afresh.
        self.analysis = match (&self.environment.kind, std::mem::take(&mut self.analysis), unchanged) {
            _ if self.rope.len_bytes() > DOCUMENT_BYTES => {
                Analysis::Whole(Vec::new(), too_large_document(self.environment.context()))
            }
            (DocumentKind::Thread, Analysis::Thread(mut index), Some(unchanged)) => {
                index.update(&self.rope, unchanged, self.environment.context());
                Analysis::Thread(index)
            }
            (DocumentKind::Thread, ..) => {
                Analysis::Thread(ThreadIndex::new(&self.rope, self.environment.context()))
            }
            _ => {
                let snapshot = self.snapshot();
                let messages = self.environment.messages(&snapshot.text);
                let findings = snapshot.findings_but_conflicts(&messages);
                Analysis::Whole(messages, findings)
            }
        };
    }

    pub fn findings(&self) -> Vec<Finding> {
        let context = self.environment.context();
        let findings = match &self.analysis {
            Analysis::Thread(index) => index.findings(&FileCheck { context, first_invalid: None }),
            Analysis::Whole(_, findings) => findings.clone(),
        };
        merged(findings, &self.conflicts, context)
    }

    /// Takes the result of [`Snapshot::conflicts`], and returns whether it is news.
    pub fn set_conflicts(&mut self, conflicts: Vec<Finding>) -> bool {
        std::mem::replace(&mut self.conflicts, conflicts) != self.conflicts
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        if let Some(file) = self.environment.dictionary_file() {
            return hover::in_dictionary(file, &self.environment.config.dictionary, offset);
        }
        self.at(offset, |model, start| {
            let mut found = hover::in_message(model, offset - start)?;
            if let Some((_, question)) = self.question_at(offset) {
                let rest = std::mem::take(&mut found.page);
                found.page.paragraph(question).append(rest);
            }
            Some(Hover { span: found.span.shifted(start), ..found })
        })
    }

    pub fn completions(&self, offset: usize) -> Option<Completions> {
        let checkout = &self.environment.config.checkout;
        if let Some(file) = self.environment.dictionary_file() {
            return Some(completion::in_dictionary(
                file,
                &self.environment.config.dictionary,
                checkout,
                offset,
            ));
        }
        self.at(offset, |model, start| {
            let found = match &self.analysis {
                Analysis::Thread(index) => completion::in_message(
                    model,
                    checkout,
                    offset - start,
                    index.mentions_near(index.number_at(offset)),
                ),
                Analysis::Whole(..) => {
                    let earlier = self.earlier_places(start).map(|place| self.read(&place, mentions));
                    let mentions: String = [mentions(model)].into_iter().chain(earlier).collect();
                    completion::in_message(model, checkout, offset - start, mentions.lines())
                }
            };
            Some(Completions { span: found.span.shifted(start), ..found })
        })
    }

    /// The highlights of the messages or definitions that `span` touches. They stop once they pass the limit.
    pub fn highlights(&self, span: Span) -> Vec<(Span, Role)> {
        match self.environment.dictionary_file() {
            Some(file) => highlight::in_dictionary(file, self.environment.config.dictionary.scope(), span),
            None => self.across(span, highlight::in_message).take(COLOURED_TOKENS + 1).collect(),
        }
    }

    /// What `read` makes of the message at `offset`, given that message's start.
    pub(super) fn at<T>(
        &self,
        offset: usize,
        read: impl FnOnce(&Model<'_>, usize) -> Option<T>,
    ) -> Option<T> {
        let place = self.places(Span::at(offset)).pop().filter(|place| place.span.touches(offset))?;
        self.read(&place, |model| read(model, place.span.start))
    }

    /// What `read` finds in each message that `span` touches, with spans in the document.
    pub(super) fn across<T>(
        &self,
        span: Span,
        read: impl Fn(&Model<'_>) -> Vec<(Span, T)>,
    ) -> impl Iterator<Item = (Span, T)> {
        let budget = Rc::default();
        self.places(span).into_iter().flat_map(move |place| {
            let text = slice(&self.rope, place.span);
            let model = Model::new(&text, place.margin, &self.environment.config.dictionary).sharing(&budget);
            read(&model).into_iter().map(move |(span, item)| (span.shifted(place.span.start), item))
        })
    }

    /// The messages of the same thread before the one that starts at `start`, nearest first.
    pub(super) fn earlier_places(&self, start: usize) -> impl Iterator<Item = MessagePlace> {
        let before = |place: &MessagePlace| {
            self.places(Span::at(place.span.start.checked_sub(1).filter(|_| place.number > 0)?)).pop()
        };
        std::iter::successors(self.places(Span::at(start)).pop(), before).skip(1)
    }

    fn places(&self, span: Span) -> Vec<MessagePlace> {
        match &self.analysis {
            Analysis::Thread(index) => {
                let place = |number| MessagePlace { span: index.span(number), margin: index.margin, number };
                (index.number_at(span.start)..=index.number_at(span.end)).map(place).collect()
            }
            Analysis::Whole(places, _) => {
                let later = &places[places.partition_point(|place| place.span.end < span.start)..];
                later.iter().take_while(|place| place.span.start <= span.end).copied().collect()
            }
        }
    }

    /// Parses a message afresh, which takes microseconds and saves keeping its tree.
    pub(super) fn read<T>(&self, place: &MessagePlace, read: impl FnOnce(&Model<'_>) -> T) -> T {
        read(&Model::new(&slice(&self.rope, place.span), place.margin, &self.environment.config.dictionary))
    }
}
