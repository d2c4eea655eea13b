//! Dictionaries that are close to the load limit.

use super::*;
use crate::text::lines;

const NEAR_PERCENT: usize = 80;

pub const RULE: Rule = Rule {
    code: "dictionary-size",
    severity: Some(Severity::Info),
    summary: "The dictionaries use 80% of the load limit, or more",
    reason: "What passes the limit is dropped; see `not-loaded`. Each file starts a new part, so a small \
        DICT.local.md takes a third of the room.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let plan = &check.context.dictionary.load_plan;
    if plan.percent_used() >= NEAR_PERCENT && !plan.drops_anything() {
        let message = format!(
            "The dictionaries use {}% of what an agent can load. Cut notes and prose before adding more.",
            plan.percent_used().min(100)
        );
        report.add(lines(&check.file.text).next().unwrap_or_default(), message);
    }
}
