//! A verdict with its evidence, before it is tied to its place.

use crate::model::{Checked, Claim, Missing, Remedy, Verdict};
use crate::text::{Edit, Span, code};

pub(super) const SHORT_HISTORY: &str = "this clone has too little history to tell";
pub(super) const NO_BASE: &str = "this clone has no base branch";

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub verdict: Verdict,
    pub evidence: String,
    pub remedy: Option<Remedy>,
    pub missing: Option<Missing>,
}

impl Outcome {
    fn new(verdict: Verdict, evidence: impl Into<String>) -> Self {
        Self { verdict, evidence: evidence.into(), remedy: None, missing: None }
    }

    pub fn confirmed(evidence: impl Into<String>) -> Self {
        Self::new(Verdict::Confirmed, evidence)
    }

    pub fn contradicted(evidence: impl Into<String>) -> Self {
        Self::new(Verdict::Contradicted, evidence)
    }

    pub fn stale(evidence: impl Into<String>) -> Self {
        Self::new(Verdict::Stale, evidence)
    }

    pub fn unknown(evidence: impl Into<String>) -> Self {
        Self::new(Verdict::Unknown, evidence)
    }

    /// With the fix that writes the true `value` at `span`.
    pub fn corrected(self, span: Span, value: &str) -> Self {
        let remedy = Remedy { title: format!("Change to {}", code(value)), edit: Edit::replace(span, value) };
        Self { remedy: Some(remedy), ..self }
    }

    pub fn of(self, claim: &Claim) -> Checked {
        let Self { verdict, evidence, remedy, missing } = self;
        Checked { span: claim.span, statement: claim.statement, verdict, evidence, remedy, missing }
    }
}
