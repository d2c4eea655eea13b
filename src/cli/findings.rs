//! Prints findings, for people and for programs.

use super::Project;
use super::terminal::{Failure, print, print_json};
use crate::dictionary::Dictionary;
use crate::lint::{Finding, Place, Severity};
use crate::text::{LineIndex, Span, visible};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::sync::Arc;

/// Bytes of a line that are shown on each side of a finding.
const EXCERPT_MARGIN: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub struct CheckedFile {
    pub path: String,
    pub text: String,
    pub findings: Vec<Finding>,
    pub dictionary: Arc<Dictionary>,
}

/// A span with its file, and its 1-based lines and columns.
#[derive(Serialize)]
struct Located<'a> {
    path: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    #[serde(skip)]
    text: &'a str,
    #[serde(skip)]
    span: Span,
    #[serde(skip)]
    whole_line: Span,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    place: Located<'a>,
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<RelatedRow<'a>>,
    #[serde(skip)]
    level: Severity,
}

#[derive(Serialize)]
struct RelatedRow<'a> {
    #[serde(flatten)]
    place: Located<'a>,
    message: &'static str,
}

pub fn print_findings(files: &[CheckedFile], format: Format, project: &Project) -> Result<(), Failure> {
    let rows = rows(files, project);
    match format {
        Format::Json => print_json(&rows),
        Format::Text if rows.is_empty() => Ok(()),
        Format::Text => print(&rows.iter().map(|row| excerpt(row) + "\n").collect::<Vec<_>>().join("\n")),
    }
}

fn rows<'a>(files: &'a [CheckedFile], project: &Project) -> Vec<Row<'a>> {
    let mut indexes: FxHashMap<*const str, LineIndex> = FxHashMap::default();
    let mut locate = |path: String, text: &'a str, span: Span| {
        let index = indexes.entry(text).or_insert_with(|| LineIndex::new(text));
        let ((line, column), (end_line, end_column)) =
            (index.position(text, span.start), index.position(text, span.end));
        Located {
            path,
            line,
            column,
            end_line,
            end_column,
            text,
            span,
            whole_line: index.line_around(span.start),
        }
    };
    let mut rows = Vec::new();
    for (file, finding) in
        files.iter().flat_map(|file| file.findings.iter().map(move |finding| (file, finding)))
    {
        let related = finding.related.as_ref().and_then(|related| {
            let place = match &related.place {
                Place::Here(span) => locate(file.path.clone(), &file.text, *span),
                Place::Dictionary(path, span) => {
                    locate(project.shown(path), &file.dictionary.file(path)?.text, *span)
                }
                Place::EarlierDef(_) => return None,
            };
            Some(RelatedRow { place, message: related.message })
        });
        let (place, level) = (locate(file.path.clone(), &file.text, finding.span), finding.severity);
        rows.push(Row {
            place,
            code: finding.code,
            severity: level.name(),
            message: &finding.message,
            related,
            level,
        });
    }
    rows
}

fn excerpt(row: &Row<'_>) -> String {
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
    Renderer::styled().term_width(super::terminal::width().unwrap_or(140)).render(&[group])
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
