//! What git says of claims, as plain data. `project/` fills it in.

use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Confirmed,
    Contradicted,
    /// It may have been true when it was written, but the branch or the base has moved on.
    Stale,
    Unknown,
}

/// One claim with its verdict. Spans are offsets in its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    pub span: Span,
    pub statement: Span,
    pub verdict: Verdict,
    /// A few plain words with no full stop, such as "3fa4c9e12 also changes src/a.rs".
    pub evidence: String,
    pub remedy: Option<Remedy>,
    /// Why the verdict is unknown, if that is worth a note.
    pub missing: Option<Missing>,
}

/// The edit that writes the true value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub title: String,
    pub edit: Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// `is_own_head` for the head of the sender's own `READY` or `DONE`.
    Commit { span: Span, is_own_head: bool },
    /// Of a file in the checkout, which is no matter for git.
    Line,
}

/// The checked claims of a thread. The default has none, as outside a repository.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    /// For each message, in the order of their spans.
    pub messages: Vec<Vec<Checked>>,
    /// Whether the clone has any commit that the thread names.
    pub knows_a_commit: bool,
}

/// A commit on the base's first-parent line whose subject says that it merged a pull request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub number: u64,
    /// In full.
    pub commit: String,
    pub time: jiff::Timestamp,
}

/// Where a reported head stands today.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeadState {
    /// The nearest branch that holds it, other than the base. None after a rebase, or once the branch is deleted.
    pub branch: Option<String>,
    /// That branch's tip, in full.
    pub tip: Option<String>,
    pub is_tip: bool,
    pub is_on_base: bool,
    /// None if there is no base, or the clone lacks the history.
    pub contains_base: Option<bool>,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Contradicted => "contradicted",
            Self::Stale => "stale",
            Self::Unknown => "unknown",
        }
    }
}

impl Verdicts {
    pub fn of_message(&self, message: usize) -> &[Checked] {
        self.messages.get(message).map_or(&[], Vec::as_slice)
    }

    /// Whether the clone lacks all of the thread's commits, and none looks like a slip.
    pub fn is_of_another_clone(&self) -> bool {
        let claims = || self.messages.iter().flatten();
        let lacks_one = claims().any(|claim| matches!(claim.missing, Some(Missing::Commit { .. })));
        lacks_one && !self.knows_a_commit && claims().all(|claim| claim.remedy.is_none())
    }

    /// The claims that start inside `span`, which is usually a statement's.
    pub fn within(&self, message: usize, span: Span) -> &[Checked] {
        span.select(self.of_message(message), |checked| checked.span)
    }
}
