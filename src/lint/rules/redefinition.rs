//! One name defined twice.

use super::*;
use crate::dictionary::Definition;
use crate::lint::change::fresh_key;
use crate::lint::removal;
use crate::text::Edit;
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

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (model, scope) = (check.model, check.model.scope());
    for def in &model.defs {
        let first = scope.tables().find_map(|table| table.definition_for(&def.name));
        let alone = || {
            model
                .message
                .statement_at(def.span.start)
                .filter(|found| found.span.select(&model.defs, |def| def.span).len() == 1)
        };
        let renaming = || {
            let key =
                fresh_key(&def.name, |key| scope.tables().any(|table| !table.with_key(key).is_empty()))?;
            let later = model.uses.iter().filter(|used| {
                used.span.start >= def.span.end && used.definition.name.collides_with(&def.name)
            });
            let mut fix = renamed(def, &key);
            fix.edits.extend(later.map(|used| Edit::replace(used.key, &key)));
            Some(fix)
        };
        // Each renaming lists the later uses, so only a message with few DEFs gets one.
        add(
            report,
            def,
            first,
            || removal(&model.message, alone()?.span),
            || (model.defs.len() < 20).then(renaming)?,
        );
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let shadowed = check.shadowed();
    for repeated in &check.file.definitions {
        let Some(first) = check.context.dictionary.table.definition_for(&repeated.name) else { continue };
        if Arc::ptr_eq(first, repeated) || report.is_full() {
            continue;
        }
        // The line to mend is the new one, wherever it stands.
        let is_committed = shadowed.get(&first.name_span).is_some_and(|found| Arc::ptr_eq(found, repeated));
        let (definition, kept) = if is_committed { (first, repeated) } else { (repeated, first) };
        let renaming = || Some(renamed(definition, &check.fresh_key(&definition.name)?));
        add(report, definition, Some(kept), || check.file.removal(definition), renaming);
    }
}

fn renamed(definition: &Definition, key: &str) -> Fix {
    let name = definition.name.with_key(key);
    Fix::new(format!("Rename this one to {}", code(&name)), Edit::replace(definition.name_span, name))
}

fn add(
    report: &mut Reporter<'_>,
    definition: &Arc<Definition>,
    in_force: Option<&Arc<Definition>>,
    removal: impl FnOnce() -> Option<Edit>,
    renaming: impl FnOnce() -> Option<Fix>,
) {
    let Some(first) = in_force.filter(|first| !Arc::ptr_eq(first, definition) && !report.is_full()) else {
        return;
    };
    let renaming = (first.expansion != definition.expansion).then(renaming).flatten();
    let advice = if first.expansion == definition.expansion {
        "Remove this one."
    } else if first.source == definition.source && first.span.start > definition.span.start {
        "That one is committed, so give this one another name."
    } else {
        "That one stands, so give this one another name."
    };
    let message = format!(
        "{} is already defined in {} as {}. {advice}",
        code(&first.name.written),
        first.place(),
        code(&first.expansion)
    );
    report
        .add(definition.name_span, message)
        .see(RelatedPlace::of(first), "the other definition")
        .fixes(renaming)
        .fixes(removal().map(|edit| Fix::new("Remove this one", edit)));
}
