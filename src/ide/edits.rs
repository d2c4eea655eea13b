//! How much of a text some edits have left alone.

use crate::text::Span;

/// The bytes at each end of a text that are as they were.
#[derive(Clone, Copy, Debug)]
pub struct Unchanged {
    pub start: usize,
    pub end: usize,
}

impl Unchanged {
    /// After no edit at all.
    pub const ALL: Self = Self { start: usize::MAX, end: usize::MAX };

    /// What both these edits and `later` ones have left alone.
    pub fn and(self, later: Self) -> Self {
        Self { start: self.start.min(later.start), end: self.end.min(later.end) }
    }

    pub fn is_all(self) -> bool {
        self.start == usize::MAX
    }

    /// Whether `span` lies in the unchanged end of a text that has this `length`.
    pub fn ends_with(self, span: Span, length: usize) -> bool {
        length - span.start <= self.end
    }
}
