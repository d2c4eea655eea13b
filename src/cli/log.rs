//! `log`: a thread from agents' transcripts, and what it still owes.

use super::sources::Sources;
use super::terminal::{Failure, note, print, print_json, print_with, width};
use super::{Exit, Project};
use crate::dictionary::Dictionary;
use crate::page::{Page, Style};
use crate::state::Item;
use crate::status::Status;
use crate::text::Streamed;
use crate::transcript::{Log, Record};
use jiff::Timestamp;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Transcripts (*.jsonl), threads (*.brv) or folders of them; `-` is standard input
    #[arg(value_name = "PATH", required_unless_present = "here")]
    paths: Vec<PathBuf>,
    /// Also read Claude Code's transcripts of this project
    #[arg(long)]
    here: bool,
    /// List what is still owed, and by whom
    #[arg(long)]
    open: bool,
    /// Only messages from this UTC day or time on, such as 2026-03-03 or 2026-03-03T09:00Z
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<Timestamp>,
    /// Only messages from this agent
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Only messages to this agent
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// Only messages that mention #N
    #[arg(long = "ref", value_name = "N", value_parser = |text: &str| text.trim_start_matches('#').parse::<u64>())]
    reference: Option<u64>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Brv,
    Json,
}

pub(super) fn time(text: &str) -> Result<Timestamp, String> {
    ["", "Z", "T00:00Z"]
        .iter()
        .find_map(|rest| format!("{text}{rest}").parse().ok())
        .ok_or("write it like 2026-03-03 or 2026-03-03T09:00Z".to_owned())
}

/// The agent that a filter names: the names that its records may carry, in lower case.
struct Party(BTreeSet<String>);

impl Party {
    fn new(name: &str, log: &Log) -> Self {
        let name = name.to_lowercase();
        let known = log.other_names.iter().filter(|(other, _)| other.to_lowercase() == name);
        Self(known.map(|(_, own)| own.to_lowercase()).chain([name.clone()]).collect())
    }

    /// An envelope may list several agents, as in `to=a,b`.
    fn is_in(&self, names: &str) -> bool {
        let names = names.to_lowercase();
        self.0.contains(&names) || names.split(',').any(|name| self.0.contains(name.trim()))
    }
}

impl Arguments {
    fn selects(&self, record: &Record, [from, to]: &[Option<Party>; 2]) -> bool {
        let is_party = |wanted: &Option<Party>, name: &Option<String>| {
            wanted.as_ref().is_none_or(|wanted| name.as_ref().is_some_and(|name| wanted.is_in(name)))
        };
        is_party(from, &record.from)
            && is_party(to, &record.to)
            && record.at >= self.since
            && self.reference.is_none_or(|number| record.mentions(number))
    }
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let sources = Sources::read(&arguments.paths, arguments.here, project)?;
    let records = &sources.log.records;
    let parties = [&arguments.from, &arguments.to].map(|name| Some(Party::new(name.as_ref()?, &sources.log)));
    if arguments.open {
        let shown = |path: &Path| project.shown(path);
        let status = sources.status(None, &shown);
        // Evidence counts wherever it is, so the filters apply afterwards.
        let is_selected: Vec<bool> =
            status.records.iter().map(|record| arguments.selects(record, &parties)).collect();
        let items = status.open().filter(|item| is_selected[item.place.message]);
        match arguments.format {
            Format::Json => print_json(&Streamed::new(items.map(|item| status.item_json(item)))),
            Format::Brv => {
                print(&owed(items, &status, &sources.config.dictionary).render(Style::Terminal(width())))
            }
        }?;
        status.notices().iter().for_each(|notice| note(notice));
    } else {
        print_records(records.iter().filter(|record| arguments.selects(record, &parties)), arguments.format)?;
    }
    let undated = records.iter().filter(|record| arguments.since.is_some() && record.at.is_none()).count();
    if undated > 0 {
        note(&format!("--since left out {} without a time.", crate::text::counted(undated, "message")));
    }
    Ok(sources.finish())
}

fn print_records<'r>(mut records: impl Iterator<Item = &'r Record>, format: Format) -> Result<(), Failure> {
    let with_kind = |record: &Record| {
        let (at, kind) =
            (record.at.map(|at| at.to_string()), if record.is_prose { "prose" } else { "brevity" });
        json!({"from": record.from, "to": record.to, "at": at, "text": record.text, "kind": kind})
    };
    match format {
        Format::Json => print_json(&Streamed::new(records.map(with_kind))),
        Format::Brv => records.try_for_each(|record| print_with(|output| write!(output, "{record}"))),
    }
}

fn owed<'s>(items: impl Iterator<Item = &'s Item>, status: &Status<'_>, dictionary: &Dictionary) -> Page {
    let mut by_debtor: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
    items.for_each(|item| by_debtor.entry(item.debtor()).or_default().push(item));
    let mut page = Page::default();
    if by_debtor.is_empty() {
        page.paragraph(if status.records.is_empty() {
            "No messages were found."
        } else {
            "Nothing is seen to be owed."
        });
    }
    let mut private = BTreeSet::new();
    for (debtor, items) in by_debtor {
        page.heading(format!("Owed by {debtor}, with no answer seen:"));
        for item in items {
            let (sent, statement) = (&status.state.messages[item.place.message], status.at(item.place));
            let at = sent.at.map(|at| at.to_string());
            let details = [("from", sent.from.name()), ("to", sent.to.name()), ("at", at.as_deref())];
            let origin: String =
                details.into_iter().filter_map(|(key, value)| Some(format!(" {key} {}", value?))).collect();
            page.item(0, format!("{}{origin}: {}", item.kind.name(), statement.text))
                .item(1, status.plain(item));
            private.extend(status.sentence(item.place).private_names.clone());
        }
    }
    if let Some(notice) = dictionary.private_notice(&private) {
        page.paragraph(notice);
    }
    page
}
