//! A use of a definition that is retired.

use super::*;
use crate::text::Edit;

pub const RULE: Rule = Rule {
    code: "retired-alias",
    severity: Some(Severity::Info),
    summary: "A retired alias or rule is used",
    reason: "It still decodes, so that older messages keep their meaning, but new ones should use its successor. A \
        message whose envelope is dated before the retirement is left alone.",
    example: Example::message(
        "LOG = docs/log.md (retired 2020-01-05: use NEWS)\nNEWS = docs/news.md",
        "Please note the change.\nDO add entry to LOG",
        "Please note the change.\nDO add entry to NEWS",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    for used in check.uses() {
        let Some(retirement) = &used.definition.life.retirement else { continue };
        if check
            .model
            .message
            .envelope
            .date()
            .zip(retirement.date)
            .is_some_and(|(sent, retired)| sent < retired)
        {
            continue;
        }
        let advice =
            retirement.successor().map_or("Write it out".to_owned(), |name| format!("Use {}", code(name)));
        let successor = check.context.dictionary.table.successor_of(&used.definition);
        let fix = successor.map(|found| {
            Fix::new(
                format!("Change to {}", code(&found.name.written)),
                Edit::replace(used.key, &found.name.key),
            )
        });
        report
            .add(used.span, format!("{} is retired. {advice}.", code(&used.definition.name.written)))
            .see(Place::of(&used.definition), "the retired definition")
            .fixes(fix);
    }
}
