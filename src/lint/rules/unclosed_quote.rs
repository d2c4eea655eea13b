//! A quote or code span that runs to the end of its line.

use super::*;
use crate::text::{Span, Token};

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

fn check_message(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let message = &check.resolved.message;
    let linted = message.lines.iter().filter(|line| line.kind != crate::message::LineKind::Prose);
    for token in
        linted.filter_map(|line| message.tokens_in(line.span).last()).filter(|token| token.is_unclosed())
    {
        add(report, message.text, token, token.span);
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    for read in &check.entries {
        if let Some(token) = read.tokens.last().filter(|token| token.is_unclosed()) {
            add(report, read.entry.text(), token, read.entry.to_source(token.span));
        }
    }
}

fn add(report: &mut Report<'_>, text: &str, token: &Token, shown_at: Span) {
    let (what, closer) = match token.span.of(text).chars().next() {
        Some('`') => ("code span", "a backtick"),
        Some('«') => ("quote", "»"),
        Some('“') => ("quote", "”"),
        Some('„') => ("quote", "“"),
        _ => ("quote", "\""),
    };
    report.add(
        shown_at,
        format!("This {what} is never closed, so it takes the rest of the line. End it with {closer}."),
    );
}
