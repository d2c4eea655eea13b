//! A path that the checkout lacks.

use super::*;
use crate::dictionary::{Budget, Definition, Expander, Kind, Location};
use crate::model::{Act, ActKind, FileChange, Model};
use crate::text::{Edit, Span};
use crate::vocabulary::{is_path, look_up};
use std::sync::Arc;

pub const RULE: Rule = Rule {
    code: "missing-path",
    severity: Some(Severity::Info),
    summary: "A path is not in the checkout",
    reason: "An alias that points at nothing misleads every reader. In a dictionary it is reported if git saw the file \
        move, a path with nearly that name exists, or the dictionary's other paths exist. In a message only a near \
        miss is reported, since files on other branches are normal.",
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

/// Paths of one message that are looked for.
const MAX_PATHS: usize = 200;
/// A value that starts with one of these is a branch, unless the project has such a folder.
const BRANCH_STARTS: &str =
    "origin upstream refs feature features feat fix bugfix hotfix release releases chore users wip";

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let plain = check.unresolved_words().filter(|token| token.is_mixed()).map(|token| (token.span, None));
    let plain = plain.filter(|(span, _)| check.written(*span).contains('/') && is_path(check.written(*span)));
    let aliased =
        check.uses().filter(|used| used.definition.kind() == Kind::Prefix && used.definition.is_value);
    for (span, used) in plain.chain(aliased.map(|used| (used.span, Some(used)))).take(MAX_PATHS) {
        let expanded = used.map(|used| Expander::read_briefly(model.scope(), model.text(), used));
        let path = expanded.as_deref().unwrap_or(check.written(span));
        let Some(meant) = check.context.checkout.near_miss(path) else { continue };
        // A slip inside the prefix is the dictionary's.
        let own = used.map_or(span, |used| used.rest());
        let tail = path.strip_suffix(check.written(own)).and_then(|prefix| meant.strip_prefix(prefix));
        if let Some(tail) =
            tail.filter(|_| !model.act_at(span.start).is_some_and(|act| may_be_new(model, act, span)))
        {
            let written = format!("{}{tail}", check.written(Span::new(span.start, own.start)));
            report
                .add(
                    span,
                    format!("{} is not in this checkout. Did you mean {}?", code(path), code(&written)),
                )
                .fix(Fix::new(format!("Change to {}", code(&written)), Edit::replace(own, tail)));
        }
    }
}

/// Whether the statement says that the file is made, moved or deleted, and so need not be here.
fn may_be_new(model: &Model<'_>, act: &Act, path: Span) -> bool {
    let is_labelled = |(change, group): &(FileChange, Span)| {
        matches!(change, FileChange::New | FileChange::Deleted) && group.contains(path.start)
    };
    let before = model.message.tokens_in(Span::new(act.text.start, path.start)).iter().rev().take(4);
    matches!(&act.kind, ActKind::Files { groups, .. } if groups.iter().any(is_labelled))
        || matches!(act.kind, ActKind::Fix { .. })
        || before.into_iter().any(|token| {
            let word = model.message.word(token);
            let is_form_of = |verb: &str| look_up(verb).lemma == look_up(word).lemma;
            matches!(word, "new" | "->")
                || ["create", "rename", "move", "delete", "remove"].into_iter().any(is_form_of)
        })
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let (checkout, budget) = (check.context.checkout, Budget::default());
    let scope = check.context.dictionary.scope().within(&budget);
    let live = check.file.definitions.iter().filter(|definition| !definition.is_retired());
    let located: Vec<_> =
        live.filter_map(|definition| Some((definition, Location::of(definition, scope)?))).collect();
    let others_exist = located.iter().any(|(_, location)| checkout.has(&location.path) == Some(true));
    let is_missing = |location: &Location| checkout.has(&location.path) == Some(false);
    let moved = |location: &Location| {
        check.history.moves.trail(&location.path).find(|path| checkout.has(path) == Some(true))
    };
    for (definition, location) in located.iter().filter(|(_, location)| is_missing(location)) {
        if report.is_full() {
            return;
        }
        let new_path = moved(location);
        // Mending its base mends this one too, unless the two went different ways.
        let base = location.base.as_ref().and_then(|(base, _)| Location::of(base, scope));
        if let Some(base) = base.filter(is_missing) {
            let through_base = moved(&base).map(|new| location.path.replacen(&base.path, &new, 1));
            if new_path.is_none() || new_path == through_base {
                continue;
            }
        }
        let (span, path) = (definition.expansion_span, code(&location.path));
        let pointing_to = |path: &str| location.pointing_to(path, definition, &check.file.text, scope);
        if let Some(new) = new_path {
            let finding =
                report.add(span, format!("{path} has moved to {}. Update the definition.", code(&new)));
            let fix = Fix::of(format!("Follow the move to {}", code(&new)), pointing_to(&new));
            if !fix.edits.is_empty() {
                finding.fix(Fix { is_safe: check.history.moves.is_certain(&location.path, &new), ..fix });
            }
        } else if location.is_quoted {
            // Without git's word for it, this may be a command or a title.
            continue;
        } else if let Some(meant) = checkout.near_miss(&location.path) {
            let finding =
                report.add(span, format!("{path} is not in this checkout. Did you mean {}?", code(&meant)));
            let mut edits = pointing_to(&meant);
            if edits.is_empty() {
                continue;
            }
            if check.history.committed.definition_for(&definition.name).is_some() {
                edits.push(check.correction(definition));
            }
            finding.fix(Fix::of(format!("Change to {}", code(&meant)), edits));
        } else if others_exist && is_surely_path(check, definition, location) {
            report
                .add(span, format!("{path} is not in this checkout. Correct the definition, or retire it."));
        }
    }
}

fn is_surely_path(check: &DictionaryCheck<'_>, definition: &Arc<Definition>, location: &Location) -> bool {
    let (first, is_deep) =
        location.path.split_once('/').map_or((&*location.path, false), |(first, _)| (first, true));
    let is_branch = BRANCH_STARTS.split(' ').any(|start| start == first);
    let is_folder = definition.kind() == Kind::Prefix && definition.expansion.ends_with('/');
    check.context.checkout.has(first) == Some(true)
        || (!is_branch && (location.names_file() || (is_deep && is_folder)))
}
