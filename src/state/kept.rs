//! A fold that an editor keeps between edits, so that only the messages from the first changed one are read again.

use super::roster::{Naming, Roster};
use super::tracker::{Conversation, Goal, State, Tracker};
use crate::dictionary::Budget;
use crate::limits::{KEPT_BYTES, KEPT_MESSAGES};
use crate::message::PerMessage;
use crate::model::Checked;
use std::rc::Rc;
use std::sync::Arc;

/// It must be given the same dictionary each time.
#[derive(Default)]
pub struct KeptState(Checkpoint);

#[derive(Default)]
pub(super) struct Checkpoint {
    /// All the messages of the last fold.
    pub messages: PerMessage<Naming>,
    git_facts: Vec<GitFacts>,
    /// It has read those before the one where the next edit is likely to be.
    tracker: Option<Tracker>,
}

/// What git adds to one message.
#[derive(PartialEq)]
struct GitFacts {
    is_merge: bool,
    false_claims: Vec<Checked>,
}

impl KeptState {
    /// What [`Conversation::state`] gives. Only the limit on expansions is counted afresh.
    pub fn of(&mut self, conversation: Conversation<'_>) -> State {
        self.0.fold(conversation, Goal::Everything)
    }
}

impl Checkpoint {
    pub fn fold(&mut self, conversation: Conversation<'_>, goal: Goal) -> State {
        // Taken out first, so that after a panic the next call starts afresh.
        let mut kept = std::mem::take(self);
        let Conversation { messages, dictionary, other_names, .. } = conversation;
        let bytes: usize = messages.iter().map(|(text, _)| text.len()).sum();
        if messages.len() > KEPT_MESSAGES || bytes > KEPT_BYTES {
            return conversation.fold(goal);
        }
        let old_count = kept.git_facts.len();
        let unchanged = kept.update(conversation);
        let roster = Roster::of(kept.messages.values(), dictionary, other_names);
        let is_usable = |tracker: &Tracker| tracker.read_count() <= unchanged && *tracker.roster == roster;
        let mut tracker =
            kept.tracker.take().filter(is_usable).unwrap_or_else(|| Tracker::new(Arc::new(roster), goal));

        let last = messages.len().saturating_sub(1);
        let was_only_added_to = unchanged == old_count;
        let next_edit = if was_only_added_to { last } else { unchanged.min(last) };
        let budget = Rc::<Budget>::default();
        tracker.read_until(next_edit, conversation, &budget);
        if !budget.is_spent() {
            kept.tracker = Some(tracker.clone());
        }
        tracker.read_until(messages.len(), conversation, &budget);
        *self = kept;
        tracker.finish()
    }

    /// Returns how many messages at the start are as they were.
    fn update(&mut self, conversation: Conversation<'_>) -> usize {
        let Conversation { messages, dictionary, .. } = conversation;
        let changed = self.messages.update(messages, |text, margin| Naming::of(text, margin, dictionary));
        let facts_of = |index| GitFacts {
            is_merge: conversation.is_from_git(index),
            false_claims: conversation.false_claims(index).cloned().collect(),
        };
        let unchanged =
            (0..changed.new.start).take_while(|&index| self.git_facts[index] == facts_of(index)).count();
        self.git_facts.truncate(unchanged);
        self.git_facts.extend((unchanged..messages.len()).map(facts_of));
        unchanged
    }
}
