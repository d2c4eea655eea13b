//! Values that are defined in terms of each other.

use super::*;
use crate::dictionary::{Definition, Scope, find_uses};
use crate::text::scan;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Names of a loop that a message lists.
const MAX_SHOWN: usize = 6;

pub const RULE: Rule = Rule {
    code: "alias-cycle",
    severity: Some(Severity::Error),
    summary: "Paths or branches are defined by each other",
    reason: "Such an alias never reaches a real value. Descriptions may mention each other, and a name inside its own \
        expansion is literal.",
    example: Example::dictionary("lib/ = pkg/lib/\npkg/ = lib/pkg/", "lib/ = pkg/lib/\npkg/ = src/packages/"),
    dictionary: Some(check),
    ..Rule::BLANK
};

/// Walks from each value along the alias that it starts with. Each is visited once.
fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let scope = check.context.dictionary.scope();
    let mut seen: FxHashMap<*const Definition, (usize, usize)> = FxHashMap::default();
    for (walk, start) in check.file.definitions.iter().enumerate() {
        let mut path: Vec<Arc<Definition>> = Vec::new();
        let mut next = Some(Arc::clone(start));
        while let Some(definition) = next {
            if let Some(&(seen_in, position)) = seen.get(&Arc::as_ptr(&definition)) {
                if seen_in == walk {
                    add(check, &path[position..], report);
                }
                break;
            }
            seen.insert(Arc::as_ptr(&definition), (walk, path.len()));
            next = value_inside(&definition, scope);
            path.push(definition);
        }
    }
}

fn value_inside(definition: &Definition, scope: Scope<'_>) -> Option<Arc<Definition>> {
    let text = definition.is_value.then_some(&definition.expansion)?;
    let mut inner = find_uses(text, &scan(text), scope).into_iter().map(|used| used.definition);
    inner.find(|inner| inner.is_value && !inner.name.collides_with(&definition.name))
}

fn add(check: &DictionaryCheck<'_>, cycle: &[Arc<Definition>], report: &mut Reporter<'_>) {
    let Some(first) = cycle.iter().position(|member| member.source.as_ref() == Some(&check.file.source))
    else {
        return;
    };
    let members = cycle.iter().cycle().skip(first).take(cycle.len() + 1);
    let mut names: Vec<String> = members.take(MAX_SHOWN).map(|member| code(&member.name.written)).collect();
    names.extend((cycle.len() >= MAX_SHOWN).then(|| "…".to_owned()));
    let message =
        format!("These never reach a value: {}. Write one of them out in full.", names.join(" -> "));
    report
        .add(cycle[first].name_span, message)
        .see(RelatedPlace::of(&cycle[(first + 1) % cycle.len()]), "the next in the loop");
}
