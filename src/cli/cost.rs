//! `cost`: does loading brevity pay?

use super::terminal::{Failure, Format, json_entries, note, print, print_json, read_text};
use super::{Project, Status};
use crate::economy::{Agent, CostModel, POLICIES, SPEC_TOKENS, TOKENIZER, count_tokens};
use crate::text::grouped;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A JSON list of agents: {name, turns, sent, received}, and optionally the call of the `first` message
    #[arg(value_name = "TEAM.json")]
    team: Option<PathBuf>,
    /// Tokens that one message saves, as `verify` reports
    #[arg(long, value_name = "N", value_parser = amount)]
    saving: f64,
    /// Tokens that an agent loads [default: the specification and this project's dictionaries]
    #[arg(long, value_name = "N", value_parser = amount)]
    load_tokens: Option<f64>,
    /// Model calls in a session, for the break-even count
    #[arg(long, value_name = "N", required_unless_present = "team")]
    turns: Option<u32>,
    /// The price of an output token, with an input token as 1
    #[arg(long, value_name = "PRICE", default_value_t = 5.0, value_parser = amount)]
    output: f64,
    /// The price of writing a token to the cache
    #[arg(long, value_name = "PRICE", default_value_t = 2.0, value_parser = amount)]
    write: f64,
    /// The price of reading a token from the cache
    #[arg(long, value_name = "PRICE", default_value_t = 0.05, value_parser = amount)]
    read: f64,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn amount(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1e9).contains(number))
        .ok_or("give a number from 0 to 1,000,000,000".to_owned())
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Status, Failure> {
    let team = arguments.team.as_deref().map(read_team).transpose()?;
    let (load, origin) = match arguments.load_tokens {
        Some(load) => (load, "as given".to_owned()),
        None => {
            let config = project.loader.config(None, &project.folder);
            config.dictionary.problems().iter().for_each(|problem| note(problem));
            let own: usize = config
                .dictionary
                .files
                .iter()
                .map(|file| count_tokens(config.dictionary.loaded_text(file)))
                .sum();
            (
                (SPEC_TOKENS + own) as f64,
                format!(
                    "{} of specification and {} of dictionaries, by {TOKENIZER}",
                    grouped(SPEC_TOKENS as i64),
                    grouped(own as i64)
                ),
            )
        }
    };
    let model = CostModel {
        load,
        saving: arguments.saving,
        output: arguments.output,
        write: arguments.write,
        read: arguments.read,
    };
    let nets =
        team.map(|team| POLICIES.map(|(policy, name, meaning)| (name, meaning, model.net(&team, policy))));
    let break_even =
        arguments.turns.map(|turns| (turns, model.break_even(turns, 1.0), model.break_even(turns, 0.0)));
    if arguments.format == Format::Json {
        let mut report = json!({"load_tokens": load.round() as u64, "tokenizer": arguments.load_tokens.is_none().then_some(TOKENIZER)});
        if let Some(nets) = nets {
            report["policies"] = nets.iter().map(|&(name, _, net)| (name, net)).collect();
        }
        if let Some((_, sent, received)) = break_even {
            report["break_even"] = json!({"all_sent": sent, "all_received": received});
        }
        return print_json(&report).map(|()| Status::Fine);
    }
    let mut parts = vec![format!(
        "Each agent loads {} tokens ({origin}), and each message saves {}.",
        grouped(load.round() as i64),
        model.saving
    )];
    parts.extend(break_even.map(|(turns, sent, received)| match sent.zip(received) {
        Some((sent, received)) => format!("A session of {turns} calls breaks even at {sent} messages if it sends them all, or {received} if it receives them all.\nWith fewer, loading brevity does not pay."),
        None => "Loading brevity does not pay: no number of messages breaks even.".to_owned(),
    }));
    parts.extend(nets.map(|nets| describe(&nets)));
    print(&parts.join("\n\n")).map(|()| Status::Fine)
}

fn describe(nets: &[(&str, &str, i64)]) -> String {
    let rows: String = nets
        .iter()
        .map(|(name, meaning, net)| format!("  {name:<14}{:>13}  {meaning}\n", grouped(*net)))
        .collect();
    let answer = match nets.iter().max_by_key(|(.., net)| net).filter(|(.., net)| *net > 0) {
        Some((name, ..)) => format!("Yes: loading brevity pays for this team, and most with `{name}`."),
        None => "No: loading brevity does not pay for this team. Every way of loading it costs more than it saves.".to_owned(),
    };
    format!("The team's net, in input-token equivalents:\n{rows}\n{answer}")
}

fn read_team(path: &Path) -> Result<Vec<Agent>, Failure> {
    let team: Vec<Agent> = json_entries(path, &read_text(path)?)?;
    match team
        .iter()
        .position(|agent| agent.first.is_some_and(|first| !(0.0..=f64::from(agent.turns)).contains(&first)))
    {
        Some(index) => Err(Failure::new(format!(
            "{}: entry {}: `first` must be between 0 and `turns`",
            path.display(),
            index + 1
        ))),
        None => Ok(team),
    }
}
