//! What transcripts record: agents, and the two ends of each message.

use super::arm::Arm;
use jiff::Timestamp;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// What a teammate calls whoever started it. A hand-back goes there too.
pub const LEAD: &str = "team-lead";
/// What a subagent calls its parent.
const MAIN: &str = "main";

/// Whose transcript a file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    pub path: Arc<Path>,
    /// The session or subagent id in the file's name.
    pub id: String,
    /// A subagent's lines carry its parent's session.
    pub is_subagent: bool,
    /// From the user, or from the file beside a subagent's transcript.
    pub title: Option<String>,
    pub generated_title: Option<String>,
    /// The titles that a later one replaced.
    pub former_titles: BTreeSet<String>,
    pub session: Option<String>,
    pub began: Option<Timestamp>,
    /// The first thing that it was told, which is its prompt if another agent started it.
    pub first_message: Option<String>,
}

/// A message as one of its ends recorded it.
#[derive(Clone, Debug)]
pub struct End {
    pub agent: usize,
    pub line: usize,
    pub at: Option<Timestamp>,
    pub form: Form,
    pub peer: Peer,
    pub text: String,
    pub message_id: Option<String>,
    pub has_failed: bool,
    /// It came in a teammate's idle notice, which may repeat what the teammate has just sent.
    pub is_last_answer: bool,
    /// The arm that this end's agent was under.
    pub arm: Option<Arm>,
}

/// What a line says has reached its agent.
pub struct Incoming {
    pub form: Form,
    pub from: Peer,
    pub text: String,
    pub message_id: Option<String>,
    pub is_last_answer: bool,
}

/// Who this end says is at the other.
#[derive(Clone, Debug, Default)]
pub struct Peer {
    pub name: Option<String>,
    pub id: Option<String>,
    /// A kind of subagent, which many may share.
    pub kind: Option<String>,
}

/// How an end was recorded. A message may be received in several forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Message,
    /// It starts an agent.
    Prompt,
    /// It arrived while the agent was busy.
    Queued,
    ToolResult,
    Notification,
    /// No message, but news of one that the agent sent.
    Notice(Fate),
}

/// What became of a message to another session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// It waits for the approval of the recipient's user.
    Held,
    Released,
    Lost,
}

impl Incoming {
    pub fn new(form: Form, from: Peer, text: String) -> Self {
        Self { form, from, text, message_id: None, is_last_answer: false }
    }
}

impl Peer {
    /// Whoever started the agent.
    pub fn parent() -> Self {
        Self { name: Some(LEAD.to_owned()), ..Self::default() }
    }

    /// The same, as `agent` means it. To any but a subagent, `main` is a name like another.
    pub fn meant_by(self, agent: &Agent) -> Self {
        match self.name.as_deref().or(self.id.as_deref()) {
            Some(MAIN) if agent.is_subagent => Self::parent(),
            Some(LEAD) if self.name.is_none() => Self::parent(),
            _ => self,
        }
    }
}

impl Agent {
    pub fn new(path: &Path, id: String, is_subagent: bool, title: Option<String>) -> Self {
        let (generated_title, former_titles, session, began, first_message) = Default::default();
        Self {
            path: path.into(),
            id,
            is_subagent,
            title,
            generated_title,
            former_titles,
            session,
            began,
            first_message,
        }
    }

    /// Takes the titles that a line gives.
    pub(super) fn retitle(&mut self, custom: Option<String>, generated: Option<String>) {
        for (slot, title) in [(&mut self.title, custom), (&mut self.generated_title, generated)] {
            if let Some(title) = title.filter(|title| !title.trim().is_empty()) {
                self.former_titles.extend(slot.replace(title));
            }
        }
    }

    /// A line that two transcripts have belongs to the one that began first.
    pub(super) fn began_before(&self, other: &Self) -> bool {
        self.began.zip(other.began).is_some_and(|(own, other)| own < other)
    }
}
