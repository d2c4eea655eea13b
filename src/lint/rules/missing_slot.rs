//! A verb without something that it needs.

use super::*;
use crate::message::Marker;
use crate::model::{Act, ActKind, Atom, AtomKind, COMMIT_BLANK, Condition, Model, SlotKind};
use crate::text::{Edit, Span};
use crate::vocabulary::{Keyword, Verb};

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

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (model, message) = (check.model, &check.model.message);
    for act in &model.acts {
        let Some((verb, span)) = act.written_verb().filter(|&(verb, _)| verb != Verb::If) else { continue };
        let missing = act.kind.missing_slot();
        let lacks_text = || {
            act.text.is_empty()
                && act.text.end == act.span.end
                && !matches!(act.kind, ActKind::Claim(_))
                && !model.is_continued(act)
        };
        if let Some(what) = missing.map(describe).or_else(|| lacks_text().then_some("its text")) {
            report
                .add(
                    span,
                    format!("{} lacks {what}. Write `{}`.", code(check.written(span)), verb.info().form),
                )
                .fixes(fill(model, act, verb, missing).map(|edit| Fix::new(format!("Add {what}"), edit)));
        }
    }
    for &(span, keyword, owner) in
        message.keywords.iter().filter(|(_, keyword, _)| matches!(keyword, Keyword::Then | Keyword::Else))
    {
        let is_empty = |act: &Act| {
            matches!(act.kind, ActKind::Empty) && act.written_verb().is_none() && !model.governs_next(act)
        };
        if model.acts.get(owner).is_some_and(is_empty) {
            report
                .add(span, format!("`{}` lacks its statement. Write what applies after it.", keyword.name()));
        }
    }
    for condition in &message.conditions {
        if condition.lacks_then && !heads_a_list(model, condition.keyword) {
            report
                .add(condition.keyword, format!("`IF` lacks its `THEN`. Write `{}`.", Verb::If.info().form))
                .fix(Fix::new("Add its `THEN`", add_then(model, condition)));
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
fn fill(model: &Model<'_>, act: &Act, verb: Verb, slot: Option<SlotKind>) -> Option<Edit> {
    let (text, atoms) = (act.text, model.atoms(act.text));
    let at_end = |blank: &str| Some(Edit::insert(text.end, blank));
    let Some(((slot, first), last)) = slot.zip(atoms.first()).zip(atoms.last()) else {
        return verb.info().form.split_once(' ').and_then(|(_, blanks)| at_end(&format!(" {blanks}")));
    };
    let after_first = |blank: &str| Some(Edit::insert(first.span.end, blank));
    match slot {
        SlotKind::Until => at_end(" UNTIL <condition>"),
        SlotKind::NewValue if last.kind == AtomKind::Arrow => at_end(" <new>"),
        SlotKind::NewValue => at_end(" -> <new>"),
        SlotKind::QuestionMark => {
            Some(Edit::replace(text.skip(model.written(text).trim_end_matches('.').len()), "?"))
        }
        SlotKind::Owner => match model.leading_actor(text) {
            Some(actor) => Some(Edit::insert(actor.end, ":")),
            None => Some(Edit::insert(text.start, "<who>: ")),
        },
        SlotKind::Result => at_end(": <result>"),
        SlotKind::PullRequest if crate::text::is_digits(model.written(first.span)) => {
            Some(Edit::insert(text.start, "#"))
        }
        SlotKind::PullRequest => Some(Edit::insert(text.start, "#<number> ")),
        SlotKind::Commit => after_first(&format!(" {COMMIT_BLANK}")),
        SlotKind::Ordering if atoms.len() == 2 => after_first(" >"),
        SlotKind::Ordering => at_end(" > <second>"),
        SlotKind::Meaning if atoms.len() == 1 => at_end(" = <meaning>"),
        SlotKind::Meaning if last.kind == AtomKind::Equals => at_end(" <meaning>"),
        SlotKind::Meaning => after_first(" =").filter(|_| !model.written(text).contains('=')),
    }
}

/// Before the verb or after the first comma, where there is one.
fn add_then(model: &Model<'_>, condition: &Condition) -> Edit {
    let act =
        model.message.statements.get(condition.owner).filter(|statement| statement.verb != Some(Verb::If));
    let next = act
        .and_then(|statement| statement.actor.or(statement.verb_span))
        .filter(|next| next.start >= condition.text.end);
    let comma = model.atoms(condition.text).into_iter().find(|atom: &Atom| atom.is(',') && !atom.bracketed);
    match (next, comma) {
        (Some(next), _) => Edit::replace(Span::new(condition.text.end, next.start), " THEN "),
        (None, Some(comma)) => Edit::replace(comma.span, " THEN"),
        (None, None) => Edit::insert(condition.text.end, " THEN <statement>"),
    }
}

/// Whether the keyword's line ends in `:` and a list follows, which then fills its slot.
fn heads_a_list(model: &Model<'_>, keyword: Span) -> bool {
    let lines = &model.message.lines;
    match &lines[lines.partition_point(|line| line.span.end < keyword.end)..] {
        [own, next, ..] => own.span.of(model.text()).ends_with(':') && next.marker != Marker::None,
        _ => false,
    }
}

fn describe(slot: SlotKind) -> &'static str {
    match slot {
        SlotKind::Until => "its `UNTIL`",
        SlotKind::NewValue => "its `->` and new value",
        SlotKind::QuestionMark => "its question mark",
        SlotKind::Result | SlotKind::Owner => "its colon",
        SlotKind::PullRequest => "the pull request's number",
        SlotKind::Commit => "the commit's SHA",
        SlotKind::Ordering => "a `>` or the word `any`",
        SlotKind::Meaning => "a name, `=` and a meaning",
    }
}
