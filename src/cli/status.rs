//! `status`: who owes what, each pull request's state, and where agents contradict each other.

use super::sources::Sources;
use super::terminal::{Failure, PageFormat, note, print, print_json, width};
use super::{Project, Status};
use crate::page::Style;
use crate::state::Party;
use crate::status::Focus;
use crate::text::{code, cut, listed};
use jiff::Timestamp;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Transcripts (*.jsonl), threads (*.brv) or folders of them; `-` is standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read Claude Code's transcripts of this project
    #[arg(long)]
    here: bool,
    /// Show only this agent's part, with all that it owes
    #[arg(long = "for", value_name = "NAME", conflicts_with = "settled")]
    agent: Option<String>,
    /// Mark what was said from this time on, and list it first. Older debts stay
    #[arg(long, value_name = "TIME", value_parser = super::log::time)]
    since: Option<Timestamp>,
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
    let agent = arguments.agent.as_deref().map(|name| agent_named(&status, name)).transpose()?;
    let focus = Focus { agent, since: arguments.since, is_whole: false };
    match arguments.format {
        PageFormat::Text => {
            print(&status.summary(&focus, arguments.settled).render(Style::Terminal(width())))
        }
        PageFormat::Markdown => print(&status.report(&focus).render(Style::Markdown(&|_| None))),
        PageFormat::Json => print_json(&status.json(&focus)),
    }?;
    dictionary.problems().into_iter().chain(status.notices()).for_each(|notice| note(&notice));
    Ok(sources.finish())
}

fn agent_named(status: &crate::status::Status<'_>, name: &str) -> Result<Party, Failure> {
    status.agent_named(name).ok_or_else(|| {
        let names = listed(status.state.agents.iter().filter_map(|agent| agent.party.name()), "and");
        let known = if names.is_empty() { "none".to_owned() } else { cut(&names, 400).into_owned() };
        Failure::new(format!("no agent is called {}. These messages have {known}", code(name)))
    })
}
