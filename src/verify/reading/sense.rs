//! What a word can say beyond its topic.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Doubt,
    Only,
    About,
    AtLeast,
    AtMost,
    Part,
    NotYet,
    ForNow,
}

/// A question to which a clause gives one of several answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Outcome,
    Conflict,
    Stage,
    Role,
    Day,
    Unit,
    Sequence,
    /// Two opposites. The number only tells one pair from another.
    Opposites(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub axis: Axis,
    /// On an axis of opposites, 0 and 1 deny each other.
    choice: u8,
}

pub const fn side(axis: Axis, choice: u8) -> Side {
    Side { axis, choice }
}

pub const fn opposite(pair: u8, choice: u8) -> Side {
    side(Axis::Opposites(pair), choice)
}

pub const PASSED: Side = side(Axis::Outcome, 0);
pub const FAILED: Side = side(Axis::Outcome, 1);
pub const RUNNING: Side = side(Axis::Outcome, 2);
/// It says nothing of the result.
pub const FINISHED: Side = side(Axis::Outcome, 4);
pub const CONFLICTING: Side = side(Axis::Conflict, 1);
pub const DRAFT: Side = side(Axis::Stage, 1);
pub const CLOSED: Side = side(Axis::Stage, 2);

impl Axis {
    /// Whether it is a state of a pull request or its checks.
    pub fn is_status(self) -> bool {
        matches!(self, Self::Outcome | Self::Conflict | Self::Stage)
    }
}

impl Side {
    /// Whether it is a state of a pull request or its checks that stands in the way of a merge.
    pub fn is_adverse(self) -> bool {
        [FAILED, RUNNING, CONFLICTING, DRAFT, CLOSED].contains(&self)
    }

    /// Whether the two are different answers to one question.
    pub fn excludes(self, other: Self) -> bool {
        let both = [self, other];
        self.axis == other.axis && self != other && (!both.contains(&FINISHED) || both.contains(&RUNNING))
    }

    /// What is so if this is not. None where that does not follow.
    pub fn denied(self) -> Option<Self> {
        match self.axis {
            Axis::Outcome | Axis::Conflict | Axis::Opposites(_) if self.choice < 2 => {
                Some(side(self.axis, 1 - self.choice))
            }
            Axis::Role | Axis::Day | Axis::Unit | Axis::Sequence => Some(self),
            _ => None,
        }
    }
}
