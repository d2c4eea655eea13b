//! An identifier of the source that its draft lacks.

use super::*;
use crate::lint::DraftCheck;
use crate::verify::{IdentifierKind, LossKind};

pub const RULE: Rule = Rule {
    code: "lost-identifier",
    severity: Some(Severity::Warning),
    summary: "A draft lacks an identifier of its source",
    reason: "A draft `NAME.brv` is compared with the `NAME.source.txt` or `NAME.source.md` beside it, as by `verify`. \
        A commit, number, path, command or quote that is gone cannot be recovered by the reader.",
    draft: Some(check),
    ..Rule::BLANK
};

fn check(check: &DraftCheck<'_>, report: &mut Reporter<'_>) {
    let verification = match &check.verification {
        Ok(verification) => verification,
        Err(cause) => {
            report.add(
                check.headline,
                format!("This draft is not compared with {}: {cause}.", check.source.path.display()),
            );
            return;
        }
    };
    for loss in &verification.missing {
        let (kind, lost) = (loss.kind.name(), code(&loss.text));
        let near = loss.near_span;
        let message = match &loss.near {
            _ if loss.kind == LossKind::Empty => {
                "This draft is empty, and its source is not encoded yet.".to_owned()
            }
            Some(near) => format!(
                "The source has the {kind} {lost}, but the draft has {}. Copy it from the source.",
                code(near)
            ),
            None => format!("The source's {kind} {lost} is missing. Add it."),
        };
        let finding =
            report.add(near.unwrap_or(check.headline), message).see(check.place(loss.span), "in the source");
        // No fix changes a quote, a code span or a SHA's digits.
        let is_path =
            matches!(loss.kind, LossKind::Identifier(IdentifierKind::Path | IdentifierKind::Branch));
        finding.fixes(near.filter(|_| is_path).map(|span| Fix::change_to(span, &loss.text)));
    }
}
