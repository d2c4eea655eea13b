//! `suggest`: new aliases that would pay for themselves.

use super::sources::Sources;
use super::terminal::{Failure, Format, complain, note, print, print_json, read_text};
use super::{Exit, Project};
use crate::economy::{Gathered, TOKENIZER, suggest};
use crate::ide::Snapshot;
use crate::project::{Batches, holds_transcripts, walk};
use crate::text::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Threads, transcripts (*.jsonl) or folders of them; `-` is standard input [default: this folder's threads]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let this_folder = [PathBuf::from(".")];
    let given = if arguments.paths.is_empty() { &this_folder[..] } else { &arguments.paths };
    let threads = given.iter().filter(|path| path.is_dir() || !holds_transcripts(path));
    let paths: Vec<PathBuf> =
        threads.flat_map(|path| if path.is_dir() { walk(path).files } else { vec![path.clone()] }).collect();
    let (mut gathered, mut status) = (Gathered::default(), Exit::Fine);
    if let Some(sources) = Sources::transcripts_in(&arguments.paths, project)? {
        sources
            .snapshots()
            .for_each(|message| message.models(|_| true).for_each(|(model, _)| gathered.add(&model)));
        status = sources.finish();
    }
    for (path, environment) in Batches::new(&mut project.loader, &paths, &project.folder).flatten() {
        // A name must be free in every dictionary that these threads are read with.
        environment
            .config
            .dictionary
            .table
            .definitions()
            .iter()
            .for_each(|definition| gathered.add_words(&definition.name.key));
        match read_text(path) {
            Ok(text) => {
                Snapshot::new(text, environment).models(|_| true).for_each(|(model, _)| gathered.add(&model))
            }
            Err(failure) => {
                complain(&failure);
                status = Exit::CouldNotRun;
            }
        }
    }
    let (suggestions, notice) = suggest(gathered, &project.loader.config(None, &project.folder).dictionary);
    if let Some(notice) = &notice {
        note(notice);
    }
    if arguments.format == Format::Json {
        return print_json(&serde_json::json!({"tokenizer": TOKENIZER, "suggestions": suggestions}))
            .map(|()| status);
    }
    // Only the lines go to stdout, so that they can be appended to the dictionary.
    for one in &suggestions {
        print(&one.line)?;
        note(&format!(
            "  {} would have saved {} tokens, and the line costs {}",
            counted(one.uses, "use"),
            one.saved,
            one.tokens
        ));
    }
    note(&match suggestions.len() {
        0 => format!("Nothing is repeated enough to pay for a definition (counted with {TOKENIZER})."),
        _ => format!(
            "Counted with {TOKENIZER}. Every agent pays for a line on every call; `brevity-lsp cost` weighs that."
        ),
    });
    Ok(status)
}
