//! One name defined twice.

use super::*;
use crate::dictionary::Definition;
use std::sync::Arc;

pub const RULE: Rule = Rule {
    code: "redefinition",
    severity: Some(Severity::Error),
    summary: "A name is defined twice",
    reason: "Two readers could take one message in two senses. The first definition loaded stands. A `DEF` may \
        restate a name from `DICT.local.md`, which the recipient may lack.",
    example: Example::dictionary(
        "LOG = docs/log.md\nLOG = var/app.log",
        "LOG = docs/log.md\nAPPLOG = var/app.log",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    for def in &check.model.defs {
        add(report, def, check.model.scope().tables().find_map(|table| table.definition_for(&def.name)));
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    for definition in &check.file.definitions {
        add(report, definition, check.context.dictionary.table.definition_for(&definition.name));
    }
}

fn add(report: &mut Report<'_>, definition: &Arc<Definition>, in_force: Option<&Arc<Definition>>) {
    let Some(first) = in_force.filter(|first| !Arc::ptr_eq(first, definition)) else { return };
    let advice = if first.expansion == definition.expansion {
        "Remove this one."
    } else {
        "That one stands, so give this one another name."
    };
    let message = format!(
        "{} is already defined in {} as {}. {advice}",
        code(&first.name.written),
        first.place(),
        code(&first.expansion)
    );
    report.add(definition.name_span, message).see(Place::of(first), "the first definition");
}
