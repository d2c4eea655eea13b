//! `explain`: the lint rules, from their own documentation.

use super::Status;
use super::terminal::{Failure, print, width};
use crate::lint::{RULES, Rule};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's code, such as `undefined-alias`
    code: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    match &arguments.code {
        None => print(&RULES.iter().map(|rule| overview(rule)).collect::<Vec<_>>().join("\n"))?,
        Some(code) => print(&details(Rule::named(code).map_err(Failure::new)?))?,
    }
    Ok(Status::Fine)
}

fn overview(rule: &Rule) -> String {
    format!("{:<20}{:<9}{}", rule.code, rule.default_name(), rule.summary)
}

fn details(rule: &Rule) -> String {
    let reason = textwrap::fill(rule.reason, width().unwrap_or(100));
    let mut text = format!(
        "{} ({}, in {})\n\n{}.\n\n{reason}",
        rule.code,
        rule.default_name(),
        rule.applies_to(),
        rule.summary
    );
    for (title, example) in rule.example.iter().flat_map(|example| example.parts()) {
        text += &format!("\n\n{title}:\n\n{}", textwrap::indent(example, "    "));
    }
    text
}
