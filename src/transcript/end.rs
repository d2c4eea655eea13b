//! What transcripts record: agents, and the two ends of each message.

use jiff::Timestamp;
use std::path::Path;
use std::sync::Arc;

/// What a teammate calls whoever started it. A hand-back goes there too.
pub const LEAD: &str = "team-lead";

/// Whose transcript a file is.
#[derive(Debug)]
pub struct Agent {
    pub path: Arc<Path>,
    /// The session or subagent id in the file's name.
    pub id: String,
    /// A subagent's lines carry its parent's session.
    pub is_subagent: bool,
    /// From the user, or from the file beside a subagent's transcript.
    pub title: Option<String>,
    pub generated_title: Option<String>,
    pub session: Option<String>,
    pub began: Option<Timestamp>,
    /// The first thing that it was told, which is its prompt if another agent started it.
    pub first_message: Option<String>,
}

/// A message as one of its ends recorded it.
#[derive(Debug)]
pub struct End {
    pub agent: usize,
    pub line: usize,
    pub at: Option<Timestamp>,
    pub form: Form,
    pub peer: Peer,
    pub text: String,
    pub message_id: Option<String>,
    pub has_failed: bool,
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
}

impl Agent {
    pub fn new(path: &Path, id: String, is_subagent: bool, title: Option<String>) -> Self {
        let (generated_title, session, began, first_message) = Default::default();
        Self { path: path.into(), id, is_subagent, title, generated_title, session, began, first_message }
    }

    /// A line that two transcripts have belongs to the one that began first.
    pub(super) fn began_before(&self, other: &Self) -> bool {
        self.began.zip(other.began).is_some_and(|(own, other)| own < other)
    }
}
