//! Chooses the label of a line's row.

use super::summary::Section;
use crate::english::{Label, Part};
use crate::message::Branch;
use crate::model::{Act, ActKind, Actor};
use crate::page::{Row, Tone};

/// What stands in a row's margin.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    /// That of the first part, unless it would seem to cover what it does not.
    pub first: Label,
    /// That of a request further along, which the first would hide.
    pub later: Option<Label>,
}

impl Labels {
    pub fn of(parts: &[Part<'_>]) -> Self {
        let alone = |first| Self { first, later: None };
        let Some((first, rest)) = parts.split_first() else { return alone(Label::NONE) };
        let label = if spoils_label(first, rest) { Label::NONE } else { first.label() };
        if matches!(label.tone, Tone::Request | Tone::Prohibition) {
            return alone(label);
        }
        if label == Label::NONE && first.is_conditional() {
            return alone(Label::CONDITIONAL);
        }
        let hidden = parts.iter().find(|part| part.label() != label && has_written_request(part));
        if let Some(hidden) = hidden {
            return Self { first: label, later: Some(hidden.label()) };
        }
        if label != Label::NONE {
            return alone(label);
        }
        if let Some(order) = parts.iter().find_map(Part::order_after_name) {
            return Self { first: label, later: Some(order) };
        }
        let may_ask = rest.iter().any(|part| part.is_conditional() && is_for_reader(part.act));
        alone(if may_ask { Label::CONDITIONAL } else { label })
    }

    pub fn row(self, text: String) -> Row {
        let Some(later) = self.later else { return self.first.row(text) };
        let first = if self.first == Label::NONE { Label::NOTE } else { self.first };
        Row { label: format!("{}, {}", first.text, later.text), ..later.row(text) }
    }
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
