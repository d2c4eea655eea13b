//! The lines that a long message repeats at its top, because they ask something of the reader.

use super::summary::Section;
use crate::message::{Branch, Line, LineKind, Marker};
use crate::model::{Act, ActKind, Force, Lead, Model, Opening, Words};
use crate::vocabulary::{Keyword, Sense};

/// A message with fewer lines under its headline is taken in at a glance.
const LONG_LINES: usize = 8;
/// So is one with fewer bytes in them.
const LONG_BYTES: usize = 500;
/// Where more than one part in so many asks something, the message is its own list of requests.
const MAX_SHARE: usize = 3;

/// Whole passages, in order, so that each request keeps its conditions, its header and its items.
pub(super) fn asking_lines<'m>(model: &'m Model<'_>) -> Vec<&'m Line> {
    let lines = model.message.lines.get(1..).unwrap_or_default();
    if lines.len() < LONG_LINES || size(lines.iter()) < LONG_BYTES {
        return Vec::new();
    }
    // A heading with no list under it may cover any of the lines that follow.
    let mut is_under_heading = false;
    let passages = lines.chunk_by(|above, line| {
        is_under_heading |= ends_in_colon(model, above) && line.marker == Marker::None;
        is_under_heading || goes_on(model, above, line)
    });
    let asking: Vec<&Line> =
        passages.filter(|passage| passage.iter().any(|line| asks(model, line))).flatten().collect();
    let is_at_top = asking.last().is_some_and(|last| last.span == lines[asking.len() - 1].span);
    if is_at_top || size(asking.iter().copied()) * MAX_SHARE > size(lines.iter()) {
        return Vec::new();
    }
    asking
}

fn size<'l>(lines: impl Iterator<Item = &'l Line>) -> usize {
    lines.map(|line| line.span.len()).sum()
}

fn asks(model: &Model<'_>, line: &Line) -> bool {
    let mut acts = model.acts_in(line.span).iter();
    acts.any(|act| Section::of(act) != Section::Rest || may_ask(model, act))
        || model.clauses_in(line).iter().any(|clause| is_asked(clause.force))
}

/// A claim in form that a reader may have to act on: `keep the title short`, `next steps for you:`.
fn may_ask(model: &Model<'_>, act: &Act) -> bool {
    let ActKind::Claim(text) = act.kind else { return false };
    if act.reported_by.is_some() || act.header.is_some() {
        return false;
    }
    if model.written(text).ends_with(':') {
        return model.words(text).senses().has(Sense::Recipient);
    }
    matches!(model.opening(&model.atoms(text)), Opening::Verb { is_certain: true, .. } | Opening::Negation(_))
}

fn is_asked(force: Force) -> bool {
    matches!(force, Force::Request | Force::Prohibition | Force::Reply | Force::Question)
}

fn ends_in_colon(model: &Model<'_>, line: &Line) -> bool {
    line.kind != LineKind::Code && model.written(line.span).ends_with(':')
}

/// Whether `line` cannot be read without the one above it.
fn goes_on(model: &Model<'_>, above: &Line, line: &Line) -> bool {
    let is_prose = line.kind == LineKind::Prose && above.kind == LineKind::Prose;
    if is_prose || line.kind == LineKind::Code || line.marker != Marker::None {
        return true;
    }
    let Some(first) = model.message.statements_in(line.span).first() else { return false };
    let is_branch = matches!(first.branch, Branch::Else | Branch::Next);
    let condition = model.message.conditions_of(first).next();
    // `IF no reply by noon THEN …` sets the terms of the request above it.
    let sets_terms = condition.is_some_and(|found| found.is(Keyword::If)) && asks(model, above);
    let points_back = asks(model, line) && model.words(line.span).senses().has(Sense::Anaphor);
    if is_branch || sets_terms || points_back {
        return true;
    }
    first.lead.and_then(Lead::statement).is_some()
        || condition.is_some_and(|found| found.keyword.start < line.span.start)
        || model.message.is_bare_clause(line)
}
