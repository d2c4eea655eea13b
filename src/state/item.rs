//! One thing that is owed, and what is kept of it for comparing with later messages.

use super::authors::PullRef;
use super::awaited::Awaited;
use super::figures::Threshold;
use super::party::{Party, Place, Sent};
use super::paths::Mention;
use super::pulls::Pulls;
use super::settlement::Settlement;
use crate::model::{Act, ActKind, Actor, Stage, Terms};
use crate::text::Span;
use jiff::Timestamp;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    Question(u32),
    Reply,
    Request,
    Hold,
    Commitment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It has no condition.
    AtOnce,
    /// Its condition is not known to have come true.
    Waiting,
    FallenDue,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub place: Place,
    pub kind: Debt,
    pub owed_by: Party,
    /// The pull requests that it names.
    pub numbers: Vec<u64>,
    /// It is to be told to the owner, is a question for the owner, or waits until the owner acts.
    pub for_owner: bool,
    pub timing: Timing,
    /// The time by which it was wanted.
    pub deadline: Option<Timestamp>,
    /// The pull requests that are not finished while it is open.
    pub(super) needed_by: Vec<u64>,
    pub settled: Option<Settlement>,
    /// The latest statement that may settle it, where that is too doubtful to close it.
    pub candidate: Option<Place>,
}

/// What evidence is compared with.
#[derive(Clone)]
pub(super) struct Open {
    pub kind: Debt,
    pub sent: Sent,
    pub owed_by: Party,
    /// Who is to hear that it is done.
    pub owed_to: Party,
    /// The third party that is to be told or given something.
    pub addressee: Party,
    pub written: String,
    pub terms: Terms,
    /// The clause of the headline that says the same in other words.
    pub paraphrase: Option<Terms>,
    pub paths: Vec<Mention>,
    pub threshold: Option<Threshold>,
    /// The pull requests that it works on and that have no evidence yet.
    pub targets: Vec<u64>,
    /// The one that a hold names by its agent, until that is opened.
    pub future_target: Option<PullRef>,
    /// The pull request that it belongs to, if it has no target.
    pub work: Option<PullRef>,
    /// The pull requests and issues that its message names.
    pub context: Arc<[u64]>,
    /// Its condition, and the number by which that is watched.
    pub awaited: Option<(Arc<Awaited>, usize)>,
    /// It has no condition, or that has come true.
    pub is_due: bool,
    /// The items of its message.
    pub siblings: Range<usize>,
    /// For a reply, the request before it in its message.
    pub follows: Option<usize>,
    /// The condition of its `IF`, and whether it is the `ELSE`.
    pub branch: Option<(Span, bool)>,
    /// It is the first request, or the only question, of its message.
    pub is_main: bool,
    pub brings_base_in: bool,
    /// Whether the checks of its pull request were red when it was sent.
    pub was_red: bool,
    /// Whoever owes it has said that it is not done.
    pub is_disclaimed: bool,
    /// It asks for a pull request to be put before the owner.
    pub is_hand_in: bool,
    /// Whoever owes it has listed their files, and none that it names was among them.
    pub lacks_files: bool,
    /// Whoever owes it has spoken of it since.
    pub has_trace: bool,
    /// The message in which a question was passed on to the owner.
    pub passed_on_in: Option<usize>,
    /// Messages that have since gone from whoever owes it to whoever is owed.
    pub replies_seen: usize,
}

impl Item {
    pub fn debtor(&self) -> &str {
        self.owed_by.or(if self.kind == Debt::Commitment { "the sender" } else { "the recipient" })
    }
}

impl Open {
    pub fn awaited(&self) -> Option<&Awaited> {
        self.awaited.as_ref().map(|(awaited, _)| &**awaited)
    }

    /// Whether it names a pull request that had not been opened.
    pub fn is_unbound(&self) -> bool {
        self.future_target.is_some() || matches!(self.work, Some(PullRef::Next(..)))
    }

    /// Puts in the numbers of pull requests that have been opened since.
    pub fn bind(&mut self, pulls: &Pulls) {
        self.work = self.work.map(|work| pulls.bound(work));
        if let Some(number) = self.future_target.and_then(|target| pulls.resolve(target)) {
            self.targets.push(number);
            self.future_target = None;
        }
    }

    pub fn work_number(&self) -> Option<u64> {
        match self.work? {
            PullRef::Number(number) => Some(number),
            PullRef::Next(..) => None,
        }
    }

    /// The pull requests that it names as its object, or else the one that it belongs to.
    pub fn subjects(&self) -> impl Iterator<Item = u64> + Clone {
        self.targets.iter().copied().chain(self.work_number().filter(|_| self.targets.is_empty()))
    }

    pub fn sole_subject(&self) -> Option<u64> {
        self.subjects().next().filter(|_| self.targets.len() < 2)
    }

    /// Whether a message goes from whoever owes it to whoever is owed.
    pub fn is_answered_by(&self, sent: &Sent) -> bool {
        !sent.is_from_git && sent.from.may_be(&self.owed_by) && sent.to.may_be(&self.owed_to)
    }
}

impl Debt {
    pub fn of(act: &Act) -> Option<Self> {
        match act.kind {
            ActKind::Reply(wanted) => {
                wanted.filter(|_| !act.text.is_empty() || act.condition.is_some()).map(|_| Self::Reply)
            }
            _ if act.text.is_empty() => None,
            // What is listed under a `TELL` is all one thing to pass on.
            ActKind::Tell { .. } if act.continues.is_some() && act.span == act.text => None,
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
