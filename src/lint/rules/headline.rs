//! Shorthand in a message's first line.

use super::*;
use crate::dictionary::Kind;
use crate::lint::near_miss::cites_rule;
use crate::model::AtomKind;
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "headline",
    severity: Some(Severity::Warning),
    summary: "The first line uses shorthand",
    reason: "A person previews a message by its first line, without the dictionary. It should be one plain sentence \
        with the main fact: no leading verb, rule, dotted or prefix alias, `->` or `key=value`.",
    example: Example::message(
        "",
        "DO rebase #88 ci=red",
        "Please rebase #88, whose checks fail.\nDO rebase #88",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let (model, message) = (check.model, &check.model.message);
    let Some((line, tokens)) = message.headline().map(|line| (line.span, message.tokens_of(line))) else {
        return;
    };
    let verb = (!message.statements_in(line).is_empty()).then(|| tokens[0].span).map(|span| (span, "a verb"));
    let aliases = model.uses_in(line).iter().filter_map(|used| match used.definition.kind() {
        Kind::Rule => Some((used.span, "a rule")),
        _ if used.is_unlisted_dotted_member(message.text) && !used.definition.members.is_empty() => None,
        _ => used.definition.name.key.contains(['.', '/']).then_some((used.span, "an alias")),
    });
    let rules = tokens
        .iter()
        .filter(|token| token.is_mixed() && model.is_unresolved(token))
        .filter(|token| cites_rule(message.text, token.span, model.scope()));
    let arrows = model.notation_in(line).iter().filter(|found| found.kind == AtomKind::Arrow);
    // A setting in capitals (`TZ=UTC`) is what the sentence is about.
    let pairs = tokens.windows(3).filter(|run| {
        let is_key = || run[0].is_word() && message.word(&run[0]).starts_with(char::is_lowercase);
        run[1].is('=') && is_key() && run[0].meets(&run[1]) && run[1].meets(&run[2]) && !run[2].is('=')
    });
    let notation = arrows.map(|found| found.span).chain(pairs.map(|run| run[0].span.to(run[2].span)));
    let shorthand: Option<(Span, &str)> = verb
        .into_iter()
        .chain(aliases)
        .chain(rules.map(|token| (token.span, "a rule")))
        .chain(notation.map(|span| (span, "notation")))
        .min();
    if let Some((span, what)) = shorthand {
        let shown = code(check.written(span));
        report.add(span, format!("{shown} is {what}, but the first line is for people. Start with one plain sentence that gives the main fact."));
    }
}
