//! A file, or one of its dictionaries, that could not be read as text.

use super::*;
use crate::lint::Context;
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "unreadable",
    severity: Some(Severity::Error),
    summary: "A file or one of its dictionaries cannot be read",
    reason: "Whatever it defines is missing from hovers and checks. The cause is named: it is binary, it is not a \
        regular file, or the system refused to open it.",
    file: Some(check),
    ..Rule::BLANK
};

fn check(check: &FileCheck<'_>, report: &mut Reporter<'_>) {
    for failure in check.context.dictionary.failures.iter().filter(|failure| !failure.is_too_large) {
        let (path, cause) = (failure.path.display(), &failure.cause);
        report.add(Span::at(0), format!("The dictionary {path} cannot be read: {cause}. Its definitions are missing until it is a readable text file."));
    }
}

/// For a file whose bytes are not text.
pub fn own_file(cause: &str, context: Context<'_>) -> Vec<Finding> {
    RULE.single(context, Span::at(0), format!("This file cannot be read: {cause}. Save it as UTF-8 text."))
}
