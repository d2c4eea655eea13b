//! The latest report of a branch, which has been overtaken.

use super::*;
use crate::model::Verdict;

pub const RULE: Rule = Rule {
    code: "stale-claim",
    severity: Some(Severity::Info),
    summary: "The branch or the base has moved since the latest report",
    reason: "The report may have been true when it was written, but whoever merges on its word gets something else. \
        An earlier report, and one of a pull request that has landed, is left alone.",
    claims: Some(check),
    ..Rule::BLANK
};

fn check(check: &ClaimCheck<'_>, report: &mut Reporter<'_>) {
    for (start, claim) in check.claims().filter(|(_, claim)| claim.verdict == Verdict::Stale) {
        report
            .add(claim.span.shifted(start), format!("This is out of date: {}.", claim.evidence))
            .fixes(Fix::for_claim(claim, start));
    }
}
