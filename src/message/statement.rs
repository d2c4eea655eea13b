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
    pub lead: Option<Lead>,
    /// What its line is listed under.
    pub header: Option<Header>,
    /// It is an item under a `TELL`, and all of it is what is told.
    pub is_passed_on: bool,
}

/// What stands before a statement on its line, and may qualify it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// The `Blocker` of `Blocker: NO deploy`.
    Label(Span),
    /// The index of the statement before the arrow of `returns floats -> DO round`.
    Arrow(usize),
    /// The index of the statement before the colon of `#5 DIRTY: DO rebase`.
    Colon(usize),
}

impl Lead {
    pub fn statement(self) -> Option<usize> {
        match self {
            Self::Label(_) => None,
            Self::Arrow(index) | Self::Colon(index) => Some(index),
        }
    }
}

/// The statement that a `- ` line or a numbered line stands under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub statement: usize,
    /// Its line ends in `:`, `THEN` or `ELSE`.
    pub is_announced: bool,
}

impl Statement {
    /// A claim with no text yet, which starts with the token at `first`.
    pub(super) fn starting_at(first: Span, marker: Marker) -> Self {
        Self {
            span: first,
            marker,
            verb: None,
            verb_span: None,
            inherits_from: None,
            is_negated: false,
            is_relay: false,
            actor: None,
            reported: None,
            body: Span::at(first.start),
            branch: Branch::None,
            scope: None,
            lead: None,
            header: None,
            is_passed_on: false,
        }
    }

    /// Takes the verb and actor of `from`, which has this index.
    pub(super) fn inherit(&mut self, from: &Statement, index: usize) {
        (self.verb, self.verb_span, self.actor) = (from.verb, from.verb_span, from.actor);
        (self.is_negated, self.is_relay, self.reported) = (from.is_negated, from.is_relay, from.reported);
        self.inherits_from = from.inherits_from.or(Some(index));
        if matches!(self.verb, Some(Verb::Def | Verb::If)) {
            (self.verb, self.verb_span) = (None, None);
        }
    }

    /// `TELL`, `WILL TELL` or `DONE TELL`.
    pub fn is_telling(&self) -> bool {
        self.is_relay || self.verb == Some(Verb::Tell)
    }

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
