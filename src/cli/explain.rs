//! `explain`: the lint rules, from their own documentation.

use super::Exit;
use super::terminal::{Failure, print, width};
use crate::lint::{RULES, Rule};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's code, such as `undefined-alias`
    code: Option<String>,
    /// Print every rule in full, as the page docs/rules.md
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match &arguments.code {
        None if arguments.markdown => print(&manual())?,
        None => print(&RULES.iter().map(|rule| overview(rule)).collect::<Vec<_>>().join("\n"))?,
        Some(code) => print(&details(Rule::named(code).map_err(Failure::new)?))?,
    }
    Ok(Exit::Fine)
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

fn manual() -> String {
    let row = |rule: &&Rule| {
        format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.code, rule.default_name(), rule.summary)
    };
    let section = |rule: &&Rule| {
        let examples = rule.example.iter().flat_map(|example| example.parts());
        let examples: String =
            examples.map(|(title, text)| format!("\n\n{title}:\n\n```text\n{text}\n```")).collect();
        let reason = textwrap::fill(
            &format!("In {}. {}", rule.applies_to(), rule.reason),
            textwrap::Options::new(115).word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        format!("\n## {}\n\n{reason}{examples}", rule.code)
    };
    format!(
        "# Rules\n\n<!-- Printed by `brevity-lsp explain --markdown`. Edit src/lint/rules/, not this page. -->\n\n\
        [Settings](settings.md) change a rule's level.\n\n| Code | Default | Reports that |\n|---|---|---|\n{}{}",
        RULES.iter().map(row).collect::<String>(),
        RULES.iter().map(section).collect::<Vec<_>>().join("\n")
    )
}
