//! The line under a long message's headline that counts the rows which ask something of the reader.

use super::rows::Rows;
use super::summary::Section;
use crate::english::Label;
use crate::message::{Line, LineKind};
use crate::model::{Act, ActKind, Actor, Force, Model, Opening, Words};
use crate::vocabulary::Sense;

/// A message with fewer lines under its headline is taken in at a glance.
const LONG_LINES: usize = 10;

/// "For you: 2 Do, 1 Reply". None if a row that it does not count may ask something too.
pub(super) fn index(model: &Model<'_>, rows: &Rows<'_>) -> Option<String> {
    let lines = model.message.lines.get(1..).unwrap_or_default();
    if lines.len() < LONG_LINES || lines.iter().any(|line| is_in_doubt(model, line)) {
        return None;
    }
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for act in lines.iter().flat_map(|line| rows.labelled(line)).filter(|act| is_for_reader(act)) {
        let label = Label::of(act).text;
        match counts.iter_mut().find(|(known, _)| *known == label) {
            Some((_, count)) => *count += 1,
            None => counts.push((label, 1)),
        }
    }
    let parts: Vec<String> = counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
    (!parts.is_empty()).then(|| format!("For you, marked below: {}", parts.join(", ")))
}

fn is_for_reader(act: &Act) -> bool {
    Section::of(act) != Section::Rest || (matches!(act.kind, ActKind::Go(_)) && act.actor == Actor::Recipient)
}

/// Whether a line may ask something that its label does not show.
fn is_in_doubt(model: &Model<'_>, line: &Line) -> bool {
    if line.kind == LineKind::Prose {
        return model.clauses_in(line).iter().any(|clause| is_asked(clause.force));
    }
    model.acts_in(line.span).iter().any(|act| {
        let is_unlabelled = is_for_reader(act) && Label::of(act) == Label::NONE;
        act.doubt.is_some() || is_unlabelled || may_ask(model, act)
    })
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
