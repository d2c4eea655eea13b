//! Divides a line into rows, and gives each its label. A new row says that its words stand alone, so a line is divided
//! only where that is certain.

use super::summary::Section;
use crate::english::{Label, Part};
use crate::message::{Branch, Line, Marker};
use crate::model::{Act, ActKind, Actor, Model};

/// The parts of one row.
pub(super) struct Group<'m> {
    pub parts: Vec<Part<'m>>,
    pub label: Label,
    /// Whether the label stands for the verb of the first part.
    pub has_first_label: bool,
}

impl<'m> Group<'m> {
    fn new(parts: &[Part<'m>]) -> Self {
        let label = label(parts);
        let has_first_label = parts[0].has_verb() && label == Label::of(parts[0].act);
        Self { parts: parts.to_vec(), label, has_first_label }
    }

    pub fn acts(&self) -> impl Iterator<Item = &'m Act> {
        self.parts.iter().map(|part| part.act)
    }
}

pub(super) fn groups<'m>(model: &'m Model<'m>, line: &Line) -> Vec<Group<'m>> {
    let parts = Part::all_in(model, line.span);
    // After this one, a condition leads only to more words, as in `A1 2 h; IF late THEN 20 min`.
    let last_with_force = parts.iter().rposition(has_force).unwrap_or(0);
    let (mut groups, mut start) = (Vec::new(), 0);
    for (index, pair) in parts.windows(2).enumerate() {
        // An item of a list is one row, and so is all that a condition may cover.
        if line.marker != Marker::None || pair[0].is_conditional() {
            break;
        }
        if index < last_with_force && starts_row(&parts[start], &pair[1]) {
            groups.push(Group::new(&parts[start..=index]));
            start = index + 1;
        }
    }
    groups.extend((!parts.is_empty()).then(|| Group::new(&parts[start..])));
    groups
}

fn starts_row(first: &Part<'_>, next: &Part<'_>) -> bool {
    let is_premise = next.is_led_to() && !first.has_verb();
    if is_premise || next.shares_label() || matches!(next.branch(), Branch::Else | Branch::Next) {
        return false;
    }
    next.is_conditional() || (next.has_verb() && !next.is_comment())
}

/// Whether it has a verb, or is worded as an order.
fn has_force(part: &Part<'_>) -> bool {
    part.has_verb() || (part.act.continues.is_none() && is_for_reader(part.act))
}

pub(super) fn is_for_reader(act: &Act) -> bool {
    match act.kind {
        ActKind::Go(_) => act.actor == Actor::Recipient,
        ActKind::Hold { .. } => matches!(act.actor, Actor::Recipient | Actor::Unstated),
        _ => Section::of(act) != Section::Rest,
    }
}

/// A verb's label if it is true of the whole row, and otherwise one that says whether the row asks anything.
fn label(parts: &[Part<'_>]) -> Label {
    let forces: Vec<&Part<'_>> = parts.iter().filter(|part| has_force(part) && !part.is_comment()).collect();
    let has_fork = parts[1..].iter().any(|part| part.branch() == Branch::Else);
    let has_open_fork = parts[1..].iter().any(|part| part.branch() == Branch::Else && !part.has_verb());
    if let Some(label) = shared_label(&parts[0], &forces).filter(|_| !has_open_fork) {
        return label;
    }
    let is_conditional = has_fork || parts.iter().any(Part::is_conditional);
    let asks: Vec<_> = forces.iter().filter(|part| is_for_reader(part.act)).collect();
    if asks.is_empty() {
        return if is_conditional && parts[0].act.header.is_none() {
            Label::CONDITIONAL
        } else {
            Label::NONE
        };
    }
    let is_marked = asks.iter().any(|part| part.has_verb() || part.act.step.is_some());
    if is_marked && !is_conditional { Label::FOR_READER } else { Label::MAYBE_FOR_READER }
}

/// The label of the row's first verb, or of the one that its first words lead to, if all its `forces` have it.
fn shared_label(first: &Part<'_>, forces: &[&Part<'_>]) -> Option<Label> {
    let main = if first.has_verb() { first } else { forces.first().filter(|part| part.is_led_to())? };
    let label = Label::of(main.act);
    forces.iter().all(|part| Label::of(part.act) == label).then_some(label)
}
