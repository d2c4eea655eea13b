//! A name with nothing after its `=`.

use super::*;

pub const RULE: Rule = Rule {
    code: "empty-definition",
    severity: Some(Severity::Error),
    summary: "A definition has no expansion",
    reason: "The alias would decode to nothing.",
    example: Example::dictionary("SCHEMA =", "SCHEMA = db/schema.sql"),
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for definition in check.file.definitions.iter().filter(|definition| definition.expansion.is_empty()) {
        let name = code(&definition.name.written);
        report.add(
            definition.name_span,
            format!("{name} stands for nothing. Write its meaning after the `=`, or remove it."),
        );
    }
}
