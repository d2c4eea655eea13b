//! Prints findings, for people and for programs.

mod excerpt;
mod github;
mod sarif;

use super::Project;
use super::terminal::{Failure, print, print_json};
use crate::ide::Environment;
use crate::lint::{Finding, Place, Severity};
use crate::text::{LineIndex, Span};
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    Sarif,
}

pub struct CheckedFile {
    pub path: String,
    pub text: String,
    pub findings: Vec<Finding>,
    pub environment: Environment,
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
        Format::Sarif => print_json(&sarif::log(&rows)),
        _ if rows.is_empty() => Ok(()),
        Format::Github => print(&rows.iter().map(github::annotation).collect::<Vec<_>>().join("\n")),
        Format::Text => {
            print(&rows.iter().map(|row| excerpt::excerpt(row) + "\n").collect::<Vec<_>>().join("\n"))
        }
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
                Place::File(path, span) => {
                    locate(project.shown(path), file.environment.text_of(path)?, *span)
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
