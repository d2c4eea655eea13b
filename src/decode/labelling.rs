//! Chooses the label of a line's row.

use super::summary::Section;
use crate::english::{Label, Part};
use crate::message::Branch;
use crate::model::{Act, ActKind, Actor};
use crate::page::Tone;

/// That of the first part, unless it would hide a request or seem to cover what it does not.
pub(super) fn label(parts: &[Part<'_>]) -> Label {
    let Some((first, rest)) = parts.split_first() else { return Label::NONE };
    let label = if spoils_label(first, rest) { Label::NONE } else { first.label() };
    if matches!(label.tone, Tone::Request | Tone::Prohibition) {
        return label;
    }
    if parts.iter().any(|part| part.label() != label && has_written_request(part))
        || (label == Label::NONE && parts.iter().any(Part::has_order_after_name))
    {
        return Label::HAS_REQUEST;
    }
    let may_ask = rest.iter().any(|part| part.is_conditional() && is_for_reader(part.act));
    if label == Label::NONE && (first.is_conditional() || may_ask) {
        return Label::CONDITIONAL;
    }
    label
}

/// Whether a later part is the other branch of the first, or ends what is relayed.
fn spoils_label(first: &Part<'_>, rest: &[Part<'_>]) -> bool {
    let mut others = rest.iter().filter(|part| part.label() != first.label());
    if first.label() == Label::RELAYED {
        return others.next().is_some();
    }
    first.is_conditional() && others.any(|part| part.branch() == Branch::Else)
}

fn has_written_request(part: &Part<'_>) -> bool {
    let is_permission = matches!(part.act.kind, ActKind::Go(_));
    part.has_verb() && !is_permission && (is_for_reader(part.act) || part.label().tone == Tone::Request)
}

pub(super) fn is_for_reader(act: &Act) -> bool {
    match act.kind {
        ActKind::Go(_) => act.actor == Actor::Recipient,
        ActKind::Hold { .. } => matches!(act.actor, Actor::Recipient | Actor::Unstated),
        _ => Section::of(act) != Section::Rest,
    }
}
