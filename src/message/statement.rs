//! A statement, and the conditions that govern it.

use super::layout::Marker;
use crate::text::Span;
use crate::vocabulary::{Keyword, Verb};

#[derive(Clone, Debug)]
pub struct Statement {
    /// As written, with its own clauses.
    pub span: Span,
    /// The marker of its line.
    pub marker: Marker,
    /// Written here or inherited. None for a claim.
    pub verb: Option<Verb>,
    /// Where the verb is written, which for an inherited verb is in an earlier statement.
    pub verb_span: Option<Span>,
    /// The statement whose verb this one takes, if it has none of its own.
    pub inherits_from: Option<usize>,
    /// `WILL NOT` or `DO NOT`.
    pub is_negated: bool,
    /// `WILL TELL` or `DONE TELL`.
    pub is_relay: bool,
    /// Who acts, where that is not the verb's default.
    pub actor: Option<Span>,
    /// The `@who` of `@who: x`.
    pub reported: Option<Span>,
    /// The text between the verb and the first clause.
    pub body: Span,
    pub branch: Branch,
    /// The innermost condition, as an index into the message's conditions.
    pub scope: Option<usize>,
}

impl Statement {
    /// Whether it forbids, pauses or refrains from something.
    pub fn is_negative(&self) -> bool {
        self.is_negated || matches!(self.verb, Some(Verb::No | Verb::Hold))
    }

    /// The written verb with its `NOT` or `TELL`, up to the text.
    pub fn head(&self) -> Option<Span> {
        self.written_verb()
            .filter(|&(verb, _)| verb != Verb::If)
            .map(|(_, verb)| Span::new(verb.start, self.body.start.max(verb.end)))
    }

    /// The verb, if it is written in this statement.
    pub fn written_verb(&self) -> Option<(Verb, Span)> {
        self.verb.zip(self.verb_span).filter(|_| self.inherits_from.is_none())
    }
}

/// What introduces a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    None,
    /// The `THEN` of an `IF` or of a leading clause.
    Then,
    Else,
    /// A `THEN` that only says "afterwards".
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConditionKind {
    /// Never [`Keyword::Then`]. For `ELSE`, the text is that of its `IF`.
    Clause(Keyword),
    /// A `- ` line under a `HOLD`, which is the statement with this index.
    Hold(usize),
}

/// One link in a chain of conditions. Statements share links, so inheriting costs nothing.
#[derive(Clone, Debug)]
pub struct Condition {
    /// Its place among the message's conditions.
    pub index: usize,
    pub kind: ConditionKind,
    /// Where its keyword is written.
    pub keyword: Span,
    pub text: Span,
    /// The enclosing condition.
    pub parent: Option<usize>,
    /// The statement that wrote it.
    pub owner: usize,
    /// An `IF` that opens a statement and has not met its `THEN`.
    pub lacks_then: bool,
    /// `ONLY IF` or `ONLY WHEN`.
    pub is_only: bool,
}

impl Condition {
    pub fn is(&self, keyword: Keyword) -> bool {
        self.kind == ConditionKind::Clause(keyword)
    }
}
