//! A finding with its source line, for people.

use super::{Located, Row};
use crate::cli::terminal::width;
use crate::lint::Severity;
use crate::text::{Span, visible};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

/// Bytes of a line that are shown on each side of a finding.
const EXCERPT_MARGIN: usize = 200;

pub fn excerpt(row: &Row<'_>) -> String {
    let level = match row.level {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let mut group =
        annotate_snippets::Group::with_title(level.primary_title(visible(row.message)).id(row.code));
    group = if row.place.text.is_empty() {
        group.element(Origin::path(visible(&row.place.path)))
    } else {
        group.element(snippet(&row.place, AnnotationKind::Primary, None))
    };
    if let Some(related) = &row.related {
        group = group.element(snippet(&related.place, AnnotationKind::Context, Some(related.message)));
    }
    Renderer::styled().term_width(width().unwrap_or(140)).render(&[group])
}

/// The finding's first line, made safe to show and cut to what is near it.
fn snippet<'a>(
    place: &'a Located<'_>,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let (text, line) = (place.text, place.whole_line);
    let boundary =
        |offset: usize| (offset..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let end = boundary(place.span.end.min(line.end).min(place.span.start + EXCERPT_MARGIN));
    let part = |start: usize, end: usize| visible(Span::new(start, end).of(text));
    // The renderer counts the column from what it is given, so only a huge line loses its start.
    let start = boundary(line.start.max(place.span.start.saturating_sub(EXCERPT_MARGIN * 10)));
    let (before, marked) = (part(start, place.span.start), part(place.span.start, end));
    let source = format!("{before}{marked}{}", part(end, boundary(line.end.min(end + EXCERPT_MARGIN))));
    let annotation = kind.span(before.len()..before.len() + marked.len()).label(label);
    Snippet::source(source).path(visible(&place.path)).line_start(place.line).annotation(annotation)
}
