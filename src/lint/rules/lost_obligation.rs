//! A request, condition or the like in the source, that its draft lacks or changes.

use super::*;
use crate::lint::DraftCheck;
use crate::verify::{LossKind, NOT_ENGLISH};

pub const RULE: Rule = Rule {
    code: "lost-obligation",
    severity: Some(Severity::Info),
    summary: "A draft may have lost or changed something that its source means",
    reason: "The draft seems to have dropped a negation, hedge, condition, author, request or prohibition, or an identifier \
        that it may have in another form. Silence proves nothing. For a source that is not English, this rule says that \
        meaning was not compared.",
    draft: Some(check),
    ..Rule::BLANK
};

fn check(check: &DraftCheck<'_>, report: &mut Reporter<'_>) {
    if check.verification.as_ref().is_ok_and(|verification| verification.is_foreign) {
        report.add(check.headline, NOT_ENGLISH.to_owned());
    }
    for loss in check.review() {
        let kind = loss.kind.name();
        let message = match loss.kind {
            LossKind::Invented => continue,
            LossKind::Empty => "The source is empty, so nothing was compared.".to_owned(),
            LossKind::TooLarge => loss.text.clone(),
            LossKind::Identifier(_) => format!(
                "The draft does not have the source's {kind} {} as it is written. Check that it is there, or is not needed.",
                code(&loss.text)
            ),
            LossKind::Meaning(_) => format!(
                "The draft may have lost or changed the {kind} in «{}». Check that it is there.",
                loss.quotation(300)
            ),
        };
        report
            .add(loss.near_span.unwrap_or(check.headline), message)
            .see(check.place(loss.span), "in the source");
    }
}
