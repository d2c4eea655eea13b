//! A `DEF` that its message never uses.

use super::*;
use crate::lint::removal;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    code: "unused-def",
    severity: Some(Severity::Hint),
    summary: "A DEF is never used in its message",
    reason: "A `DEF` ends with its message, so an unused one only costs tokens.",
    example: Example::message(
        "",
        "Please fix the parser.\nDEF PSR = src/parse/mod.rs\nDO fix parser",
        "Please fix the parser.\nDEF PSR = src/parse/mod.rs\nDO fix PSR",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let Some(local) = model.scope().local else { return };
    let uses = model.uses.iter().chain(&model.ready_citations).map(|used| used.definition.name.key.as_str());
    // A use before the DEF has its own finding.
    let early = check.unresolved_words().filter(|token| {
        local.with_key(check.written(token.span)).first().is_some_and(|def| token.span.start < def.span.start)
    });
    let used: FxHashSet<&str> = uses.chain(early.map(|token| check.written(token.span))).collect();
    for def in local.definitions().iter().filter(|def| !used.contains(def.name.key.as_str())) {
        let name = code(&def.name.written);
        let statement = model
            .message
            .statement_at(def.span.start)
            .filter(|found| found.span.select(&model.defs, |def| def.span).len() == 1);
        let remove = statement
            .and_then(|found| removal(&model.message, found.span))
            .map(|edit| Fix::new(format!("Remove the DEF of {name}"), edit));
        report
            .add(def.name_span, format!("{name} is never used in this message. Use it, or remove the DEF."))
            .fixes(remove);
    }
}
