//! A line past the end of a file in the checkout.

use super::*;
use crate::model::Missing;

pub const RULE: Rule = Rule {
    code: "missing-line",
    severity: Some(Severity::Info),
    summary: "A line is past the end of its file in the checkout",
    reason: "The number is wrong, or belongs to another version of the file, and the reader cannot tell which. With \
        its commit, as in `src/fare.rs:40 in 3b9e07c5a`, the line is checked there instead.",
    claims: Some(check),
    ..Rule::BLANK
};

fn check(check: &ClaimCheck<'_>, report: &mut Reporter<'_>) {
    for (start, claim) in check.claims().filter(|(_, claim)| claim.missing == Some(Missing::Line)) {
        let message =
            format!("There is no such line: {}. Correct it, or name the commit that has it.", claim.evidence);
        report.add(claim.span.shifted(start), message);
    }
}
