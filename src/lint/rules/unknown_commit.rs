//! A commit that the clone lacks.

use super::*;
use crate::model::{Checked, Missing};
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "unknown-commit",
    severity: Some(Severity::Info),
    summary: "The clone has no such commit",
    reason: "The commit is invented or mistyped, or has not been fetched, and nothing that is said of it can be \
        checked. If the clone has none of a thread's commits, that is said once.",
    claims: Some(check),
    ..Rule::BLANK
};

fn check(check: &ClaimCheck<'_>, report: &mut Reporter<'_>) {
    let mut missing: Vec<(Span, usize, &Checked)> = Vec::new();
    for (start, claim) in check.claims() {
        if let Some(Missing::Commit { span, .. }) = claim.missing {
            missing.push((span.shifted(start), start, claim));
        }
    }
    if let [(first, ..), _, ..] = missing[..]
        && check.verdicts.is_of_another_clone()
    {
        let message = "This clone has none of the thread's commits, so its claims are not checked. Fetch first, or \
            set `git = false` in lsp.toml if the thread is about another repository.";
        report.add(first, message.to_owned());
        return;
    }
    for (span, start, claim) in missing {
        let message =
            format!("Git cannot check this: {}. Correct the commit, or fetch first.", claim.evidence);
        report.add(span, message).fixes(Fix::for_claim(claim, start));
    }
}
