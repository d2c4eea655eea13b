//! What was undone in a paste and what stays unclear, and how to say so in one line.

use crate::text::listed;
use std::collections::BTreeSet;

/// How many unclear lines are named.
const MAX_NAMED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrapping {
    Box,
    Gutter,
    Bullet,
    LineNumbers,
    QuoteMarks,
    JsonString,
    ToolCall,
    /// A tool call or transcript line with fields that no envelope keeps.
    Record,
    Tags,
    Comment,
    Escapes,
    Entities,
    /// Lines that broke at a shared right margin.
    HardWraps,
    /// A quote or clause that goes on in the next line, though there was room for it.
    Breaks,
}

impl Wrapping {
    fn name(self) -> &'static str {
        match self {
            Self::Box => "a box",
            Self::Gutter => "a gutter",
            Self::Bullet => "a terminal's bullet",
            Self::LineNumbers => "line numbers",
            Self::QuoteMarks => "quote marks",
            Self::JsonString => "JSON quoting",
            Self::ToolCall | Self::Record => "a tool call",
            Self::Tags => "wrapper tags",
            Self::Comment => "a comment's fence",
            Self::Escapes => "escaped line breaks",
            Self::Entities => "HTML entities",
            Self::HardWraps => "hard wraps",
            Self::Breaks => "a line break inside a statement",
        }
    }
}

#[derive(Debug, Default)]
pub struct PasteReport {
    undone: BTreeSet<Wrapping>,
    /// Lines that were joined to the one above on the evidence of the margin alone, counted from 0.
    pub(super) guessed: Vec<usize>,
    /// Lines that may continue the one above, and were left apart.
    pub(super) unclear: Vec<usize>,
}

impl PasteReport {
    pub(super) fn add(&mut self, wrapping: Wrapping) {
        self.undone.insert(wrapping);
    }

    pub fn is_empty(&self) -> bool {
        self.undone.is_empty() && self.unclear.is_empty()
    }

    pub fn has_undone(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether the text came through something that wraps lines.
    pub(super) fn is_from_screen(&self) -> bool {
        use Wrapping::{Box, Bullet, Gutter, LineNumbers, QuoteMarks};
        self.undone.iter().any(|undone| matches!(undone, Box | Gutter | Bullet | LineNumbers | QuoteMarks))
    }

    /// Whether copying did it. A break where there was room is the writer's.
    pub fn is_pasted(&self) -> bool {
        self.undone.iter().any(|&undone| undone != Wrapping::Breaks)
    }

    /// Whether the cleaned text is surely the message, and all of it.
    pub fn is_certain(&self) -> bool {
        let is_sure =
            |wrapping| !matches!(wrapping, &(Wrapping::Record | Wrapping::Comment | Wrapping::Breaks));
        self.guessed.is_empty() && self.unclear.is_empty() && self.undone.iter().all(is_sure)
    }

    /// Adds the report of a message that starts on `line`.
    pub fn merge(&mut self, other: &Self, line: usize) {
        self.undone.extend(&other.undone);
        self.guessed.extend(other.guessed.iter().map(|own| own + line));
        self.unclear.extend(other.unclear.iter().map(|own| own + line));
    }

    /// "a box and hard wraps".
    pub fn undone(&self) -> String {
        let mut names: Vec<_> = self.undone.iter().map(|wrapping| wrapping.name()).collect();
        names.dedup();
        listed(names, "and")
    }

    pub fn note(&self) -> Option<String> {
        let undone = (!self.undone.is_empty()).then(|| format!("Undid {} in the paste.", self.undone()));
        let guessed = named(&self.guessed).map(|lines| {
            format!(
                "Only the margin says that {lines} continued the line above, so the reading may be wrong."
            )
        });
        let unclear = named(&self.unclear).map(|lines| {
            format!("It is unclear whether {lines} continued the line above; nothing was joined there, so the reading may be wrong.")
        });
        let sentences: Vec<String> = [undone, guessed, unclear].into_iter().flatten().collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// "lines 3 and 7".
fn named(lines: &[usize]) -> Option<String> {
    let mut lines = lines.to_vec();
    lines.dedup();
    let more = (lines.len() > MAX_NAMED).then(|| format!("{} more", lines.len() - MAX_NAMED));
    let numbers = lines.iter().take(MAX_NAMED).map(|line| (line + 1).to_string()).chain(more);
    (!lines.is_empty())
        .then(|| format!("line{} {}", if lines.len() > 1 { "s" } else { "" }, listed(numbers, "and")))
}
