//! A verb without something that it needs.

use super::*;
use crate::message::{Marker, Statement};
use crate::resolve::Resolved;
use crate::text::{Span, Token, TokenKind};
use crate::vocabulary::{Keyword, Slot, Verb, is_sha};

pub const RULE: Rule = Rule {
    code: "missing-slot",
    severity: Some(Severity::Warning),
    summary: "A verb lacks a part that it needs",
    reason: "A hold without an end, or a correction without its new value, leaves the reader to guess. The part may \
        also come in a later `;` part or `- ` line of the same statement.",
    example: Example::message(
        "",
        "The release must wait.\nHOLD release",
        "The release must wait.\nHOLD release UNTIL #88 MERGED",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let (resolved, message) = (check.resolved, &check.resolved.message);
    for (statement, reach) in message.statements.iter().zip(reaches(resolved)) {
        let Some((verb, span)) = statement.written_verb().filter(|&(verb, _)| verb != Verb::If) else {
            continue;
        };
        let is_status = statement.actor.is_some() && verb.is_content_in_clause();
        let tokens = message.tokens_in(Span::new(statement.body.start, reach));
        let missing = verb
            .info()
            .slots
            .iter()
            .find(|&&slot| !is_status && !is_filled(resolved, statement, slot, tokens));
        let lacks_text = statement.body.is_empty() && reach <= statement.span.end && !is_status;
        if let Some(what) = missing.map(|&slot| describe(slot)).or(lacks_text.then_some("its text")) {
            report.add(
                span,
                format!("{} lacks {what}. Write `{}`.", code(check.written(span)), verb.info().form),
            );
        }
    }
    for &(span, keyword, owner) in
        message.keywords.iter().filter(|(_, keyword, _)| matches!(keyword, Keyword::Then | Keyword::Else))
    {
        let is_empty = |found: &Statement| {
            found.body.is_empty() && found.written_verb().is_none() && !message.governs_next(found)
        };
        if message.statements.get(owner).is_some_and(is_empty) {
            report
                .add(span, format!("`{}` lacks its statement. Write what applies after it.", keyword.name()));
        }
    }
    for condition in &message.conditions {
        let keyword = code(check.written(condition.keyword));
        if condition.lacks_then && !heads_a_list(resolved, condition.keyword) {
            report
                .add(condition.keyword, format!("`IF` lacks its `THEN`. Write `{}`.", Verb::If.info().form));
        } else if condition.text.is_empty()
            && !condition.is(Keyword::Else)
            && !resolved.is_verb(condition.keyword)
            && !heads_a_list(resolved, condition.keyword)
        {
            report.add(
                condition.keyword,
                format!("{keyword} lacks its condition. Write the condition after it."),
            );
        }
    }
}

/// For each statement, where the last statement that continues it ends.
fn reaches(resolved: &Resolved<'_>) -> Vec<usize> {
    let message = &resolved.message;
    let mut reaches: Vec<usize> = message.statements.iter().map(|statement| statement.span.end).collect();
    for statement in &message.statements {
        if let Some(lender) = statement.inherits_from {
            reaches[lender] = statement.span.end;
        }
    }
    for condition in message.conditions.iter().filter(|condition| !condition.is(Keyword::Else)) {
        if let Some(reach) = reaches.get_mut(condition.owner) {
            *reach = condition.text.end.max(*reach);
        }
    }
    reaches
}

/// Whether the keyword's line ends in `:` and a list follows, which then fills its slot.
fn heads_a_list(resolved: &Resolved<'_>, keyword: Span) -> bool {
    let lines = &resolved.message.lines;
    match &lines[lines.partition_point(|line| line.span.end < keyword.end)..] {
        [own, next, ..] => own.span.of(resolved.text()).ends_with(':') && next.marker != Marker::None,
        _ => false,
    }
}

fn is_filled(resolved: &Resolved<'_>, statement: &Statement, slot: Slot, tokens: &[Token]) -> bool {
    let word = |token: &Token| resolved.message.word(token);
    let any = |test: &dyn Fn(&Token) -> bool| tokens.iter().any(test);
    match slot {
        Slot::Clause(keyword) => any(&|token| word(token) == keyword.name()),
        Slot::Arrow => {
            any(&|token| token.kind == TokenKind::Arrow || crate::message::edit_markup(word(token)).is_some())
        }
        Slot::QuestionMark => any(&|token| {
            token.is('?') || token.is('？') || word(token).trim_end_matches(['»', '"', '”']).ends_with('?')
        }),
        Slot::Colon => any(&|token| token.is(':')),
        Slot::PullRequest => any(&|token| word(token).contains('#') || token.kind == TokenKind::Url),
        Slot::Sha => {
            any(&|token| is_sha(word(token).trim_matches('`')) || stands_for_sha(resolved, token.span))
        }
        Slot::Ordering => any(&|token| token.is('>') || word(token) == "any"),
        Slot::Naming => {
            resolved.def_named_at(statement.body.start).is_some_and(|def| !def.expansion.is_empty())
        }
    }
}

pub fn stands_for_sha(resolved: &Resolved<'_>, word: Span) -> bool {
    resolved.use_at(word.start).is_some_and(|used| is_sha(used.definition.expansion.trim_matches('`')))
}

fn describe(slot: Slot) -> &'static str {
    match slot {
        Slot::Clause(Keyword::Until) => "its `UNTIL`",
        Slot::Clause(_) => "its `THEN`",
        Slot::Arrow => "the `->` before the new value",
        Slot::QuestionMark => "its question mark",
        Slot::Colon => "its colon",
        Slot::PullRequest => "the pull request's number",
        Slot::Sha => "the commit's SHA",
        Slot::Ordering => "a `>` or the word `any`",
        Slot::Naming => "a name, `=` and a meaning",
    }
}
