//! A quote or code span that runs to the end of its line.

use super::*;
use crate::text::{Edit, Span, Token, cut};

pub const RULE: Rule = Rule {
    code: "unclosed-quote",
    severity: Some(Severity::Error),
    summary: "A quote or code span is not closed on its line",
    reason: "The rest of the line is then read as quoted, and any request or condition in it is lost. \
        A `\"` straight after a digit means inches, and opens nothing.",
    example: Example::message(
        "",
        "The import fails.\nlog says «disk full; DO free space",
        "The import fails.\nlog says «disk full»; DO free space",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let message = &check.model.message;
    let linted = message.lines.iter().filter(|line| line.kind != crate::message::LineKind::Prose);
    for token in linted.filter_map(|line| message.tokens_of(line).last()).filter(|token| token.is_unclosed())
    {
        add(report, message.text, token, token.span);
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for read in &check.entries {
        if let Some(token) = read.tokens.last().filter(|token| token.is_unclosed()) {
            add(report, read.entry.text(), token, read.entry.to_source(token.span));
        }
    }
}

fn add(report: &mut Reporter<'_>, text: &str, token: &Token, shown_at: Span) {
    let written = token.span.of(text);
    let (what, closer) = match written.chars().next() {
        Some('`') => {
            ("code span", written[..written.len() - written.trim_start_matches('`').len()].to_owned())
        }
        Some('«') => {
            ("quote", "»".repeat(written.matches('«').count().saturating_sub(written.matches('»').count())))
        }
        Some('“') => ("quote", "”".to_owned()),
        Some('„') => ("quote", "“".to_owned()),
        _ => ("quote", "\"".to_owned()),
    };
    let named = if closer.starts_with('`') { "a backtick".into() } else { cut(&closer, 8) };
    let finding = report.add(
        shown_at,
        format!("This {what} is never closed, so it takes the rest of the line. End it with {named}."),
    );
    // More backticks straight after backticks would only lengthen their run.
    let gap = if written.ends_with('`') && closer.starts_with('`') { " " } else { "" };
    finding.fix(Fix::new(
        format!("Close the {what} at the end of the line"),
        Edit::insert(shown_at.end, format!("{gap}{closer}")),
    ));
}
