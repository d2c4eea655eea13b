//! `status`: what waits for the owner, what can be merged, who owes what, and where agents contradict each other.

use super::sources::Sources;
use super::terminal::{
    Failure, PageFormat, clear_screen, complain, is_stdin, note, print, print_json, print_with, width,
};
use super::{Exit, Project};
use crate::page::{Style, write_document};
use crate::project::{Follower, log_stamp, refs_stamp};
use crate::state::Party;
use crate::status::{Focus, Memory, Status};
use crate::text::{code, cut, listed};
use jiff::Timestamp;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The pause between two looks at what `--watch` follows.
const WATCH_PAUSE: Duration = Duration::from_secs(1);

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
    /// Show it again whenever the messages, the dictionary or a branch change
    #[arg(long)]
    watch: bool,
    #[arg(long, value_enum, default_value_t)]
    format: PageFormat,
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let this_folder = [PathBuf::from(".")];
    let paths =
        if arguments.paths.is_empty() && !arguments.here { &this_folder[..] } else { &arguments.paths };
    if arguments.watch {
        return watch(arguments, paths, project);
    }
    show(arguments, &Sources::read(paths, arguments.here, project)?, None, project)
}

fn show(
    arguments: &Arguments,
    sources: &Sources,
    memory: Option<&mut Memory>,
    project: &mut Project,
) -> Result<Exit, Failure> {
    let (shown, dictionary) = (|path: &Path| project.shown(path), &sources.config.dictionary);
    let public = project.public_config(&sources.config, arguments.format);
    let mut status = sources.status(memory, &shown);
    if let Some(public) = &public {
        status = status.withholding(&public.dictionary);
    }
    let agent = arguments.agent.as_deref().map(|name| agent_named(&status, name)).transpose()?;
    let focus = Focus { agent, since: arguments.since, is_whole: false };
    match arguments.format {
        PageFormat::Text => {
            let page = status.summary(&focus, arguments.settled).render(Style::Terminal(width()));
            if arguments.watch {
                clear_screen();
            }
            print(&page)
        }
        PageFormat::Markdown => print(&status.report(&focus).render(Style::Markdown(&|_| None))),
        PageFormat::Html => print_with(|output| {
            write_document("Where things stand", output, |output| status.write_html(&focus, output))
        }),
        PageFormat::Json => print_json(&status.json(&focus)),
    }?;
    dictionary.problems().into_iter().chain(status.notices()).for_each(|notice| note(&notice));
    Ok(sources.finish())
}

/// Runs until it is interrupted. Only a failure at the start ends it, since files come and go.
fn watch(arguments: &Arguments, paths: &[PathBuf], project: &mut Project) -> Result<Exit, Failure> {
    if arguments.format.is_passed_on() || paths.iter().any(|path| is_stdin(path)) {
        return Err(Failure::new("--watch follows files and folders, and shows text or JSON".to_owned()));
    }
    // The stamp is taken first, so that a change during a reading is not missed.
    let mut seen = look(paths, arguments.here, project);
    let mut follower = Follower::default();
    let mut memory = Memory::default();
    let mut config = Arc::clone(&seen.config);
    let mut show_now = |project: &mut Project| {
        let sources = Sources::follow(&mut follower, paths, arguments.here, project)?;
        // The memory holds only for the dictionary that it was made with.
        if !Arc::ptr_eq(&sources.config, &config) {
            config = Arc::clone(&sources.config);
            memory = Memory::default();
        }
        show(arguments, &sources, Some(&mut memory), project)
    };
    if show_now(project)? == Exit::CouldNotRun {
        return Ok(Exit::CouldNotRun);
    }
    loop {
        std::thread::sleep(WATCH_PAUSE);
        let now = look(paths, arguments.here, project);
        if now.stamps != seen.stamps || !Arc::ptr_eq(&now.config, &seen.config) {
            seen = now;
            if let Err(failure) = show_now(project) {
                complain(&failure);
            }
        }
    }
}

/// All that a status depends on.
struct Seen {
    config: Arc<crate::ide::ProjectConfig>,
    stamps: [String; 2],
}

fn look(paths: &[PathBuf], here: bool, project: &mut Project) -> Seen {
    let config = Sources::config(paths, project);
    let paths = Sources::paths(paths, here, &config, project).unwrap_or_default();
    Seen { stamps: [log_stamp(&paths), refs_stamp(&config.root)], config }
}

fn agent_named(status: &Status<'_>, name: &str) -> Result<Party, Failure> {
    status.agent_named(name).ok_or_else(|| {
        let names = listed(status.state.agents.iter().filter_map(|agent| agent.party.name()), "and");
        let known = if names.is_empty() { "none".to_owned() } else { cut(&names, 400).into_owned() };
        Failure::new(format!("no agent is called {}. These messages have {known}", code(name)))
    })
}
