//! What is kept of each message of an open thread, so that an edit re-reads only those it touches.

use super::edits::{Unchanged, slice};
use super::memo::Memo;
use crate::limits;
use crate::lint::{Context, EarlierDefs, MessageReport, lint_message};
use crate::message::{Margin, MessagePlace, first_indent, split_thread};
use crate::model::{AtomKind, Model};
use crate::text::{Span, may_spell};
use crate::vocabulary::Key;
use ropey::Rope;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

#[derive(Debug, Default)]
pub struct ThreadIndex {
    /// Where the thread starts in its document. Only a fence's is not 0.
    pub offset: usize,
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
    memo: OnceLock<Box<Memo>>,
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

impl ThreadIndex {
    pub fn new(rope: &Rope, context: Context<'_>) -> Self {
        Self::of(&Cow::from(rope), margin_of(rope), context, &mut 0)
    }

    /// `weight` counts the findings that have been kept in this reading of the document.
    pub fn of(text: &str, margin: Margin, context: Context<'_>, weight: &mut usize) -> Self {
        let mut index = Self { margin, length: text.len(), ..Self::default() };
        for (number, span) in split_thread(text, margin).into_iter().enumerate() {
            let message = index.analyze(span.of(text), span.start, number, context).within_limit(weight);
            index.earlier.add(number, &message.report);
            index.messages.push(message);
        }
        index
    }

    /// For a thread that is a whole document.
    pub fn update(&mut self, rope: &Rope, unchanged: Unchanged, context: Context<'_>) {
        if self.messages.is_empty() || margin_of(rope) != self.margin {
            *self = Self::new(rope, context);
            return;
        }
        // An edit to a separator line may join its message to the one before.
        let line_start = rope.line_to_byte(rope.byte_to_line(unchanged.prefix.min(rope.len_bytes())));
        let touched =
            self.number_at(line_start.saturating_sub(1))..self.number_at(self.length - unchanged.suffix) + 1;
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
        if self.has_forgotten() {
            self.recall(rope, context, &mut 0);
        }
    }

    pub fn has_forgotten(&self) -> bool {
        self.messages.iter().any(|message| message.is_forgotten)
    }

    /// Reads again the forgotten messages that an edit has brought back under the limit. `weight` counts the
    /// findings of the document so far.
    pub fn recall(&mut self, rope: &Rope, context: Context<'_>, weight: &mut usize) {
        for number in 0..self.messages.len() {
            if *weight > limits::FINDINGS {
                break;
            }
            if self.messages[number].is_forgotten {
                let text = slice(rope, self.place(number).span);
                self.messages[number] = self.analyze(&text, self.messages[number].start, number, context);
            }
            *weight += self.messages[number].report.weight();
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
        IndexedMessage {
            start,
            report,
            is_forgotten: false,
            mentions: mentions(&model).into(),
            memo: OnceLock::new(),
        }
    }

    /// For a dictionary whose definitions have only moved. Findings may point at them, and nothing else does.
    pub fn follow_definitions(&mut self, rope: &Rope, context: Context<'_>) {
        for number in 0..self.messages.len() {
            let message = &mut self.messages[number];
            message.memo.get_mut().into_iter().for_each(|memo| _ = memo.occurrences.take());
            if message.report.has_findings() {
                let text = slice(rope, self.place(number).span);
                self.messages[number].report = self.analyze(&text, 0, number, context).report;
            }
        }
    }

    /// Each message's report, with its offset in the document.
    pub fn reports(&self) -> impl Iterator<Item = (usize, &MessageReport)> + Clone {
        self.messages.iter().map(|message| (self.offset + message.start, &message.report))
    }

    /// Where it stands in its document.
    pub fn whole(&self) -> Span {
        Span::new(0, self.length).shifted(self.offset)
    }

    /// The numbers of the messages that a span of the document touches.
    pub fn numbers_in(&self, span: Span) -> Range<usize> {
        let [first, last] = [span.start, span.end].map(|end| self.number_at(end.saturating_sub(self.offset)));
        first..last + 1
    }

    pub fn place(&self, number: usize) -> MessagePlace {
        MessagePlace { span: self.span(number).shifted(self.offset), margin: self.margin, number }
    }

    pub fn memo(&self, number: usize) -> &Memo {
        self.messages[number].memo.get_or_init(Box::default)
    }

    fn number_at(&self, offset: usize) -> usize {
        self.messages.partition_point(|message| message.start <= offset).saturating_sub(1)
    }

    fn span(&self, number: usize) -> Span {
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
fn mentions(model: &Model<'_>) -> String {
    let spans = model.notation.iter().filter_map(|found| match found.kind {
        AtomKind::Ref(_) | AtomKind::Actor(_) => Some(found.span),
        AtomKind::Pair { key: Key::Head | Key::Has | Key::Contains | Key::By, value, .. } => Some(value),
        _ => None,
    });
    spans.flat_map(|span| [span.of(model.text()), "\n"]).collect()
}
