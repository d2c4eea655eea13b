//! One logged message, and how it is written into a thread.

use super::arm::Arm;
use super::calls::Call;
use crate::dictionary::Dictionary;
use crate::limits::MESSAGE_BYTES;
use crate::message::{Envelope, PROSE_MARK, is_boundary};
use crate::model::Model;
use crate::text::{Span, Visible, cut, is_space, lines};
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::sync::Arc;

/// The messages in time order, and what was left out.
#[derive(Default)]
pub struct Log {
    pub records: Vec<Record>,
    /// Another name by which the transcripts know an agent, such as an id or a title, and the name that its records carry.
    pub other_names: Vec<(String, String)>,
    /// Each agent's model calls, if the collector kept them.
    pub calls: BTreeMap<String, Vec<Call>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub from: Option<String>,
    pub to: Option<String>,
    pub at: Option<Timestamp>,
    pub text: String,
    pub is_prose: bool,
    /// The arm that it was written under, if a transcript says.
    pub arm: Option<Arm>,
    pub source: Source,
}

/// Where a message's text starts.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: Arc<Path>,
    /// Counted from 1.
    pub line: usize,
    pub(super) lines: Lines,
}

/// How the lines of a message's text lie in its file.
#[derive(Clone, Debug)]
pub(super) enum Lines {
    /// A transcript has all of a message on one line.
    One,
    Consecutive,
    /// The line of the file on which each began, before the paste was undone.
    Pasted(Box<[usize]>),
}

impl Log {
    /// Gives each message the line that it has when the log is written as a thread.
    pub fn number_as_thread(&mut self) {
        let mut envelope_line = 1;
        for record in &mut self.records {
            (record.source.line, record.source.lines) = (envelope_line + 1, Lines::Consecutive);
            envelope_line += 1 + lines(record.text.trim_end_matches(is_space)).count().max(1);
        }
    }
}

impl Source {
    /// For a message that stands on no line of a file.
    pub fn whole(path: &Path) -> Self {
        Self { path: path.into(), line: 1, lines: Lines::One }
    }

    /// The line of the file that holds the text's line `index`, which is counted from 0.
    pub fn line_at(&self, index: usize) -> usize {
        match &self.lines {
            Lines::One => self.line,
            Lines::Consecutive => self.line + index,
            Lines::Pasted(lines) => lines.get(index).copied().unwrap_or(self.line),
        }
    }
}

impl Record {
    pub fn first_line(&self) -> &str {
        lines(&self.text).next().map_or("", |line| line.of(&self.text))
    }

    /// Whether it has `#number`, a range that holds it, or a link to it. Quotes and prose count too.
    pub fn mentions(&self, number: u64) -> bool {
        let is_whole = |(start, found): (usize, &str)| {
            !self.text[start + found.len()..].starts_with(char::is_alphanumeric)
        };
        let is_in_range = || {
            let no_dictionary = Dictionary::default();
            let model = Model::new(&self.text, Default::default(), &no_dictionary);
            model.refs_in(Span::whole(&self.text)).any(|found| found.numbers().contains(&number))
        };
        ["#", "/pull/", "/issues/"]
            .iter()
            .any(|lead| self.text.match_indices(&format!("{lead}{number}")).any(is_whole))
            || is_in_range()
    }

    /// The text as a thread holds it. Of a message that is too large, it is only enough to show that.
    pub(super) fn body_of(text: &str) -> String {
        Body(&cut(text, MESSAGE_BYTES + 1)).to_string()
    }

    /// The same under its envelope, which is what a model is made from.
    pub fn in_thread(&self) -> String {
        format!("{}\n{}", self.envelope(), Self::body_of(&self.text))
    }

    fn envelope(&self) -> String {
        let at = self.at.map(|at| at.to_string());
        let kind = self.is_prose.then_some(PROSE_MARK.1);
        let pairs = [
            ("from", self.from.as_deref()),
            ("to", self.to.as_deref()),
            ("at", at.as_deref()),
            (PROSE_MARK.0, kind),
        ];
        Envelope::line(pairs.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}

/// A text with any line that would start another message indented, which makes it content.
struct Body<'t>(&'t str);

impl Display for Body<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = self.0.trim_end_matches(is_space);
        lines(text).enumerate().try_for_each(|(index, line)| {
            let (line, end) = (line.of(text), if index == 0 { "" } else { "\n" });
            write!(f, "{end}{}{}", if is_boundary(line, 0) { "  " } else { "" }, Visible(line))
        })
    }
}

/// The message under its envelope, without a final line end.
impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.envelope(), Body(&self.text))
    }
}
