//! The hover of a verb, clause word or marker: this statement in English, then what the word means.

use super::{Hover, alias};
use crate::decode::{Speller, add_rules};
use crate::message::{Line, LineKind, Marker, Statement};
use crate::model::Model;
use crate::page::Page;
use crate::text::{Span, Token, code, is_digits};
use crate::vocabulary::{Keyword, NOT_APPROVAL, READY_RULE, Verb};

/// Statements that one hover spells out.
const MAX_STATEMENTS: usize = 12;

pub fn word(model: &Model<'_>, token: &Token) -> Option<Hover> {
    let message = &model.message;
    if let Some(&(_, keyword, owner)) = Span::find(token.span.start, &message.keywords, |&(span, ..)| span) {
        return Some(clause(model, token.span, keyword, owner));
    }
    let statement = message.statement_at(token.span.start)?;
    let verb = statement.verb?;
    let head = statement.head();
    if !head.is_some_and(|head| head.contains(token.span.start)) && !is_part_of_form(model, statement, token)
    {
        return None;
    }
    let index = message.statements.partition_point(|earlier| earlier.span.start < statement.span.start);
    let later = message.statements[index + 1..].iter().take(MAX_STATEMENTS * 8);
    let heirs = later.filter(|later| head.is_some() && later.inherits_from == Some(index));
    let mut page = sentences(model, [statement].into_iter().chain(heirs));
    if let Some(ready) = model.ready_citation(statement) {
        alias::describe(
            &mut page,
            model.text(),
            ready,
            model.scope(),
            alias::exception(model, ready).as_deref(),
        );
    } else if verb == Verb::Ready {
        page.paragraph(format!(
            "No loaded dictionary defines `{READY_RULE}`. {}",
            model.dictionary.describe_loaded()
        ));
    }
    let name = statement.verb_span.map_or(verb.info().name, |span| span.of(model.text()));
    page.divider().paragraph(format!("{} {}", code(name), verb.info().meaning));
    Some(Hover { span: token.span, page })
}

/// Words that have a fixed meaning after one verb only.
fn is_part_of_form(model: &Model<'_>, statement: &Statement, token: &Token) -> bool {
    let is_first = token.span.start == statement.body.start;
    let is_label = model.text()[token.span.end..].starts_with(':');
    match (statement.verb, model.message.word(token)) {
        (Some(Verb::Files | Verb::Own), "ONLY")
        | (Some(Verb::Fix), "WITHDRAWN")
        | (Some(Verb::Order), ">") => true,
        (Some(Verb::Files), "new" | "gone" | "not") | (Some(Verb::Own), "?" | "me" | "you") => is_label,
        (Some(Verb::Order), "any") | (Some(Verb::Reply), "none") | (Some(Verb::Ask), "I") => is_first,
        (Some(Verb::Num), word) => word == "+" || (is_first && is_digits(word)),
        _ => false,
    }
}

/// An `IF` shows both its branches.
fn clause(model: &Model<'_>, span: Span, keyword: Keyword, owner: usize) -> Hover {
    let message = &model.message;
    let governed =
        message.statements.get(owner..).unwrap_or_default().iter().take(MAX_STATEMENTS * 8).enumerate();
    let own_text =
        message.conditions.iter().find(|condition| condition.keyword == span).map(|condition| condition.text);
    let applies = |&(offset, statement): &(usize, &Statement)| {
        let mut conditions = message.conditions_of(statement).take(MAX_STATEMENTS);
        offset == 0
            || conditions.any(|found| {
                found.keyword == span || (keyword == Keyword::If && Some(found.text) == own_text)
            })
    };
    let mut page = sentences(model, governed.filter(applies).map(|(_, statement)| statement));
    page.divider().paragraph(format!("`{}` {}", keyword.name(), keyword.meaning()));
    Hover { span, page }
}

pub fn marker(model: &Model<'_>, line: &Line, offset: usize) -> Option<Hover> {
    let span = Span::new(line.whole.start, line.span.start).trimmed(model.text());
    let meaning = match (line.kind, line.marker) {
        _ if !span.contains(offset) => return None,
        (LineKind::Prose, _) => {
            "`>` starts free prose. Any request or condition in it counts, just as it is worded."
        }
        (_, Marker::Dash) => "`-` continues the line above, under the same conditions.",
        _ => "Numbered lines are steps, to be taken in this order.",
    };
    let mut page = sentences(model, model.message.statements_in(line.span).iter());
    page.divider().paragraph(meaning);
    Some(Hover { span, page })
}

pub fn sentences<'s>(model: &Model<'_>, mut statements: impl Iterator<Item = &'s Statement>) -> Page {
    let (speller, mut page) = (Speller::new(model), Page::default());
    let mut needs_caveat = false;
    for statement in statements.by_ref().take(MAX_STATEMENTS) {
        page.paragraph(speller.sentence(statement));
        let is_ready = model.ready_citation(statement).is_some();
        let mut rules = speller.rules(statement);
        rules.retain(|rule| !(is_ready && rule.name == READY_RULE));
        add_rules(&mut page, 0, &rules);
        needs_caveat |= speller.could_pass_for_approval(statement);
    }
    if statements.next().is_some() {
        page.paragraph("More statements follow, which are not shown here.");
    }
    if needs_caveat {
        page.paragraph(NOT_APPROVAL);
    }
    page
}
