//! The brackets that mark a definition as retired or corrected.

use super::decoration::Plain;
use crate::text::{Span, is_space, scan};
use jiff::civil::Date;

#[derive(Clone, Debug, Default)]
pub struct Life {
    pub retirement: Option<Retirement>,
    /// The date of each `(corrected DATE)`, and where the bracket stands in the source.
    pub corrections: Vec<(Date, Span)>,
}

#[derive(Clone, Debug)]
pub struct Retirement {
    pub date: Option<Date>,
    /// The name to use in its place, as written, and where it stands in the source.
    pub successor: Option<(String, Span)>,
}

/// One bracket, with its span in the plain line.
pub(super) struct Mark {
    pub span: Span,
    life: Life,
}

/// Blanks the brackets out of `line`, so that they are no part of a meaning and every offset holds.
pub(super) fn take_marks(line: &mut Plain) -> Vec<Mark> {
    if !line.text.contains("(retired") && !line.text.contains("(corrected") {
        return Vec::new();
    }
    let mut brackets = scan(&line.text);
    brackets.retain(|token| token.is('(') || token.is(')'));
    let pairs = brackets.windows(2).filter(|pair| pair[0].is('(') && pair[1].is(')'));
    let marks: Vec<Mark> = pairs.filter_map(|pair| read(line, pair[0].span.to(pair[1].span))).collect();
    for Mark { span, .. } in &marks {
        line.text.replace_range(span.start..span.end, &" ".repeat(span.len()));
    }
    marks
}

/// `(retired servers only)` is a note, and no mark.
fn read(line: &Plain, span: Span) -> Option<Mark> {
    let inside = span.of(&line.text).strip_prefix('(')?.strip_suffix(')')?;
    let (word, rest) =
        inside.split_at(inside.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(inside.len()));
    let rest = rest.trim_start_matches(is_space);
    let date = rest.get(..10).and_then(|date| date.parse::<Date>().ok());
    let rest = if date.is_some() { &rest[10..] } else { rest };
    let advice = rest.trim_start_matches(|c| is_space(c) || matches!(c, ':' | ',' | ';' | '-' | '–' | '—'));
    let life = match (word, advice.strip_prefix("use ")) {
        ("corrected", _) if advice.is_empty() => {
            Life { retirement: None, corrections: vec![(date?, line.to_source(span))] }
        }
        ("retired", successor) if successor.is_some() || advice.is_empty() => {
            let located = |name: &str| {
                let written = Span::new(span.end - 1 - name.len(), span.end - 1)
                    .trimmed_of(&line.text, |c| is_space(c) || c == '`');
                (written.of(&line.text).to_owned(), line.to_source(written))
            };
            Life {
                retirement: Some(Retirement { date, successor: successor.map(located) }),
                corrections: Vec::new(),
            }
        }
        _ => return None,
    };
    Some(Mark { span, life })
}

impl Life {
    pub(super) fn add(&mut self, mark: &Mark) {
        self.retirement = mark.life.retirement.clone().or(self.retirement.take());
        self.corrections.extend(&mark.life.corrections);
    }
}

impl Retirement {
    pub fn successor(&self) -> Option<&str> {
        self.successor.as_ref().map(|(name, _)| name.as_str())
    }

    /// The bracket, with a space before it.
    pub fn mark(date: Date, successor: Option<&str>) -> String {
        format!(" (retired {date}{})", successor.map_or(String::new(), |name| format!(": use {name}")))
    }
}

impl std::fmt::Display for Retirement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("retired")?;
        self.date.iter().try_for_each(|date| write!(f, " {date}"))?;
        self.successor().iter().try_for_each(|name| write!(f, ": use {name}"))
    }
}
