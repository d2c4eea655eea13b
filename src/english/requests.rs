//! The English for what a message asks of somebody: requests, prohibitions, holds, replies, questions and relays.

use super::actions::{Evidence, action, is_loose_part};
use super::people::{is_addressee, order_to, possessive, subject};
use super::phrase::{phrase, thing};
use super::said::{Said, joined};
use super::writer::{Mood, Writer};
use crate::model::{Act, Actor, AtomKind, Phrase, Question, Stage};
use crate::vocabulary::{Sense, Senses, Verb, WordClass};

pub(super) fn request(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    if what.is_empty() {
        return order_to(writer, act.actor, "do the following:").into();
    }
    if let Some(action) = action(writer, what, Evidence::Position) {
        return order_to(writer, act.actor, &action).into();
    }
    let has_edit = writer.model.atoms(what).iter().any(|atom| writer.model.edit_in(atom).is_some());
    let lead = if has_edit { "make this change:" } else { "do this:" };
    let words = phrase(writer, what, Mood::Action);
    if is_addressee(writer, act.actor) {
        return Said::labelled(lead, words);
    }
    order_to(writer, act.actor, &format!("{lead} {words}")).into()
}

pub(super) fn prohibition(writer: &Writer<'_>, act: &Act, what: Phrase) -> String {
    if what.is_empty() {
        return order_to(writer, act.actor, "do none of the following:");
    }
    // After `DO NOT` or "don't", the next word is a verb.
    let is_negated_order = what != act.text || (act.verb == Some(Verb::Do) && act.head.is_some());
    let action = if is_negated_order {
        action(writer, what, Evidence::Position).or_else(|| Some(format!("do this: {}", thing(writer, what))))
    } else {
        action(writer, what, Evidence::Certain)
    };
    match (action, is_addressee(writer, act.actor)) {
        (Some(action), true) => format!("don't {action}"),
        (Some(action), false) => format!("{} must not {action}", subject(writer, act.actor)),
        (None, true) if is_loose_part(act) => format!("as part of that prohibition: {}", thing(writer, what)),
        (None, true) => format!("no {}", thing(writer, what)),
        (None, false) => format!("not allowed for {}: {}", writer.object(act.actor), thing(writer, what)),
    }
}

pub(super) fn hold(writer: &Writer<'_>, act: &Act, what: Phrase) -> String {
    let (model, atoms) = (writer.model, writer.model.atoms(what));
    // In `HOLD my edits`, the words themselves say whose they are.
    let is_named = what != act.text || act.actor.span().is_some_and(|name| name.end <= act.text.start);
    if atoms.is_empty() {
        return format!("{} must wait", subject(writer, act.actor));
    }
    if let Some(action) = action(writer, what, Evidence::Certain) {
        return order_to(writer, act.actor, &format!("wait to {action}"));
    }
    if is_loose_part(act) {
        return format!("also on hold: {}", thing(writer, what));
    }
    let whose = if is_named { format!("for {}, ", writer.object(act.actor)) } else { String::new() };
    let is_one_thing = !atoms.iter().any(|atom| !atom.bracketed && (atom.is(',') || atom.is(':')));
    if is_one_thing
        && !model.has(&atoms[0], Sense::Negation)
        && model.class_of(&atoms[0]) != Some(WordClass::Preposition)
    {
        return format!("{whose}{} must wait", thing(writer, what));
    }
    format!("{whose}on hold: {}", thing(writer, what))
}

pub(super) fn reply(writer: &Writer<'_>, act: &Act, what: Phrase) -> String {
    let words = writer.model.words(what);
    let Some(first) = words.first() else { return order_to(writer, act.actor, "reply") };
    let names_thing = first.entry.class.is_none_or(|class| class == WordClass::Determiner)
        && !first.entry.senses.has_any(Senses::of(&[Sense::Filler, Sense::Negation, Sense::FalseNegation]))
        && !matches!(first.atom.kind, AtomKind::Punct(_) | AtomKind::Compare(_))
        && !writer.model.is_adverb(&first.atom);
    let link = if names_thing && act.continues.is_none() { " with " } else { ": " };
    order_to(writer, act.actor, &joined("reply", link, &phrase(writer, what, Mood::Wanted)))
}

pub(super) fn question(writer: &Writer<'_>, actor: Actor, question: Question) -> Said {
    let text = if question.asks_permission {
        let what =
            action(writer, question.text, Evidence::Position).unwrap_or_else(|| thing(writer, question.text));
        format!("may {} {what}", subject(writer, Actor::Sender))
    } else {
        thing(writer, question.text)
    };
    let whose =
        if actor == Actor::Sender { String::new() } else { format!("{} ", possessive(writer, actor)) };
    if question.is_numbered {
        return format!("{whose}question {}: {text}", question.number).into();
    }
    if !whose.is_empty() {
        return format!("{whose}question: {text}").into();
    }
    if question.asks_permission { text.into() } else { Said::labelled("question:", text) }
}

pub(super) fn relay(
    writer: &Writer<'_>,
    actor: Actor,
    stage: Stage,
    whom: Option<Actor>,
    what: Phrase,
) -> String {
    let words = writer.statement(what);
    let told = match whom {
        Some(whom) => joined(&writer.object(whom), ": ", &words),
        None => words,
    };
    match stage {
        Stage::Requested => order_to(writer, actor, &format!("tell {told}")),
        Stage::Promised => format!("{} will tell {told}", subject(writer, actor)),
        Stage::Refused => format!("{} won't tell {told}", subject(writer, actor)),
        Stage::Done => format!("{} told {told}", subject(writer, actor)),
    }
}
