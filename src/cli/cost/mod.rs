//! `cost`: does loading brevity pay?

mod report;

use super::sources::Sources;
use super::terminal::{Failure, Format, json_entries, note, print, print_json, read_text};
use super::{Exit, Project};
use crate::economy::{
    Agent, CostModel, DEFAULT_MODEL, Metered, Policy, Prices, SPEC_TOKENS, Traffic, arm_tokens, arms_in,
    count_tokens, main_model, meter, read_price,
};
use crate::text::listed;
use crate::transcript::{Arm, Collector};
use report::{CostReport, Origin};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A JSON list of agents: {name, turns, sent, received}, and optionally the call of the `first` message
    #[arg(value_name = "TEAM.json", conflicts_with_all = ["from", "here"])]
    team: Option<PathBuf>,
    /// Take the team from these transcripts (*.jsonl) or folders of them
    #[arg(long, value_name = "PATH", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Take the team from Claude Code's transcripts of this project
    #[arg(long)]
    here: bool,
    /// Tokens that one message saves, as `verify` reports [default with transcripts: an estimate for each message in brevity]
    #[arg(long, value_name = "N", value_parser = amount, required_unless_present_any = ["from", "here"])]
    saving: Option<f64>,
    /// Model calls in a session, for the break-even count
    #[arg(long, value_name = "N", required_unless_present_any = ["team", "from", "here"], requires = "saving")]
    turns: Option<u32>,
    /// Tokens that an agent loads [default: what the transcripts' arm loads, or else this project's]
    #[arg(long, value_name = "N", value_parser = amount)]
    load_tokens: Option<f64>,
    /// Also weigh `hub-reader`, with a reading card of so many tokens
    #[arg(long, value_name = "N", value_parser = amount)]
    reader_tokens: Option<f64>,
    /// Tokens of the plugin's entry in the list of skills; upstream's has 143
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = amount)]
    skill_entry: f64,
    /// Times in a session that a compaction or a resume loads it again
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = amount)]
    reinject: f64,
    /// Load it again after every N calls
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    reinject_every: Option<u32>,
    /// When an agent's first message comes, where the team does not say
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    first: First,
    /// The share of calls that find the cache expired, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    idle_misses: f64,
    /// The model that sets the price of a cache read [default: the transcripts' commonest, or claude-opus-5-5]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// The price of an output token, with an input token as 1
    #[arg(long, value_name = "PRICE", default_value_t = 5.0, value_parser = amount)]
    output: f64,
    /// The price of writing a token to the cache
    #[arg(long, value_name = "PRICE", default_value_t = 2.0, value_parser = amount)]
    write: f64,
    /// The price of reading a token from the cache [default: the model's; 0.05 for claude-opus-5-5]
    #[arg(long, value_name = "PRICE", value_parser = amount)]
    read: Option<f64>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum First {
    /// Its messages are evenly spread over its calls
    #[default]
    Even,
    /// At its first call
    Start,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(default)]
    name: serde_json::Value,
    turns: u32,
    sent: u32,
    received: u32,
    first: Option<f64>,
}

fn amount(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1e9).contains(number))
        .ok_or("give a number from 0 to 1,000,000,000".to_owned())
}

fn share(text: &str) -> Result<f64, String> {
    amount(text).ok().filter(|&number| number <= 1.0).ok_or("give a number from 0 to 1".to_owned())
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    let sources = (arguments.here || !arguments.from.is_empty())
        .then(|| Sources::read_with(Collector::with_calls(), &arguments.from, arguments.here, project))
        .transpose()?;
    let log = sources.as_ref().map(|sources| &sources.log);
    // The answer must be the last thing on the screen, so what could not be read is said first.
    let status = sources.as_ref().map_or(Exit::Fine, Sources::finish);
    if log.is_some_and(|log| log.calls.is_empty()) {
        let cause = "found no model call. `cost` needs Claude Code's transcripts (*.jsonl), or a team file";
        return Err(Failure::new(cause.to_owned()));
    }
    let model_name = arguments.model.as_deref().or_else(|| main_model(log?)).unwrap_or(DEFAULT_MODEL);
    let read = arguments.read.unwrap_or_else(|| read_price(model_name));
    let prices = Prices { output: arguments.output, write: arguments.write, read };
    let (load, origin) = load(arguments, &log.map(arms_in).unwrap_or_default(), project);
    // Agents that load nothing write prose.
    let saving = if origin.is_off() { Some(0.0) } else { arguments.saving };
    let agents = match (log, &arguments.team) {
        (Some(log), _) => meter(log, prices, saving),
        (None, Some(path)) => read_team(path, saving.unwrap_or_default())?,
        (None, None) => Vec::new(),
    };
    let model = CostModel {
        prices: prices.with_misses(arguments.idle_misses),
        load,
        skill_entry: arguments.skill_entry,
        reinjections: arguments.reinject,
        reinject_every: arguments.reinject_every,
        starts_with_message: arguments.first == First::Start,
    };
    let policies = Policy::all(arguments.reader_tokens);
    let report = CostReport::new(&model, origin, saving, arguments.turns, &agents, policies, log.is_some());
    match arguments.format {
        Format::Json => print_json(&report.json()),
        Format::Text => print(&report.text()),
    }?;
    Ok(status)
}

/// `arms` are those of the transcripts, which say better than the project's what was loaded.
fn load(arguments: &Arguments, arms: &[Arm], project: &mut Project) -> (f64, Origin) {
    if let Some(load) = arguments.load_tokens {
        return (load, Origin::Given);
    }
    if let [first, _, ..] = arms {
        let all = listed(arms.iter().map(|arm| format!("`{}`", arm.name())), "and");
        note(&format!(
            "The messages were written under the arms {all}. Each counts under its own, but the load is that of `{}`.",
            first.name()
        ));
    }
    if let Some(arm) = arms.first().filter(|&&arm| arm != Arm::Brevity) {
        return (arm_tokens(arm.name()) as f64, Origin::Arm { arm: arm.name().to_owned(), source: None });
    }
    let dictionary = &project.loader.config(None, &project.folder).dictionary;
    if let Some((arm, source)) = dictionary.withheld_by.as_ref().filter(|_| arms.is_empty()) {
        return (arm_tokens(arm) as f64, Origin::Arm { arm: arm.clone(), source: Some(source) });
    }
    dictionary.problems().iter().for_each(|problem| note(problem));
    let dictionaries = dictionary.files.iter().map(|file| count_tokens(dictionary.loaded_text(file))).sum();
    ((SPEC_TOKENS + dictionaries) as f64, Origin::Counted { dictionaries })
}

fn read_team(path: &Path, saving: f64) -> Result<Vec<(String, Metered)>, Failure> {
    let entries: Vec<Entry> = json_entries(path, &read_text(path)?)?;
    let agent = |(number, entry): (usize, Entry)| {
        if entry.first.is_some_and(|first| first < 0.0) {
            let cause = format!("{}: entry {number}: `first` must not be negative", path.display());
            return Err(Failure::new(cause));
        }
        let messages = Traffic { sent: entry.sent.into(), received: entry.received.into() };
        let agent = Agent { calls: entry.turns, messages, saving: Traffic::both(saving), first: entry.first };
        let name = entry.name.as_str().map_or_else(|| format!("agent {number}"), str::to_owned);
        Ok((name, Metered { agent, all_messages: messages, bill: 0.0 }))
    };
    (1..).zip(entries).map(agent).collect()
}
