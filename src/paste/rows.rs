//! The lines of a paste, each of which remembers where it came from.

use crate::message::{Margin, Message, is_boundary};
use crate::text::{Fence, is_space, lines};
use crate::vocabulary::Verb;

#[derive(Clone, Debug)]
pub struct Row {
    pub text: String,
    /// Its line in the pasted message.
    pub origin: usize,
}

impl From<(&str, usize)> for Row {
    fn from((text, origin): (&str, usize)) -> Self {
        Self { text: text.to_owned(), origin }
    }
}

impl Row {
    /// Other text from the same line.
    pub fn with(&self, text: &str) -> Self {
        (text, self.origin).into()
    }

    /// A row for each line of `text`.
    pub fn with_lines(&self, text: &str) -> Vec<Self> {
        lines(text).map(|line| self.with(line.of(text))).collect()
    }

    /// As [`Row::with`], for text that has an envelope of its own and so must not start another message.
    pub fn with_content(&self, text: &str) -> Self {
        if is_boundary(text, 0) { self.with(&format!("  {text}")) } else { self.with(text) }
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim_matches(is_space)
    }

    pub fn is_blank(&self) -> bool {
        self.trimmed().is_empty()
    }

    /// The characters before its first visible one.
    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|&c| is_space(c)).count()
    }
}

pub fn text_of(rows: &[Row]) -> String {
    rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>().join("\n")
}

pub fn filled(rows: &[Row]) -> impl Iterator<Item = &Row> + Clone {
    rows.iter().filter(|row| !row.is_blank())
}

/// Without blank rows at either end, or the indent that all rows share.
pub fn tidied(mut rows: Vec<Row>) -> Vec<Row> {
    rows.truncate(rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| row.is_blank()).count());
    if let Some(first) = rows.first_mut().filter(|first| first.text.starts_with('\u{feff}')) {
        first.text.remove(0);
    }
    let shared = filled(&rows).map(Row::indent).min().unwrap_or(0);
    for row in &mut rows {
        row.text.drain(..row.text.chars().take(shared).map(char::len_utf8).sum::<usize>());
    }
    rows
}

/// Each row, and whether it is part of a code block. A fence on the first row holds the paste, not code.
pub fn with_code(rows: &[Row]) -> impl Iterator<Item = (&Row, bool)> {
    let mut open: Option<Fence> = None;
    rows.iter().enumerate().map(move |(index, row)| {
        let was_open = open.is_some();
        open = match open {
            Some(fence) => (!fence.is_closed_by(&row.text)).then_some(fence),
            None => Fence::open(&row.text).filter(|_| index > 0 && row.trimmed().starts_with('`')),
        };
        (row, was_open || open.is_some())
    })
}

/// The verbs that open lines.
pub fn opening_verbs(rows: &[Row]) -> Vec<Verb> {
    let text = text_of(rows);
    let message = Message::parse(&text, Margin::default());
    message.lines.iter().filter_map(|line| message.opening_verb(line)).collect()
}

/// Whether more lines open with a verb in `after`. It is the proof that a mark hid statements.
pub fn reveals(before: &[Row], after: &[Row]) -> bool {
    opening_verbs(after).len() > opening_verbs(before).len()
}
