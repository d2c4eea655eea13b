//! A file that is not UTF-8.

use super::*;

pub const RULE: Rule = Rule {
    code: "encoding",
    severity: Some(Severity::Info),
    summary: "A file is not UTF-8, and was read as Windows-1252",
    reason: "The encoding is a guess, and agents read the file as UTF-8, so they may see other characters than you do. \
        UTF-16 with a byte-order mark needs no guess and is not reported.",
    file: Some(check),
    ..Rule::BLANK
};

fn check(check: &FileCheck<'_>, report: &mut Report<'_>) {
    if let Some(span) = check.guessed_text {
        report.add(
            span,
            "This file is not UTF-8, so it was read as Windows-1252. Save it as UTF-8.".to_owned(),
        );
    }
}
