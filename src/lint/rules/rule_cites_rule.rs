//! A rule that refers to another rule.

use super::*;
use crate::dictionary::Kind;

pub const RULE: Rule = Rule {
    code: "rule-cites-rule",
    severity: Some(Severity::Error),
    summary: "A rule cites another rule",
    reason: "A rule's text is fixed, and must be complete by itself: a reader expands it once, and finds every step.",
    example: Example::dictionary(
        "R.tested = unit tests pass\nR.ship = R.tested; tag the commit",
        "R.tested = unit tests pass\nR.ship = unit tests pass; tag the commit",
    ),
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for read in check.entries.iter().filter(|read| read.entry.definition.kind() == Kind::Rule) {
        for cited in read.uses.iter().filter(|used| used.definition.kind() == Kind::Rule) {
            let message = format!(
                "A rule may not cite another. Write out the steps of {} here.",
                code(&cited.definition.name.written)
            );
            report
                .add(read.entry.to_source(cited.span), message)
                .see(RelatedPlace::of(&cited.definition), "the cited rule");
        }
    }
}
