//! A cited rule that no dictionary defines.

use super::undefined_alias::where_defined;
use super::*;
use crate::dictionary::{Kind, Scope};
use crate::lint::near_miss::{cites_rule, name_meant};
use crate::text::Span;
use crate::vocabulary::READY_RULE;

pub const RULE: Rule = Rule {
    code: "undefined-rule",
    severity: Some(Severity::Error),
    summary: "A cited rule is in no dictionary",
    reason: "A rule's name stands for its steps, so a reader who cannot look it up cannot know what to do. \
        `READY` cites `R.ready`. Code such as `R.string.title`, `R.map(f)` and `R.java` is left alone, and so is a \
        bare `R.style` in a project without rules.",
    example: Example::message(
        "R.backup = dump the database; keep the dump for 7 days",
        "Please back up first.\nDO R.bakcup",
        "Please back up first.\nDO R.backup",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

/// Where the message cites a rule that is not in scope, and that rule's name.
pub fn missing_rules<'c>(check: &'c MessageCheck<'_>) -> impl Iterator<Item = (Span, &'c str)> {
    let model = check.model;
    let named = check
        .unresolved_words()
        .filter(|token| token.is_mixed() && cites_rule(model.text(), token.span, model.scope()));
    let ready = model.undefined_ready_citations().map(|span| (span, READY_RULE));
    named.map(|token| (token.span, check.written(token.span))).chain(ready)
}

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    if check.context.dictionary.files.is_empty() {
        return;
    }
    for (span, name) in missing_rules(check) {
        let token = check.model.message.tokens_in(span).first();
        if let Some((version, rule)) = token.and_then(|token| check.definition_elsewhere(token)) {
            let message =
                format!("The rule {} is not defined here. {}", code(name), where_defined(version, &rule));
            report.add(span, message).fix(Fix::copy_definition(version, &rule));
        } else if check.written(span) == name {
            add(report, span, name, check.model.scope())
                .fixes(Fix::for_unknown_word(&check.model.message, span));
        } else {
            report.add(span, format!("`READY` cites `{READY_RULE}`, which no dictionary defines. Define it in DICT.md, or say what holds in a claim.")).fix(Fix::define_in_dictionary(name));
        }
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let scope = check.context.dictionary.scope();
    for read in &check.entries {
        let text = read.entry.text();
        let is_own_name = |span: Span| span.of(text) == read.entry.definition.name.written;
        for token in read
            .unresolved_words(check.context)
            .filter(|token| cites_rule(text, token.span, scope) && !is_own_name(token.span))
        {
            let name = token.span.of(text);
            add(report, read.entry.to_source(token.span), name, scope).fix(Fix::list_as_content(name));
        }
    }
}

fn add<'r>(report: &'r mut Reporter<'_>, span: Span, name: &str, scope: Scope<'_>) -> &'r mut Finding {
    let problem = format!("No dictionary defines the rule {}.", code(name));
    match name_meant(scope, name).filter(|meant| meant.kind() == Kind::Rule) {
        Some(meant) => {
            let message = format!("{problem} Did you mean {}?", code(&meant.name.key));
            report
                .add(span, message)
                .see(RelatedPlace::of(meant), "the rule with a similar name")
                .fix(Fix::change_to(span, &meant.name.key))
        }
        None => report.add(span, format!("{problem} Write its steps out, or define it in DICT.md.")),
    }
}
