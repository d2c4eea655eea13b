//! A definition of a verb or clause word.

use super::*;
use crate::dictionary::Definition;
use crate::vocabulary::is_reserved;
use std::sync::Arc;

pub const RULE: Rule = Rule {
    code: "reserved-name",
    severity: Some(Severity::Error),
    summary: "A verb or clause word is defined",
    reason: "These words give every message its structure, so the definition is ignored. `owner` and `coord` may be \
        defined, to say who they are.",
    example: Example::dictionary("GO = services/gateway/main.go", "GWMAIN = services/gateway/main.go"),
    message: Some(|check, report| add(report, &check.model.defs)),
    dictionary: Some(|check, report| add(report, &check.file.definitions)),
    ..Rule::BLANK
};

fn add(report: &mut Reporter<'_>, definitions: &[Arc<Definition>]) {
    for definition in definitions.iter().filter(|definition| is_reserved(&definition.name.key)) {
        let name = code(&definition.name.key);
        report.add(
            definition.name_span,
            format!("{name} is a word of the language and cannot be defined. Choose another name."),
        );
    }
}
