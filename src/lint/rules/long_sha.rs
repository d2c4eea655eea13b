//! A commit id that is longer than it needs to be.

use super::*;
use crate::model::{ActKind, AtomKind, Slot};
use crate::text::{Edit, Span, Token};
use crate::vocabulary::{Key, is_sha};

const SHORT_LENGTH: usize = 9;
const FULL_LENGTH: usize = 40;

pub const RULE: Rule = Rule {
    code: "long-sha",
    severity: Some(Severity::Hint),
    summary: "A SHA has more than 9 digits",
    reason: "Nine digits identify a commit, and the rest cost tokens. A command that needs the full SHA keeps it, in \
        backticks. Other hexadecimal ids are left alone.",
    example: Example::message(
        "",
        "It is pushed.\n#88 head=5d41402abc4b2a76",
        "It is pushed.\n#88 head=5d41402ab",
    ),
    has_safe_fix: true,
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    for token in check.unresolved_words().filter(|token| token.span.len() > SHORT_LENGTH) {
        let word = check.written(token.span);
        if is_sha(word)
            && !crate::text::is_digits(word)
            && (word.len() == FULL_LENGTH || is_in_commit_slot(check, token))
        {
            let short = &word[..SHORT_LENGTH];
            let fix = Fix::new(
                format!("Cut the SHA to `{short}`"),
                Edit::replace(token.span.skip(SHORT_LENGTH), ""),
            );
            // Forty digits elsewhere may be a checksum, a secret or a command's argument.
            let is_safe = is_in_commit_slot(check, token) || is_called_a_commit(check, token);
            report
                .add(token.span, format!("This SHA has {} digits. Write `{short}`.", word.len()))
                .fix(Fix { is_safe, ..fix });
        }
    }
}

fn is_called_a_commit(check: &MessageCheck<'_>, token: &Token) -> bool {
    let message = &check.model.message;
    let Some(act) = check.model.act_at(token.span.start) else { return false };
    let before = message.tokens_in(Span::new(act.span.start, token.span.start));
    let is_command = before
        .iter()
        .rev()
        .take(8)
        .any(|word| matches!(message.word(word), "git" | "gh") || message.word(word).starts_with('-'));
    let previous = before.last().map_or("", |word| message.word(word));
    !is_command
        && (matches!(previous, "commit" | "head" | "revert" | "cherry-pick")
            || (previous == "on" && matches!(act.kind, ActKind::Check { .. })))
}

fn is_in_commit_slot(check: &MessageCheck<'_>, token: &Token) -> bool {
    let (model, start) = (check.model, token.span.start);
    let pair = model.notation_at(start).map(|found| found.kind);
    let is_merged = |kind: &ActKind| matches!(kind, ActKind::Merged { commit: Slot::Filled(commit), .. } if *commit == token.span);
    matches!(pair, Some(AtomKind::Pair { key: Key::Head | Key::Has | Key::Contains, .. }))
        || model.act_at(start).is_some_and(|act| is_merged(&act.kind))
}
