//! What is kept of each message of an open thread, so that an edit re-reads only those it touches.

use crate::limits;
use crate::lint::{Context, EarlierDefs, FileCheck, Finding, MessageReport, lint_message, thread_findings};
use crate::message::{Margin, first_indent, split_thread};
use crate::model::{AtomKind, Model};
use crate::text::{Span, may_spell};
use crate::vocabulary::Key;
use ropey::Rope;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct ThreadIndex {
    pub margin: Margin,
    /// Never empty once built. The first starts at 0, and each ends where the next starts.
    messages: Vec<IndexedMessage>,
    length: usize,
    earlier: EarlierDefs,
}

#[derive(Debug)]
struct IndexedMessage {
    start: usize,
    report: MessageReport,
    /// Whether its findings were dropped, since those before it already pass the limit.
    is_forgotten: bool,
    /// One a line.
    mentions: Box<str>,
}

impl IndexedMessage {
    /// `weight` counts the findings that are kept before it, so that memory has a bound.
    fn within_limit(mut self, weight: &mut usize) -> Self {
        if *weight > limits::FINDINGS && self.report.weight() > 0 {
            self.report.forget_findings();
            self.is_forgotten = true;
        }
        *weight += self.report.weight();
        self
    }
}

/// How many bytes at each end of a text some edits left alone.
#[derive(Clone, Copy, Debug)]
pub struct Unchanged {
    pub start: usize,
    pub end: usize,
}

pub fn slice(rope: &Rope, span: Span) -> Cow<'_, str> {
    rope.get_byte_slice(span.start..span.end).map_or(Cow::Borrowed(""), Cow::from)
}

impl ThreadIndex {
    pub fn new(rope: &Rope, context: Context<'_>) -> Self {
        let mut index = Self { margin: margin_of(rope), length: rope.len_bytes(), ..Self::default() };
        let (text, mut weight) = (Cow::from(rope), 0);
        for (number, span) in split_thread(&text, index.margin).into_iter().enumerate() {
            let message =
                index.analyze(span.of(&text), span.start, number, context).within_limit(&mut weight);
            index.earlier.add(number, &message.report);
            index.messages.push(message);
        }
        index
    }

    pub fn update(&mut self, rope: &Rope, unchanged: Unchanged, context: Context<'_>) {
        if self.messages.is_empty() || margin_of(rope) != self.margin {
            *self = Self::new(rope, context);
            return;
        }
        // An edit to a separator line may join its message to the one before.
        let line_start = rope.line_to_byte(rope.byte_to_line(unchanged.start.min(rope.len_bytes())));
        let touched =
            self.number_at(line_start.saturating_sub(1))..self.number_at(self.length - unchanged.end) + 1;
        let (old_length, new_length) = (self.length, rope.len_bytes());
        self.length = new_length;
        for later in &mut self.messages[touched.end..] {
            later.start = later.start + new_length - old_length;
        }
        let region = Span::new(self.start(touched.start), self.start(touched.end));
        let (text, mut weight) = (slice(rope, region), 0);
        let spans = split_thread(&text, self.margin).into_iter().zip(touched.start..);
        let fresh: Vec<_> = spans
            .map(|(span, number)| {
                self.analyze(span.of(&text), region.start + span.start, number, context)
                    .within_limit(&mut weight)
            })
            .collect();
        self.replace(touched, fresh, rope, context);
        self.recall(rope, context);
    }

    /// Reads again the forgotten messages that an edit has brought back under the limit.
    fn recall(&mut self, rope: &Rope, context: Context<'_>) {
        let Some(last) = self.messages.iter().rposition(|message| message.is_forgotten) else { return };
        let mut weight = 0;
        for number in 0..=last {
            if self.messages[number].is_forgotten {
                self.messages[number] = self.analyze(
                    &slice(rope, self.span(number)),
                    self.messages[number].start,
                    number,
                    context,
                );
            }
            weight += self.messages[number].report.weight();
            if weight > limits::FINDINGS {
                break;
            }
        }
    }

    /// Puts `fresh` in, and re-reads the messages for which an earlier `DEF` has come or gone.
    fn replace(
        &mut self,
        touched: Range<usize>,
        fresh: Vec<IndexedMessage>,
        rope: &Rope,
        context: Context<'_>,
    ) {
        let old = &self.messages[touched.clone()];
        let has_same_defs = |(a, b): (&IndexedMessage, &IndexedMessage)| a.report.defs().eq(b.report.defs());
        if old.len() == fresh.len() && old.iter().zip(&fresh).all(has_same_defs) {
            self.messages.splice(touched, fresh);
            return;
        }
        let defs = old.iter().chain(&fresh).flat_map(|message| message.report.defs());
        let changed: FxHashSet<String> = defs.map(|(key, _)| key.to_owned()).collect();
        let fresh_numbers = touched.start..touched.start + fresh.len();
        self.messages.splice(touched, fresh);
        self.earlier = EarlierDefs::default();
        for (number, message) in self.messages.iter().enumerate() {
            self.earlier.add(number, &message.report);
        }
        let mut weight = 0;
        let last = if changed.is_empty() { fresh_numbers.end } else { self.messages.len() };
        for number in fresh_numbers.start..last {
            let text = slice(rope, self.span(number));
            // A search is quicker than a reading only for a few names.
            let may_name = || changed.len() > 16 || changed.iter().any(|key| may_spell(&text, key));
            if fresh_numbers.contains(&number) || may_name() {
                self.messages[number] = self
                    .analyze(&text, self.messages[number].start, number, context)
                    .within_limit(&mut weight);
            }
        }
    }

    fn analyze(&self, text: &str, start: usize, number: usize, context: Context<'_>) -> IndexedMessage {
        let model = Model::new(text, self.margin, context.dictionary);
        let report = lint_message(&model, context, &self.earlier, number);
        IndexedMessage { start, report, is_forgotten: false, mentions: mentions(&model).into() }
    }

    pub fn findings(&self, file: &FileCheck<'_>) -> Vec<Finding> {
        thread_findings(self.messages.iter().map(|message| (message.start, &message.report)), file)
    }

    pub fn number_at(&self, offset: usize) -> usize {
        self.messages.partition_point(|message| message.start <= offset).saturating_sub(1)
    }

    pub fn span(&self, number: usize) -> Span {
        Span::new(self.start(number), self.start(number + 1))
    }

    /// The text's length, for the message after the last.
    fn start(&self, number: usize) -> usize {
        self.messages.get(number).map_or(self.length, |message| message.start)
    }

    /// What the thread mentions, from message `number` backwards and then forwards.
    pub fn mentions_near(&self, number: usize) -> impl Iterator<Item = &str> + Clone {
        let (before, after) = self.messages.split_at((number + 1).min(self.messages.len()));
        before.iter().rev().chain(after).flat_map(|message| message.mentions.lines())
    }
}

fn margin_of(rope: &Rope) -> Margin {
    Margin { quote_depth: 0, indent: first_indent(rope.lines().map(|line| line.chars())) }
}

/// The pull requests, actors and commits that completion remembers of a message.
pub fn mentions(model: &Model<'_>) -> String {
    let spans = model.notation.iter().filter_map(|found| match found.kind {
        AtomKind::Ref(_) | AtomKind::Actor(_) => Some(found.span),
        AtomKind::Pair { key: Key::Head | Key::Has | Key::Contains | Key::By, value, .. } => Some(value),
        _ => None,
    });
    spans.flat_map(|span| [span.of(model.text()), "\n"]).collect()
}
