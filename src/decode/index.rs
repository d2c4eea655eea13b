//! The line under a long message's headline that counts the rows which ask something of the reader.

use super::labelling::{Labels, is_for_reader};
use crate::english::{Label, Part};
use crate::message::{Line, LineKind};
use crate::model::{Act, ActKind, Actor, AtomKind, Force, Model, Opening, Words};
use crate::vocabulary::Sense;

/// A message with fewer lines under its headline is taken in at a glance.
const LONG_LINES: usize = 10;

/// "For you, marked below: 2 Do, 1 Reply". None if the count could be wrong for any of its readers.
pub(super) fn index(model: &Model<'_>) -> Option<String> {
    let lines = model.message.lines.get(1..).unwrap_or_default();
    if lines.len() < LONG_LINES
        || has_several_recipients(model)
        || lines.iter().any(|line| asks_in_prose(model, line))
    {
        return None;
    }
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for parts in lines.iter().map(|line| Part::all_in(model, line.span)) {
        let Labels { first: label, later } = Labels::of(&parts);
        if later.is_some() || is_in_doubt(model, &parts, label) {
            return None;
        }
        if !parts.iter().any(|part| part.has_verb() && is_for_reader(part.act)) {
            continue;
        }
        match counts.iter_mut().find(|(known, _)| *known == label.text) {
            Some((_, count)) => *count += 1,
            None => counts.push((label.text, 1)),
        }
    }
    let parts: Vec<String> = counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
    (!parts.is_empty()).then(|| format!("For you, marked below: {}", parts.join(", ")))
}

/// A request to someone by name shows that the message may go to several.
fn has_several_recipients(model: &Model<'_>) -> bool {
    let is_list =
        model.message.envelope.get("to").is_some_and(|to| to.contains([',', '+', '*']) || to == "all");
    let is_to_another = |act: &Act| {
        let asks = matches!(
            act.kind,
            ActKind::Request(_) | ActKind::Prohibit(_) | ActKind::Reply(_) | ActKind::Go(_) | ActKind::Ask(_)
        );
        // The name may follow the verb, as in `DO @Kim close #4` and `DO (@Kim) close #4`.
        let is_named =
            model.atoms(act.text).iter().take(2).any(|atom| matches!(atom.kind, AtomKind::Actor(_)));
        asks && (act.actor.span().is_some() || is_named)
    };
    is_list || model.acts.iter().any(is_to_another)
}

fn asks_in_prose(model: &Model<'_>, line: &Line) -> bool {
    line.kind == LineKind::Prose && model.clauses_in(line).iter().any(|clause| is_asked(clause.force))
}

/// Whether a row may ask more or less of the reader than its label shows.
fn is_in_doubt(model: &Model<'_>, parts: &[Part<'_>], label: Label) -> bool {
    if label == Label::CONDITIONAL {
        return true;
    }
    parts.iter().any(|part| {
        let act = part.act;
        let is_unlabelled = is_for_reader(act) && part.label() != label;
        let is_anyones = matches!(act.kind, ActKind::Hold { .. }) && act.actor == Actor::Unstated;
        let is_step = act.step.is_some() && act.continues.is_none() && is_for_reader(act);
        let wants_nothing = matches!(act.kind, ActKind::Reply(None));
        // Under `DO put to owner:`, a question is the owner's.
        let is_listed = act.header.is_some() && part.has_verb() && is_for_reader(act);
        wants_nothing
            || act.doubt.is_some()
            || is_anyones
            || is_step
            || is_listed
            || is_unlabelled
            || may_ask(model, act)
    })
}

/// A claim in form that a reader may have to act on: `keep the title short`, `next steps for you:`.
fn may_ask(model: &Model<'_>, act: &Act) -> bool {
    let ActKind::Claim(text) = act.kind else { return false };
    // Steps under any lead may be the reader's tasks, as in a hand-over.
    if act.step.is_some() {
        return true;
    }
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
