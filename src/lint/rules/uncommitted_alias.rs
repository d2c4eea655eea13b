//! A use of a definition that only this worktree has.

use super::*;
use crate::dictionary::{Expander, Use};
use crate::vocabulary::{BASE, is_role};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    code: "uncommitted-alias",
    severity: Some(Severity::Info),
    summary: "An alias or rule is used before its definition is committed",
    reason: "A session in another worktree has the dictionary as it was committed, so it lacks a new definition and \
        reads a changed one the old way. Each name is reported once in a message.",
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let mut reported = FxHashSet::default();
    for used in check.uses_and_citations() {
        let name = &used.definition.name;
        // The language itself says what these mean.
        if is_role(&name.key) || name.key == BASE {
            continue;
        }
        if !check.context.dictionary.is_uncommitted(&used.definition) || !reported.insert(&name.written) {
            continue;
        }
        let message = format!(
            "The definition of {} is not committed, so other worktrees do not have it. Commit DICT.md, or write it out.",
            code(&name.written)
        );
        report
            .add(used.span, message)
            .see(RelatedPlace::of(&used.definition), "the uncommitted definition")
            .fixes(written_out(check, used));
    }
}

fn written_out(check: &MessageCheck<'_>, used: &Use) -> Option<Fix> {
    let text = check.model.text();
    if !Expander::replaces(text, used) {
        return None;
    }
    Some(Fix::change_to(used.span, &Expander::read_briefly(check.model.scope(), text, used)))
}
