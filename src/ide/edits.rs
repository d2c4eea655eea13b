//! Stretches of a text that is being edited.

use crate::text::Span;
use ropey::Rope;
use std::borrow::Cow;

/// How many bytes at each end of a text are as they were.
#[derive(Clone, Copy, Debug)]
pub struct Unchanged {
    pub prefix: usize,
    pub suffix: usize,
}

impl Unchanged {
    /// After no edit at all.
    pub const ALL: Self = Self { prefix: usize::MAX, suffix: usize::MAX };

    /// What both these edits and `later` ones have left alone.
    pub fn and(self, later: Self) -> Self {
        Self { prefix: self.prefix.min(later.prefix), suffix: self.suffix.min(later.suffix) }
    }

    pub fn is_all(self) -> bool {
        self.prefix == usize::MAX
    }

    /// Whether `span` lies in the unchanged end of a text that has this `length`.
    pub fn ends_with(self, span: Span, length: usize) -> bool {
        length - span.start <= self.suffix
    }
}

/// Empty for a span that does not fit.
pub fn slice(rope: &Rope, span: Span) -> Cow<'_, str> {
    rope.get_byte_slice(span.start..span.end).map_or(Cow::Borrowed(""), Cow::from)
}
