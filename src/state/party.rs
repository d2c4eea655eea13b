//! Who sent a message to whom, and where a statement stands.

use super::roster::{Roster, names_in};
use crate::model::{Actor, Model};
use crate::text::{Span, cut};
use crate::vocabulary::OWNER;
use jiff::Timestamp;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// Characters of a name, which each item repeats.
const MAX_NAME_LENGTH: usize = 200;
/// A message to more agents than this is one to everyone.
const MAX_MEMBERS: usize = 32;

/// A hash of an agent's name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentKey(u64);

/// An agent, or several. In a thread without envelopes it has no name.
#[derive(Clone, Debug, Default)]
pub struct Party {
    name: Option<Arc<str>>,
    /// A message to everyone has none, as anyone may answer it.
    key: Option<AgentKey>,
    members: Option<Arc<[Party]>>,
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
    /// No agent sent it: it tells of a merge that git has.
    pub is_from_git: bool,
    roster: Arc<Roster>,
}

impl AgentKey {
    fn of(name: &str) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(name.to_lowercase()))
    }
}

impl Party {
    fn named(name: &str) -> Self {
        let name = cut(name, MAX_NAME_LENGTH);
        let is_everyone = matches!(&*name, "*" | "all");
        Self { key: (!is_everyone).then(|| AgentKey::of(&name)), name: Some(name.into()), members: None }
    }

    fn of_members(mut members: Vec<Party>) -> Self {
        if members.len() < 2 {
            return members.pop().unwrap_or_default();
        }
        let names: Vec<&str> = members.iter().filter_map(Party::name).collect();
        let name = Some(cut(&names.join(","), MAX_NAME_LENGTH).into());
        Self { name, key: None, members: (members.len() <= MAX_MEMBERS).then(|| members.into()) }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its name, or else `unnamed`.
    pub fn or<'a>(&'a self, unnamed: &'a str) -> &'a str {
        self.name().unwrap_or(unnamed)
    }

    /// None unless it is one agent, and named.
    pub fn key(&self) -> Option<AgentKey> {
        self.key
    }

    pub fn members(&self) -> &[Party] {
        self.members.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    pub fn is_owner(&self) -> bool {
        self.name().is_some_and(|name| name.eq_ignore_ascii_case(OWNER))
    }

    /// Whether both are named, and have an agent in common.
    pub fn is(&self, other: &Self) -> bool {
        let is_theirs = |own: &Party| other.members().iter().any(|member| member.key == own.key);
        self.members().iter().any(|own| own.key.is_some() && is_theirs(own))
    }

    /// Whether nothing shows them to differ.
    pub fn may_be(&self, other: &Self) -> bool {
        self.is(other) || self.members().iter().chain(other.members()).any(|member| member.key.is_none())
    }
}

impl Sent {
    pub fn of(index: usize, model: &Model<'_>, roster: &Arc<Roster>) -> Self {
        let envelope = &model.message.envelope;
        let [from, to] = ["from", "to"].map(|key| {
            let names = envelope.get(key).map(names_in).unwrap_or_default();
            Party::of_members(names.into_iter().map(|name| Party::named(roster.name_of(name))).collect())
        });
        let at = envelope.get("at").and_then(|at| at.parse().ok());
        Self { index, from, to, at, is_from_git: false, roster: Arc::clone(roster) }
    }

    /// For a message that is read without the rest of its thread.
    pub fn alone(model: &Model<'_>) -> Self {
        Self::of(0, model, &Arc::default())
    }

    pub fn place(&self, span: Span) -> Place {
        Place { message: self.index, span }
    }

    pub fn agent_named(&self, name: &str) -> Party {
        Party::named(self.roster.name_of(name))
    }

    pub fn party(&self, model: &Model<'_>, actor: Actor) -> Party {
        let one = |member: Actor| match member.span() {
            Some(name) => self.agent_named(model.written(name)),
            None if member == Actor::Sender => self.from.clone(),
            None => self.to.clone(),
        };
        let members = model.members(actor).into_iter().flat_map(|member| one(member).members().to_vec());
        Party::of_members(members.collect())
    }

    /// Whether it may go back from the reader of `earlier` to its writer.
    pub fn may_answer(&self, earlier: &Self) -> bool {
        self.from.may_be(&earlier.to) && self.to.may_be(&earlier.from)
    }
}
