//! Who sent a message to whom, and where a statement stands.

use crate::model::{Actor, Model};
use crate::text::{Span, cut};
use jiff::Timestamp;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// Characters of a name, which each item repeats.
const MAX_NAME_LENGTH: usize = 200;

/// An agent. In a thread without envelopes it has no name.
#[derive(Clone, Debug, Default)]
pub struct Party {
    name: Option<Arc<str>>,
    /// A hash of the name in lower case, since each open item compares it with each message. A message to
    /// everyone has none, as anyone may answer it.
    key: Option<u64>,
}

/// A statement, as a span of the message with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub message: usize,
    pub span: Span,
}

/// What a message's envelope says.
#[derive(Clone, Debug)]
pub struct Sent {
    pub index: usize,
    pub from: Party,
    pub to: Party,
    pub at: Option<Timestamp>,
}

impl Party {
    pub fn new(name: Option<&str>) -> Self {
        let name: Option<Arc<str>> = name.map(|name| cut(name, MAX_NAME_LENGTH).into());
        let bare = name
            .as_deref()
            .map(|name| name.trim_start_matches('@'))
            .filter(|name| !matches!(*name, "*" | "all"));
        let key = bare
            .map(|name| BuildHasherDefault::<DefaultHasher>::default().hash_one(name.to_ascii_lowercase()));
        Self { name, key }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its name, or else `unnamed`.
    pub fn or<'a>(&'a self, unnamed: &'a str) -> &'a str {
        self.name().unwrap_or(unnamed)
    }

    /// Whether both are named, and alike.
    pub fn is(&self, other: &Self) -> bool {
        self.key.is_some() && self.key == other.key
    }

    /// Whether nothing shows them to differ.
    pub fn may_be(&self, other: &Self) -> bool {
        self.key.zip(other.key).is_none_or(|(a, b)| a == b)
    }
}

impl Sent {
    pub fn of(index: usize, model: &Model<'_>) -> Self {
        let envelope = &model.message.envelope;
        let [from, to] = ["from", "to"].map(|key| Party::new(envelope.get(key)));
        Self { index, from, to, at: envelope.get("at").and_then(|at| at.parse().ok()) }
    }

    pub fn place(&self, span: Span) -> Place {
        Place { message: self.index, span }
    }

    pub fn party(&self, model: &Model<'_>, actor: Actor) -> Party {
        match actor.span() {
            Some(name) => {
                Party::new(Some(model.written(name).trim_start_matches('@').trim_matches(['«', '»'])))
            }
            None if actor == Actor::Sender => self.from.clone(),
            None => self.to.clone(),
        }
    }

    /// Whether it may go back from the reader of `earlier` to its writer.
    pub fn may_answer(&self, earlier: &Self) -> bool {
        self.from.may_be(&earlier.to) && self.to.may_be(&earlier.from)
    }
}
