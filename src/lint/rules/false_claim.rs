//! A statement that git contradicts.

use super::*;
use crate::model::Verdict;

pub const RULE: Rule = Rule {
    code: "false-claim",
    severity: Some(Severity::Error),
    summary: "Git contradicts the statement",
    reason: "A reader acts on a merge, a head or a list of files without looking it up. This reports a `MERGED` commit \
        that is not on the base, a head that lacks what it is said to contain, a file that `ONLY` or `not:` rules out, a \
        diffstat that is far off, and a line that its commit lacks. What git cannot decide is not reported.",
    claims: Some(check),
    ..Rule::BLANK
};

fn check(check: &ClaimCheck<'_>, report: &mut Reporter<'_>) {
    for (start, claim) in check.claims().filter(|(_, claim)| claim.verdict == Verdict::Contradicted) {
        report
            .add(claim.span.shifted(start), format!("Git contradicts this: {}.", claim.evidence))
            .fixes(Fix::for_claim(claim, start));
    }
}
