//! The clauses of an act or a condition, whose force the language has fixed.

use super::manner::Frame;
use super::types::{Clause, Force, Mode};
use super::word::Words;
use crate::model::{Act, ActKind, Actor, Condition, Correction, FileChange, Model, Phrase, Slot, Stage};
use crate::vocabulary::Keyword;

impl Model<'_> {
    pub(super) fn read_act(&self, act: &Act) -> Vec<Clause> {
        let actor = act.reported_by.unwrap_or(act.actor);
        let read = |phrase, force| {
            self.read_phrase(phrase, Frame { force, actor, sentence: act.span, is_prose: false })
        };
        let mut clauses = match &act.kind {
            ActKind::Files { groups, .. } => {
                let force =
                    |change| if change == FileChange::Untouched { Force::Arrangement } else { Force::Edit };
                groups.iter().flat_map(|&(change, files)| read(files, force(change))).collect()
            }
            &ActKind::Fix { old, new: Slot::Filled(Correction::Withdrawn(_)), .. } => {
                read(old, Force::Withdrawn)
            }
            &ActKind::Fix { old, new: Slot::Filled(Correction::Replaced(new)), ref restates, .. } => {
                match restates {
                    Some(act) => [read(old, Force::Withdrawn), read(new, force_of(&act.kind))].concat(),
                    None => [read(old, Force::Replaced), read(new, Force::Claim)].concat(),
                }
            }
            kind => read(act.text, force_of(kind)),
        };
        if act.condition.is_some() {
            for clause in clauses.iter_mut().filter(|clause| clause.mode == Mode::Asserted) {
                clause.mode = Mode::Conditional;
            }
        }
        clauses
    }

    pub(super) fn read_condition(&self, condition: &Condition) -> Vec<Clause> {
        let force = if condition.is(Keyword::When) { Force::Timing } else { Force::Condition };
        let sentence = self.acts.get(condition.owner).map_or(condition.text, |act| act.span);
        self.read_phrase(condition.text, Frame { force, actor: Actor::Unstated, sentence, is_prose: false })
    }

    /// What is asserted is read a clause at a time, since "tests added, docs not yet" is half of each.
    fn read_phrase(&self, phrase: Phrase, frame: Frame) -> Vec<Clause> {
        let words = self.words(phrase);
        if words.extent().is_none() {
            return Vec::new();
        }
        if frame.force.is_assertion() {
            return self.read_sentence(&words, frame);
        }
        vec![Clause::new(&words, 0, frame)]
    }
}

fn force_of(kind: &ActKind) -> Force {
    match kind {
        ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. } => Force::Request,
        ActKind::Go(_) => Force::Permission,
        ActKind::Prohibit(_) | ActKind::Hold { .. } => Force::Prohibition,
        ActKind::Reply(Some(_)) => Force::Reply,
        ActKind::Ask(_) => Force::Question,
        ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => Force::Commitment,
        ActKind::Abstain(_) | ActKind::Tell { stage: Stage::Refused, .. } => Force::Abstention,
        ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => Force::Done,
        ActKind::Check { .. } => Force::Check,
        ActKind::Decide(_) => Force::Decision,
        ActKind::Warn(_) => Force::Warning,
        ActKind::Reason(_) => Force::Reason,
        ActKind::Own { .. } => Force::Ownership,
        ActKind::Accept { .. } => Force::Acceptance,
        ActKind::Files { .. } => Force::Edit,
        // A `FIX` with no new value, and a part that may be a request or a prohibition, assert nothing.
        ActKind::Fix { .. }
        | ActKind::Unclear(_)
        | ActKind::Number(_)
        | ActKind::Order(_)
        | ActKind::Reply(None)
        | ActKind::Define { .. }
        | ActKind::Empty => Force::Arrangement,
        ActKind::Claim(_)
        | ActKind::Answer { .. }
        | ActKind::Header { .. }
        | ActKind::Merged { .. }
        | ActKind::Ready { .. } => Force::Claim,
    }
}
