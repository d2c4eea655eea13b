//! `log`: a thread from agents' transcripts, and what it still owes.

use super::terminal::{Failure, Streamed, complain, note, print, print_json, print_with, width};
use super::{Project, Status};
use crate::dictionary::Dictionary;
use crate::limits::{MESSAGE_BYTES, excess};
use crate::model::Model;
use crate::page::{Page, Style};
use crate::project::{read_log, transcript_folders};
use crate::state::{Debt, Ledger, Owed, Parties};
use crate::transcript::{Record, is_brevity};
use jiff::Timestamp;
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;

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

fn time(text: &str) -> Result<Timestamp, String> {
    ["", "Z", "T00:00Z"]
        .iter()
        .find_map(|rest| format!("{text}{rest}").parse().ok())
        .ok_or("write it like 2026-03-03 or 2026-03-03T09:00Z".to_owned())
}

impl Arguments {
    fn selects(&self, record: &Record) -> bool {
        let is_party = |wanted: &Option<String>, name: &Option<String>| {
            wanted.as_ref().is_none_or(|wanted| {
                name.as_ref().is_some_and(|name| name.to_lowercase() == wanted.to_lowercase())
            })
        };
        is_party(&self.from, &record.from)
            && is_party(&self.to, &record.to)
            && record.at >= self.since
            && self.reference.is_none_or(|number| record.mentions(number))
    }
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    let first_thread =
        arguments.paths.iter().find(|path| path.extension().is_some_and(|extension| extension == "brv"));
    let config = project.environment_for(first_thread.map_or("-".as_ref(), PathBuf::as_path)).config;
    let mut paths = arguments.paths.clone();
    if arguments.here {
        paths.extend(transcript_folders(&[&config.root, &project.folder]).map_err(Failure::new)?);
    }
    let show = |text: String| {
        _ = std::io::stderr().is_terminal().then(|| write!(std::io::stderr(), "\r{text:<40}\r"))
    };
    let (log, failures) =
        read_log(&paths, |done, total| show(format!("Read {} of {} MiB", done >> 20, total.max(done) >> 20)));
    show(String::new());
    if arguments.open {
        // Evidence counts wherever it is, so the filters apply afterwards.
        let (mut items, is_cut) = owed(&log.records, &config.dictionary);
        let is_selected: Vec<bool> = log.records.iter().map(|record| arguments.selects(record)).collect();
        items.retain(|item| is_selected[item.message]);
        print_owed(&items, &log.records, arguments.format)?;
        if log.records.iter().any(|record| record.text.len() > MESSAGE_BYTES) {
            note(&format!(
                "too-large: a message is not read for what it owes, since {}.",
                excess(MESSAGE_BYTES)
            ));
        }
        if is_cut {
            note(
                "too-large: not every answer was matched with every item, so some that are listed may be settled.",
            );
        }
    } else {
        print_records(log.records.iter().filter(|record| arguments.selects(record)), arguments.format)?;
    }
    let undated =
        log.records.iter().filter(|record| arguments.since.is_some() && record.at.is_none()).count();
    if undated > 0 {
        note(&format!("--since left out {} without a time.", crate::text::counted(undated, "message")));
    }
    log.warnings.iter().for_each(|warning| note(warning));
    failures.iter().for_each(|failure| complain(&Failure::new(failure.clone())));
    Ok(if failures.is_empty() { Status::Fine } else { Status::CouldNotRun })
}

fn owed(records: &[Record], dictionary: &Dictionary) -> (Vec<Owed>, bool) {
    let (mut ledger, budget) =
        (Ledger::new(records.iter().map(|record| record.text.len()).sum()), Rc::default());
    for (number, record) in records.iter().enumerate() {
        let body = record.body();
        if is_brevity(&body) {
            let model = Model::new(&body, Default::default(), dictionary).sharing(&budget);
            ledger.add(number, &model, &Parties::new(record.from.as_deref(), record.to.as_deref()));
        }
    }
    ledger.into_open()
}

fn time_of(record: &Record) -> Option<String> {
    record.at.map(|at| at.to_string())
}

fn print_records<'r>(mut records: impl Iterator<Item = &'r Record>, format: Format) -> Result<(), Failure> {
    let with_kind = |record: &Record| {
        let kind = if is_brevity(&record.body()) { "brevity" } else { "prose" };
        json!({"from": record.from, "to": record.to, "at": time_of(record), "text": record.text, "kind": kind})
    };
    match format {
        Format::Json => print_json(&Streamed::new(records.map(with_kind))),
        Format::Brv => records.try_for_each(|record| print_with(|output| write!(output, "{record}"))),
    }
}

fn print_owed(items: &[Owed], records: &[Record], format: Format) -> Result<(), Failure> {
    if let Format::Json = format {
        let with_debt = |item: &Owed| {
            let (at, Owed { parties, text, kind, owed_by, plain, .. }) =
                (time_of(&records[item.message]), item);
            json!({"from": parties.from, "to": parties.to, "at": at, "text": text, "kind": kind.name(), "owed_by": owed_by, "plain": plain})
        };
        return print_json(&Streamed::new(items.iter().map(with_debt)));
    }
    let mut by_debtor: BTreeMap<&str, Vec<&Owed>> = BTreeMap::new();
    for item in items {
        let role = if item.kind == Debt::Commitment { "the sender" } else { "the recipient" };
        by_debtor.entry(item.owed_by.as_deref().unwrap_or(role)).or_default().push(item);
    }
    let mut page = Page::default();
    for (debtor, items) in by_debtor {
        page.heading(format!("Owed by {debtor}, with no answer seen:"));
        for item in items {
            let details = [
                ("from", item.parties.from.clone()),
                ("to", item.parties.to.clone()),
                ("at", time_of(&records[item.message])),
            ];
            let origin: String =
                details.into_iter().filter_map(|(key, value)| Some(format!(" {key} {}", value?))).collect();
            page.item(0, format!("{}{origin}: {}", item.kind.name(), item.text)).item(1, &item.plain);
        }
    }
    if items.is_empty() {
        page.paragraph("Nothing is seen to be owed.");
    }
    print(&page.render(Style::Terminal(width())))
}
