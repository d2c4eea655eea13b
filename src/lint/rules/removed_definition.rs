//! A committed definition that is gone.

use super::*;
use crate::lint::history::means_the_same;
use crate::text::{Edit, cut, lines};

pub const RULE: Rule = Rule {
    code: "removed-definition",
    severity: Some(Severity::Warning),
    summary: "A definition of the last commit is gone",
    reason: "Older messages that use it no longer decode. Moving a definition unchanged to another shared dictionary \
        is no removal.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    let (text, history) = (&check.file.text, check.history);
    let first_line = lines(text).next().unwrap_or_default();
    for old in
        history.committed.definitions().iter().filter(|old| check.own.definition_for(&old.name).is_none())
    {
        let moved = check.context.dictionary.table.definition_for(&old.name);
        if report.is_full() || moved.is_some_and(|moved| !moved.is_private() && means_the_same(old, moved)) {
            continue;
        }
        let name = code(&old.name.written);
        let message = format!(
            "{name} has been removed since {}, so older messages no longer decode. Put it back. It was: {}",
            history.revision,
            cut(&old.expansion, 2000)
        );
        report
            .add(first_line, message)
            .fix(Fix::new(format!("Bring {name} back"), Edit::append_line(text, &old.as_line())));
    }
}
