//! Threads, messages and statements. Parsing cannot fail, and it needs no dictionary.

mod actor;
mod envelope;
mod layout;
mod margin;
mod markup;
mod parser;
mod per_message;
mod statement;
mod thread;

pub use actor::actor_length;
pub use envelope::{Envelope, PROSE_MARK, is_boundary};
pub use layout::{Line, LineKind, Marker};
pub use margin::Margin;
pub use markup::edit_markup;
pub use per_message::{Changed, PerMessage};
pub use statement::{Branch, Condition, ConditionKind, Header, Lead, Statement};
pub use thread::{
    MessagePlace, first_indent, is_thread, margin_in, messages_in_markdown, messages_of, split_thread,
};

use crate::limits::MESSAGE_BYTES;
use crate::text::{Span, Token};
use crate::vocabulary::{Keyword, Verb};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// One parsed message. All spans are offsets in its own text, which starts with its envelope.
#[derive(Debug, Default)]
pub struct Message<'t> {
    pub text: &'t str,
    pub margin: Margin,
    pub envelope: Envelope<'t>,
    /// What follows the envelope.
    pub body: Span,
    fences: Vec<Span>,
    /// The lines that hold something, in order.
    pub lines: Vec<Line>,
    pub tokens: Vec<Token>,
    pub statements: Vec<Statement>,
    pub conditions: Vec<Condition>,
    /// Each clause word that acts as one, with the statement that it belongs to.
    pub keywords: Vec<(Span, Keyword, usize)>,
}

impl<'t> Message<'t> {
    /// Parses one of the spans that [`split_thread`] gives.
    pub fn parse(text: &'t str, margin: Margin) -> Self {
        let (envelope, body) = Envelope::read(text, margin);
        if text.len() > MESSAGE_BYTES {
            let lines = layout::unread_lines(text, body, margin);
            return Self { text, margin, envelope, body, lines, ..Self::default() };
        }
        let (lines, tokens, fences) = layout::read_lines(text, body, margin);
        let (statements, conditions, keywords) =
            (Vec::with_capacity(lines.len().min(64)), Vec::new(), Vec::new());
        let mut message =
            Self { text, margin, envelope, body, fences, lines, tokens, statements, conditions, keywords };
        if message.envelope.is_prose() {
            let body = message.lines.iter_mut().filter(|line| line.kind == LineKind::Statements);
            body.for_each(|line| {
                (line.kind, line.span) = (LineKind::Prose, margin.unquoted(line.whole, text).trimmed(text))
            });
        } else {
            parser::parse_statements(&mut message);
        }
        message
    }

    /// It is the same for a sent message in a transcript and in a saved log. None for one without a time.
    pub fn identity(&self) -> Option<u64> {
        let ends = ["from", "to"].map(|key| self.envelope.get(key));
        let words: Vec<&str> = self.body.of(self.text).split_whitespace().collect();
        Some(BuildHasherDefault::<DefaultHasher>::default().hash_one((self.envelope.get("at")?, ends, words)))
    }

    /// One line of words, with no envelope, headline or statement.
    pub fn of_prose(text: &'t str) -> Self {
        let (span, tokens) = (Span::whole(text), crate::text::scan(text));
        let line = Line {
            kind: LineKind::Prose,
            marker: Marker::None,
            indent: 0,
            whole: span,
            span,
            tokens: 0..tokens.len(),
        };
        Self { text, body: span, lines: vec![line], tokens, ..Self::default() }
    }

    /// Such a message is not parsed. It has a headline, and the rest is one line of code.
    pub fn is_too_large(&self) -> bool {
        self.text.len() > MESSAGE_BYTES
    }

    pub fn headline(&self) -> Option<&Line> {
        self.lines.first().filter(|line| line.kind == LineKind::Headline)
    }

    /// Whether a line is read as statements, which a headline is if it starts with a verb.
    pub fn has_statements(&self, line: &Line) -> bool {
        !self.statements_in(line.span).is_empty()
    }

    /// The verb that is written at the start of a line's first statement, or the `IF` that opens it.
    pub fn opening_verb(&self, line: &Line) -> Option<Verb> {
        let first = self.statements_in(line.span).first()?;
        let is_if = || self.tokens_of(line).first().is_some_and(|token| self.word(token) == "IF");
        is_if().then_some(Verb::If).or(first.written_verb().map(|(verb, _)| verb))
    }

    /// Whether a line is a `WHEN`, `UNTIL` or `UNLESS` clause that governs nothing on it, and announces no list.
    pub fn is_bare_clause(&self, line: &Line) -> bool {
        let tokens = self.tokens_of(line);
        let keyword = |token: &Token| Keyword::parse(token.span.bytes(self.text));
        let mut clause = tokens.iter().take_while(|token| !token.is_outer(';'));
        matches!(tokens.first().and_then(keyword), Some(Keyword::When | Keyword::Until | Keyword::Unless))
            && self.opening_verb(line).is_none()
            && self.statements_in(line.span).first().is_none_or(|first| first.branch != Branch::Then)
            && !clause.any(|token| keyword(token) == Some(Keyword::Then))
            && !tokens.last().is_some_and(|last| last.is(':'))
    }

    /// A line of a code block, with its own indent.
    pub fn code_of(&self, line: &Line) -> &'t str {
        self.margin.unquoted(line.whole, self.text).of(self.text).trim_end()
    }

    pub fn is_in_fence(&self, offset: usize) -> bool {
        self.fences.iter().any(|fence| fence.touches(offset))
    }

    pub fn tokens_in(&self, span: Span) -> &[Token] {
        span.select(&self.tokens, |token| token.span)
    }

    pub fn tokens_of(&self, line: &Line) -> &[Token] {
        &self.tokens[line.tokens.clone()]
    }

    pub fn statements_in(&self, span: Span) -> &[Statement] {
        span.select(&self.statements, |statement| statement.span)
    }

    pub fn line_at(&self, offset: usize) -> Option<&Line> {
        let index = self.lines.partition_point(|line| line.whole.end < offset);
        self.lines.get(index).filter(|line| line.whole.touches(offset))
    }

    pub fn statement_at(&self, offset: usize) -> Option<&Statement> {
        Span::find(offset, &self.statements, |statement| statement.span)
    }

    /// The conditions that govern a statement, innermost first.
    pub fn conditions_of(&self, statement: &Statement) -> impl Iterator<Item = &Condition> {
        let first = statement.scope.map(|index| &self.conditions[index]);
        std::iter::successors(first, |condition| condition.parent.map(|index| &self.conditions[index]))
    }

    pub fn word(&self, token: &Token) -> &'t str {
        token.span.of(self.text)
    }
}
