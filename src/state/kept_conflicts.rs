//! The search for conflicts as an editor keeps it. An edit to a line that only asks or promises need not repeat it.

use super::conflict::Conflict;
use super::kept::Checkpoint;
use super::roster::Naming;
use super::tracker::{Conversation, Goal};
use crate::message::{Changed, Line};
use crate::model::{Act, ActKind, Actor, Model, Terms, Words};
use crate::text::Span;
use crate::vocabulary::{Lemma, Sense, Senses};
use rustc_hash::FxHashSet;

/// Edited messages that are compared with their earlier wording.
const MAX_COMPARED: usize = 4;

/// Words that bear on other statements wherever they stand.
const CUES: Senses = Senses::of(&[Sense::Reassignment, Sense::Rerun, Sense::Correction]);

/// It must be given the same dictionary each time.
#[derive(Default)]
pub struct KeptConflicts {
    checkpoint: Checkpoint,
    /// Those of the checkpoint's messages.
    found: Vec<Conflict>,
    /// What their conditions in words name. Even a promise can show that such a condition is unmet.
    awaited_words: FxHashSet<Lemma>,
    awaited_numbers: FxHashSet<u64>,
}

impl KeptConflicts {
    /// What [`Conversation::conflicts`] gives, for messages to which git adds nothing.
    pub fn of(&mut self, conversation: Conversation<'_>) -> Vec<Conflict> {
        if let Some(moved) = self.moved_by_edits(conversation) {
            return moved;
        }
        let state = self.checkpoint.fold(conversation, Goal::Conflicts);
        self.awaited_words = state.awaited.iter().flat_map(Terms::lemmas).collect();
        self.awaited_numbers =
            state.awaited.iter().flat_map(|terms| &terms.targets).map(|target| target.number).collect();
        self.found = state.conflicts;
        self.found.clone()
    }

    /// The last conflicts at their new places. None if anything has changed that could change them.
    fn moved_by_edits(&self, conversation: Conversation<'_>) -> Option<Vec<Conflict>> {
        let messages = &self.checkpoint.messages;
        let Changed { old, new } = messages.compare(conversation.messages);
        if old != new || new.len() > MAX_COMPARED || messages.values().is_empty() {
            return None;
        }
        let mut conflicts = self.found.clone();
        for index in new {
            let (before, old_margin) = messages.message(index);
            let (after, margin) = conversation.messages[index];
            if margin != old_margin
                || Naming::of(after, margin, conversation.dictionary) != messages.values()[index]
            {
                return None;
            }
            let old_spans = self.significant_spans(&Model::new(before, margin, conversation.dictionary));
            let new_spans = self.significant_spans(&Model::new(after, margin, conversation.dictionary));
            if !old_spans.iter().map(|span| span.of(before)).eq(new_spans.iter().map(|span| span.of(after))) {
                return None;
            }
            let places = conflicts.iter_mut().flat_map(|conflict| &mut conflict.places);
            for place in places.filter(|place| place.message == index) {
                place.span = moved(place.span, &old_spans, &new_spans)?;
            }
        }
        Some(conflicts)
    }

    /// What is left of a message without the lines whose wording can change no conflict.
    fn significant_spans(&self, model: &Model<'_>) -> Vec<Span> {
        let bears_on_other_lines =
            |act: &Act| matches!(act.kind, ActKind::Accept { .. } | ActKind::Define { .. });
        if model.acts.iter().any(bears_on_other_lines) {
            return vec![Span::whole(model.text())];
        }
        let mut facts: Vec<Span> = model.standings().iter().map(|stated| stated.sentence).collect();
        facts.sort_unstable();
        let is_insignificant = |line: &&Line| {
            line.span.select(&facts, |&fact| fact).is_empty()
                && stands_alone(model, line.span)
                && model.acts_in(line.span).iter().all(|act| self.only_asks_or_promises(model, act))
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        // The headline is always read.
        for line in model.message.lines.iter().skip(1).filter(is_insignificant) {
            spans.push(Span::new(start, line.span.start));
            start = line.span.end;
        }
        spans.push(Span::new(start, model.text().len()));
        spans
    }

    fn only_asks_or_promises(&self, model: &Model<'_>, act: &Act) -> bool {
        let is_awaited = |terms: Terms| {
            terms.lemmas().any(|lemma| self.awaited_words.contains(&lemma))
                || terms.targets.iter().any(|target| self.awaited_numbers.contains(&target.number))
        };
        matches!(act.kind, ActKind::Ask(_) | ActKind::Promise(_) | ActKind::Reply(_))
            && matches!(act.actor, Actor::Sender | Actor::Recipient)
            && act.reported_by.is_none()
            && !model.words(act.span).senses().has_any(CUES)
            && model.written_entries(act).is_empty()
            && !model.clauses_of(act).iter().map(|clause| model.terms(clause)).any(is_awaited)
    }
}

/// Whether a line takes no verb or condition from the one before it, and gives none to the next.
fn stands_alone(model: &Model<'_>, line: Span) -> bool {
    let inherits_nothing = |act: &Act| {
        act.head.is_some_and(|head| head.start == act.span.start)
            && act.header.is_none()
            && !act.is_next
            && model.conditions_of(act).all(|condition| model.is_own(condition, act))
    };
    let first = model.acts_in(line).first();
    let next = model.acts_in(Span::new(line.end, model.text().len())).first();
    first.is_some_and(|first| first.span.start == line.start && inherits_nothing(first))
        && next.is_none_or(inherits_nothing)
}

/// None if it does not lie within one of `old_spans`.
fn moved(span: Span, old_spans: &[Span], new_spans: &[Span]) -> Option<Span> {
    let index = old_spans.partition_point(|old| old.end < span.end);
    let offset = span.start.checked_sub(old_spans.get(index)?.start)?;
    Some(Span::new(offset, offset + span.len()).shifted(new_spans[index].start))
}
