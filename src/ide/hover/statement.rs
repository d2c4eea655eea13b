//! The hover of a verb, clause word or marker: this statement in English, then what the word means.

use super::Hover;
use crate::decode::add_rules;
use crate::english::Writer;
use crate::message::{Line, LineKind, Marker};
use crate::model::{Act, Model};
use crate::page::Page;
use crate::text::{Span, code};
use crate::vocabulary::{Keyword, NOT_APPROVAL, READY_RULE, Verb};

/// Statements that one hover spells out.
const MAX_STATEMENTS: usize = 12;

/// For a clause word, a verb, or a word such as `ONLY` that belongs to its verb's form.
pub fn word(model: &Model<'_>, span: Span) -> Option<Hover> {
    if let Some(&(_, keyword, owner)) = Span::find(span.start, &model.message.keywords, |&(span, ..)| span) {
        return Some(clause(model, span, keyword, owner));
    }
    let act = model.act_at(span.start)?;
    let (verb, is_on_verb) = (act.verb?, act.head.is_some_and(|head| head.contains(span.start)));
    let is_in_form = model.is_slot_word(span.start) && model.notation_at(span.start).is_none();
    if !is_on_verb && !is_in_form {
        return None;
    }
    let index = model.acts.partition_point(|earlier| earlier.span.start < act.span.start);
    let parts = model.acts[index + 1..].iter().filter(|later| is_on_verb && later.continues == Some(index));
    let mut page = sentences(model, [act].into_iter().chain(parts));
    if let Some(rule) = model.ready_citation(act) {
        super::alias::add_source(&mut page, &rule.definition);
    } else if verb == Verb::Ready && is_on_verb {
        page.paragraph(format!(
            "No loaded dictionary defines `{READY_RULE}`. {}",
            model.dictionary.describe_loaded()
        ));
    }
    let name = act.verb_span.map_or(verb.info().name, |span| model.written(span));
    page.divider().paragraph(format!("{} {}", code(name), verb.info().meaning));
    Some(Hover { span, page })
}

/// An `IF` shows both its branches.
fn clause(model: &Model<'_>, span: Span, keyword: Keyword, owner: usize) -> Hover {
    let own_text = model
        .message
        .conditions
        .iter()
        .find(|condition| condition.keyword == span)
        .map(|condition| condition.text);
    let applies = |&(offset, act): &(usize, &Act)| {
        let mut conditions = model.conditions_of(act).take(MAX_STATEMENTS);
        offset == 0
            || conditions.any(|found| {
                found.keyword == span || (keyword == Keyword::If && Some(found.text) == own_text)
            })
    };
    let governed = model.acts.get(owner..).unwrap_or_default().iter().enumerate().filter(applies);
    let mut page = sentences(model, governed.map(|(_, act)| act));
    page.divider().paragraph(format!("`{}` {}", keyword.name(), keyword.meaning()));
    Hover { span, page }
}

pub fn marker(model: &Model<'_>, line: &Line, offset: usize) -> Option<Hover> {
    let span = model
        .message
        .margin
        .unquoted(Span::new(line.whole.start, line.span.start), model.text())
        .trimmed(model.text());
    let meaning = match (line.kind, line.marker) {
        _ if !span.contains(offset) => return None,
        (LineKind::Prose, _) => {
            "`>` starts free prose. Any request or condition in it counts, just as it is worded."
        }
        (_, Marker::Dash) => "`-` continues the line above, under the same conditions.",
        _ => "Numbered lines are steps, to be taken in this order.",
    };
    let mut page = sentences(model, model.acts_in(line.span).iter());
    page.divider().paragraph(meaning);
    Some(Hover { span, page })
}

pub fn sentences<'s>(model: &Model<'_>, mut acts: impl Iterator<Item = &'s Act>) -> Page {
    let (writer, mut page) = (Writer::new(model), Page::default());
    let shown: Vec<&Act> = acts.by_ref().take(MAX_STATEMENTS).collect();
    for (index, act) in shown.iter().enumerate() {
        page.paragraph(
            index.checked_sub(1).map_or_else(
                || writer.sentence(act),
                |before| writer.sentence_after(act, Some(shown[before])),
            ),
        );
        add_rules(&mut page, &writer.rules(&model.citations_of(act)));
    }
    if acts.next().is_some() {
        page.paragraph("More statements follow, which are not shown here.");
    }
    if shown.iter().any(|act| act.could_pass_for_approval()) {
        page.paragraph(NOT_APPROVAL);
    }
    page
}
