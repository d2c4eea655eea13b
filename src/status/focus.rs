//! The part of a status that is shown.

use crate::state::{Conflict, Party, State};
use jiff::Timestamp;

/// Items or cautions that a summary still lists one by one.
const SHORT_LIST: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// Only what concerns this agent, and all of that.
    pub agent: Option<Party>,
    /// What was said from this time on is marked, and listed first.
    pub since: Option<Timestamp>,
    /// It lists every item and caution, however many there are.
    pub is_whole: bool,
}

impl Focus {
    pub fn whole(&self) -> Self {
        Self { is_whole: true, ..self.clone() }
    }

    pub(super) fn takes(&self, party: &Party) -> bool {
        self.agent.as_ref().is_none_or(|agent| agent.is(party))
    }

    pub(super) fn takes_conflict(&self, conflict: &Conflict, state: &State) -> bool {
        let mut messages = conflict.places.iter().map(|place| &state.messages[place.message]);
        messages.any(|sent| self.takes(&sent.from) || self.takes(&sent.to))
    }

    pub(super) fn is_summary(&self) -> bool {
        !self.is_whole && self.agent.is_none()
    }

    pub(super) fn lists_all(&self, count: usize) -> bool {
        !self.is_summary() || count <= SHORT_LIST
    }
}
