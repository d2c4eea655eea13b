//! Edits that keep a dictionary true: retiring and removing a definition, and following a file that is renamed.

use super::environment::{DocumentKind, Environment};
use crate::dictionary::{Budget, Dictionary, DictionaryFile, Location, Retirement};
use crate::lint::Fix;
use crate::text::{Edit, code};
use crate::vocabulary::{READY_RULE, is_role};

/// The next step in the life of the definition whose name is at `offset`.
pub fn next_step(environment: &Environment, offset: usize) -> Option<Fix> {
    let DocumentKind::Dictionary(file, Some(history)) = &environment.kind else { return None };
    let definition = file.entry_before(offset)?.definition;
    let (key, name) = (&definition.name.key, code(&definition.name.written));
    let committed = history
        .committed
        .definition_for(&definition.name)
        .filter(|_| definition.name_span.touches(offset))?;
    if committed.is_retired() {
        return Some(Fix::new(format!("Remove the retired {name}"), file.removal(definition)?));
    }
    (!definition.is_retired() && key != READY_RULE && !is_role(key)).then(|| {
        Fix::new(
            format!("Retire {name}"),
            Edit::insert(definition.end(), Retirement::mark(environment.today, None)),
        )
    })
}

/// Points the definitions in `file` at the new paths of `renames`. One that follows through its prefix is left alone.
pub fn following(file: &DictionaryFile, dictionary: &Dictionary, renames: &[(String, String)]) -> Vec<Edit> {
    let budget = Budget::default();
    let scope = dictionary.scope().within(&budget);
    let moved = |location: &Location| {
        renames.iter().find_map(|(old, new)| {
            let rest =
                location.path.strip_prefix(old).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
            Some(format!("{new}{rest}"))
        })
    };
    let edits = |definition| {
        let location = Location::of(definition, scope)?;
        let base = location
            .base
            .as_ref()
            .and_then(|(base, _)| Location::of(base, scope).filter(|_| !base.is_retired()));
        let path = moved(&location).filter(|_| base.is_none_or(|base| moved(&base).is_none()))?;
        Some(location.pointing_to(&path, definition, &file.text, scope))
    };
    file.definitions
        .iter()
        .filter(|definition| !definition.is_retired())
        .filter_map(edits)
        .flatten()
        .collect()
}
