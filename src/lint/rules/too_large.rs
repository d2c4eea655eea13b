//! Input past one of the limits.

use super::*;
use crate::limits;
use crate::lint::Context;
use crate::message::Message;
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "too-large",
    severity: Some(Severity::Error),
    summary: "A file, a message or a list of findings passes a limit",
    reason: "A document may have 16 MiB, a message or dictionary 1 MiB, and 1,000 findings are shown for a file. What passes \
        a limit is not checked, and everything else keeps working.",
    file: Some(check),
    ..Rule::BLANK
};

fn check(check: &FileCheck<'_>, report: &mut Reporter<'_>) {
    for failure in check.context.dictionary.failures.iter().filter(|failure| failure.is_too_large) {
        let (path, cause) = (failure.path.display(), &failure.cause);
        report.add(Span::at(0), format!("The dictionary {path} is not read: {cause}. Shorten it; agents load less than 28,000 characters."));
    }
}

pub fn document(context: Context<'_>) -> Vec<Finding> {
    let message = format!(
        "This file is not read: {}. Split it between messages.",
        limits::excess(limits::DOCUMENT_BYTES)
    );
    RULE.single(context, Span::at(0), message)
}

pub fn message(message: &Message<'_>, context: Context<'_>) -> Vec<Finding> {
    let text = format!(
        "This message is not read: {}. Split it with a `~~~` line, or move the bulk into a file.",
        limits::excess(limits::MESSAGE_BYTES)
    );
    RULE.single(context, message.headline().map(|line| line.span).unwrap_or_default(), text)
}

/// Cuts a file's sorted findings to the limit, and says so where the first was dropped.
pub fn cut_off(mut findings: Vec<Finding>, context: Context<'_>) -> Vec<Finding> {
    if let Some(span) = findings.get(limits::FINDINGS).map(|first_dropped| first_dropped.span) {
        findings.truncate(limits::FINDINGS);
        let message = format!(
            "This file has more findings than the limit of {}, so those from here on are not shown. Correct the first ones.",
            limits::FINDINGS
        );
        findings.extend(RULE.single(context, span, message));
    }
    findings
}
