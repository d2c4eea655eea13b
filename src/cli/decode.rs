//! `decode`: a thread in plain English.

use super::terminal::{Failure, PageFormat, is_stdin, note, print_json, print_with, read_text, width};
use super::{Exit, Project};
use crate::decode::Thread;
use crate::page::{Style, escaped, write_document};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The thread; standard input if it is `-` or absent
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: PageFormat,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let path = arguments.file.as_path();
    let text = read_text(path)?;
    let environment = project.environment_for(path);
    let public = project.public_config(&environment.config, arguments.format);
    let dictionary = &public.as_ref().unwrap_or(&environment.config).dictionary;
    let decoded = Thread::new(&text, environment.messages_to_decode(&text), dictionary);
    let read_claims = || decoded.claims(&environment.config.dictionary);
    let (verdicts, unchecked) = project.claims.verdicts(&environment.config, read_claims);
    let decoded = decoded.with_verdicts(verdicts);
    match arguments.format {
        PageFormat::Json => print_json(&decoded)?,
        PageFormat::Markdown => print_with(|output| decoded.write_page(Style::Markdown(&|_| None), output))?,
        PageFormat::Html => print_with(|output| write_html(&decoded, path, output))?,
        PageFormat::Text => print_with(|output| decoded.write_page(Style::Terminal(width()), output))?,
    }
    dictionary
        .problems()
        .into_iter()
        .chain(decoded.notices())
        .chain(unchecked)
        .for_each(|notice| note(&notice));
    Ok(Exit::Fine)
}

/// Whoever is sent the file does not see stderr, so it has the doubts about a paste too.
fn write_html(thread: &Thread<'_>, path: &Path, output: &mut dyn Write) -> std::io::Result<()> {
    let name =
        path.file_name().filter(|_| !is_stdin(path)).map_or("A thread".into(), |name| name.to_string_lossy());
    write_document(&format!("{name} in plain English"), output, |output| {
        thread.write_page(Style::Html, output)?;
        thread
            .notices()
            .try_for_each(|notice| write!(output, r#"<p class="notice">{}</p>"#, escaped(&notice)))
    })
}
