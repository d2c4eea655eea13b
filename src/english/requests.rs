//! The English for what a message asks of somebody: requests, prohibitions, holds, replies, questions and relays.

use super::actions::{Evidence, action, is_loose_part};
use super::people::{does, is_addressee, order_to, possessive, subject};
use super::phrase::{phrase, thing};
use super::said::{Said, joined};
use super::writer::{Mood, Writer};
use crate::model::{Act, Actor, AtomKind, Phrase, Question, Stage, Words};
use crate::text::{QUESTION_MARKS, Span};
use crate::vocabulary::{Axis, Sense, Senses, Verb, WordClass};

pub(super) fn request(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    if what.is_empty() && is_addressee(writer, act.actor) {
        return Said::labelled("do", "the following:".to_owned());
    }
    if what.is_empty() {
        return order_to(writer, act.actor, "do the following:").into();
    }
    // After "Kim should", the writer's "your" could no longer be Kim's.
    if writer.is_on_page()
        && act.actor.span().is_some()
        && writer.model.words(what).senses().has(Sense::Recipient)
    {
        let words = phrase(writer, what, Mood::Action);
        return Said::labelled("to do", format!("for {}: {words}", writer.object(act.actor)));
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

pub(super) fn prohibition(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    if what.is_empty() && writer.is_on_page() && is_addressee(writer, act.actor) {
        return Said::labelled("not allowed:", "the following:".to_owned());
    }
    if what.is_empty() {
        return order_to(writer, act.actor, "do none of the following:").into();
    }
    // After `DO NOT` or "don't", the next word is a verb.
    let is_negated_order = what != act.text || (act.verb == Some(Verb::Do) && act.head.is_some());
    let evidence = if is_negated_order { Evidence::Position } else { Evidence::Certain };
    // "Don't pull, reset" would ask for the reset.
    let is_list = writer.model.atoms(what).iter().any(|atom| atom.is(',') && !atom.bracketed);
    let action = if is_list { None } else { action(writer, what, evidence) };
    // In `NO ids, no names`, the second "no" would turn the first round.
    let repeats_no = writer.model.words(what).windows(2).any(|pair| {
        pair[0].is(',') && pair[1].has(Sense::Negation) && pair[1].is_class(WordClass::Determiner)
    });
    let words = || format!("{}{}", if repeats_no { "no " } else { "" }, thing(writer, what));
    match (action, is_addressee(writer, act.actor)) {
        (Some(action), true) if writer.is_on_page() => Said::labelled("not allowed:", action),
        (Some(action), true) => Said::labelled("don't", action),
        (None, true) if is_loose_part(act) => Said::labelled("as part of that prohibition:", words()),
        (None, true) => Said::labelled("not allowed:", words()),
        (_, false) if writer.is_on_page() => {
            Said::labelled("not allowed", format!("for {}: {}", writer.object(act.actor), words()))
        }
        (Some(action), false) => format!("{} must not {action}", subject(writer, act.actor)).into(),
        (None, false) => format!("not allowed for {}: {}", writer.object(act.actor), words()).into(),
    }
}

/// The held words may name what waits or the state that it is kept in, as in `HOLD #5 out of the queue`.
/// Only the writer's own verb is true of both.
pub(super) fn hold(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    if writer.model.atoms(what).is_empty() {
        return format!("{} must wait", subject(writer, act.actor)).into();
    }
    let words = thing(writer, act.text);
    if is_loose_part(act) {
        return format!("also on hold: {words}").into();
    }
    let before_verb = act.head.map_or("", |head| writer.model.written(Span::new(act.span.start, head.start)));
    let has_subject = match act.actor.span() {
        Some(name) => name.end <= act.text.start,
        None => matches!(before_verb.split_whitespace().next_back(), Some("I" | "me" | "you")),
    };
    if has_subject {
        return format!("{} {words}", does(writer, act.actor, "hold")).into();
    }
    Said::labelled("on hold:", words)
}

pub(super) fn reply(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    let words = writer.model.words(what);
    let text = phrase(writer, what, Mood::Wanted);
    // The words may say who replies, or how, so a page puts no "with" before them.
    if writer.is_on_page() && is_addressee(writer, act.actor) {
        return Said::labelled(if text.is_empty() { "reply" } else { "reply:" }, text);
    }
    let Some(first) = words.first() else { return order_to(writer, act.actor, "reply").into() };
    let names_thing = first.entry.class.is_none_or(|class| class == WordClass::Determiner)
        && !first.entry.senses.has_any(Senses::of(&[Sense::Filler, Sense::Negation, Sense::FalseNegation]))
        && !matches!(first.atom.kind, AtomKind::Punct(_) | AtomKind::Compare(_) | AtomKind::Actor(_))
        && !writer.model.is_adverb(&first.atom)
        && !words.get(1).is_some_and(|second| second.is(':'));
    let link = if names_thing && act.continues.is_none() { " with " } else { ": " };
    order_to(writer, act.actor, &joined("reply", link, &text)).into()
}

pub(super) fn question(writer: &Writer<'_>, act: &Act, question: Question) -> Said {
    let actor = act.actor;
    let mut text = if question.asks_permission {
        let what =
            action(writer, question.text, Evidence::Position).unwrap_or_else(|| thing(writer, question.text));
        format!("may {} {what}", subject(writer, Actor::Sender))
    } else {
        thing(writer, question.text)
    };
    if writer.model.written(act.text).ends_with(QUESTION_MARKS) {
        text.push('?');
    }
    let whose =
        if actor == Actor::Sender { String::new() } else { format!("{} ", possessive(writer, actor)) };
    if question.is_numbered && whose.is_empty() {
        return Said::labelled("question", format!("{}: {text}", question.number));
    }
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
    // A colon would make part of the message of words that may say when to pass it on.
    let reads_on = writer.model.words(what).first().is_some_and(|first| {
        matches!(first.entry.class, Some(WordClass::Determiner | WordClass::Preposition))
            || first.entry.senses.has_any(Senses::of(&[Sense::Timing, Sense::Now]))
            || first.side().is_some_and(|side| side.axis == Axis::Day)
    });
    let link = if reads_on { " " } else { ": " };
    let told = match whom {
        Some(whom) => joined(&writer.object(whom), link, &words),
        None => words,
    };
    match stage {
        Stage::Requested => order_to(writer, actor, &format!("tell {told}")),
        Stage::Promised => format!("{} will tell {told}", subject(writer, actor)),
        Stage::Refused => format!("{} won't tell {told}", subject(writer, actor)),
        Stage::Done => format!("{} told {told}", subject(writer, actor)),
    }
}
