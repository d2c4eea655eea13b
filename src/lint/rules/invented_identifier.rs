//! A commit or `#N` in a draft that its source never gave.

use super::*;
use crate::lint::DraftCheck;
use crate::verify::LossKind;

pub const RULE: Rule = Rule {
    code: "invented-identifier",
    severity: Some(Severity::Info),
    summary: "A draft has a commit or `#N` that its source never gave",
    reason: "A reader acts on a commit or a number without doubting it. If you did not look it up, take it out.",
    draft: Some(check),
    ..Rule::BLANK
};

fn check(check: &DraftCheck<'_>, report: &mut Reporter<'_>) {
    for loss in check.review().filter(|loss| loss.kind == LossKind::Invented) {
        report.add(
            loss.span,
            format!("The source does not have {}. Check it, or take it out.", code(&loss.text)),
        );
    }
}
