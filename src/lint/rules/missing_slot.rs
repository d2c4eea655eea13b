//! A verb without something that it needs.

use super::*;
use crate::message::{Condition, Marker, Message, Statement, actor_length};
use crate::model::Model;
use crate::text::{Edit, Span, Token, TokenKind, is_digits};
use crate::vocabulary::{Keyword, Slot, Verb, is_sha};

/// A statement with more tokens than this is taken to hold its slots.
const MAX_SEARCHED: usize = 1000;
const SHA_BLANK: &str = "<sha>";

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
    let (model, message) = (check.model, &check.model.message);
    for (statement, reach) in message.statements.iter().zip(reaches(model)) {
        let Some((verb, span)) = statement.written_verb().filter(|&(verb, _)| verb != Verb::If) else {
            continue;
        };
        if verb.info().slots.is_empty() && !statement.body.is_empty() {
            continue;
        }
        let tokens = message.tokens_in(Span::new(statement.body.start, reach));
        let is_exempt =
            (statement.actor.is_some() && verb.is_content_in_clause()) || tokens.len() > MAX_SEARCHED;
        let missing =
            verb.info().slots.iter().find(|&&slot| !is_exempt && !is_filled(model, statement, slot, tokens));
        let lacks_text = statement.body.end == statement.span.end
            && statement.body.is_empty()
            && reach <= statement.span.end
            && !is_exempt;
        if let Some(what) = missing.map(|&slot| describe(slot)).or(lacks_text.then_some("its text")) {
            report
                .add(
                    span,
                    format!("{} lacks {what}. Write `{}`.", code(check.written(span)), verb.info().form),
                )
                .fixes(
                    fill(model, statement, verb, missing.copied())
                        .map(|edit| Fix::new(format!("Add {what}"), edit)),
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
        if condition.lacks_then && !heads_a_list(model, condition.keyword) {
            report
                .add(condition.keyword, format!("`IF` lacks its `THEN`. Write `{}`.", Verb::If.info().form))
                .fix(Fix::new("Add its `THEN`", add_then(message, condition)));
        } else if condition.text.is_empty()
            && !condition.is(Keyword::Else)
            && !model.is_verb(condition.keyword)
            && !heads_a_list(model, condition.keyword)
        {
            report.add(
                condition.keyword,
                format!(
                    "{} lacks its condition. Write the condition after it.",
                    code(check.written(condition.keyword))
                ),
            );
        }
    }
}

/// The insertion that gives a statement its slot, with a blank for what only the writer knows.
fn fill(model: &Model<'_>, statement: &Statement, verb: Verb, slot: Option<Slot>) -> Option<Edit> {
    let (message, body) = (&model.message, statement.body);
    let tokens = message.tokens_in(body);
    let at_end = |text: &str| Some(Edit::insert(body.end, text));
    let Some((slot, first)) = slot.zip(tokens.first()) else {
        return verb.info().form.split_once(' ').and_then(|(_, blanks)| at_end(&format!(" {blanks}")));
    };
    match slot {
        Slot::Clause(keyword) => at_end(&format!(" {} <condition>", keyword.name())),
        Slot::Arrow if tokens.last().is_some_and(|last| last.kind == TokenKind::Arrow) => at_end(" <new>"),
        Slot::Arrow => at_end(" -> <new>"),
        Slot::QuestionMark => {
            Some(Edit::replace(body.skip(body.of(message.text).trim_end_matches('.').len()), "?"))
        }
        Slot::Colon if verb == Verb::Own => match actor_length(message.text, tokens) {
            0 => Some(Edit::insert(body.start, "<who>: ")),
            length => Some(Edit::insert(tokens[length - 1].span.end, ":")),
        },
        Slot::Colon => at_end(": <result>"),
        Slot::PullRequest if is_digits(message.word(first)) => Some(Edit::insert(body.start, "#")),
        Slot::PullRequest => Some(Edit::insert(body.start, "#<number> ")),
        Slot::Sha => Some(Edit::insert(first.span.end, format!(" {SHA_BLANK}"))),
        Slot::Ordering if tokens.len() == 2 => Some(Edit::insert(first.span.end, " >")),
        Slot::Ordering => at_end(" > <second>"),
        Slot::Naming => match tokens {
            [_] => at_end(" = <meaning>"),
            [.., last] if last.is('=') => at_end(" <meaning>"),
            _ => (!tokens.iter().any(|token| token.is('='))).then(|| Edit::insert(first.span.end, " =")),
        },
    }
}

/// Before the verb or after the first comma, where there is one.
fn add_then(message: &Message<'_>, condition: &Condition) -> Edit {
    let act = message.statements.get(condition.owner).filter(|statement| statement.verb != Some(Verb::If));
    let next = act
        .and_then(|statement| statement.actor.or(statement.verb_span))
        .filter(|next| next.start >= condition.text.end);
    let comma = message.tokens_in(condition.text).iter().find(|token| token.is_outer(','));
    match (next, comma) {
        (Some(next), _) => Edit::replace(Span::new(condition.text.end, next.start), " THEN "),
        (None, Some(comma)) => Edit::replace(comma.span, " THEN"),
        (None, None) => Edit::insert(condition.text.end, " THEN <statement>"),
    }
}

/// For each statement, where the last statement that continues it ends.
fn reaches(model: &Model<'_>) -> Vec<usize> {
    let message = &model.message;
    let mut reaches: Vec<usize> = message.statements.iter().map(|statement| statement.span.end).collect();
    for statement in &message.statements {
        if let Some(verb_source) = statement.inherits_from {
            reaches[verb_source] = statement.span.end;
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
fn heads_a_list(model: &Model<'_>, keyword: Span) -> bool {
    let lines = &model.message.lines;
    match &lines[lines.partition_point(|line| line.span.end < keyword.end)..] {
        [own, next, ..] => own.span.of(model.text()).ends_with(':') && next.marker != Marker::None,
        _ => false,
    }
}

fn is_filled(model: &Model<'_>, statement: &Statement, slot: Slot, tokens: &[Token]) -> bool {
    let word = |token: &Token| model.message.word(token);
    let any = |test: &dyn Fn(&Token) -> bool| tokens.iter().any(test);
    match slot {
        Slot::Clause(keyword) => any(&|token| word(token) == keyword.name()),
        Slot::Arrow => any(&|token| {
            (token.kind == TokenKind::Arrow && Some(token) != tokens.last())
                || crate::message::edit_markup(word(token)).is_some()
        }),
        Slot::QuestionMark => any(&|token| {
            token.is('?') || token.is('？') || word(token).trim_end_matches(['»', '"', '”']).ends_with('?')
        }),
        // The colon of `a.rs:10` belongs to the line number.
        Slot::Colon => any(&|token| {
            token.is(':')
                && (statement.verb != Some(Verb::Own) || model.notation_at(token.span.start).is_none())
        }),
        Slot::PullRequest => any(&|token| word(token).contains('#') || token.kind == TokenKind::Url),
        Slot::Sha => {
            statement.body.of(model.text()).contains(SHA_BLANK) || {
                any(&|token| is_sha(word(token).trim_matches('`')) || stands_for_sha(model, token.span))
            }
        }
        Slot::Ordering => any(&|token| token.is('>') || word(token) == "any"),
        Slot::Naming => model.def_named_at(statement.body.start).is_some_and(|def| !def.expansion.is_empty()),
    }
}

pub fn stands_for_sha(model: &Model<'_>, word: Span) -> bool {
    model.use_at(word.start).is_some_and(|used| is_sha(used.definition.expansion.trim_matches('`')))
}

fn describe(slot: Slot) -> &'static str {
    match slot {
        Slot::Clause(Keyword::Until) => "its `UNTIL`",
        Slot::Clause(_) => "its `THEN`",
        Slot::Arrow => "its `->` and new value",
        Slot::QuestionMark => "its question mark",
        Slot::Colon => "its colon",
        Slot::PullRequest => "the pull request's number",
        Slot::Sha => "the commit's SHA",
        Slot::Ordering => "a `>` or the word `any`",
        Slot::Naming => "a name, `=` and a meaning",
    }
}
