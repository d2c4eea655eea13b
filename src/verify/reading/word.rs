//! A word of a source or draft, with what it adds to its clause.

use super::sense::{Qualifier, Side};
use crate::model::Ref;
use crate::text::{Span, scan};
use crate::vocabulary::{is_empty_word, is_path, stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// Punctuation or an arrow.
    Mark,
    /// A person or session, or an unknown word with a capital.
    Name,
    Number,
    Sha,
    Ref(Ref),
    Path,
    /// A quote, code, a URL or an alias. No cue is looked for in it.
    Opaque,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Party {
    Sender,
    Recipient,
    Owner,
    Coordinator,
    /// In lower case.
    Named(String),
}

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case. For a value, a form in which two spellings of it agree.
    pub text: String,
    pub kind: Kind,
    /// In the whole source or draft.
    pub span: Span,
    /// What it adds to its clause's content. Empty for a word such as `the`.
    pub stems: Vec<String>,
    pub is_negated: bool,
    pub side: Option<Side>,
    pub qualifier: Option<Qualifier>,
}

impl Word {
    pub fn new(kind: Kind, text: String, stems: Vec<String>, span: Span) -> Self {
        Self { text, kind, span, stems, is_negated: false, side: None, qualifier: None }
    }

    /// `text` is in lower case, and need not be what is written.
    pub fn spelled(text: &str, span: Span) -> Self {
        Self::new(Kind::Plain, text.to_owned(), stems_of_word(text).collect(), span)
    }

    pub fn mark(text: &str, span: Span) -> Self {
        Self::new(Kind::Mark, text.to_owned(), Vec::new(), span)
    }

    pub fn value(kind: Kind, text: &str, span: Span) -> Self {
        Self::new(kind, text.to_lowercase(), vec![text.to_lowercase()], span)
    }

    pub fn opaque(text: &str, span: Span) -> Self {
        Self::new(Kind::Opaque, text.to_lowercase(), stems_of(text), span)
    }

    /// Its text, if it is a word of English or a mark.
    pub fn plain(&self) -> &str {
        if matches!(self.kind, Kind::Plain | Kind::Mark) { &self.text } else { "" }
    }

    pub fn is_value(&self) -> bool {
        !matches!(self.kind, Kind::Plain | Kind::Mark)
    }

    /// Whether both are values, and one could stand in the other's place.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_value() && std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }

    pub fn party(&self) -> Option<Party> {
        match self.plain() {
            "i" | "me" | "my" | "mine" | "myself" => Some(Party::Sender),
            "you" | "your" | "yours" | "yourself" => Some(Party::Recipient),
            "owner" | "maintainer" => Some(Party::Owner),
            "coord" | "coordinator" => Some(Party::Coordinator),
            _ => (self.kind == Kind::Name).then(|| Party::Named(self.text.clone())),
        }
    }
}

pub fn stems_of_word(lower: &str) -> impl Iterator<Item = String> {
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty() && !is_empty_word(part))
        .map(stem)
}

/// A path counts as its last part, since its folders are shared with many others.
pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}

pub fn stems_of(text: &str) -> Vec<String> {
    let stems = |written: &str| match written.to_lowercase() {
        lower if is_path(written) => vec![file_name(&lower).to_owned()],
        lower => stems_of_word(&lower).collect(),
    };
    scan(text).iter().flat_map(|token| stems(token.inner(text).of(text))).collect()
}
