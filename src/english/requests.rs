//! The English for what a message asks of somebody: requests, prohibitions, holds, replies and questions.

use super::actions::Evidence;
use super::rewrite::{Mood, Rewrite};
use super::said::Said;
use super::writer::Writer;
use crate::model::{Act, Actor, Atom, AtomKind, Phrase, Question};
use crate::vocabulary::{Key, Tense, Usage, Verb, WordClass};

impl Writer<'_> {
    /// An imperative to the reader, and otherwise "Kim should …".
    pub(super) fn order_to(&self, actor: Actor, action: &str) -> String {
        if self.is_addressee(actor) {
            action.to_owned()
        } else {
            format!("{} should {action}", self.subject(actor))
        }
    }

    pub(super) fn request(&self, act: &Act, what: Phrase) -> Said {
        if let Some(action) = self.action(what, Evidence::Possible, Tense::Base) {
            return Said::open(self.order_to(act.actor, if action == "do" { "do it" } else { &action }));
        }
        let (thing, first) = (
            self.thing(what),
            self.model.atoms(what).first().map_or("", |first| self.model.written(first.span)),
        );
        match first {
            "" => Said::closed(self.order_to(act.actor, "do the following:")),
            "same" => Said::open(self.order_to(act.actor, &format!("do the {thing}"))),
            "in" if act.continues.is_none() => {
                Said::open(self.order_to(act.actor, &format!("do this {thing}")))
            }
            "both" | "nothing" | "it" | "this" | "these" if act.continues.is_none() => {
                Said::open(self.order_to(act.actor, &format!("do {thing}")))
            }
            _ if !self.is_addressee(act.actor) => {
                Said::open(self.order_to(act.actor, &format!("take care of this: {thing}")))
            }
            _ if act.continues.is_some() && !self.opens_branch(act) => {
                Said::labelled("as part of that request:", thing)
            }
            _ => Said::labelled("take care of this:", thing),
        }
    }

    fn opens_branch(&self, act: &Act) -> bool {
        act.is_next
            || self
                .model
                .conditions_of(act)
                .next()
                .is_some_and(|found| found.keyword.end <= act.span.start && self.model.is_own(found, act))
    }

    pub(super) fn prohibition(&self, act: &Act, what: Phrase) -> Said {
        let (actor, atoms) = (act.actor, self.model.atoms(what));
        // After `DO NOT` or "don't", the next word is a verb.
        let is_negated_order = what != act.text || (act.verb == Some(Verb::Do) && act.head.is_some());
        let is_code = atoms.first().is_some_and(|first| first.kind == AtomKind::Code)
            && atoms.get(1).is_none_or(|next| !self.model.is_content_word(next));
        let action = match atoms.get(1) {
            _ if is_code => Some(format!("use {}", self.thing(what))),
            _ if is_negated_order => self.action(what, Evidence::Position, Tense::Base),
            // "Don't rebase, merge" would ask for the merge.
            Some(second) if second.is(',') => None,
            _ => self.action(what, Evidence::Certain, Tense::Base),
        };
        let is_named_thing = atoms.first().is_some_and(Atom::is_identifier)
            && !atoms
                .iter()
                .take_while(|atom| self.model.class_of(atom).is_none())
                .any(|atom| !atom.bracketed && self.model.is_content_word(atom));
        Said::open(match (action, self.is_addressee(actor)) {
            (Some(action), true) => format!("don't {action}"),
            (Some(action), false) => format!("{} must not {action}", self.subject(actor)),
            (None, _) if what.is_empty() => self.order_to(actor, "do none of the following:"),
            (None, true) if is_named_thing => format!("this is not allowed: {}", self.thing(what)),
            (None, true) => format!("no {}", self.thing(what).trim_start_matches("the ")),
            (None, false) => format!("this is not allowed for {}: {}", self.object(actor), self.thing(what)),
        })
    }

    pub(super) fn hold(&self, act: &Act, what: Phrase) -> Said {
        let (actor, atoms) = (act.actor, self.model.atoms(what));
        let is_named = what != act.text || actor.span().is_some_and(|name| name.end <= act.text.start);
        let is_gerund = atoms.len() > 1
            && self.model.action_of(&atoms[0]).is_some_and(|found| found.tense == Tense::Gerund);
        let action =
            self.action(what, if is_named { Evidence::Likely } else { Evidence::Certain }, Tense::Base);
        Said::open(match action {
            Some(action) if is_named => format!("{} must wait to {action}", self.subject(actor)),
            Some(action) => self.order_to(actor, &format!("wait to {action}")),
            None if atoms.is_empty() => format!("{} must wait", self.subject(actor)),
            None if is_named
                && (is_gerund
                    || matches!(
                        actor,
                        Actor::SessionOf(_) | Actor::Several(_) | Actor::Sender | Actor::Recipient
                    )) =>
            {
                format!("{} must hold off on {}", self.subject(actor), self.thing(what))
            }
            None => {
                let whose = if is_named { format!("{} ", self.possessive(actor)) } else { String::new() };
                format!(
                    "{whose}{} wait{}",
                    self.thing(what),
                    if self.is_plural_subject(&atoms) { "" } else { "s" }
                )
            }
        })
    }

    pub(super) fn reply(&self, act: &Act, what: Phrase) -> Said {
        let (atoms, me) = (self.model.atoms(what), self.object(Actor::Sender));
        let Some(first) = atoms.first() else { return Said::open(self.order_to(act.actor, "reply")) };
        // `approve or blockers` and `yes/no` are answers to choose from, and not things to send.
        let is_answer = first.kind == AtomKind::Quote
            || matches!(self.model.word(first), "yes" | "no" | "yes/no" | "y/n" | "go/no-go" | "pass/fail")
            || self.model.class_of(first) == Some(WordClass::State)
            || self.model.action_of(first).is_some_and(|found| {
                (found.usage == Usage::OnlyVerb && found.tense == Tense::Base)
                    || (found.tense == Tense::Past
                        && atoms.get(1).is_none_or(|next| !self.model.is_content_word(next)))
            });
        let inner = atoms.iter().position(|atom| self.model.class_of(atom) == Some(WordClass::Subordinator));
        let is_statement = self.model.has_finite_verb(&atoms[..inner.unwrap_or(atoms.len())]);
        let wanted = self.wanted(&atoms, !is_answer && !is_statement);
        Said::open(match self.model.class_of(first) {
            Some(WordClass::Subordinator) => self.order_to(act.actor, &format!("tell {me} {wanted}")),
            _ if act.continues.is_some() && !self.opens_branch(act) => format!("in the same reply: {wanted}"),
            _ if is_statement => {
                return Said::closed(self.order_to(act.actor, &format!("reply with this: {wanted}")));
            }
            _ if is_answer => self.order_to(act.actor, &format!("reply with {wanted}")),
            _ => self.order_to(act.actor, &format!("send {me} {wanted}")),
        })
    }

    /// What a `REPLY` asks for, whose usual blanks mean nothing to a newcomer.
    fn wanted(&self, atoms: &[Atom], is_list: bool) -> String {
        let mut rewrite = Rewrite::new(atoms);
        let separates = |atom: &Atom| {
            !atom.bracketed
                && (atom.is(',')
                    || atom.kind == AtomKind::Plus
                    || matches!(self.model.word(atom), "and" | "or"))
        };
        for (index, atom) in atoms.iter().enumerate() {
            let (starts_item, next) = (index == 0 || separates(&atoms[index - 1]), atoms.get(index + 1));
            let is_blank = matches!(atom.kind, AtomKind::Pair { key: Key::Head, value, .. } if !self.model.written(value).contains(|c: char| c.is_ascii_digit()));
            if (is_blank || self.model.word(atom) == "head")
                && next.is_none_or(|next| !self.model.is_content_word(next) && next.kind != AtomKind::Equals)
            {
                rewrite.replace(index, if starts_item { "the head commit" } else { "head commit" });
            } else if starts_item
                && next.is_none_or(separates)
                && self.model.is_command(atom)
                && self.model.alias_of(atom).is_some_and(|used| used.arguments.is_empty())
            {
                rewrite.insert(index, "the result of");
            }
        }
        // The last comma of a plain list reads "and". What starts with "max" or ends with "first" is a remark on it.
        let is_item = |rest: &[Atom]| {
            rest.first().is_some_and(|first| {
                first.kind != AtomKind::Number
                    && self.model.class_of(first).is_none()
                    && !matches!(self.model.word(first), "max" | "min" | "e.g" | "even")
            }) && !self.model.is_clause(rest)
                && rest.last().is_some_and(|last| self.model.class_of(last) != Some(WordClass::Adverb))
        };
        if let Some(comma) = atoms
            .iter()
            .rposition(separates)
            .filter(|&index| is_list && atoms[index].is(',') && is_item(&atoms[index + 1..]))
        {
            rewrite.spell(comma, "and");
        }
        self.render(rewrite, Mood::Thing)
    }

    pub(super) fn question(&self, actor: Actor, question: Question) -> Said {
        let text = match question.asks_permission {
            true => {
                let action = self.action(question.text, Evidence::Position, Tense::Base);
                let what = action.unwrap_or_else(|| self.thing(question.text));
                format!("may {} {what}", self.subject(Actor::Sender))
            }
            false => self.phrase(question.text, Mood::Question),
        };
        let whose =
            if actor == Actor::Sender { String::new() } else { format!("{} ", self.possessive(actor)) };
        match question.is_numbered {
            true => Said::open(format!("{whose}question {}: {text}", question.number)),
            false if !whose.is_empty() => Said::open(format!("{whose}question: {text}")),
            false if question.asks_permission => Said::open(text),
            false => Said::labelled("question:", text),
        }
    }
}
