//! A committed definition that is gone.

use super::*;
use crate::dictionary::Retirement;
use crate::text::{cut, lines};

pub const RULE: Rule = Rule {
    code: "removed-definition",
    severity: Some(Severity::Warning),
    summary: "A definition of the last commit is gone",
    reason: "Older messages that use it no longer decode. Moving a definition unchanged to another shared dictionary \
        is no removal, and one that was already retired in that commit may go.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let (text, history) = (&check.file.text, check.history);
    let first_line = lines(text).next().unwrap_or_default();
    for old in
        history.committed.definitions().iter().filter(|old| check.own.definition_for(&old.name).is_none())
    {
        let moved = check.context.dictionary.table.definition_for(&old.name);
        if report.is_full()
            || old.is_retired()
            || moved.is_some_and(|moved| !moved.is_private() && check.means_the_same(old, moved))
        {
            continue;
        }
        let name = code(&old.name.written);
        let message = format!(
            "{name} has been removed since {}, so older messages no longer decode. Put it back, and retire it if it is no longer wanted. It was: {}",
            history.revision,
            cut(&old.expansion, 2000)
        );
        let line = old.as_line(&old.name.key);
        let retired = line.clone() + &Retirement::mark(check.context.today, None);
        report
            .add(first_line, message)
            .fix(Fix::new(format!("Bring {name} back"), check.file.addition(&line)))
            .fix(Fix::new(format!("Bring {name} back as retired"), check.file.addition(&retired)));
    }
}
