//! A word that was meant as an alias, and is not one here.

use super::*;
use crate::dictionary::{Kind, Scope};
use crate::lint::near_miss::{could_be_typo, family_of, name_meant, path_meant, stem_meant};
use crate::lint::removal;
use crate::message::Message;
use crate::model::{ActKind, AtomKind, is_in_code};
use crate::text::{Span, Token, nfc};
use crate::vocabulary::{is_change, is_file_extension, is_ordinary, word_class};

pub const RULE: Rule = Rule {
    code: "undefined-alias",
    severity: Some(Severity::Warning),
    summary: "A word looks meant as an alias, but is not defined here",
    reason: "A reader keeps an unknown word as it stands, so a mistyped alias loses its meaning silently. It is \
        reported only on evidence: it is one typo from an alias, it is a new member of a dotted family, or its \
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
    let (text, scope) = (check.model.text(), check.model.scope());
    let could_be_alias = |token: &&Token| {
        token.is_mixed() || check.sees_defs() || could_be_typo(scope, token.span.bytes(text))
    };
    for token in check.unresolved_words().filter(could_be_alias) {
        if report.is_full() {
            break;
        }
        if !(check.sees_defs() && out_of_scope(check, token.span, report))
            && let Some(finding) =
                mistyped(text, token.span, token.span, scope, || is_used_as_path(check, token), report)
        {
            finding.fixes(Fix::for_unknown_word(&check.model.message, token.span));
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
        for token in read.unresolved_words(check.context).filter(|token| !is_literal(token.span.of(text))) {
            let (shown_at, word) = (read.entry.to_source(token.span), token.span.of(text));
            if let Some(finding) =
                mistyped(text, token.span, shown_at, check.context.dictionary.scope(), || false, report)
            {
                finding.fixes([Fix::define_in_dictionary(word), Fix::list_as_content(word)]);
            }
        }
    }
}

/// Reports a name whose `DEF` comes later in the message, or was in an earlier one.
fn out_of_scope(check: &MessageCheck<'_>, span: Span, report: &mut Report<'_>) -> bool {
    let (model, word) = (check.model, nfc(check.written(span)));
    let stem = word.find(['/', '.']).map(|end| &word[..=end]).filter(|stem| stem.len() + 1 < word.len());
    // A line number after it shows that even an ordinary word stands for a file.
    let has_lines =
        || model.notation_at(span.end).is_some_and(|found| matches!(found.kind, AtomKind::Lines(_)));
    let is_evidence = |name: &str| !is_ordinary(name) || has_lines();
    for name in [Some(word.as_ref()), stem].into_iter().flatten() {
        let own = model.scope().local.and_then(|table| table.with_key(name).first());
        if let Some(later) = own.filter(|def| def.span.start > span.start && is_evidence(name)) {
            let message = format!("{} is used before its DEF. Move the DEF above this line.", code(name));
            report.add(span, message).see(Place::of(later), "its DEF").fixes(move_up(
                &model.message,
                later.span,
                span,
            ));
            return true;
        }
        if let Some(written) = check.earlier_def(name).filter(|_| own.is_none() && is_evidence(name)) {
            let shown = code(name);
            let message = format!(
                "{shown} was defined in an earlier message, and a DEF ends with its message. Repeat the DEF here, or add it to DICT.md."
            );
            let repeat = Fix::add_def(&model.message, span, format!("Repeat the DEF of {shown}"), written);
            report.add(span, message).see(Place::EarlierDef(name.to_owned()), "its DEF").fixes(repeat);
            return true;
        }
    }
    false
}

/// Whether it has line numbers, is listed in `FILES`, or is what is edited or what something is in.
fn is_used_as_path(check: &MessageCheck<'_>, token: &Token) -> bool {
    let model = check.model;
    let Some(act) = model.act_at(token.span.start) else { return false };
    let before = model
        .message
        .tokens_in(Span::new(act.text.start, token.span.start))
        .last()
        .map_or("", |last| model.message.word(last));
    let after = model.message.tokens_in(Span::new(token.span.end, act.text.end)).first();
    let describes_next =
        after.is_some_and(|next| next.is_word() && word_class(model.message.word(next)).is_none());
    model.notation_at(token.span.end).is_some_and(|found| matches!(found.kind, AtomKind::Lines(_)))
        || matches!(act.kind, ActKind::Files { .. } | ActKind::Own { .. })
        || (!describes_next
            && (matches!(before, "in" | "into" | "to" | "from" | "of" | "read" | "see") || is_change(before)))
}

fn move_up(message: &Message<'_>, def: Span, used_at: Span) -> Option<Fix> {
    let statement = message.statement_at(def.start)?;
    let mut fix =
        Fix::add_def(message, used_at, "Move the DEF up".to_owned(), statement.body.of(message.text))?;
    fix.edits.push(removal(message, statement.span)?);
    Some(fix)
}

/// Reports the word at `span` of `text`, at `shown_at`, if it is a typo or a new family member.
fn mistyped<'r>(
    text: &str,
    span: Span,
    shown_at: Span,
    scope: Scope<'_>,
    is_path: impl Fn() -> bool,
    report: &'r mut Report<'_>,
) -> Option<&'r mut Finding> {
    let word = span.of(text);
    let meant = name_meant(scope, word)
        .or_else(|| path_meant(scope, word).filter(|_| is_path()))
        .filter(|meant| meant.kind() != Kind::Rule && !is_in_code(text, span));
    let is_file_name = || word.rsplit_once('.').is_some_and(|(_, last)| is_file_extension(last));
    let whole = meant.filter(|_| !is_file_name()).map(|meant| (meant, meant.name.key.clone()));
    if let Some((meant, key)) = &whole.or_else(|| stem_meant(scope, word)) {
        let message = format!(
            "{} is not defined. Did you mean {}? If it is content, put it in backticks.",
            code(word),
            code(key)
        );
        return Some(
            report
                .add(shown_at, message)
                .see(Place::of(meant), "the alias with a similar name")
                .fix(Fix::change_to(shown_at, key)),
        );
    }
    let stem = code(family_of(text, span, scope)?);
    Some(report.add(
        shown_at,
        format!(
            "{} is not defined, though other {stem} names are. Use one of those, define it, or write it out.",
            code(word)
        ),
    ))
}
