//! The statements that only ask or promise. None can be in a conflict, so the search for conflicts does not read them.

use crate::message::Line;
use crate::model::{Act, ActKind, Actor, Model, Words};
use crate::text::Span;
use crate::vocabulary::{Sense, Senses};

/// Words that bear on other statements wherever they stand.
const CUES: Senses = Senses::of(&[Sense::Reassignment, Sense::Rerun, Sense::Correction]);

pub fn is_idle(model: &Model<'_>, act: &Act) -> bool {
    matches!(act.kind, ActKind::Ask(_) | ActKind::Promise(_) | ActKind::Reply(_))
        && matches!(act.actor, Actor::Sender | Actor::Recipient)
        && act.reported_by.is_none()
        && !model.words(act.span).senses().has_any(CUES)
}

/// What is left of a message without the lines whose wording can change nothing for the search.
pub fn read_parts(model: &Model<'_>) -> Vec<Span> {
    let is_about_others = |act: &Act| matches!(act.kind, ActKind::Accept { .. } | ActKind::Define { .. });
    let (mut parts, mut start) = (Vec::new(), 0);
    if !model.acts.iter().any(is_about_others) {
        let mut facts: Vec<Span> = model.standings().iter().map(|stated| stated.sentence).collect();
        facts.sort_unstable();
        let has_no_fact = |line: &&Line| line.span.select(&facts, |&fact| fact).is_empty();
        for line in model.message.lines.iter().skip(1).filter(has_no_fact) {
            if is_idle_line(model, line.span) {
                parts.push(Span::new(start, line.span.start));
                start = line.span.end;
            }
        }
    }
    parts.push(Span::new(start, model.text().len()));
    parts
}

fn is_idle_line(model: &Model<'_>, line: Span) -> bool {
    let starts_anew = |act: &Act| {
        let has_own_condition = model.conditions_of(act).all(|condition| model.is_own(condition, act));
        act.head.is_some_and(|head| head.start == act.span.start)
            && act.header.is_none()
            && !act.is_next
            && has_own_condition
    };
    let acts = model.acts_in(line);
    let next = model.acts_in(Span::new(line.end, model.text().len())).first();
    acts.first().is_some_and(|first| first.span.start == line.start && starts_anew(first))
        && acts.iter().all(|act| is_idle(model, act) && model.written_entries(act).is_empty())
        && next.is_none_or(starts_anew)
}
