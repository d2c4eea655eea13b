//! Any code-like word that nothing defines.

use super::*;
use crate::lint::near_miss::{cites_rule, family_of, name_meant};
use crate::text::nfc;

pub const RULE: Rule = Rule {
    code: "unknown-code",
    severity: None,
    summary: "A code-like word is in no dictionary",
    reason: "Most such words are content, so this is off unless a team wants every abbreviation defined. List the \
        exceptions under `words` in lsp.toml.",
    example: Example::message("", "The job is stuck.\nDO restart QZX", "The job is stuck.\nDO restart `QZX`"),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (model, scope) = (check.model, check.model.scope());
    for token in model.statement_runs().flat_map(|run| model.unknown_codes(run)) {
        let (text, span, word) = (model.text(), token.span, check.written(token.span));
        let has_def = check.earlier_def(&nfc(word)).is_some()
            || scope.local.is_some_and(|table| !table.with_key(word).is_empty());
        let has_own_finding = has_def
            || cites_rule(text, span, scope)
            || family_of(text, span, scope).is_some()
            || name_meant(scope, word).is_some()
            || model.placed_name(token).is_some();
        if !has_own_finding {
            let message = format!("No dictionary defines {}. Define it, or mark it as content.", code(word));
            report.add(span, message).fixes(Fix::for_unknown_word(&model.message, span));
        }
    }
}
