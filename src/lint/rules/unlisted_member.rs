//! A pattern's member that is one typo from a listed one.

use super::*;
use crate::dictionary::Kind;
use crate::text::nfc;
use std::sync::Arc;

pub const RULE: Rule = Rule {
    code: "unlisted-member",
    severity: Some(Severity::Hint),
    summary: "A pattern's member is one typo from a listed one",
    reason: "A pattern accepts any member, so a mistyped one expands to a path that does not exist.",
    example: Example::message(
        "J.X = jobs/X.py (J.export, J.cleanup)",
        "Please speed up the export.\nDO profile J.exprot",
        "Please speed up the export.\nDO profile J.export",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let is_unlisted = |used: &&crate::dictionary::Use| {
        used.definition.kind() == Kind::Pattern
            && !used.definition.members.is_empty()
            && !used.is_listed(model.text())
    };
    // Members as short as `es` and `en` are all one typo from each other.
    for used in check.uses().filter(is_unlisted).filter(|used| used.rest().len() > 2) {
        let word = nfc(check.written(used.span));
        let mut near = model.scope().tables().flat_map(|table| table.near(&word));
        if let Some((member, _)) = near.find(|(_, definition)| Arc::ptr_eq(definition, &used.definition)) {
            let message = format!(
                "{} is not a listed member of {}. Did you mean {}?",
                code(&word),
                code(&used.definition.name.written),
                code(member)
            );
            report
                .add(used.span, message)
                .see(RelatedPlace::of(&used.definition), "the pattern and its members")
                .fixes([Fix::change_to(used.span, member), Fix::list_as_content(&word)]);
        }
    }
}
