//! The English for each verb. Every phrase starts with a word of ours, in lower case.

use super::spell::Speller;
use crate::dictionary::Kind;
use crate::message::{Branch, Statement};
use crate::text::Span;
use crate::vocabulary::{READY_RULE, Verb};

impl Speller<'_> {
    /// What the statement says, without its conditions.
    pub(super) fn act(&self, statement: &Statement) -> String {
        let text = || self.spell(statement.body);
        if let Some(who) = statement.reported {
            return format!("the sender says that {} said: {}", self.repeated_actor(who), text());
        }
        if statement.body.is_empty() && statement.verb.is_none_or(|verb| verb == Verb::If) {
            let is_header = self.model.message.governs_next(statement);
            return (if is_header {
                "the following applies:"
            } else {
                "the message does not say what follows"
            })
            .to_owned();
        }
        let Some(verb) = statement.verb else {
            return match (statement.actor, statement.branch) {
                (Some(who), _) if self.written(who) == "I" => format!("I (the sender) {}", text()),
                (Some(who), _) => format!("{} {}", self.repeated_actor(who), text()),
                (None, Branch::None) => format!("the sender states: {}", text()),
                (None, _) => format!("this applies: {}", text()),
            };
        };
        self.structured(verb, statement).unwrap_or_else(|| self.general(verb, statement))
    }

    pub(super) fn repeated_actor(&self, who: Span) -> String {
        crate::text::cut(&self.actor(who), 400).into_owned()
    }

    /// The form that fits any text.
    fn general(&self, verb: Verb, statement: &Statement) -> String {
        let text = if verb == Verb::Reply { self.wanted(statement.body) } else { self.spell(statement.body) };
        let is_header = text.is_empty() && self.model.message.governs_next(statement);
        let is_inherited = statement.inherits_from.is_some();
        let named = statement.actor.map(|who| self.repeated_actor(who));
        let recipient = match &named {
            Some(who) if !who.starts_with("the ") => format!("the actor {who}"),
            Some(who) => who.clone(),
            None => "the recipient".to_owned(),
        };
        // What the sender says of someone else is only the sender's word.
        let sender = match named.filter(|who| who != "the sender") {
            Some(who) => format!("the sender says that {who}"),
            None => "the sender".to_owned(),
        };
        let not = if statement.is_negated { " not" } else { "" };
        let follow = if self.starts_with_rule(statement.body) { "follow " } else { "" };
        match verb {
            Verb::Do if is_header => format!("{recipient} is asked{not} to do the following:"),
            Verb::No if is_inherited => {
                format!("under the same prohibition, {recipient} must not do this: {text}")
            }
            Verb::Reply if text.is_empty() => format!("{recipient} is asked to reply"),
            Verb::Ack | Verb::Ready if is_inherited => format!("{sender} adds: {text}"),
            Verb::Reply if self.follows_no_reply(statement) => format!("{sender} adds: {text}"),
            Verb::Ask if is_inherited && !self.written(statement.span).ends_with('?') => {
                format!("with that question, {sender} adds: {text}")
            }
            Verb::Done if is_inherited && !statement.is_relay => format!("{sender} also reports: {text}"),
            Verb::Do => format!("{recipient} is asked{not} to {follow}{text}"),
            Verb::No => format!("{recipient} must not do this: {text}"),
            Verb::Reply if statement.scope.is_some() => format!("{recipient} is asked to reply with {text}"),
            Verb::Reply => format!("{recipient} is asked to reply, once it is known, with {text}"),
            Verb::Ask => {
                format!("{sender} asks{}: {text}", self.question_number(statement, " (question ", ")"))
            }
            Verb::Answer => {
                format!("{sender} answers{}: {text}", self.question_number(statement, " question ", ""))
            }
            Verb::Will if statement.is_relay => format!("{sender} will{not} tell {text}"),
            Verb::Will => format!("{sender} will{not} {follow}{text}"),
            Verb::Done if statement.is_relay => format!("{sender} has told {text}"),
            Verb::Done => format!("{sender} has done this: {text}"),
            Verb::If => format!("this applies: {text}"),
            Verb::Hold if self.is_held_item(statement) => format!("this applies: {text}"),
            Verb::Hold if statement.actor.is_some() => format!("{recipient} must put {text} on hold"),
            Verb::Hold => format!("whoever handles it must put {text} on hold"),
            Verb::Go => format!("{sender} gives the go-ahead for exactly this: {text}"),
            Verb::Dec => format!("{sender} has decided: {text}"),
            Verb::Fix => format!("{sender} makes a correction: {text}"),
            Verb::Warn => format!("{sender} warns: {text}"),
            Verb::Why => format!(
                "the reason{}: {text}",
                statement.actor.map_or(String::new(), |who| format!(" of {}", self.actor(who)))
            ),
            Verb::Chk if is_inherited => format!("from the same check: {text}"),
            Verb::Chk => format!("{sender} checked {text}"),
            Verb::Files => self.files(&sender, statement),
            Verb::Own => format!("{sender} says of ownership: {text}"),
            Verb::Tell => format!("{recipient} is asked to tell {text}, as information and not as a request"),
            Verb::Order => format!("{sender} gives this merge order: {text}"),
            Verb::Num => format!("{sender} numbers the entries: {text}"),
            Verb::Hdr => format!("{sender} notes a change to the log's header: {text}"),
            Verb::Merged if is_inherited => format!("with that merge: {text}"),
            Verb::Merged => format!("{sender} reports as merged: {text}"),

            Verb::Ready => format!("{sender} reports as ready, meeting every step of {READY_RULE}: {text}"),
            Verb::Ack => format!("{sender} accepts {text} exactly as sent"),
            Verb::Def => format!("for this message only, {sender} defines {}", self.def_text(statement.body)),
        }
    }

    /// The text of a `REPLY`, whose usual blanks mean nothing to a newcomer.
    fn wanted(&self, body: Span) -> String {
        self.spell_with(body, |tokens| {
            let stands_alone =
                tokens.get(1).is_none_or(|next| !next.is('=') && self.written(next.span) != "commit");
            match self.written(tokens[0].span) {
                "#N" => Some((tokens[0].span, "#N (the pull request's number)".to_owned())),
                "head" if stands_alone => Some((tokens[0].span, "the head commit".to_owned())),
                _ => None,
            }
        })
    }

    fn follows_no_reply(&self, statement: &Statement) -> bool {
        statement.inherits_from.is_some_and(|verb_source| {
            self.written(self.model.message.statements[verb_source].body) == "none"
        })
    }

    fn starts_with_rule(&self, body: Span) -> bool {
        self.model.use_at(body.start).is_some_and(|used| used.definition.kind() == Kind::Rule)
    }

    pub(super) fn question_number(&self, statement: &Statement, before: &str, after: &str) -> String {
        let verb = statement.verb_span.map_or("", |span| self.written(span));
        let digits = verb.trim_start_matches(char::is_alphabetic);
        if digits.is_empty() { String::new() } else { format!("{before}{digits}{after}") }
    }
}
