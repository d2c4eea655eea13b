//! The words for an actor, and verbs that agree with them.

use super::aliases::with_aliases;
use super::writer::Writer;
use crate::model::{Act, Actor, Atom, AtomKind, Model, Opening};
use crate::text::{Span, TokenKind, cut, listed};
use crate::vocabulary::{Sense, Tense, Verb, inflect, look_up};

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

/// Whether `@who: x` is what that party said. It is, unless its writer uses the form to address someone.
pub(super) fn is_relayed(model: &Model<'_>, act: &Act) -> bool {
    let Some(who) = act.reported_by else { return false };
    let report = act.continues.map_or(act, |source| &model.acts[source]);
    let tokens = model.message.tokens_in(report.text);
    let opens_with_quote = tokens.first().is_some_and(|first| matches!(first.kind, TokenKind::Quote { .. }));
    let is_quotation = opens_with_quote && tokens.get(1).is_none_or(|next| !next.is_word());
    // The reader needs no addressing, so `@you:` quotes them.
    let is_readers = is_reader(model, who) && order_after_name(model, act).is_none();
    is_quotation || is_readers || matches!(who, Actor::Owner(_)) || !addresses_by_name(model)
}

/// Whether any `@who:` of the message leads to an order, a question or a "you". A longer message is taken to.
fn addresses_by_name(model: &Model<'_>) -> bool {
    const MAX_ACTS: usize = 64;
    let addresses = |(index, act): (usize, &Act)| {
        if act.reported_by.is_none_or(|who| is_reader(model, who) || matches!(who, Actor::Owner(_))) {
            return false;
        }
        let atoms = model.atoms(act.text);
        let speaks_to = |atom: &Atom| {
            matches!(atom.kind, AtomKind::Verb(_))
                || atom.is_question_mark()
                || model.has(atom, Sense::Recipient)
        };
        let is_order = matches!(
            model.opening(&atoms),
            Opening::Verb { .. } | Opening::Negation(_) | Opening::Command(_)
        );
        let leads_list = model
            .acts
            .get(index + 1)
            .is_some_and(|next| next.header.is_some_and(|header| header.statement == index));
        is_order || leads_list || atoms.iter().any(speaks_to)
    };
    model.acts.len() > MAX_ACTS || model.acts.iter().enumerate().any(addresses)
}

/// `@you`.
pub(super) fn is_reader(model: &Model<'_>, who: Actor) -> bool {
    let name = who.span().map(|name| model.written(name).trim_start_matches('@'));
    name.is_some_and(|name| look_up(name).has(Sense::Recipient))
}

/// The `DO` in `@Kim: tests pass, DO merge`.
pub(super) fn order_after_name(model: &Model<'_>, act: &Act) -> Option<Verb> {
    act.reported_by?;
    // The `TELL` of `WILL TELL` or `DONE TELL` is no order.
    let first = model.atoms(act.text).into_iter().find(|atom| matches!(atom.kind, AtomKind::Verb(_)));
    model.atoms(act.text).iter().find_map(|atom| match atom.kind {
        AtomKind::Verb(Verb::Tell) if first.is_some_and(|first| first.span != atom.span) => None,
        AtomKind::Verb(verb @ (Verb::Do | Verb::No | Verb::Reply | Verb::Tell)) => Some(verb),
        _ => None,
    })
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
