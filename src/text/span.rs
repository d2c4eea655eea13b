//! A range of bytes in a text.

use super::is_space;

/// A half-open byte range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end: end.max(start) }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn whole(text: &str) -> Self {
        Self::new(0, text.len())
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The text under the span; empty if the span does not fit, so that slicing never panics.
    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or("")
    }

    /// As [`Span::of`], without the cost of checking for character boundaries.
    pub fn bytes(self, text: &str) -> &[u8] {
        text.as_bytes().get(self.start..self.end).unwrap_or(&[])
    }

    pub fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }

    /// Like [`Span::contains`], but a cursor just after the last character counts.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    /// From this span's start to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// Without the first `bytes`.
    pub fn skip(self, bytes: usize) -> Self {
        Self::new((self.start + bytes).min(self.end), self.end)
    }

    /// Without leading and trailing spaces.
    pub fn trimmed(self, text: &str) -> Self {
        self.trimmed_of(text, is_space)
    }

    pub fn trimmed_of(self, text: &str, unwanted: impl Fn(char) -> bool) -> Self {
        let rest = self.of(text).trim_start_matches(&unwanted);
        let start = self.end - rest.len();
        Self::new(start, start + rest.trim_end_matches(&unwanted).len())
    }

    /// The items of a sorted, non-overlapping list that start inside this span.
    pub fn select<T>(self, items: &[T], span_of: impl Fn(&T) -> Span) -> &[T] {
        let first = items.partition_point(|item| span_of(item).start < self.start);
        let rest = &items[first..];
        &rest[..rest.partition_point(|item| span_of(item).start < self.end)]
    }

    /// The item of a sorted, non-overlapping list that holds `offset`.
    pub fn find<T>(offset: usize, items: &[T], span_of: impl Fn(&T) -> Span) -> Option<&T> {
        let index = items.partition_point(|item| span_of(item).end <= offset);
        items.get(index).filter(|item| span_of(item).contains(offset))
    }
}
