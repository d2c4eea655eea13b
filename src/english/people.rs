//! The words for an actor, and verbs that agree with them.

use super::aliases::with_aliases;
use super::writer::Writer;
use crate::model::Actor;
use crate::text::{Span, cut, listed};
use crate::vocabulary::{Tense, inflect};

/// Many statements may repeat one name.
const MAX_NAME_LENGTH: usize = 200;

impl Writer<'_> {
    pub fn object(&self, actor: Actor) -> String {
        name(self, actor, "me")
    }
}

pub(super) fn subject(writer: &Writer<'_>, actor: Actor) -> String {
    name(writer, actor, "I")
}

pub(super) fn possessive(writer: &Writer<'_>, actor: Actor) -> String {
    match subject(writer, actor).as_str() {
        "I" => "my".to_owned(),
        "you" => "your".to_owned(),
        name => format!("{name}'s"),
    }
}

/// The actor and a verb in the present tense: "I own", "the owner owns".
pub(super) fn does(writer: &Writer<'_>, actor: Actor, verb: &str) -> String {
    format!("{} {}", subject(writer, actor), agreeing(writer, actor, verb))
}

pub(super) fn agreeing(writer: &Writer<'_>, actor: Actor, verb: &str) -> String {
    let is_base =
        matches!(actor, Actor::Several(_)) || matches!(subject(writer, actor).as_str(), "I" | "you");
    inflect(verb, if is_base { Tense::Base } else { Tense::Present })
}

/// Whether a request to `actor` is an imperative.
pub(super) fn is_addressee(writer: &Writer<'_>, actor: Actor) -> bool {
    matches!(actor, Actor::Recipient | Actor::Unstated) && writer.names.recipient.is_none()
}

/// An imperative to the reader, and otherwise "Kim should …".
pub(super) fn order_to(writer: &Writer<'_>, actor: Actor, action: &str) -> String {
    if is_addressee(writer, actor) {
        return action.to_owned();
    }
    format!("{} should {action}", subject(writer, actor))
}

fn name(writer: &Writer<'_>, actor: Actor, first_person: &str) -> String {
    let model = writer.model;
    let short = |span: Span| cut(model.written(span).trim_start_matches('@'), MAX_NAME_LENGTH);
    let kept = |name: &str| writer.keep_case(name.to_owned());
    match actor {
        Actor::Sender => writer.names.sender.map_or_else(|| first_person.to_owned(), kept),
        Actor::Recipient | Actor::Unstated => writer.names.recipient.map_or_else(|| "you".to_owned(), kept),
        Actor::Owner(_) => "the owner".to_owned(),
        Actor::Coordinator(span) => writer.role(span, "the coordinator"),
        Actor::SessionId(id) => format!("session {}", short(id)),
        Actor::SessionTitle(title) => format!("session {}", short(title)),
        Actor::SessionOf(span) => short(span).into_owned(),
        Actor::Named(span) | Actor::Several(span) if span.len() > MAX_NAME_LENGTH => short(span).into_owned(),
        Actor::Named(span) if !model.written(span).contains(' ') => kept(&short(span)),
        Actor::Named(span) => with_aliases(writer, span),
        Actor::Several(_) => {
            let mut members = model.members(actor);
            members.sort_by_key(|&member| member == Actor::Sender);
            listed(members.into_iter().map(|member| name(writer, member, first_person)), "and")
        }
    }
}
