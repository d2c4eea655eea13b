//! One thing that is owed, and what is kept of it while it is open.

use super::awaited::Awaited;
use super::party::{Party, Place, Sent};
use super::settlement::Settlement;
use crate::model::{Act, ActKind, Actor, Stage, Terms};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    Question(u32),
    Reply,
    Request,
    Hold,
    Commitment,
}

#[derive(Debug)]
pub struct Item {
    pub place: Place,
    pub kind: Debt,
    pub owed_by: Party,
    /// The pull requests that it names.
    pub numbers: Vec<u64>,
    pub settled: Option<Settlement>,
}

/// What evidence is compared with.
pub(super) struct Open {
    /// Its index among the items.
    pub item: usize,
    pub kind: Debt,
    pub sent: Sent,
    pub owed_by: Party,
    pub written: String,
    pub terms: Terms,
    /// The clause of the headline that says the same in other words.
    pub paraphrase: Option<Terms>,
    /// The one pull request that its message is about, if that is not merged or closed.
    pub topic: Option<u64>,
    pub awaited: Option<Awaited>,
    /// The pull requests that it works on and that have no evidence yet.
    pub targets: Vec<u64>,
    /// For a reply, the request before it in its message.
    pub follows: Option<usize>,
    /// The condition of its `IF`, and whether it is the `ELSE`.
    pub branch: Option<(Span, bool)>,
    /// Whether the checks of its pull request were red when it was sent.
    pub was_red: bool,
    /// Whoever owes it has said that it is not done.
    pub is_disclaimed: bool,
    /// Messages that have since gone from its reader to its writer.
    pub replies_seen: usize,
}

impl Item {
    pub fn debtor(&self) -> &str {
        self.owed_by.or(if self.kind == Debt::Commitment { "the sender" } else { "the recipient" })
    }
}

impl Open {
    /// The pull requests that it names as its object, or else the one that its message is about.
    pub fn subjects(&self) -> impl Iterator<Item = u64> {
        self.targets.iter().copied().chain(self.topic.filter(|_| self.targets.is_empty()))
    }

    pub fn sole_subject(&self) -> Option<u64> {
        self.subjects().next().filter(|_| self.targets.len() < 2)
    }
}

impl Debt {
    pub fn of(act: &Act) -> Option<Self> {
        match act.kind {
            ActKind::Reply(wanted) => {
                wanted.filter(|_| !act.text.is_empty() || act.condition.is_some()).map(|_| Self::Reply)
            }
            _ if act.text.is_empty() => None,
            ActKind::Ask(question) => act.continues.is_none().then_some(Self::Question(question.number)),
            ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. } => Some(Self::Request),
            ActKind::Header { .. } => (act.actor == Actor::Recipient).then_some(Self::Request),
            ActKind::Hold { .. } => Some(Self::Hold),
            ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => Some(Self::Commitment),
            ActKind::Fix { restates: Some(ref restated), .. } => Self::of(restated),
            ActKind::Tell { stage: Stage::Done | Stage::Refused, .. }
            | ActKind::Claim(_)
            | ActKind::Prohibit(_)
            | ActKind::Unclear(_)
            | ActKind::Answer { .. }
            | ActKind::Abstain(_)
            | ActKind::Done(_)
            | ActKind::Go(_)
            | ActKind::Decide(_)
            | ActKind::Fix { .. }
            | ActKind::Warn(_)
            | ActKind::Reason(_)
            | ActKind::Check { .. }
            | ActKind::Files { .. }
            | ActKind::Own { .. }
            | ActKind::Order(_)
            | ActKind::Number(_)
            | ActKind::Merged { .. }
            | ActKind::Ready { .. }
            | ActKind::Accept { .. }
            | ActKind::Define { .. }
            | ActKind::Empty => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Question(_) => "question",
            Self::Reply => "reply",
            Self::Request => "request",
            Self::Hold => "hold",
            Self::Commitment => "commitment",
        }
    }
}
