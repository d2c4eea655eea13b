//! A rule whose period is over.

use super::*;

pub const RULE: Rule = Rule {
    code: "expired-rule",
    severity: Some(Severity::Info),
    summary: "A rule's period has ended",
    reason: "A dated rule says nothing about later days. A message is judged by the `at=` of its envelope, or else by \
        today's date. Keep the rule in the dictionary, since older messages cite it.",
    example: Example::message(
        "R.quiet = until 2020-01-05: no deploys\nR.quiet2 = since 2020-01-06: deploys need a second reviewer",
        "Deploys are restricted.\nWHY R.quiet",
        "Deploys are restricted.\nWHY R.quiet2",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let day = || check.model.message.envelope.date().unwrap_or(check.context.today);
    for used in check.uses_and_citations() {
        if let Some(last) = used.definition.period.and_then(|period| period.ended_before(day())) {
            let message = format!(
                "{} ended on {last}. Cite the rule that replaced it, or write the steps out.",
                code(&used.definition.name.written)
            );
            report.add(used.span, message).see(RelatedPlace::of(&used.definition), "the rule and its period");
        }
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for rule in &check.file.definitions {
        if let Some(last) = rule.period.and_then(|period| period.ended_before(check.context.today)) {
            let name = code(&rule.name.written);
            report.add(
                rule.name_span,
                format!(
                    "{name} ended on {last}. Keep it for older messages, and give a successor a new name."
                ),
            );
        }
    }
}
