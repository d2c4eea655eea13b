//! The things that an editor lists for a whole document.

use crate::dictionary::Kind;
use crate::text::Span;

/// A message, or a definition.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub detail: String,
    /// None for a message.
    pub kind: Option<Kind>,
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurrence {
    Declaration,
    Use,
    /// A `READY`, which cites a rule without naming it.
    Citation,
}

/// Text that may name a file. Whether it does is for the disk to say.
#[derive(Clone, Debug)]
pub struct PathMention {
    /// With its line numbers.
    pub span: Span,
    pub path: String,
    /// Line and column, counted from 1.
    pub position: Option<(u32, u32)>,
    pub is_aliased: bool,
}
