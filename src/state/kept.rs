//! Folds that an editor keeps between edits, so that only the messages from the first changed one are read again.

use super::conflict::Conflict;
use super::idle::read_parts;
use super::party::Place;
use super::roster::{Naming, Roster};
use super::tracker::{Conversation, Goal, State, Tracker};
use crate::limits::KEPT_BYTES;
use crate::message::{Changed, PerMessage};
use crate::model::{Checked, Model};
use crate::text::Span;
use std::sync::Arc;

/// Messages that are compared with their earlier wording, to see whether the fold can be skipped.
const MAX_COMPARED: usize = 4;

/// It must be given the same dictionary each time.
#[derive(Default)]
pub struct KeptState(Checkpoint);

/// It must be given the same dictionary each time.
#[derive(Default)]
pub struct KeptConflicts {
    checkpoint: Checkpoint,
    /// Those of the checkpoint's messages.
    found: Vec<Conflict>,
}

#[derive(Default)]
struct Checkpoint {
    /// All the messages of the last fold.
    messages: PerMessage<Naming>,
    /// What git had added to each.
    from_git: Vec<(bool, Vec<Checked>)>,
    /// It has read those before the one that was last edited, where the next edit is likely to be.
    tracker: Option<Tracker>,
}

impl KeptState {
    /// The same as [`Conversation::state`].
    pub fn of(&mut self, conversation: Conversation<'_>) -> State {
        self.0.fold(conversation, Goal::Everything)
    }
}

impl KeptConflicts {
    /// The same as [`Conversation::conflicts`], for messages to which git adds nothing.
    pub fn of(&mut self, conversation: Conversation<'_>) -> Vec<Conflict> {
        if let Some(moved) = self.after_idle_edits(conversation) {
            return moved;
        }
        self.found = self.checkpoint.fold(conversation, Goal::Conflicts).conflicts;
        self.found.clone()
    }

    /// The last conflicts at their new places. None if anything has changed that the search reads.
    fn after_idle_edits(&self, conversation: Conversation<'_>) -> Option<Vec<Conflict>> {
        let (messages, dictionary) = (&self.checkpoint.messages, conversation.dictionary);
        let Changed { old, new } = messages.compare(conversation.messages);
        if old != new || new.len() > MAX_COMPARED || messages.values().is_empty() {
            return None;
        }
        let mut conflicts = self.found.clone();
        for index in new {
            let ((before, old_margin), (after, margin)) =
                (messages.message(index), conversation.messages[index]);
            let old_parts = read_parts(&Model::new(before, old_margin, dictionary));
            let new_parts = read_parts(&Model::new(after, margin, dictionary));
            let is_same =
                old_parts.iter().map(|part| part.of(before)).eq(new_parts.iter().map(|part| part.of(after)));
            if !is_same
                || margin != old_margin
                || Naming::of(after, margin, dictionary) != messages.values()[index]
            {
                return None;
            }
            let places = conflicts.iter_mut().flat_map(|conflict| &mut conflict.places);
            for Place { span, .. } in places.filter(|place| place.message == index) {
                *span = moved(*span, &old_parts, &new_parts)?;
            }
        }
        Some(conflicts)
    }
}

/// None if it does not lie within one part.
fn moved(span: Span, old_parts: &[Span], new_parts: &[Span]) -> Option<Span> {
    let index = old_parts.partition_point(|part| part.end < span.end);
    let offset = span.start.checked_sub(old_parts.get(index)?.start)?;
    Some(Span::new(offset, offset + span.len()).shifted(new_parts[index].start))
}

impl Checkpoint {
    fn fold(&mut self, conversation: Conversation<'_>, goal: Goal) -> State {
        // Taken out first, so that after a panic the next call starts afresh.
        let mut kept = std::mem::take(self);
        let Conversation { messages, dictionary, other_names, .. } = conversation;
        if messages.iter().map(|(text, _)| text.len()).sum::<usize>() > KEPT_BYTES {
            return conversation.fold(goal);
        }
        let known = kept.from_git.len();
        let unchanged = kept.update(conversation);
        let roster = Roster::of(kept.messages.values(), dictionary, other_names);
        let is_usable = |tracker: &Tracker| tracker.read_count() <= unchanged && *tracker.roster == roster;
        let mut tracker =
            kept.tracker.take().filter(is_usable).unwrap_or_else(|| Tracker::new(Arc::new(roster), goal));
        let (last, budget) = (messages.len().saturating_sub(1), Default::default());
        tracker.read_until(if unchanged < known { unchanged.min(last) } else { last }, conversation, &budget);
        kept.tracker = Some(tracker.clone()).filter(|_| !budget.is_spent());
        tracker.read_until(messages.len(), conversation, &budget);
        *self = kept;
        tracker.finish()
    }

    /// Returns how many messages at the start are as they were.
    fn update(&mut self, conversation: Conversation<'_>) -> usize {
        let Conversation { messages, dictionary, .. } = conversation;
        let changed = self.messages.update(messages, |text, margin| Naming::of(text, margin, dictionary));
        let from_git =
            |index| (conversation.is_from_git(index), conversation.false_claims(index).cloned().collect());
        let unchanged =
            (0..changed.new.start).take_while(|&index| self.from_git[index] == from_git(index)).count();
        self.from_git.truncate(unchanged);
        self.from_git.extend((unchanged..messages.len()).map(from_git));
        unchanged
    }
}
