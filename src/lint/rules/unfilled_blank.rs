//! A `<blank>` that a fix or a snippet left.

use super::headline::HEADLINE_BLANK;
use super::*;
use crate::dictionary::Scope;
use crate::model::{ActKind, Model};
use crate::text::{Span, Token, is_space};
use crate::vocabulary::Verb;

pub const RULE: Rule = Rule {
    code: "unfilled-blank",
    severity: Some(Severity::Warning),
    summary: "A `<blank>` was not filled in",
    reason: "Fixes and snippets leave a blank where only the writer knows what belongs. Tags such as `<table>`, and the \
        shape of an answer in `REPLY head=<sha>`, are left alone.",
    example: Example::message(
        "",
        "The release must wait.\nHOLD release UNTIL <condition>",
        "The release must wait.\nHOLD release UNTIL #88 MERGED",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

/// The blanks of one word that no verb's form has. Any other single word could be a tag.
const OTHER_BLANKS: [&str; 12] = [
    "meaning",
    "file",
    "branch",
    "name",
    "date",
    "commit",
    "count",
    "value",
    "placeholder",
    "description",
    "url",
    "todo",
];
const MAX_WORDS: usize = 8;

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    if !model.text().contains('<') {
        return;
    }
    if let Some(line) =
        model.message.headline().filter(|line| check.written(line.span).starts_with(HEADLINE_BLANK))
    {
        add(report, Span::whole(HEADLINE_BLANK).shifted(line.span.start), HEADLINE_BLANK);
    }
    for blank in blanks_in(model) {
        let act = model.act_at(blank.start).filter(|act| act.text.contains(blank.start));
        let asking = act
            .filter(|act| matches!(act.kind, ActKind::Reply(_) | ActKind::Ask(_)))
            .and_then(|act| act.verb);
        let is_parameter = Span::find(blank.start, &model.defs, |def| def.span)
            .is_some_and(|def| def.name.written.contains(check.written(blank)));
        if asking.is_none_or(|verb| verb.info().form.contains(check.written(blank))) && !is_parameter {
            add(report, blank, check.written(blank));
        }
    }
}

/// What has the form of a blank in a message's statements.
pub fn blanks_in<'m>(model: &'m Model<'_>) -> impl Iterator<Item = Span> + 'm {
    model.statement_runs().flat_map(|run| blanks(model.text(), model.message.tokens_in(run), model.scope()))
}

/// In a dictionary a blank is often a parameter, so only one that is a whole meaning or step counts.
fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for definition in &check.file.definitions {
        let written = definition.expansion.as_str();
        let is_blank = |part: &str| {
            part.starts_with('<')
                && part.ends_with('>')
                && (part.contains("meaning") || part.ends_with(" step>"))
        };
        if let Some(blank) = written.split("; ").find(|part| is_blank(part)) {
            add(report, definition.expansion_span, blank);
        }
    }
}

fn add(report: &mut Reporter<'_>, span: Span, blank: &str) {
    report.add(
        span,
        format!("{} is still a blank. Fill it in, or put it in backticks if it is meant.", code(blank)),
    );
}

fn blanks<'t>(text: &'t str, tokens: &'t [Token], scope: Scope<'t>) -> impl Iterator<Item = Span> + 't {
    (0..tokens.len()).filter_map(move |index| {
        let span = bracketed_at(&tokens[index..])?;
        let is_blank =
            is_worded(text, tokens, index, span) || is_argument(text, &tokens[..index], span, scope);
        is_blank.then_some(span)
    })
}

/// The few words in `<` and `>` that `tokens` start with.
fn bracketed_at(tokens: &[Token]) -> Option<Span> {
    let (open, inside) = tokens.split_first().filter(|(first, _)| first.is('<'))?;
    let close = inside.iter().take(MAX_WORDS + 1).find(|token| token.is('>'))?;
    Some(open.span.to(close.span))
}

fn name_in(text: &str, blank: Span) -> &str {
    &text[blank.start + 1..blank.end - 1]
}

/// Whether it reads as a blank that a fix or a snippet leaves, and not as markup or a comparison.
fn is_worded(text: &str, tokens: &[Token], index: usize, span: Span) -> bool {
    let name = name_in(text, span);
    let is_apart = text[..span.start].ends_with(|c| is_space(c) || matches!(c, '=' | '#' | '(' | '@'))
        && !text[span.end..].starts_with(|c: char| c.is_alphanumeric() || matches!(c, '<' | '/' | '-' | '_'));
    let is_words = name == name.trim() && name.chars().all(|c| c.is_lowercase() || c == ' ' || c == ',');
    if !is_apart || !is_words {
        return false;
    }
    let is_phrase = name.split_once(' ').is_some_and(|(first, _)| !TAGS_WITH_FLAGS.contains(&first));
    let is_slot = Verb::all().iter().any(|info| info.form.contains(span.of(text)));
    is_phrase
        || OTHER_BLANKS.contains(&name)
        || (is_slot && (name != "time" || before_is_sha(text, tokens, index)))
}

/// Whether it is a placeholder of the alias that `before` ends with.
fn is_argument(text: &str, before: &[Token], span: Span, scope: Scope<'_>) -> bool {
    let ends_stem = before.last().is_some_and(|last| last.is('.') || last.is('/'));
    let first = before.get(before.len().saturating_sub(if ends_stem { 2 } else { 1 }));
    let key = first.map_or("", |first| Span::new(first.span.start, span.start).of(text).trim_end());
    let mut placeholders = scope.with_key(key, span.start).flat_map(|found| found.name.placeholders());
    placeholders.any(|found| found.written().trim_matches(['<', '>', '{', '}']) == name_in(text, span))
}

/// HTML's tags that take an attribute without a value, as in `<input required>`.
const TAGS_WITH_FLAGS: [&str; 14] = [
    "input", "button", "select", "option", "details", "dialog", "script", "video", "audio", "textarea",
    "div", "form", "style", "template",
];

/// `<time>` is a tag, except where `MERGED` has its time.
fn before_is_sha(text: &str, tokens: &[Token], index: usize) -> bool {
    tokens[..index].last().is_some_and(|last| last.is('>') || crate::vocabulary::is_sha(last.span.of(text)))
}
