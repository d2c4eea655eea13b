//! An alias that only this machine's dictionary has.

use super::*;
use crate::dictionary::{Expander, Use};
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "private-alias",
    severity: Some(Severity::Info),
    summary: "An alias is defined only in DICT.local.md",
    reason: "That file is not committed, so a session on another machine cannot decode the alias. A message can \
        restate it with `DEF`; a shared dictionary should not depend on it.",
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    for used in check.uses_and_citations() {
        if let Some(finding) = add(report, used, used.span, "Restate it with DEF, or write it out.") {
            // Expanded, since it may build on other private aliases.
            let (name, means) = (
                &used.definition.name.written,
                Expander::read_definition_briefly(check.model.scope(), &used.definition, &[]),
            );
            finding.fixes(Fix::add_def(
                &check.model.message,
                used.span,
                format!("Restate {} with DEF", code(name)),
                &format!("{name} = {means}"),
            ));
        }
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for read in check.entries.iter().filter(|_| !check.file.source.is_private()) {
        for used in &read.uses {
            add(report, used, read.entry.to_source(used.span), "Move its definition here, or write it out.");
        }
    }
}

fn add<'r>(report: &'r mut Reporter<'_>, used: &Use, span: Span, advice: &str) -> Option<&'r mut Finding> {
    if !used.definition.is_private() || report.is_full() {
        return None;
    }
    let message = format!(
        "{} is defined only in DICT.local.md, which other machines lack. {advice}",
        code(&used.definition.name.written)
    );
    Some(report.add(span, message).see(RelatedPlace::of(&used.definition), "the private definition"))
}
