//! Runs the rules that report git's verdicts. `project/` asks git, and an editor does that apart from the other rules.

use super::rules::{false_claim, missing_line, stale_claim, unknown_commit};
use super::{ClaimCheck, Context, Finding, Rule, in_order, run_rules};
use crate::message::MessagePlace;
use crate::model::Verdicts;

const RULES: [&Rule; 4] =
    [&false_claim::RULE, &unknown_commit::RULE, &stale_claim::RULE, &missing_line::RULE];

/// False if git need not be asked, since all of these rules are off.
pub fn reports_claims(context: Context<'_>) -> bool {
    RULES.iter().any(|rule| context.settings.severity(rule).is_some())
}

pub fn is_about_claim(finding: &Finding) -> bool {
    RULES.iter().any(|rule| rule.code == finding.code)
}

/// The findings of one thread, whose messages are at `places`.
pub fn lint_claims(verdicts: &Verdicts, places: &[MessagePlace], context: Context<'_>) -> Vec<Finding> {
    in_order(run_rules(|rule| rule.claims, &ClaimCheck { verdicts, places }, context))
}
