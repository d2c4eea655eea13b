//! Sorts a message's lines into headline, statements, prose and code.

use super::margin::Margin;
use crate::text::{Fence, Span, Token, indent_width, is_space, lines, scan_into};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Headline,
    Statements,
    /// A `>` line.
    Prose,
    /// A line inside a fence, which has no tokens.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    None,
    Dash,
    Step(u32),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub kind: LineKind,
    pub marker: Marker,
    pub indent: usize,
    /// With indent and marker.
    pub whole: Span,
    /// What follows the marker.
    pub span: Span,
    /// Its part of the message's tokens.
    pub tokens: Range<usize>,
}

/// The lines that hold something, their tokens, and the span of each fenced block.
pub fn read_lines(text: &str, body: Span, margin: Margin) -> (Vec<Line>, Vec<Token>, Vec<Span>) {
    let mut blocks: Vec<Span> = Vec::new();
    let (mut found, mut tokens) =
        (Vec::<Line>::with_capacity(12), Vec::with_capacity(body.len().min(4096) / 4));
    let mut fence: Option<Fence> = None;
    for whole in lines(body.of(text)).map(|line| line.shifted(body.start)) {
        let unquoted = margin.unquoted(whole, text);
        let (written, span) = (unquoted.of(text), unquoted.trimmed(text));
        let indent = indent_width(Span::new(unquoted.start, span.start).of(text));
        let mut line = Line { kind: LineKind::Code, marker: Marker::None, indent, whole, span, tokens: 0..0 };
        if span.is_empty() {
            continue;
        } else if let Some(open) = fence {
            if open.is_closed_by(written) {
                fence = None;
                blocks.last_mut().into_iter().for_each(|block| block.end = whole.end);
            } else {
                found.push(line);
            }
            continue;
        } else if let Some(open) = Some(span.of(text)).filter(|line| is_fence(line)).and_then(Fence::open) {
            // Before the headline, it is a fence round the whole paste. Its closer opens an empty block.
            fence = Some(open).filter(|_| !found.is_empty());
            blocks.extend(fence.map(|_| Span::new(whole.start, body.end)));
            continue;
        }
        if found.is_empty() {
            line.kind = LineKind::Headline;
        } else if span.of(text).starts_with('>') {
            (line.kind, line.span) = (LineKind::Prose, span.skip(1).trimmed(text));
        } else {
            let (marker, length) = marker(span.of(text));
            (line.kind, line.marker, line.span) =
                (LineKind::Statements, marker, span.skip(length).trimmed(text));
        }
        let first = tokens.len();
        scan_into(text, line.span, &mut tokens);
        line.tokens = first..tokens.len();
        found.push(line);
    }
    (found, tokens, blocks)
}

/// The first line that holds something and all that follows it, without tokens.
pub fn unread_lines(text: &str, body: Span, margin: Margin) -> Vec<Line> {
    let all = lines(body.of(text)).map(|line| line.shifted(body.start));
    let mut filled = all.filter(|&line| !margin.unquoted(line, text).trimmed(text).is_empty());
    let line = |kind, whole, span| Line { kind, marker: Marker::None, indent: 0, whole, span, tokens: 0..0 };
    let headline = filled
        .next()
        .map(|whole| line(LineKind::Headline, whole, margin.unquoted(whole, text).trimmed(text)));
    let rest = filled.next().map(|second| Span::new(second.start, body.trimmed(text).end));
    headline.into_iter().chain(rest.map(|rest| line(LineKind::Code, rest, rest))).collect()
}

/// Tildes are never a fence here, and words after the language would be lost in one.
fn is_fence(line: &str) -> bool {
    line.starts_with('`') && line.trim_start_matches('`').split_whitespace().count() <= 1
}

fn marker(line: &str) -> (Marker, usize) {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let (marker, rest) = match &line[..line.len() - after_number.len()] {
        "" => (Marker::Dash, line.strip_prefix(['-', '–', '—', '•', '*'])),
        digits => match digits.parse() {
            Ok(number @ ..1000) => (Marker::Step(number), after_number.strip_prefix(['.', ')'])),
            _ => (Marker::None, None),
        },
    };
    match rest.filter(|rest| rest.is_empty() || rest.starts_with(is_space)) {
        Some(rest) => (marker, line.len() - rest.len()),
        None => (Marker::None, 0),
    }
}
