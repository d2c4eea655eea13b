//! Statements of different messages that cannot all hold, and those that git contradicts.

use super::party::{Place, Sent};
use crate::model::{Checked, Model};
use crate::text::{code, cut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConflictKind {
    Deadlock,
    Order,
    Ownership,
    Status,
    Prohibition,
    Numbering,
    Hold,
    FalseClaim,
}

#[derive(Clone, Debug)]
pub struct Conflict {
    pub kind: ConflictKind,
    pub message: String,
    /// Earliest first.
    pub places: Vec<Place>,
}

impl Conflict {
    pub(super) fn new(kind: ConflictKind, message: String, places: impl IntoIterator<Item = Place>) -> Self {
        let mut places: Vec<Place> = places.into_iter().collect();
        places.sort_unstable();
        places.dedup();
        Self { kind, message, places }
    }

    pub(super) fn of_false_claim(model: &Model<'_>, sent: &Sent, claim: &Checked) -> Self {
        let message =
            format!("Git contradicts {}: {}.", code(&cut(model.written(claim.span), 80)), claim.evidence);
        Self::new(ConflictKind::FalseClaim, message, [sent.place(claim.statement)])
    }
}

impl ConflictKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deadlock => "deadlock",
            Self::Order => "order",
            Self::Ownership => "ownership",
            Self::Status => "status",
            Self::Prohibition => "prohibition",
            Self::Numbering => "numbering",
            Self::Hold => "hold",
            Self::FalseClaim => "false-claim",
        }
    }
}
