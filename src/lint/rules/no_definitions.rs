//! A glossary in a form that defines nothing.

use super::*;
use crate::dictionary::glossary_marks;
use crate::text::{Edit, Span};

pub const RULE: Rule = Rule {
    code: "no-definitions",
    severity: Some(Severity::Info),
    summary: "A dictionary has entries such as `X: y`, and defines nothing",
    reason: "A definition is a name, `=` and a meaning. With any other mark, no alias is expanded or checked.",
    example: Example::dictionary("LOG: docs/log.md", "LOG = docs/log.md"),
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Report<'_>) {
    let text = &check.file.text;
    let marks = if check.file.definitions.is_empty() { glossary_marks(text) } else { Vec::new() };
    let equals =
        |&mark: &Span| Edit::replace(mark, if text[..mark.start].ends_with(' ') { "=" } else { " =" });
    if let Some(&first) = marks.first() {
        let message = format!(
            "This dictionary defines nothing, since its entries use {}. Write `NAME = meaning`.",
            code(first.of(text))
        );
        report.add(first, message).fix(Fix::of("Use `=` in every entry", marks.iter().map(equals).collect()));
    }
}
