//! Git's conflict markers.

use super::*;
use crate::text::{Span, conflicts};

pub const RULE: Rule = Rule {
    code: "merge-conflict",
    severity: Some(Severity::Error),
    summary: "A file has git's conflict markers",
    reason: "An agent would load both sides, and the markers too. Until the conflict is resolved, the definitions of \
        both sides are read, and the first of a name stands.",
    message: Some(check_message),
    dictionary: Some(|check, report| add(&check.file.text, |_| true, report)),
    ..Rule::BLANK
};

/// A message may quote a conflict in a code block.
fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let message = &check.model.message;
    let is_code = |line: &crate::message::Line| line.kind == crate::message::LineKind::Code;
    add(message.text, |opener| !message.line_at(opener.start).is_some_and(is_code), report);
}

fn add(text: &str, counts: impl Fn(Span) -> bool, report: &mut Reporter<'_>) {
    for conflict in conflicts(text).into_iter().filter(|conflict| counts(conflict.opener)) {
        let fix = conflict.is_closed.then(|| Fix::of("Keep both sides", conflict.keeping_both()));
        report
            .add(
                conflict.opener,
                "Git left a merge conflict here. Resolve it, and remove the markers.".to_owned(),
            )
            .fixes(fix);
    }
}
