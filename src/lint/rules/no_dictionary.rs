//! A rule is cited, and there is no dictionary at all.

use super::undefined_rule::missing_rules;
use super::*;

pub const RULE: Rule = Rule {
    code: "no-dictionary",
    severity: Some(Severity::Warning),
    summary: "A rule is cited, but no dictionary was found",
    reason: "Without a dictionary every rule is undefined, so this is said once for the file. The search goes up \
        from the file's folder to the nearest `.brevity/DICT.md`, and then takes the files in `BREVITY_DICT`.",
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let dictionary = check.context.dictionary;
    if !dictionary.files.is_empty() || !dictionary.failures.is_empty() {
        return;
    }
    if let Some((span, rule)) = missing_rules(check).min() {
        let message = format!(
            "{} cannot be looked up: there is no .brevity/DICT.md in {} or above it. \
            Open the file inside its project, set BREVITY_DICT, or run `brevity-lsp init`.",
            code(rule),
            dictionary.searched_from.display()
        );
        report.add(span, message).fix(Fix::define_in_dictionary(rule));
    }
}
