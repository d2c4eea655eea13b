//! Joins the lines that a hard wrap broke.
//!
//! A wrap breaks a line only where the next word would pass the margin. So a break with room to spare
//! is the writer's, and only the full lines need judging.

use super::rows::{Row, text_of};
use super::signs::{SHARED_BY, Sign, sign};
use super::{PasteReport, Wrapping};
use crate::message::{Line, LineKind, Margin, Message};
use crate::text::{LineCounter, is_space, scan};
use crate::vocabulary::{Keyword, Verb, is_ordinary};
use textwrap::core::display_width;

/// No screen is narrower, and short lines often have one length by chance.
const MIN_MARGIN: usize = 24;

/// The break above a row.
struct Break {
    row: usize,
    sign: Sign,
    /// Whether the row's first word had no room above.
    is_full: bool,
    /// Whether the row above is cut at the margin, in a word.
    is_in_word: bool,
    /// Whether the words alone show that the statement goes on.
    is_plain: bool,
}

pub fn joined(rows: Vec<Row>, report: &mut PasteReport) -> Vec<Row> {
    let text = text_of(&rows);
    let breaks = breaks(&Message::parse(&text, Margin::default()), &rows);
    let full = |least| breaks.iter().filter(|found| found.is_full && found.sign >= least).count();
    let is_wrapped = full(Sign::Sure) > 0 || (full(Sign::Hinted) > 0 && full(Sign::Running) > SHARED_BY);
    let is_suspect = is_wrapped || report.is_from_screen() || full(Sign::Running) > SHARED_BY;
    let mut breaks = breaks.iter().peekable();
    let mut kept: Vec<Row> = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let (Some(found), Some(above)) = (breaks.next_if(|found| found.row == index), kept.last_mut()) else {
            kept.push(row);
            continue;
        };
        if found.is_full && is_wrapped && found.sign >= Sign::Open {
            report.add(Wrapping::HardWraps);
            report.guessed.extend((found.sign < Sign::Sure).then_some(row.origin));
        } else if found.is_plain {
            report.add(Wrapping::Breaks);
        } else {
            let least = if is_suspect { Sign::Either } else { Sign::Likely };
            report.unclear.extend((found.is_full && found.sign >= least).then_some(row.origin));
            kept.push(row);
            continue;
        }
        above.text.truncate(above.text.trim_end_matches(is_space).len());
        above.text.extend([if found.is_in_word { "" } else { " " }, row.trimmed()]);
    }
    kept
}

fn breaks(message: &Message<'_>, rows: &[Row]) -> Vec<Break> {
    let text = message.text;
    // A selection often starts after the first row's indent.
    let hang = super::rows::filled(rows).skip(1).map(Row::indent).min().unwrap_or(0);
    let width = |line: &Line| {
        let lost = if line.whole.start == 0 { hang.saturating_sub(line.indent) } else { 0 };
        lost + display_width(line.whole.of(text).trim_end_matches(is_space))
    };
    let lines = || message.lines.iter().filter(|line| line.kind != LineKind::Code);
    // A word that is longer than the margin stands alone, and passes it.
    let margin = lines().filter(|line| line.span.of(text).contains(' ')).map(width).max().unwrap_or(0);
    let (mut counter, mut open) = (LineCounter::new(text), OpenMarks::new(text));
    let mut found = Vec::new();
    for (upper, lower) in lines().zip(lines().skip(1)) {
        let row = counter.line_of(lower.whole.start) - 1;
        if lower.whole.start != upper.whole.end + 1 {
            open.forget();
            continue;
        }
        let (above, below) = (upper.span.of(text), lower.whole.of(text).trim_start_matches(is_space));
        let (end, start) = (above.rsplit(' ').next().unwrap_or(""), below.split(' ').next().unwrap_or(""));
        let is_full = margin >= MIN_MARGIN && width(upper) + 1 + display_width(start) > margin;
        let ends_in_hyphen = end.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphanumeric));
        let is_cut = width(upper) == margin && lower.indent <= hang && are_halves(end, start);
        let is_in_word = is_full && (is_cut || ends_in_hyphen);
        let closes = open.after(above, upper, below);
        let runs_on = closes == Some(true) || (closes.is_some() && message.opening_verb(lower).is_none());
        let words = sign(message, upper, lower);
        let is_last = lower.whole.end == text.len();
        let is_clause = words == Sign::Sure && message.is_bare_clause(lower);
        let is_plain = closes == Some(true) || (is_clause && is_last);
        if !is_full && !is_plain {
            open.forget();
        }
        let sign = if runs_on || is_in_word { Sign::Sure } else { words };
        found.push(Break { row, sign, is_full, is_in_word, is_plain });
    }
    found
}

/// Whether two pieces make a word that they are not.
fn are_halves(end: &str, start: &str) -> bool {
    let start = start.trim_end_matches(|c: char| c.is_ascii_punctuation());
    let is_word =
        |word: &str| is_ordinary(word) || Keyword::parse(word).is_some() || Verb::parse(word).is_some();
    // `2 h` over `I think` is no "hi".
    let changes_case = end.ends_with(char::is_lowercase) && start.starts_with(char::is_uppercase);
    if start.is_empty() || changes_case {
        return false;
    }
    is_word(&format!("{end}{start}")) && !(is_word(end) && is_word(start))
}

/// The quote, code span or bracket that is open at the end of a line.
struct OpenMarks {
    /// The marks that would open it again.
    carried: String,
    /// Where each closing mark last occurs in the message.
    last: [(char, Option<usize>); 5],
}

impl OpenMarks {
    fn new(text: &str) -> Self {
        Self {
            carried: String::new(),
            last: ['»', '”', '"', '`', ')'].map(|closer| (closer, text.rfind(closer))),
        }
    }

    fn forget(&mut self) {
        self.carried.clear();
    }

    /// None if nothing that a later line closes is open after `above`. Otherwise, whether `below` closes it.
    fn after(&mut self, above: &str, line: &Line, below: &str) -> Option<bool> {
        let opener = Self::left_open(&format!("{}{above}", std::mem::take(&mut self.carried)))?;
        let closer = match opener {
            '«' => '»',
            '“' => '”',
            '(' => ')',
            same => same,
        };
        self.last.iter().find(|&&(mark, last)| mark == closer && last > Some(line.whole.end))?;
        self.carried = format!("{opener}… ");
        let is_closed = Self::left_open(&format!("{}{below}", self.carried)) != Some(opener);
        Some(
            is_closed
                && below.matches(closer).count()
                    != below.matches(opener).count() * usize::from(opener != closer),
        )
    }

    fn left_open(text: &str) -> Option<char> {
        let tokens = scan(text);
        let count = |mark| tokens.iter().filter(|token| token.is(mark)).count();
        match tokens.last().filter(|last| last.is_unclosed()) {
            Some(last) => last.span.of(text).chars().next(),
            None => (count('(') > count(')')).then_some('('),
        }
    }
}
