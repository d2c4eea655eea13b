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

/// What a message does to an open item.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Settled(Settlement),
    /// This statement may settle it, and it stays open.
    Doubtful(Place),
    Open,
}

/// `docs/status.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    SameWork,
    SimilarWork,
    Told,
    StatusReached,
    BaseBroughtIn,
    Pushed,
    Rerun,
    InFinishedWork,
    NewPullRequest,
    OtherBranch,
    NumberedAnswer,
    LikelyAnswer,
    NextMessage,
    OwnerDecided,
    ValueGiven,
    MergeGiven,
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
            Self::Told => "told",
            Self::NextMessage => "next-message",
            Self::OwnerDecided => "owner-decided",
            Self::MergeGiven => "merge-given",
            Self::ValueGiven => "value-given",
            Self::ReplyGiven => "reply-given",
            Self::ConditionMet => "condition-met",
            Self::GoAhead => "go-ahead",
            Self::WorkEnded => "work-ended",
            Self::Withdrawn => "withdrawn",
        }
    }

    /// Whether it takes an agent's word, and so counts only in a message to whoever is owed. A pull request's state
    /// is the same whoever hears of it.
    pub(super) fn rests_on_words(self) -> bool {
        matches!(
            self,
            Self::SameWork
                | Self::SimilarWork
                | Self::NewPullRequest
                | Self::Told
                | Self::LikelyAnswer
                | Self::ReplyGiven
        )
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
