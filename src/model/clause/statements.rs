//! The clauses of an act or a condition, whose force the language has fixed.

use super::manner::Frame;
use super::types::{Clause, Force, Mode};
use super::word::Words;
use crate::model::{Act, ActKind, Actor, Condition, Correction, FileChange, Model, Phrase, Slot, Stage};
use crate::text::Span;
use crate::vocabulary::{Keyword, Sense, look_up};

/// How far into a list its label is looked for.
const LABEL_BYTES: usize = 60;

impl Model<'_> {
    pub(super) fn read_act(&self, act: &Act) -> Vec<Clause> {
        let actor = act.reported_by.unwrap_or(act.actor);
        let read = |phrase, force| {
            self.read_phrase(phrase, Frame { force, actor, sentence: act.span, is_prose: false })
        };
        let mut clauses = match &act.kind {
            ActKind::Files { groups, .. } => {
                let is_reading = self.lists_reading(act);
                let is_untouched = |change| is_reading || change == FileChange::Untouched;
                let force = |change| if is_untouched(change) { Force::Arrangement } else { Force::Edit };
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
            ActKind::Claim(text) if self.is_sentence(act) => self.read_prose(*text),
            kind => read(act.text, force_of(kind)),
        };
        if act.condition.is_some() {
            for clause in clauses.iter_mut().filter(|clause| clause.mode == Mode::Asserted) {
                clause.mode = Mode::Conditional;
            }
        }
        clauses
    }

    /// `FILES for reference: a.rs`, and what is listed under it.
    fn lists_reading(&self, act: &Act) -> bool {
        let first = act.continues.map_or(act, |index| &self.acts[index]);
        let start = Span::new(first.text.start, first.text.end.min(first.text.start + LABEL_BYTES));
        let words = self.words(start);
        let label = words.split(|word| word.is(':') || word.atom.is_identifier()).next().unwrap_or_default();
        label.senses().has(Sense::Reference)
    }

    /// Whether a claim is written as English, which may ask or promise as a headline does.
    fn is_sentence(&self, act: &Act) -> bool {
        let Some(line) =
            self.message.line_at(act.span.start).filter(|_| act.verb.is_none() && act.reported_by.is_none())
        else {
            return false;
        };
        let line = self.written(line.span);
        let first = self.message.tokens_in(act.text).first().map_or("", |token| self.message.word(token));
        let is_written_out = line.starts_with(char::is_uppercase) && line.ends_with(['.', '!', '?']);
        is_written_out || look_up(&first.to_lowercase()).has(Sense::Please)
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
