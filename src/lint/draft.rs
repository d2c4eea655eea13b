//! Lints a draft against the prose that it came from.

use super::rules::too_large::cut_off;
use super::{Context, Finding, RelatedPlace, in_order, run_rules};
use crate::limits;
use crate::text::{Span, lines};
use crate::verify::{Loss, Verification, verify};
use std::path::PathBuf;

/// The `NAME.source.txt` or `NAME.source.md` beside a draft.
#[derive(Debug)]
pub struct DraftSource {
    pub path: PathBuf,
    /// Or why it could not be read.
    pub text: Result<String, String>,
}

/// What a rule sees of a draft that has a source.
pub struct DraftCheck<'a> {
    pub source: &'a DraftSource,
    /// Where a loss is shown when nothing in the draft stands for it.
    pub headline: Span,
    pub verification: Result<Verification, String>,
}

impl DraftCheck<'_> {
    pub fn review(&self) -> impl Iterator<Item = &Loss> {
        self.verification.iter().flat_map(|verification| &verification.review)
    }

    pub fn place(&self, span: Span) -> RelatedPlace {
        RelatedPlace::File(self.source.path.clone(), span)
    }
}

/// `findings` are the draft's own, to which those of the comparison are added.
pub fn lint_draft(
    mut findings: Vec<Finding>,
    draft: &str,
    source: &DraftSource,
    context: Context<'_>,
) -> Vec<Finding> {
    let verification = source.text.as_ref().map_err(String::clone).and_then(|text| {
        limits::check_verifiable(text, draft)?;
        Ok(verify(text, draft, context.dictionary, false))
    });
    let mut written = lines(draft).map(|line| line.trimmed(draft));
    let headline =
        written.find(|line| !line.is_empty() && !line.of(draft).starts_with(['~', '`'])).unwrap_or_default();
    findings.extend(run_rules(|rule| rule.draft, &DraftCheck { source, headline, verification }, context));
    cut_off(in_order(findings), context)
}
