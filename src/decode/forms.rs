//! The English for each verb. Every phrase starts with a word of ours, in lower case.

use super::spell::Speller;
use crate::dictionary::Kind;
use crate::message::{Branch, NotationKind, Statement, actor_length};
use crate::text::{Span, Token, TokenKind, is_digits, listed};
use crate::vocabulary::{Key, READY_RULE, Verb, is_sha};

/// Pull requests in one `NUM` that are each given their entry.
const MAX_NUMBERED: usize = 100;

impl Speller<'_> {
    /// What the statement says, without its conditions.
    pub(super) fn act(&self, statement: &Statement) -> String {
        let text = || self.spell(statement.body);
        if let Some(who) = statement.reported {
            return format!("the sender says that {} said: {}", self.repeated_actor(who), text());
        }
        if statement.body.is_empty() && statement.verb.is_none_or(|verb| verb == Verb::If) {
            let is_header = self.resolved.message.governs_next(statement);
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
                (None, Branch::Then | Branch::Else) => format!("this applies: {}", text()),
                (None, _) => format!("the sender states: {}", text()),
            };
        };
        self.structured(verb, statement).unwrap_or_else(|| self.general(verb, statement))
    }

    fn repeated_actor(&self, who: Span) -> String {
        crate::text::cut(&self.actor(who), 400).into_owned()
    }

    /// The form that fits any text.
    fn general(&self, verb: Verb, statement: &Statement) -> String {
        let text = if verb == Verb::Reply { self.wanted(statement.body) } else { self.spell(statement.body) };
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
            Verb::Chk if statement.inherits_from.is_some() => format!("from the same check: {text}"),
            Verb::Chk => format!("{sender} checked {text}"),
            Verb::Files => self.files(&sender, statement),
            Verb::Own => format!("{sender} says of ownership: {text}"),
            Verb::Tell => format!("{recipient} is asked to tell {text}, as information and not as a request"),
            Verb::Order => format!("{sender} gives this merge order: {text}"),
            Verb::Num => format!("{sender} numbers the entries: {text}"),
            Verb::Hdr => format!("{sender} notes a change to the log's header: {text}"),
            Verb::Merged if statement.inherits_from.is_some() => format!("with that merge: {text}"),
            Verb::Merged => format!("{sender} reports as merged: {text}"),
            Verb::Ready if statement.inherits_from.is_some() => format!("{sender} adds: {text}"),
            Verb::Ready => format!("{sender} reports as ready, meeting every step of {READY_RULE}: {text}"),
            Verb::Ack => format!("{sender} accepts {text} exactly as sent"),
            Verb::Def => format!("for this message only, {sender} defines {}", self.def_text(statement.body)),
        }
    }

    /// The form for a verb whose slots are filled as the language describes.
    fn structured(&self, verb: Verb, statement: &Statement) -> Option<String> {
        let body = statement.body;
        let tokens = self.resolved.message.tokens_in(body);
        let first = self.written(tokens.first()?.span);
        match verb {
            _ if statement.actor.is_some() => None,
            Verb::Reply if self.written(body) == "none" => Some("no reply is needed".to_owned()),
            Verb::Ask if first == "I" => {
                let number = self.question_number(statement, " (question ", ")");
                Some(format!("the sender asks{number}: may I {}", self.spell(body.skip(1))))
            }
            Verb::Dec => self.decision(statement),
            Verb::Fix => {
                let (old, new) = self.split(body, |token| token.kind == TokenKind::Arrow)?;
                Some(match self.written(new).strip_prefix("WITHDRAWN") {
                    Some(rest) => format!("the sender withdraws {}{rest}", self.spell(old)),
                    None => format!("the sender corrects {} to {}", self.spell(old), self.spell(new)),
                })
            }
            Verb::Hdr => {
                let (old, new) = self.split(body, |token| token.kind == TokenKind::Arrow)?;
                Some(format!("in the log's header, {} becomes {}", self.spell(old), self.spell(new)))
            }
            Verb::Chk if statement.inherits_from.is_none() => {
                let (what, result) = self.split_at_colon(body)?;
                Some(format!(
                    "the sender checked {}, with this result: {}",
                    self.spell(what),
                    self.spell(result)
                ))
            }
            Verb::Own => self.ownership(body),
            Verb::Order => self.order(body, tokens),
            Verb::Num => self.numbering(body),
            Verb::Merged => self.merge(body, tokens),
            Verb::Ready if first.starts_with('#') && statement.inherits_from.is_none() => {
                let values = self.spell(body.skip(first.len()));
                let colon = if values.is_empty() { "" } else { ": " };
                Some(format!(
                    "the sender reports that {first} is ready, meeting every step of {READY_RULE}{colon}{values}"
                ))
            }
            _ => None,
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

    fn starts_with_rule(&self, body: Span) -> bool {
        self.resolved.use_at(body.start).is_some_and(|used| used.definition.kind() == Kind::Rule)
    }

    fn question_number(&self, statement: &Statement, before: &str, after: &str) -> String {
        let verb = statement.verb_span.map_or("", |span| self.written(span));
        let digits = verb.trim_start_matches(char::is_alphabetic);
        if digits.is_empty() { String::new() } else { format!("{before}{digits}{after}") }
    }

    /// The two sides of the first token, outside brackets, that satisfies `test`.
    fn split(&self, span: Span, test: impl Fn(&Token) -> bool) -> Option<(Span, Span)> {
        let tokens = self.resolved.message.tokens_in(span);
        let middle = tokens.iter().find(|token| !token.bracketed && test(token))?.span;
        let side = |start, end| Span::new(start, end).trimmed(self.resolved.text());
        Some((side(span.start, middle.start), side(middle.end, span.end)))
    }

    /// The colon of `file:14` is not the one that opens a slot.
    fn split_at_colon(&self, span: Span) -> Option<(Span, Span)> {
        let text = self.resolved.text();
        self.split(span, |token| token.is(':') && text[token.span.end..].starts_with(crate::text::is_space))
    }

    fn def_text(&self, body: Span) -> String {
        match self.split(body, |token| token.is('=')) {
            Some((name, meaning)) => format!("{} as {}", self.written(name), self.spell(meaning)),
            None => self.spell(body),
        }
    }

    fn decision(&self, statement: &Statement) -> Option<String> {
        let author = |span: Span| {
            self.resolved.notation_in(span).iter().take(64).find_map(|found| match found.kind {
                NotationKind::Pair { key: Key::By, value, .. } if !value.is_empty() => {
                    Some((found.span, value))
                }
                _ => None,
            })
        };
        let body = statement.body;
        let Some((pair, who)) = author(body) else {
            // The author may stand in a clause, or in another part of the same decision.
            let line = self.resolved.message.line_at(body.start)?.span;
            let lender = statement.inherits_from.map(|index| self.resolved.message.statements[index].span);
            let later = author(Span::new(body.end, line.end)).filter(|(pair, _)| {
                self.resolved
                    .message
                    .statement_at(pair.start)
                    .is_some_and(|other| other.verb_span == statement.verb_span)
            });
            let (_, who) = later.or_else(|| author(lender?))?;
            return Some(format!(
                "the sender says that {} decided: {}",
                self.repeated_actor(who),
                self.spell(body)
            ));
        };
        let (what, date) =
            (self.spell(Span::new(body.start, pair.start)), self.spell(Span::new(pair.end, body.end)));
        let detail = match (what.is_empty(), date.is_empty()) {
            (false, false) => format!("{what} ({date})"),
            _ => what + &date,
        };
        Some(format!("the sender says that {} decided: {detail}", self.actor(who)))
    }

    fn files(&self, sender: &str, statement: &Statement) -> String {
        let text = self.resolved.text();
        let label = |tokens: &[Token]| {
            let words = match tokens[0].span.of(text) {
                "new" => "new file",
                "gone" => "deleted file",
                "not" => "leaving alone",
                _ => return None,
            };
            tokens
                .get(1)
                .filter(|colon| colon.is(':'))
                .map(|colon| (tokens[0].span.to(colon.span), words.to_owned()))
        };
        let body = statement.body;
        if let Some(rest) = self.written(body).strip_prefix("not:") {
            return format!(
                "{sender} leaves alone: {}",
                self.spell_with(body.skip(body.len() - rest.len()), label)
            );
        }
        let first = self.resolved.notation_at(body.start).map(|found| found.kind);
        if matches!(first, Some(NotationKind::Diffstat { .. })) {
            return format!("the size of the change is {}", self.spell(body));
        }
        let (list, is_exclusive) = self.without_only(body);
        let only = if is_exclusive { "only these files" } else { "these files" };
        format!("{sender} touches {only}: {}", self.spell_with(list, label))
    }

    /// `span` less an `ONLY` at either end, and whether it had one.
    fn without_only(&self, span: Span) -> (Span, bool) {
        match self.resolved.message.tokens_in(span) {
            [first, ..] if self.written(first.span) == "ONLY" => (Span::new(first.span.end, span.end), true),
            [.., last] if self.written(last.span) == "ONLY" => (Span::new(span.start, last.span.start), true),
            _ => (span, false),
        }
    }

    fn ownership(&self, body: Span) -> Option<String> {
        let (who, what) = self.split_at_colon(body)?;
        let ((who, leads), (what, trails)) = (self.without_only(who), self.without_only(what));
        let who = who.trimmed(self.resolved.text());
        let (what, alone) = (self.spell(what), if leads || trails { " alone" } else { "" });
        let is_actor = actor_length(self.resolved.text(), self.resolved.message.tokens_in(who)) > 0;
        Some(match self.written(who) {
            "?" => format!("the sender does not know who owns or is editing {what}"),
            "me" | "you" => format!("{}{alone} owns or is editing {what}", self.actor(who)),
            _ => {
                let who = if is_actor { self.actor(who) } else { self.spell(who) };
                format!("the sender says that {who}{alone} owns or is editing {what}")
            }
        })
    }

    fn order(&self, body: Span, tokens: &[Token]) -> Option<String> {
        if self.written(tokens[0].span) == "any" {
            let items = self.spell(body.skip("any".len()));
            return Some(format!(
                "these may merge in any order: {items}. Whichever is later must take in the updated base"
            ));
        }
        let (first, rest) = self.split(body, |token| token.is('>'))?;
        let then = |tokens: &[Token]| tokens[0].is_outer('>').then(|| (tokens[0].span, "then".to_owned()));
        Some(format!("the merge order is {} first, then {}", self.spell(first), self.spell_with(rest, then)))
    }

    fn numbering(&self, body: Span) -> Option<String> {
        let (first, list) = self.split(body, |token| token.is(':'))?;
        let first = self.written(first);
        if let Some(start) = first.strip_suffix('+') {
            let list = self.spell(list);
            return Some(format!(
                "the entries from {start} on go to {list}, in the order in which they merge; none is fixed yet"
            ));
        }
        let items = self.resolved.message.tokens_in(list).iter().filter(|token| !token.is(','));
        let items: Vec<&str> = items.map(|token| self.written(token.span)).collect();
        let is_plain = items.iter().all(|item| item.strip_prefix('#').is_some_and(is_digits));
        let start: u32 =
            first.parse().ok().filter(|_| is_plain && (1..=MAX_NUMBERED).contains(&items.len()))?;
        let numbers = (u64::from(start)..).map(|number| format!("{number:0width$}", width = first.len()));
        Some(listed(numbers.zip(items).map(|(number, item)| format!("entry {number} records {item}")), "and"))
    }

    fn merge(&self, body: Span, tokens: &[Token]) -> Option<String> {
        let [number, sha, ..] = tokens else { return None };
        let (request, commit) = (self.written(number.span), self.written(sha.span));
        let rest = self.spell(Span::new(sha.span.end, body.end));
        let joint = match rest.chars().next() {
            Some(c) if c.is_ascii_digit() => " at ",
            Some(c) if c != ',' => " ",
            _ => "",
        };
        (request.starts_with('#') && is_sha(commit)).then(|| {
            format!(
                "the sender reports that {request} was merged into the base as commit {commit}{joint}{rest}"
            )
        })
    }
}
