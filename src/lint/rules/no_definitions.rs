//! A glossary in a form that defines nothing.

use super::*;
use crate::dictionary::{first_table_row, glossary_marks};
use crate::text::{Edit, Span};

pub const RULE: Rule = Rule {
    code: "no-definitions",
    severity: Some(Severity::Info),
    summary: "A dictionary has entries such as `X: y`, or a table, and defines nothing",
    reason: "A definition is a name, `=` and a meaning. With any other mark, no alias is expanded or checked.",
    example: Example::dictionary("LOG: docs/log.md", "LOG = docs/log.md"),
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let text = &check.file.text;
    if !check.file.definitions.is_empty() {
        return;
    }
    let marks = glossary_marks(text);
    let equals =
        |&mark: &Span| Edit::replace(mark, if text[..mark.start].ends_with(' ') { "=" } else { " =" });
    if let Some(&first) = marks.first() {
        let message = format!(
            "This dictionary defines nothing, since its entries use {}. Write `NAME = meaning`.",
            code(first.of(text))
        );
        report.add(first, message).fix(Fix::of("Use `=` in every entry", marks.iter().map(equals).collect()));
    } else if let Some(row) = first_table_row(text) {
        let message = "This dictionary defines nothing, since no row of its table starts with a name. \
            Put one word there, with its meaning in the next column.";
        report.add(row, message.to_owned());
    }
}
