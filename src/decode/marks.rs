//! What git says of a line's claims, as rows under it.

use crate::english::Label;
use crate::model::{Checked, Missing, Verdict};
use crate::page::{Page, Row, Tone};

const LABEL: &str = "Git";

pub(super) const OTHER_CLONE: &str =
    "This clone has none of the thread's commits, so its claims are not checked.";

/// One row for each verdict among `claims`, the gravest first. Of the unknown ones, only a missing commit is shown.
pub(super) fn marks(claims: &[Checked]) -> Page {
    let tones = [
        (Verdict::Contradicted, Tone::Prohibition),
        (Verdict::Stale, Tone::Caution),
        (Verdict::Unknown, Tone::Caution),
        (Verdict::Confirmed, Tone::Success),
    ];
    let is_shown = |claim: &Checked| {
        claim.verdict != Verdict::Unknown || matches!(claim.missing, Some(Missing::Commit { .. }))
    };
    let mut page = Page::default();
    for (verdict, tone) in tones {
        let shown = claims.iter().filter(|claim| claim.verdict == verdict && is_shown(claim));
        let evidence: Vec<&str> = shown.map(|claim| claim.evidence.as_str()).collect();
        if !evidence.is_empty() {
            let text = format!("{}: {}", verdict.name(), evidence.join("; "));
            page.row(Row { label: LABEL.to_owned(), tone, ..Label::NONE.row(text) });
        }
    }
    page
}
