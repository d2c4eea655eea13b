//! An open document: its text, its dictionary, and what is known about it.

use super::completion::{self, Completions};
use super::highlight::{self, Role};
use super::hover::{self, Hover};
use super::thread_index::{ThreadIndex, Unchanged, slice};
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::lint::{Context, FileCheck, Finding, lint_dictionary};
use crate::resolve::Resolved;
use crate::text::Span;
use jiff::civil::Date;
use ropey::Rope;
use std::sync::Arc;

#[derive(Debug)]
pub struct Document {
    rope: Rope,
    /// Set from an edit until the next [`Document::analyze`].
    unchanged: Option<Unchanged>,
    dictionary: Arc<Dictionary>,
    today: Date,
    analysis: Analysis,
}

#[derive(Debug)]
enum Analysis {
    Thread(ThreadIndex),
    Dictionary(Arc<DictionaryFile>),
}

impl Document {
    /// A document that is not analyzed yet.
    pub fn new(text: &str) -> Self {
        let analysis = Analysis::Thread(ThreadIndex::default());
        Self {
            rope: Rope::from_str(text),
            unchanged: None,
            dictionary: Arc::default(),
            today: Date::MIN,
            analysis,
        }
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// Whether analyzing with these would change nothing.
    pub fn is_current(&self, dictionary: &Arc<Dictionary>, today: Date) -> bool {
        self.unchanged.is_none() && Arc::ptr_eq(&self.dictionary, dictionary) && self.today == today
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

    /// Reads the text as a thread. With the same dictionary and date, only what was edited is read.
    pub fn analyze(&mut self, dictionary: Arc<Dictionary>, today: Date) {
        let is_same_context = Arc::ptr_eq(&self.dictionary, &dictionary) && self.today == today;
        let context = Context { dictionary: &dictionary, today };
        // Taken out first, so that a panic leaves an index that the next call rebuilds.
        let previous = std::mem::replace(&mut self.analysis, Analysis::Thread(ThreadIndex::default()));
        self.analysis = Analysis::Thread(match (previous, self.unchanged.take()) {
            (Analysis::Thread(mut index), Some(unchanged)) if is_same_context => {
                index.update(&self.rope, unchanged, context);
                index
            }
            _ => ThreadIndex::new(&self.rope, context),
        });
        (self.dictionary, self.today) = (dictionary, today);
    }

    /// Takes `file`, one of the files of `dictionary`, as the reading of the text.
    pub fn analyze_as_dictionary(
        &mut self,
        file: Arc<DictionaryFile>,
        dictionary: Arc<Dictionary>,
        today: Date,
    ) {
        (self.analysis, self.unchanged) = (Analysis::Dictionary(file), None);
        (self.dictionary, self.today) = (dictionary, today);
    }

    pub fn findings(&self) -> Vec<Finding> {
        let context = Context { dictionary: &self.dictionary, today: self.today };
        match &self.analysis {
            Analysis::Thread(index) => index.findings(&FileCheck { context, guessed_text: None }),
            Analysis::Dictionary(file) => lint_dictionary(file, context),
        }
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        match &self.analysis {
            Analysis::Dictionary(file) => hover::in_dictionary(file, &self.dictionary, offset),
            Analysis::Thread(index) => self.with_message(index, offset, |resolved, start| {
                let found = hover::in_message(resolved, offset - start)?;
                Some(Hover { span: found.span.shifted(start), ..found })
            }),
        }
    }

    pub fn completions(&self, offset: usize) -> Completions {
        match &self.analysis {
            Analysis::Dictionary(file) => completion::in_dictionary(file, &self.dictionary, offset),
            Analysis::Thread(index) => self.with_message(index, offset, |resolved, start| {
                let found = completion::in_message(
                    resolved,
                    offset - start,
                    index.mentions_near(index.number_at(offset)),
                );
                Completions { span: found.span.shifted(start), ..found }
            }),
        }
    }

    /// The highlights of the messages that `span` touches.
    pub fn highlights(&self, span: Span) -> Vec<(Span, Role)> {
        let Analysis::Thread(index) = &self.analysis else { return Vec::new() };
        let of_message = |number| {
            self.with_message(index, index.span(number).start, |resolved, start| {
                highlight::in_message(resolved)
                    .into_iter()
                    .map(move |(span, role)| (span.shifted(start), role))
            })
        };
        (index.number_at(span.start)..=index.number_at(span.end)).flat_map(of_message).collect()
    }

    /// Parses the message at `offset` afresh, which takes microseconds and saves keeping its tree.
    fn with_message<T>(
        &self,
        index: &ThreadIndex,
        offset: usize,
        read: impl FnOnce(&Resolved<'_>, usize) -> T,
    ) -> T {
        let span = index.span(index.number_at(offset));
        read(&Resolved::new(&slice(&self.rope, span), index.indent, &self.dictionary), span.start.min(offset))
    }
}
