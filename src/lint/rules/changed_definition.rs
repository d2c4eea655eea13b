//! A committed definition whose meaning has changed.

use super::*;
use crate::dictionary::{Definition, Retirement};
use crate::text::{Edit, cut};
use crate::vocabulary::READY_RULE;

pub const RULE: Rule = Rule {
    code: "changed-definition",
    severity: Some(Severity::Warning),
    summary: "A definition differs from the last commit",
    reason: "Older messages would decode to something that their writers never said. Retire the old definition, and \
        give the new meaning a new name. If the old text was only a mistake, add `(corrected DATE)`. Spacing, Markdown, \
        notes, the order of lines, a file that git saw move, and a new `owner` or `coord` are no change.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let shadowed = check.shadowed();
    for old in check.history.committed.definitions() {
        let changed =
            check.own.definition_for(&old.name).filter(|new| !report.is_full() && !check.accepts(old, new));
        // If the committed line is still there, the other one is a `redefinition`.
        let Some(new) = changed.filter(|new| !shadowed.contains_key(&new.name_span)) else { continue };
        let name = code(&new.name.written);
        let advice = match new.name.key == READY_RULE {
            true => "Keep the old text under a retired name",
            false => "Retire it and give the new text a new name, or mark it as corrected",
        };
        let message = format!(
            "{name} has changed since {}, so older messages no longer decode. {advice}. It was: {}",
            check.history.revision,
            cut(&old.expansion, 2000)
        );
        // A period that stands before the `=` is outside what a fix replaces.
        let restore = (old.expansion != new.expansion).then(|| {
            let gap = if new.expansion.is_empty() { " " } else { "" };
            Edit::replace(new.expansion_span, format!("{gap}{}", old.expansion_for(&new.name)))
        });
        let finding = report.add(new.name_span, message);
        if !new.expansion.is_empty() {
            finding.fixes(match new.name.key == READY_RULE {
                true => keeping_old_text(check, old),
                false => restore.clone().and_then(|restore| under_new_name(check, new, restore)),
            });
            finding.fix(Fix::new(format!("Mark {name} as corrected"), check.correction(new)));
        }
        finding.fixes(restore.map(|restore| Fix::new(format!("Restore {name}"), restore)));
    }
}

fn under_new_name(check: &DictionaryCheck<'_>, new: &Definition, restore: Edit) -> Option<Fix> {
    let key = check.fresh_key(&new.name).filter(|_| !new.is_retired())?;
    let fresh = new.name.with_key(&key);
    let retire = Edit::insert(new.end(), Retirement::mark(check.context.today, Some(&fresh)));
    let title = format!("Retire {}, and add the new text as {}", code(&new.name.written), code(&fresh));
    Some(Fix::of(title, vec![restore, retire, check.file.addition(&new.as_line(&key))]))
}

/// `READY` cites its rule by name, so the new text stays there and the old one moves.
fn keeping_old_text(check: &DictionaryCheck<'_>, old: &Definition) -> Option<Fix> {
    let is_free = |key: &String| check.context.dictionary.table.with_key(key).is_empty();
    let key = (1..200).map(|number| format!("{READY_RULE}{number}")).find(is_free)?;
    let line = old.as_line(&key) + &Retirement::mark(check.context.today, Some(READY_RULE));
    Some(Fix::new(format!("Keep the old text as {}, retired", code(&key)), check.file.addition(&line)))
}
