//! A committed definition whose meaning has changed.

use super::*;
use crate::dictionary::{Kind, Name};
use crate::lint::history::means_the_same;
use crate::text::Edit;
use crate::vocabulary::is_reserved;

pub const RULE: Rule = Rule {
    code: "changed-definition",
    severity: Some(Severity::Warning),
    summary: "A definition differs from the last commit",
    reason: "Older messages would decode to something that their writers never said. Keep the old definition, and give \
        the new meaning a new name. Spacing, Markdown, notes and the order of lines are no change.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    for (old, new) in check
        .history
        .committed
        .definitions()
        .iter()
        .filter_map(|old| Some((old, check.own.definition_for(&old.name)?)))
    {
        if means_the_same(old, new) || report.is_full() {
            continue;
        }
        let (name, was) = (code(&new.name.written), crate::text::cut(&old.expansion, 2000));
        let message = format!(
            "{name} has changed since {}, so older messages no longer decode. Restore it, and give the new text a new name. It was: {was}",
            check.history.revision
        );
        let finding = report.add(new.name_span, message);
        // A period that stands before the `=` is outside what a fix replaces.
        if old.expansion == new.expansion {
            continue;
        }
        let restore = Edit::replace(
            new.expansion_span,
            if new.expansion.is_empty() {
                format!(" {}", old.expansion)
            } else {
                old.expansion_for(&new.name)
            },
        );
        if let Some(fresh) = fresh_name(check, &new.name).filter(|_| !new.expansion.is_empty()) {
            let mut fix = Fix::new(
                format!("Restore {name}, and add the new text as {}", code(&fresh)),
                restore.clone(),
            );
            fix.edits.push(Edit::append_line(&check.file.text, &format!("{fresh} = {}", new.expansion)));
            finding.fix(fix);
        }
        finding.fix(Fix::new(format!("Restore {name}"), restore));
    }
}

/// `R.ready2` for `R.ready`, `P2.X` for `P.X`: a name that neither is nor was in use.
fn fresh_name(check: &DictionaryCheck<'_>, name: &Name) -> Option<String> {
    let has_separator = matches!(name.kind, Kind::Prefix | Kind::Pattern);
    let (stem, separator) = name.key.split_at(name.key.len() - usize::from(has_separator));
    let bare = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let (bare, first) =
        stem[bare.len()..].parse::<u32>().map_or((stem, 2), |last| (bare, u64::from(last) + 1));
    let is_free = |key: &String| {
        !is_reserved(key)
            && [&check.context.dictionary.table, &check.history.committed]
                .iter()
                .all(|table| table.with_key(key).is_empty())
    };
    let key = (first..first + 200).map(|number| format!("{bare}{number}{separator}")).find(is_free)?;
    Some(name.with_key(&key))
}
