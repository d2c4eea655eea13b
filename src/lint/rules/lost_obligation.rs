//! A request, condition or the like in the source, that its draft lacks or changes.

use super::*;
use crate::lint::DraftCheck;
use crate::text::cut;

pub const RULE: Rule = Rule {
    code: "lost-obligation",
    severity: Some(Severity::Info),
    summary: "A draft may have lost or changed something that its source means",
    reason: "A request, condition, commitment, warning or the like seems to have no counterpart in the draft, or a status, party, qualifier or correction seems to differ. \
        This is a heuristic for English: it can be wrong, and its silence proves nothing.",
    draft: Some(check),
    ..Rule::BLANK
};

fn check(check: &DraftCheck<'_>, report: &mut Report<'_>) {
    for loss in check.review().filter(|loss| !loss.is_invented()) {
        let quoted = cut(loss.sentence.as_ref().unwrap_or(&loss.text), 300)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let message = match loss.kind {
            "empty" => "The source is empty, so nothing was compared.".to_owned(),
            "too-large" => loss.text.clone(),
            kind => format!(
                "The draft may have lost or changed the {kind} in «{quoted}». Check that it is there."
            ),
        };
        report
            .add(loss.near_span.unwrap_or(check.headline), message)
            .see(check.place(loss.span), "in the source");
    }
}
