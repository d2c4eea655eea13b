//! `dict`: the definitions in force.

use super::terminal::{Failure, note, print, print_json};
use super::{Project, Status};
use crate::dictionary::{Dictionary, Expander};
use crate::text::{counted, visible};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Longer names push their own expansion aside, and not everyone's.
const MAX_NAME_COLUMN: usize = 24;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Serialize)]
struct Listing<'a> {
    definitions: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'static str,
    expansion: &'a str,
    /// With the aliases inside it spelled out.
    means: String,
    notes: &'a [String],
    path: String,
    line: usize,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    let setup = project.loader.setup(None, &project.folder);
    let dictionary = &setup.dictionary;
    let definitions = rows(dictionary, project);
    match arguments.format {
        Format::Json => print_json(&Listing { definitions })?,
        Format::Text if definitions.is_empty() => {}
        Format::Text => print(&table(&definitions))?,
    }
    dictionary.problems().iter().for_each(|problem| note(problem));
    Ok(if dictionary.failures.is_empty() { Status::Fine } else { Status::CouldNotRun })
}

fn rows<'a>(dictionary: &'a Dictionary, project: &Project) -> Vec<Row<'a>> {
    let (definitions, allowance) = (dictionary.table.definitions().iter(), Default::default());
    let row = |definition: &'a std::sync::Arc<crate::dictionary::Definition>| Row {
        name: &definition.name.written,
        kind: definition.kind().name(),
        expansion: &definition.expansion,
        means: Expander::read_definition_briefly(dictionary.scope().within(&allowance), definition, &[]),
        notes: &definition.notes,
        path: definition.source.as_ref().map(|source| project.shown(&source.path)).unwrap_or_default(),
        line: definition.line,
    };
    definitions.map(row).collect()
}

fn table(rows: &[Row<'_>]) -> String {
    let column =
        rows.iter().map(|row| row.name.width()).filter(|&width| width <= MAX_NAME_COLUMN).max().unwrap_or(0);
    let file = |rows: &[Row<'_>]| {
        let heading = format!("{} ({})", visible(&rows[0].path), counted(rows.len(), "definition"));
        let lines = rows.iter().map(|row| {
            let padding = " ".repeat(column.saturating_sub(row.name.width()));
            format!("\n{:>5}  {}{padding}  {:<7}  {}", row.line, row.name, row.kind, visible(row.expansion))
        });
        heading + &lines.collect::<String>()
    };
    rows.chunk_by(|a, b| a.path == b.path).map(file).collect::<Vec<_>>().join("\n\n")
}
