//! `status`: who owes what, each pull request's state, and where agents contradict each other.

use super::sources::Sources;
use super::terminal::{Failure, PageFormat, note, print, print_json, width};
use super::{Project, Status};
use crate::page::Style;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Transcripts (*.jsonl), threads (*.brv) or folders of them; `-` is standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read Claude Code's transcripts of this project
    #[arg(long)]
    here: bool,
    /// Also list each settled item, with what settled it
    #[arg(long)]
    settled: bool,
    #[arg(long, value_enum, default_value_t)]
    format: PageFormat,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    let this_folder = [PathBuf::from(".")];
    let paths =
        if arguments.paths.is_empty() && !arguments.here { &this_folder[..] } else { &arguments.paths };
    let sources = Sources::read(paths, arguments.here, project)?;
    let (shown, dictionary) = (|path: &Path| project.shown(path), &sources.config.dictionary);
    let public = project.public_config(&sources.config, arguments.format);
    let mut status = sources.status(&shown);
    if let Some(public) = &public {
        status = status.withholding(&public.dictionary);
    }
    match arguments.format {
        PageFormat::Text => print(&status.summary(arguments.settled).render(Style::Terminal(width()))),
        PageFormat::Markdown => print(&status.report().render(Style::Markdown(&|_| None))),
        PageFormat::Json => print_json(&status),
    }?;
    dictionary.problems().into_iter().chain(status.notices()).for_each(|notice| note(&notice));
    Ok(sources.finish())
}
