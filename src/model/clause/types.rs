//! One thing that is said.

use super::word::Word;
use crate::model::Actor;
use crate::text::Span;
use crate::vocabulary::{Sense, Senses};

#[derive(Clone, Debug)]
pub struct Clause {
    /// With any words that lead into it, such as "and please".
    pub words: Vec<Word>,
    /// How many of the words only lead into it.
    pub lead: usize,
    /// From its first word that is no filler to its last that is no mark.
    pub span: Span,
    /// Its whole sentence or statement.
    pub sentence: Span,
    pub force: Force,
    pub mode: Mode,
    pub polarity: Polarity,
    /// Who acts, where the verb or the subject says so.
    pub actor: Actor,
    /// The senses of its own words, and of an afterthought such as "I think".
    pub cues: Senses,
    /// It is from a headline, a `>` line or a text in prose, and no statement.
    pub is_prose: bool,
}

/// What a clause does. In a statement the verb decides; in prose, the first words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Claim,
    /// That the actor has done something.
    Done,
    Check,
    /// Which files the actor changes.
    Edit,
    Warning,
    Reason,
    Decision,
    Ownership,
    /// An order of merging, a numbering, or files that are left alone.
    Arrangement,
    Acceptance,
    Request,
    Permission,
    /// Also a hold.
    Prohibition,
    /// A request to hear back.
    Reply,
    Question,
    Commitment,
    /// A commitment not to do something.
    Abstention,
    /// `if`, `unless`, `until`, `otherwise`.
    Condition,
    /// `once`, `when`, `before`.
    Timing,
    /// What a `FIX` takes back, or puts another statement in place of.
    Withdrawn,
    /// What a `FIX` gives a new value.
    Replaced,
}

/// How a clause stands to the truth. Only an asserted one says how things are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Asserted,
    Hedged,
    /// Promised, planned or unfinished.
    Intended,
    Required,
    /// A condition, or what depends on one.
    Conditional,
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Affirmed,
    Denied,
}

impl Force {
    /// Whether it says how things are, or what has happened.
    pub fn is_assertion(self) -> bool {
        matches!(self, Self::Claim | Self::Done | Self::Check | Self::Warning | Self::Reason)
    }

    /// Whether it says what someone is to do, or not to do.
    pub fn is_directive(self) -> bool {
        matches!(
            self,
            Self::Request | Self::Permission | Self::Prohibition | Self::Commitment | Self::Abstention
        )
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Self::Condition | Self::Timing)
    }
}

impl Clause {
    /// The words that say what it is about.
    pub fn content(&self) -> &[Word] {
        &self.words[self.lead..]
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.cues.has(sense)
    }

    pub fn is_denied(&self) -> bool {
        self.polarity == Polarity::Denied
    }

    /// Whether it says, outright, that something is so.
    pub fn states_fact(&self) -> bool {
        self.force.is_assertion() && self.mode == Mode::Asserted && !self.is_denied()
    }
}
