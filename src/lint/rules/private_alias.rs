//! An alias that only this machine's dictionary has.

use super::*;
use crate::dictionary::Use;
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

fn check_message(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    for used in check.uses_and_citations() {
        add(report, &used, used.span, "Restate it with DEF, or write it out.");
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    for read in check.entries.iter().filter(|_| !check.file.source.is_private()) {
        for used in &read.uses {
            add(report, used, read.entry.to_source(used.span), "Move its definition here, or write it out.");
        }
    }
}

fn add(report: &mut Report<'_>, used: &Use, span: Span, advice: &str) {
    if used.definition.is_private() {
        let name = code(&used.definition.name.written);
        let message = format!("{name} is defined only in DICT.local.md, which other machines lack. {advice}");
        report.add(span, message).see(Place::of(&used.definition), "the private definition");
    }
}
