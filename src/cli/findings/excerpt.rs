//! A finding with its source line, for people.

use super::{Located, Row};
use crate::cli::terminal::width;
use crate::lint::Severity;
use crate::text::{Span, visible};
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use std::ops::Range;

/// Bytes of a line that are shown on each side of a finding.
const EXCERPT_MARGIN: usize = 200;

/// A finding's first line, made safe to show and cut to what is near it.
pub struct SourceLine {
    text: String,
    marked: Range<usize>,
}

impl SourceLine {
    pub fn new(text: &str, line: Span, span: Span) -> Self {
        let boundary =
            |offset: usize| (offset..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        let end = boundary(span.end.min(line.end).min(span.start + EXCERPT_MARGIN));
        let part = |start: usize, end: usize| visible(Span::new(start, end).of(text));
        // The renderer counts the column from what it is given, so only a huge line loses its start.
        let start = boundary(line.start.max(span.start.saturating_sub(EXCERPT_MARGIN * 5)));
        let (before, marked) = (part(start, span.start), part(span.start, end));
        Self {
            marked: before.len()..before.len() + marked.len(),
            text: [before, marked, part(end, boundary(line.end.min(end + EXCERPT_MARGIN)))].concat(),
        }
    }
}

pub fn excerpt(row: &Row) -> String {
    let level = match row.level {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let related = row
        .related
        .iter()
        .map(|related| snippet(&related.place, AnnotationKind::Context, Some(related.message)));
    let mark =
        row.private.then(|| Level::NOTE.message("this draws on a private meaning, from DICT.local.md"));
    let group = Group::with_title(level.primary_title(visible(&row.message)).id(row.code))
        .element(snippet(&row.place, AnnotationKind::Primary, None))
        .elements(related)
        .elements(mark);
    Renderer::styled().term_width(width().unwrap_or(140)).render(&[group])
}

fn snippet<'a>(place: &'a Located, kind: AnnotationKind, label: Option<&'a str>) -> Element<'a> {
    let Some(source) = &place.source else { return Origin::path(visible(&place.path)).into() };
    let annotation = kind.span(source.marked.clone()).label(label);
    Snippet::source(&source.text)
        .path(visible(&place.path))
        .line_start(place.line)
        .annotation(annotation)
        .into()
}
