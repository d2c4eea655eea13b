//! Statements of different messages that cannot all hold.

use super::party::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConflictKind {
    Deadlock,
    Order,
    Ownership,
    Status,
    Prohibition,
    Numbering,
    Hold,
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
        }
    }
}
