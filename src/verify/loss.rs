//! What `verify` reports.

use crate::text::Span;
use serde::{Serialize, Serializer};

/// Something in the source that the draft lacks or changes, or an identifier that the draft invents.
#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub kind: LossKind,
    pub text: String,
    /// That of `span`, counted from 1.
    pub line: usize,
    /// What the draft has in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
    /// For a difference in meaning, the source's whole sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
    /// In the source, or for an invented identifier in the draft.
    #[serde(skip)]
    pub span: Span,
    /// Where `near` is written in the draft.
    #[serde(skip)]
    pub near_span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossKind {
    Identifier(IdentifierKind),
    Meaning(MeaningKind),
    Invented,
    /// The text of this and the next says why little was compared, and quotes nothing.
    Empty,
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IdentifierKind {
    Sha,
    Ref,
    Line,
    Number,
    Time,
    /// A colour, a hexadecimal number or a UUID.
    Id,
    Quote,
    Path,
    Branch,
    Command,
    Url,
    Actor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeaningKind {
    Request,
    Prohibition,
    Question,
    Commitment,
    Warning,
    Claim,
    Condition,
    Polarity,
    Status,
    Qualifier,
    Reference,
    Owner,
    Decision,
    Order,
}

impl Loss {
    pub(super) fn new(kind: LossKind, text: &str, span: Span) -> Self {
        let text = span.of(text).to_owned();
        Self { kind, text, line: 0, near: None, sentence: None, span, near_span: None }
    }

    pub(super) fn empty(what: &str) -> Self {
        Self { text: format!("the {what} is empty"), ..Self::new(LossKind::Empty, "", Span::at(0)) }
    }

    pub(super) fn too_large(cause: &str) -> Self {
        Self { text: format!("too-large: {cause}"), ..Self::new(LossKind::TooLarge, "", Span::at(0)) }
    }

    /// The source's sentence, or else the lost text, on one line and cut to `length`.
    pub fn quotation(&self, length: usize) -> String {
        let quoted = crate::text::cut(self.sentence.as_ref().unwrap_or(&self.text), length);
        quoted.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl LossKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Identifier(kind) => kind.name(),
            Self::Meaning(kind) => kind.name(),
            Self::Invented => "invented",
            Self::Empty => "empty",
            Self::TooLarge => "too-large",
        }
    }
}

impl Serialize for LossKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl IdentifierKind {
    fn name(self) -> &'static str {
        match self {
            Self::Sha => "sha",
            Self::Ref => "ref",
            Self::Line => "line",
            Self::Number => "number",
            Self::Time => "time",
            Self::Id => "id",
            Self::Quote => "quote",
            Self::Path => "path",
            Self::Branch => "branch",
            Self::Command => "command",
            Self::Url => "url",
            Self::Actor => "actor",
        }
    }
}

impl MeaningKind {
    fn name(self) -> &'static str {
        match self {
            Self::Request => "request",
            Self::Prohibition => "prohibition",
            Self::Question => "question",
            Self::Commitment => "commitment",
            Self::Warning => "warning",
            Self::Claim => "claim",
            Self::Condition => "condition",
            Self::Polarity => "polarity",
            Self::Status => "status",
            Self::Qualifier => "qualifier",
            Self::Reference => "reference",
            Self::Owner => "owner",
            Self::Decision => "decision",
            Self::Order => "order",
        }
    }
}
