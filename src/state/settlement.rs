//! How an item came to an end.

use super::party::Place;

/// The statement that settles an item.
#[derive(Clone, Copy, Debug)]
pub struct Settlement {
    pub by: Place,
    pub rule: Rule,
    /// False for a likely match.
    pub is_certain: bool,
}

/// Each is a function of the same name, and `docs/status.md` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    SameWork,
    SimilarWork,
    StatusReached,
    BaseBroughtIn,
    Pushed,
    Rerun,
    InFinishedWork,
    NewPullRequest,
    OtherBranch,
    NumberedAnswer,
    LikelyAnswer,
    ValueGiven,
    ReplyGiven,
    ConditionMet,
    GoAhead,
    WorkEnded,
    Withdrawn,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::SameWork => "same-work",
            Self::SimilarWork => "similar-work",
            Self::StatusReached => "status-reached",
            Self::BaseBroughtIn => "base-brought-in",
            Self::Pushed => "pushed",
            Self::Rerun => "rerun",
            Self::InFinishedWork => "in-finished-work",
            Self::NewPullRequest => "new-pull-request",
            Self::OtherBranch => "other-branch",
            Self::NumberedAnswer => "numbered-answer",
            Self::LikelyAnswer => "likely-answer",
            Self::ValueGiven => "value-given",
            Self::ReplyGiven => "reply-given",
            Self::ConditionMet => "condition-met",
            Self::GoAhead => "go-ahead",
            Self::WorkEnded => "work-ended",
            Self::Withdrawn => "withdrawn",
        }
    }

    pub(super) fn certainly(self, by: Place) -> Settlement {
        Settlement { by, rule: self, is_certain: true }
    }

    pub(super) fn probably(self, by: Place) -> Settlement {
        Settlement { by, rule: self, is_certain: false }
    }

    pub(super) fn settles(self, by: Place, is_certain: bool) -> Settlement {
        Settlement { by, rule: self, is_certain }
    }
}
