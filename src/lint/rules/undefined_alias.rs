//! A word that was meant as an alias, and is not one here.

use super::*;
use crate::dictionary::{Definition, Kind, Scope, Version};
use crate::lint::near_miss::{could_be_typo, family_of, name_meant, nearest_name, path_meant, stem_meant};
use crate::lint::removal;
use crate::message::Message;
use crate::model::{ActKind, AtomKind, NameRole, PlacedName, is_in_code};
use crate::text::{Span, Token, cut, nfc};
use crate::vocabulary::{Sense, is_acronym, is_file_extension, is_ordinary, is_role, look_up, word_class};
use std::sync::Arc;

/// Characters of another version's meaning that a finding shows.
const MAX_MEANING_LENGTH: usize = 200;

pub const RULE: Rule = Rule {
    code: "undefined-alias",
    severity: Some(Severity::Warning),
    summary: "A word looks meant as an alias, but is not defined here",
    reason: "A reader keeps an unknown word as it stands, so an alias that is mistyped or missing loses its meaning \
        silently. It is reported only on evidence. It stands where a file or a check does: before a line number, in \
        `FILES` or `OWN`, as what is edited, or in capitals at the start of a path. Or it is one typo from an alias, \
        is a new member of a dotted family, is defined on the base branch or in another worktree, or has a `DEF` that \
        comes later or was in an earlier message. What the checkout has, and well-known acronyms, are left alone.",
    example: Example::message(
        "RUNBOOK = docs/runbook.md",
        "Please document the restart.\nDO add restart steps to RUNBOKO",
        "Please document the restart.\nDO add restart steps to RUNBOOK",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (text, scope) = (check.model.text(), check.model.scope());
    for token in check.unresolved_words() {
        if report.is_full() {
            break;
        }
        if check.sees_defs() && out_of_scope(check, token.span, report) {
            continue;
        }
        let placed = placed_name(check, token);
        if may_be_elsewhere(check, token, placed.is_some())
            && defined_elsewhere(check, token, placed.is_some(), report)
        {
            continue;
        }
        if !token.is_mixed() && placed.is_none() && !could_be_typo(scope, token.span.bytes(text)) {
            continue;
        }
        let is_path = || is_used_as_path(check, token);
        if let Some(finding) = mistyped(text, token.span, token.span, scope, is_path, report) {
            finding.fixes(Fix::for_unknown_word(&check.model.message, token.span));
        } else if let Some(placed) = placed {
            misplaced(check, token, placed, report);
        }
    }
}

/// Only a word that may be an alias is worth a question to git. Once git has answered, looking is quicker than that test.
fn may_be_elsewhere(check: &MessageCheck<'_>, token: &Token, is_placed: bool) -> bool {
    let Some(versions) = &check.context.dictionary.versions else { return false };
    is_placed || versions.has_read_others() || !is_ordinary(check.written(token.span))
}

/// The name in the word, if it stands in the place of an alias and the checkout has nothing of that name.
fn placed_name(check: &MessageCheck<'_>, token: &Token) -> Option<PlacedName> {
    // The dictionary that did not load may well define it.
    if !check.context.dictionary.failures.is_empty() {
        return None;
    }
    let placed = check.model.placed_name(token)?;
    (!is_in_checkout(check, token.span)).then_some(placed)
}

/// Whether the word, or the first folder of it, is at the top of the checkout. A file's extension may be left out.
fn is_in_checkout(check: &MessageCheck<'_>, word: Span) -> bool {
    let first = check.written(word).split('/').next().unwrap_or_default();
    let is_named = |listed: &String| {
        listed.strip_prefix(first).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '.']))
    };
    check.context.checkout.list("").is_some_and(|top| top.iter().any(is_named))
}

fn misplaced(check: &MessageCheck<'_>, token: &Token, placed: PlacedName, report: &mut Reporter<'_>) {
    let (word, key) = (check.written(token.span), check.written(placed.key));
    let name = if key.ends_with('.') { format!("{key}X") } else { key.to_owned() };
    let problem = match placed.role {
        NameRole::File => {
            format!("{} stands for a file here, but is not defined or in this checkout.", code(word))
        }
        NameRole::Folder => {
            format!("{} is neither a defined prefix nor a folder of this checkout.", code(key))
        }
        NameRole::Check => format!("{} stands for a check here, but is not defined.", code(word)),
    };
    let meant = nearest_name(check.model.scope(), key);
    let advice = match meant {
        Some(meant) => format!("Did you mean {}?", code(&meant.name.key)),
        None => "Define it, or write it out.".to_owned(),
    };
    let finding =
        report.add(token.span, format!("{problem} {advice} If it is content, put it in backticks."));
    if let Some(meant) = meant {
        finding
            .see(RelatedPlace::of(meant), "the alias with a similar name")
            .fix(Fix::change_to(placed.key, &meant.name.key));
    }
    finding.fixes(Fix::for_unknown_name(&check.model.message, token.span, &name));
}

/// Reports a word that the base branch or another worktree defines. An ordinary word also needs a telling place.
fn defined_elsewhere(
    check: &MessageCheck<'_>,
    token: &Token,
    is_placed: bool,
    report: &mut Reporter<'_>,
) -> bool {
    let Some((version, definition)) = check.definition_elsewhere(token) else { return false };
    let key = definition.name.key.trim_end_matches(['/', '.']);
    let could_be_content = is_ordinary(key) || is_acronym(key) || is_role(key);
    if definition.kind() == Kind::Rule
        || (could_be_content && !is_placed)
        || is_in_checkout(check, token.span)
    {
        return false;
    }
    let message = format!(
        "{} is not defined here. {}",
        code(check.written(token.span)),
        where_defined(version, &definition)
    );
    let as_content = Fix::as_content(check.written(token.span), token.span);
    report.add(token.span, message).fix(Fix::copy_definition(version, &definition)).fixes(as_content);
    true
}

/// Says where else a name is defined, and as what.
pub fn where_defined(version: &Version, definition: &Arc<Definition>) -> String {
    let meaning = version.meaning(definition);
    let meaning = code(cut(&meaning, MAX_MEANING_LENGTH).trim_matches('`'));
    format!("In {}, {} means {meaning}.", version.place, code(&definition.name.written))
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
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
fn out_of_scope(check: &MessageCheck<'_>, span: Span, report: &mut Reporter<'_>) -> bool {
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
            report.add(span, message).see(RelatedPlace::of(later), "its DEF").fixes(move_up(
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
            report.add(span, message).see(RelatedPlace::EarlierDef(name.to_owned()), "its DEF").fixes(repeat);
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
            && (matches!(before, "in" | "into" | "to" | "from" | "of" | "read" | "see")
                || look_up(before).has(Sense::Change)))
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
    report: &'r mut Reporter<'_>,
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
                .see(RelatedPlace::of(meant), "the alias with a similar name")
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
