//! `dict`: the definitions in force.

use super::sources::Sources;
use super::terminal::{Failure, Format, note, print, print_json};
use super::{Exit, Project};
use crate::dictionary::{Budget, Dictionary, Expander};
use crate::economy::{Rent, TOKENIZER, Usage, count_tokens};
use crate::project::holds_transcripts;
use crate::text::{counted, grouped, visible};
use serde::Serialize;
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// Longer names push their own expansion aside, and not everyone's.
const MAX_NAME_COLUMN: usize = 24;

#[derive(clap::Args)]
pub struct Arguments {
    /// Also count the uses in these transcripts (*.jsonl), threads or folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Listing<'a> {
    definitions: Vec<Row<'a>>,
    tokenizer: &'static str,
    /// Of the whole files, with their prose.
    tokens: usize,
    load_percent: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'static str,
    expansion: &'a str,
    /// With the aliases inside it spelled out.
    means: String,
    /// Whether it is private, or is built on a definition that is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
    notes: &'a [String],
    /// Such as `retired 2031-01-05: use NEWS`.
    #[serde(skip_serializing_if = "Option::is_none")]
    retired: Option<String>,
    path: String,
    line: usize,
    #[serde(flatten)]
    rent: Rent,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let config = project.loader.config(None, &project.folder);
    let dictionary = &config.dictionary;
    let given = arguments.paths.iter().filter(|path| path.is_dir() || !holds_transcripts(path));
    let (folders, files): (Vec<_>, Vec<_>) = given.cloned().partition(|path| path.is_dir());
    if let Some((path, cause)) = files.iter().find_map(|path| Some((path, path.metadata().err()?))) {
        return Err(Failure::reading(path, &cause));
    }
    let roots = [folders, vec![config.root.clone()]].concat();
    let usages = if dictionary.files.is_empty() {
        Vec::new()
    } else {
        project.loader.search(&roots, files, [], |_, snapshot| Some(snapshot.usage(None))).found
    };
    let sources = Sources::transcripts_in(&arguments.paths, project)?;
    let usages = usages
        .into_iter()
        .chain(sources.iter().flat_map(Sources::snapshots).map(|message| message.usage(None)));
    let listing = Listing {
        definitions: rows(dictionary, &usages.fold(Usage::default(), Usage::merged), project),
        tokenizer: TOKENIZER,
        tokens: dictionary.files.iter().map(|file| count_tokens(&file.text)).sum(),
        load_percent: dictionary.load_plan.percent_used(),
    };
    match arguments.format {
        Format::Json => print_json(&listing)?,
        Format::Text if listing.definitions.is_empty() => {}
        Format::Text => {
            let (tokens, percent) = (grouped(listing.tokens as i64), listing.load_percent);
            print(&format!(
                "{}\n\n{tokens} tokens to load ({TOKENIZER}), and {percent}% of the load limit.",
                table(&listing.definitions)
            ))?;
        }
    }
    dictionary.problems().iter().for_each(|problem| note(problem));
    let status = sources.as_ref().map_or(Exit::Fine, Sources::finish);
    Ok(if dictionary.failures.is_empty() { status } else { Exit::CouldNotRun })
}

fn rows<'a>(dictionary: &'a Dictionary, usage: &Usage, project: &Project) -> Vec<Row<'a>> {
    let (definitions, budget) = (dictionary.table.definitions().iter(), Budget::default());
    let row = |definition: &'a std::sync::Arc<crate::dictionary::Definition>| Row {
        name: &definition.name.written,
        kind: definition.kind().name(),
        expansion: &definition.expansion,
        means: Expander::read_definition_briefly(dictionary.scope().within(&budget), definition, &[]),
        private: !budget.take_private().is_empty(),
        notes: &definition.notes,
        retired: definition.life.retirement.as_ref().map(ToString::to_string),
        path: definition.source.as_ref().map(|source| project.shown(&source.path)).unwrap_or_default(),
        line: definition.line,
        rent: definition
            .source
            .as_ref()
            .and_then(|source| dictionary.file(&source.path))
            .map(|file| usage.rent(definition, file))
            .unwrap_or_default(),
    };
    definitions.map(row).collect()
}

fn table(rows: &[Row<'_>]) -> String {
    let column =
        rows.iter().map(|row| row.name.width()).filter(|&width| width <= MAX_NAME_COLUMN).max().unwrap_or(0);
    let file = |rows: &[Row<'_>]| {
        let heading = format!(
            "{} ({})\n line tokens  uses  saved",
            visible(&rows[0].path),
            counted(rows.len(), "definition")
        );
        let lines = rows.iter().map(|row| {
            let padding = " ".repeat(column.saturating_sub(row.name.width()));
            let Rent { tokens, uses, saved } = row.rent;
            format!(
                "\n{:>5} {tokens:>6} {uses:>5} {saved:>6}  {}{padding} = {}{}{}",
                row.line,
                row.name,
                visible(row.expansion),
                row.retired.as_ref().map_or(String::new(), |retired| format!(" ({})", visible(retired))),
                if row.private { " (private)" } else { "" }
            )
        });
        heading + &lines.collect::<String>()
    };
    rows.chunk_by(|a, b| a.path == b.path).map(file).collect::<Vec<_>>().join("\n\n")
}
