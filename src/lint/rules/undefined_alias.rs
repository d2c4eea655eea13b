//! A word that was meant as an alias, and is not one here.

use super::*;
use crate::dictionary::{Kind, Scope};
use crate::lint::near_miss::{family_of, name_meant};
use crate::message::NotationKind;
use crate::resolve::is_in_code;
use crate::text::{Span, nfc};
use crate::vocabulary::is_ordinary;

pub const RULE: Rule = Rule {
    code: "undefined-alias",
    severity: Some(Severity::Warning),
    summary: "A word looks meant as an alias, but is not defined here",
    reason: "A reader keeps an unknown word as it stands, so a mistyped alias loses its meaning silently. It is \
        reported only on evidence: it is one slip from an alias, it is a new member of a dotted family, or its \
        `DEF` comes later or was in an earlier message. Ordinary words are never reported.",
    example: Example::message(
        "RUNBOOK = docs/runbook.md",
        "Please document the restart.\nDO add restart steps to RUNBOKO",
        "Please document the restart.\nDO add restart steps to RUNBOOK",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let (text, scope) = (check.resolved.text(), check.resolved.scope());
    for token in check.unresolved_words() {
        if !out_of_scope(check, token.span, report) {
            mistyped(text, token.span, token.span, scope, report);
        }
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    for read in &check.entries {
        let (text, definition) = (read.entry.text(), read.entry.definition);
        // A value is a real path or branch, and a name is often its own expansion in another case.
        let is_literal = |word: &str| {
            word.eq_ignore_ascii_case(&definition.name.key)
                || (definition.is_value && word == definition.expansion)
        };
        for token in read.unresolved_words().filter(|token| !is_literal(token.span.of(text))) {
            mistyped(
                text,
                token.span,
                read.entry.to_source(token.span),
                check.context.dictionary.scope(),
                report,
            );
        }
    }
}

/// Reports a name whose `DEF` comes later in the message, or was in an earlier one.
fn out_of_scope(check: &MessageCheck<'_>, span: Span, report: &mut Report<'_>) -> bool {
    let word = nfc(check.written(span));
    let stem = word.find(['/', '.']).map(|end| &word[..=end]).filter(|stem| stem.len() + 1 < word.len());
    for name in [Some(word.as_ref()), stem].into_iter().flatten() {
        let own = check.resolved.scope().local.and_then(|table| table.with_key(name).first());
        let later = own.filter(|def| def.span.start > span.start);
        let is_gone = own.is_none() && (check.was_defined_earlier)(name);
        // A line number after it shows that even an ordinary word stands for a file.
        let has_lines =
            || check.resolved.notation_at(span.end).is_some_and(|found| found.kind == NotationKind::Lines);
        if (later.is_none() && !is_gone) || (is_ordinary(name) && !has_lines()) {
            continue;
        }
        let (shown, definition) = (code(name), "its DEF");
        match later {
            Some(def) => report.add(span, format!("{shown} is used before its DEF. Move the DEF above this line.")).see(Place::of(def), definition),
            None => report
                .add(span, format!("{shown} was defined in an earlier message, and a DEF ends with its message. Repeat the DEF here, or add it to DICT.md."))
                .see(Place::EarlierDef(name.to_owned()), definition),
        };
        return true;
    }
    false
}

/// Reports the word at `span` of `text`, at `shown_at`, if it is a slip or a new family member.
fn mistyped(text: &str, span: Span, shown_at: Span, scope: Scope<'_>, report: &mut Report<'_>) {
    let word = span.of(text);
    let meant = name_meant(scope, word).filter(|meant| meant.kind() != Kind::Rule && !is_in_code(text, span));
    let is_file_name =
        || word.rsplit_once('.').is_some_and(|(_, last)| crate::vocabulary::is_file_extension(last));
    if let Some(meant) = meant.filter(|_| !is_file_name()) {
        let message = format!(
            "{} is not defined. Did you mean {}? If it is content, put it in backticks.",
            code(word),
            code(&meant.name.key)
        );
        report.add(shown_at, message).see(Place::of(meant), "the alias with a similar name");
    } else if let Some(stem) = family_of(text, span, scope) {
        let message = format!(
            "{} is not defined, though other {} names are. Use one of those, define it, or write it out.",
            code(word),
            code(stem)
        );
        report.add(shown_at, message);
    }
}
