//! The words for an actor, and verbs that agree with them.

use super::rewrite::Mood;
use super::writer::Writer;
use crate::model::Actor;
use crate::text::{Span, cut, listed};
use crate::vocabulary::{Tense, inflect};

/// Many statements may repeat one name.
const MAX_NAME_LENGTH: usize = 200;

impl Writer<'_> {
    pub fn subject(&self, actor: Actor) -> String {
        self.name(actor, "I")
    }

    pub fn object(&self, actor: Actor) -> String {
        self.name(actor, "me")
    }

    pub(super) fn possessive(&self, actor: Actor) -> String {
        match self.subject(actor).as_str() {
            "I" => "my".to_owned(),
            "you" => "your".to_owned(),
            name => format!("{name}'s"),
        }
    }

    /// The actor and a verb in the present tense: "I own", "the owner owns".
    pub(super) fn does(&self, actor: Actor, verb: &str) -> String {
        format!("{} {}", self.subject(actor), self.agreeing(actor, verb))
    }

    pub(super) fn agreeing(&self, actor: Actor, verb: &str) -> String {
        let is_third =
            !matches!(actor, Actor::Several(_)) && !matches!(self.subject(actor).as_str(), "I" | "you");
        inflect(verb, if is_third { Tense::Present } else { Tense::Base })
    }

    /// Whether a request to `actor` is an imperative.
    pub(super) fn is_addressee(&self, actor: Actor) -> bool {
        matches!(actor, Actor::Recipient | Actor::Unstated) && self.names.recipient.is_none()
    }

    fn name(&self, actor: Actor, first_person: &str) -> String {
        let short = |span: Span| cut(self.model.written(span).trim_start_matches('@'), MAX_NAME_LENGTH);
        let kept = |name: &str| self.keep_case(name.to_owned());
        match actor {
            Actor::Sender => self.names.sender.map_or_else(|| first_person.to_owned(), kept),
            Actor::Recipient | Actor::Unstated => self.names.recipient.map_or_else(|| "you".to_owned(), kept),
            Actor::Owner(span) => self.role(span, "the owner"),
            Actor::Coordinator(span) => self.role(span, "the coordinator"),
            Actor::SessionId(id) => format!("session {}", short(id)),
            Actor::SessionTitle(title) => format!("the session {}", short(title)),
            Actor::SessionOf(span) => {
                format!("the session that owns {}", short(span).split(['\'', '’']).next().unwrap_or(""))
            }
            Actor::Named(span) | Actor::Several(span) if span.len() > MAX_NAME_LENGTH => {
                short(span).into_owned()
            }
            // A phrase leaves out the words that went into a slot, as those of `(the lead's)` did.
            Actor::Named(span)
                if !self.model.written(span).contains(' ') || self.model.is_slot_word(span.start) =>
            {
                kept(&short(span))
            }
            Actor::Named(span) => self.phrase(span, Mood::Thing),
            Actor::Several(_) => {
                let mut members = self.model.members(actor);
                members.sort_by_key(|&member| member == Actor::Sender);
                listed(members.into_iter().map(|member| self.name(member, first_person)), "and")
            }
        }
    }
}
