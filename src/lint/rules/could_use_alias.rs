//! A value that is written out, though the dictionary has an alias for it.

use super::*;
use crate::economy::shorter_by_length;

pub const RULE: Rule = Rule {
    code: "could-use-alias",
    severity: Some(Severity::Hint),
    summary: "A path, branch or command has a shorter alias",
    reason: "Every agent pays to load the alias, so it may as well be used. The hint goes by length; `shorten` counts tokens.",
    example: Example::message(
        "web/ = apps/web/src/",
        "Please fix the menu.\nDO fix apps/web/src/menu.ts",
        "Please fix the menu.\nDO fix web/menu.ts",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    for edit in shorter_by_length(check.model) {
        report
            .add(edit.span, format!("The dictionary has an alias for this. Write {}.", code(&edit.text)))
            .fix(Fix::change_to(edit.span, &edit.text));
    }
}
