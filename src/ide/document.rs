//! An open document: its text, and what is kept about it between edits.

use super::completion::{self, Completions};
use super::highlight::{self, Role};
use super::hover::{self, Hover};
use super::snapshot::{Basis, Form, Snapshot};
use super::thread_index::{ThreadIndex, Unchanged, mentions, slice};
use crate::limits::DOCUMENT_BYTES;
use crate::lint::{FileCheck, Finding, too_large_document};
use crate::message::MessagePlace;
use crate::resolve::Resolved;
use crate::text::{Encoding, Span};
use ropey::Rope;
use std::rc::Rc;

#[derive(Debug)]
pub struct Document {
    rope: Rope,
    /// Set from an edit until the next [`Document::analyze`].
    unchanged: Option<Unchanged>,
    basis: Basis,
    analysis: Analysis,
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
            basis: Basis::default(),
            analysis: Analysis::default(),
        }
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { text: self.rope.to_string(), basis: self.basis.clone() }
    }

    /// Whether analyzing against `basis` would change nothing.
    pub fn is_current(&self, basis: &Basis) -> bool {
        self.unchanged.is_none() && self.basis.is_same(basis)
    }

    pub fn edit(&mut self, span: Span, text: &str) {
        let length = self.rope.len_bytes();
        let [start, end] = [span.start, span.end].map(|offset| self.rope.byte_to_char(offset.min(length)));
        let now =
            Unchanged { start: self.rope.char_to_byte(start), end: length - self.rope.char_to_byte(end) };
        let before = self.unchanged.unwrap_or(now);
        self.unchanged = Some(Unchanged { start: before.start.min(now.start), end: before.end.min(now.end) });
        self.rope.remove(start..end);
        self.rope.insert(start, text);
    }

    /// In a thread whose basis is the same as before, only what was edited is read.
    pub fn analyze(&mut self, basis: Basis) {
        let unchanged = self.unchanged.take().filter(|_| self.basis.is_same(&basis));
        self.basis = basis;
        // Taken out first, so that after a panic the next call starts afresh.
        self.analysis = match (&self.basis.form, std::mem::take(&mut self.analysis), unchanged) {
            _ if self.rope.len_bytes() > DOCUMENT_BYTES => {
                Analysis::Whole(Vec::new(), too_large_document(self.basis.context()))
            }
            (Form::Thread, Analysis::Thread(mut index), Some(unchanged)) => {
                index.update(&self.rope, unchanged, self.basis.context());
                Analysis::Thread(index)
            }
            (Form::Thread, ..) => Analysis::Thread(ThreadIndex::new(&self.rope, self.basis.context())),
            _ => {
                let snapshot = self.snapshot();
                Analysis::Whole(self.basis.messages(&snapshot.text), snapshot.findings(Encoding::Utf8))
            }
        };
    }

    pub fn findings(&self) -> Vec<Finding> {
        match &self.analysis {
            Analysis::Thread(index) => {
                index.findings(&FileCheck { context: self.basis.context(), guessed_text: None })
            }
            Analysis::Whole(_, findings) => findings.clone(),
        }
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        if let Some(file) = self.basis.dictionary_file() {
            return hover::in_dictionary(file, &self.basis.setup.dictionary, offset);
        }
        self.at(offset, |resolved, start| {
            let mut found = hover::in_message(resolved, offset - start)?;
            if let Some((_, question)) = self.question_at(offset) {
                let rest = std::mem::take(&mut found.page);
                found.page.paragraph(question).append(rest);
            }
            Some(Hover { span: found.span.shifted(start), ..found })
        })
    }

    pub fn completions(&self, offset: usize) -> Option<Completions> {
        if let Some(file) = self.basis.dictionary_file() {
            return Some(completion::in_dictionary(file, &self.basis.setup.dictionary, offset));
        }
        self.at(offset, |resolved, start| {
            let found = match &self.analysis {
                Analysis::Thread(index) => completion::in_message(
                    resolved,
                    offset - start,
                    index.mentions_near(index.number_at(offset)),
                ),
                Analysis::Whole(..) => {
                    let earlier = self.earlier_places(start).map(|place| self.read(&place, mentions));
                    let mentions: String = [mentions(resolved)].into_iter().chain(earlier).collect();
                    completion::in_message(resolved, offset - start, mentions.lines())
                }
            };
            Some(Completions { span: found.span.shifted(start), ..found })
        })
    }

    /// The highlights of the messages or definitions that `span` touches.
    pub fn highlights(&self, span: Span) -> Vec<(Span, Role)> {
        match self.basis.dictionary_file() {
            Some(file) => highlight::in_dictionary(file, self.basis.setup.dictionary.scope(), span),
            None => self.across(span, highlight::in_message),
        }
    }

    /// What `read` makes of the message at `offset`, given that message's start.
    pub(super) fn at<T>(
        &self,
        offset: usize,
        read: impl FnOnce(&Resolved<'_>, usize) -> Option<T>,
    ) -> Option<T> {
        let place = self.places(Span::at(offset)).pop().filter(|place| place.span.touches(offset))?;
        self.read(&place, |resolved| read(resolved, place.span.start))
    }

    /// What `read` finds in each message that `span` touches, with spans in the document.
    pub(super) fn across<T>(
        &self,
        span: Span,
        read: impl Fn(&Resolved<'_>) -> Vec<(Span, T)>,
    ) -> Vec<(Span, T)> {
        let (allowance, mut found) = (Rc::default(), Vec::new());
        for place in self.places(span) {
            let text = slice(&self.rope, place.span);
            let resolved =
                Resolved::new(&text, place.indent, &self.basis.setup.dictionary).sharing(&allowance);
            found.extend(
                read(&resolved).into_iter().map(|(span, item)| (span.shifted(place.span.start), item)),
            );
        }
        found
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
                let place = |number| MessagePlace { span: index.span(number), indent: index.indent, number };
                (index.number_at(span.start)..=index.number_at(span.end)).map(place).collect()
            }
            Analysis::Whole(places, _) => {
                let later = &places[places.partition_point(|place| place.span.end < span.start)..];
                later.iter().take_while(|place| place.span.start <= span.end).copied().collect()
            }
        }
    }

    /// Parses a message afresh, which takes microseconds and saves keeping its tree.
    pub(super) fn read<T>(&self, place: &MessagePlace, read: impl FnOnce(&Resolved<'_>) -> T) -> T {
        read(&Resolved::new(&slice(&self.rope, place.span), place.indent, &self.basis.setup.dictionary))
    }
}
