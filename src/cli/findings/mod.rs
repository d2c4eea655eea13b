//! Prints findings, for people and for programs.

mod excerpt;
mod github;
mod private;
mod sarif;

use super::Project;
use super::terminal::{Failure, is_stdin, print_json, print_with};
use crate::ide::Snapshot;
use crate::lint::{Finding, RelatedPlace, Severity};
use crate::project::{absolute, working_tree};
use crate::text::Streamed;
use crate::text::{LineIndex, Span};
use excerpt::SourceLine;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::path::Path;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
    Sarif,
}

/// A span with its file, and its 1-based lines and columns.
#[derive(Serialize)]
struct Located {
    path: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    /// As a code host names it: from the top of the repository.
    #[serde(skip)]
    hosted_path: String,
    /// None for a file without text.
    #[serde(skip)]
    source: Option<SourceLine>,
}

/// A finding with all that printing it needs, so that its file can be released.
#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    place: Located,
    code: &'static str,
    severity: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<RelatedRow>,
    #[serde(skip)]
    pub level: Severity,
    /// Whether `message` draws on a private meaning.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
    /// What takes the place of `message` in output that is passed on.
    #[serde(skip)]
    withheld_message: Option<String>,
}

impl Row {
    /// Without a private message, and without source lines, which may be the private dictionary's.
    fn for_passing_on(mut self) -> Self {
        if let Some(message) = self.withheld_message.take() {
            self.message = message;
        }
        self.place.source = None;
        if let Some(related) = &mut self.related {
            related.place.source = None;
        }
        self
    }
}

#[derive(Serialize)]
struct RelatedRow {
    #[serde(flatten)]
    place: Located,
    message: &'static str,
}

/// Each row is printed as it comes.
pub fn print_findings(rows: impl Iterator<Item = Row>, format: Format) -> Result<(), Failure> {
    let is_passed_on = !matches!(format, Format::Text | Format::Json);
    let rows = rows.map(|row| if is_passed_on { row.for_passing_on() } else { row });
    let show = match format {
        Format::Json => return print_json(&Streamed::new(rows)),
        Format::Sarif => return print_json(&sarif::log(rows)),
        Format::Github => github::annotation,
        Format::Text => |row: &Row| excerpt::excerpt(row) + "\n",
    };
    let mut shown = rows.map(|row| show(&row));
    let Some(first) = shown.next() else { return Ok(()) };
    print_with(|output| {
        write!(output, "{first}")?;
        shown.try_for_each(|next| write!(output, "\n{next}"))
    })
}

/// The rows for the `findings` in the file at `path`.
pub fn rows(path: &Path, file: &Snapshot, findings: Vec<Finding>, project: &Project) -> Vec<Row> {
    if findings.is_empty() {
        return Vec::new();
    }
    let public_messages = private::public_messages(file, project);
    let mut indexes: FxHashMap<*const str, LineIndex> = FxHashMap::default();
    let mut locate = |path: &Path, text: &str, span: Span| {
        let index = indexes.entry(text).or_insert_with(|| LineIndex::new(text));
        let ((line, column), (end_line, end_column)) =
            (index.position(text, span.start), index.position(text, span.end));
        let source = (!text.is_empty()).then(|| SourceLine::new(text, index.line_around(span.start), span));
        Located {
            path: project.shown(path),
            hosted_path: hosted_path(path, project),
            line,
            column,
            end_line,
            end_column,
            source,
        }
    };
    let row = |finding: Finding| {
        // Evidence quotes only the message and git.
        let private = !crate::lint::is_about_claim(&finding)
            && public_messages.as_ref().is_some_and(|public| !public.contains(&finding.message));
        let is_withheld = private && !project.passes_private_on;
        let withheld_message = is_withheld.then(|| private::withheld_message(&finding, file));
        let related = finding.related.and_then(|related| {
            let place = match &related.place {
                RelatedPlace::Here(span) => locate(path, &file.text, *span),
                RelatedPlace::File(path, span) => locate(path, file.environment.text_of(path)?, *span),
                RelatedPlace::EarlierDef(_) => return None,
            };
            Some(RelatedRow { place, message: related.message })
        });
        let (place, level) = (locate(path, &file.text, finding.span), finding.severity);
        Row {
            place,
            code: finding.code,
            severity: level.name(),
            message: finding.message,
            related,
            level,
            private,
            withheld_message,
        }
    };
    findings.into_iter().map(row).collect()
}

fn hosted_path(path: &Path, project: &Project) -> String {
    let top = project.repository.get_or_init(|| working_tree(&project.folder).map(Path::to_owned));
    let whole = absolute(&project.folder.join(path));
    match top.as_ref().and_then(|top| whole.strip_prefix(top).ok()).filter(|_| !is_stdin(path)) {
        Some(inside) => inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        None => project.shown(path),
    }
}
