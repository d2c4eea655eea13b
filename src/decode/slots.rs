//! The English for verbs whose text has parts: `FIX a -> b`, `OWN who: x`, `NUM n: #A #B`.

use super::spell::Speller;
use crate::message::{NotationKind, Statement, actor_length, is_reference};
use crate::text::{Span, Token, TokenKind, listed};
use crate::vocabulary::{Key, READY_RULE, Verb, is_sha};

/// Pull requests in one `NUM` that are each given their entry.
const MAX_NUMBERED: usize = 100;

impl Speller<'_> {
    /// The form for a verb whose slots are filled as the language describes.
    pub(super) fn structured(&self, verb: Verb, statement: &Statement) -> Option<String> {
        let body = statement.body;
        let tokens = self.model.message.tokens_in(body);
        let first = self.written(tokens.first()?.span);
        match verb {
            _ if statement.actor.is_some() => None,
            Verb::Reply if self.written(body) == "none" => Some("no reply is needed".to_owned()),
            Verb::Ask if first == "I" && self.written(statement.span).ends_with('?') => {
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
            Verb::Ready if statement.inherits_from.is_none() => self.readiness(body, tokens),
            Verb::Hold
                if !self.is_held_item(statement)
                    && actor_length(self.model.text(), tokens) == tokens.len() =>
            {
                Some(format!("the sender asks that {} wait", self.actor(body)))
            }
            _ => None,
        }
    }

    /// The two sides of the first token, outside brackets, that satisfies `test`.
    fn split(&self, span: Span, test: impl Fn(&Token) -> bool) -> Option<(Span, Span)> {
        let tokens = self.model.message.tokens_in(span);
        let middle = tokens.iter().find(|token| !token.bracketed && test(token))?.span;
        let side = |start, end| Span::new(start, end).trimmed(self.model.text());
        Some((side(span.start, middle.start), side(middle.end, span.end)))
    }

    /// The colon of `file:14` is not the one that opens a slot.
    fn split_at_colon(&self, span: Span) -> Option<(Span, Span)> {
        let text = self.model.text();
        self.split(span, |token| token.is(':') && text[token.span.end..].starts_with(crate::text::is_space))
    }

    pub(super) fn def_text(&self, body: Span) -> String {
        match self.split(body, |token| token.is('=')) {
            Some((name, meaning)) => format!("{} as {}", self.written(name), self.spell(meaning)),
            None => self.spell(body),
        }
    }

    fn decision(&self, statement: &Statement) -> Option<String> {
        let author = |span: Span| {
            self.model.notation_in(span).iter().take(64).find_map(|found| match found.kind {
                NotationKind::Pair { key: Key::By, value, .. } if !value.is_empty() => {
                    Some((found.span, value))
                }
                _ => None,
            })
        };
        let body = statement.body;
        let Some((pair, who)) = author(body) else {
            // The author may stand in a clause, or in another part of the same decision.
            let line = self.model.message.line_at(body.start)?.span;
            let verb_source = statement.inherits_from.map(|index| self.model.message.statements[index].span);
            let later = author(Span::new(body.end, line.end)).filter(|(pair, _)| {
                self.model
                    .message
                    .statement_at(pair.start)
                    .is_some_and(|other| other.verb_span == statement.verb_span)
            });
            let (_, who) = later.or_else(|| author(verb_source?))?;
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

    pub(super) fn files(&self, sender: &str, statement: &Statement) -> String {
        let text = self.model.text();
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
        let first = self.model.notation_at(body.start).map(|found| found.kind);
        if matches!(first, Some(NotationKind::Diffstat { .. })) {
            return format!("the size of the change is {}", self.spell(body));
        }
        let (list, is_exclusive) = self.without_only(body);
        let only = if is_exclusive { "only these files" } else { "these files" };
        format!("{sender} touches {only}: {}", self.spell_with(list, label))
    }

    /// `span` less an `ONLY` at either end, and whether it had one.
    fn without_only(&self, span: Span) -> (Span, bool) {
        match self.model.message.tokens_in(span) {
            [first, ..] if self.written(first.span) == "ONLY" => (Span::new(first.span.end, span.end), true),
            [.., last] if self.written(last.span) == "ONLY" => (Span::new(span.start, last.span.start), true),
            _ => (span, false),
        }
    }

    fn ownership(&self, body: Span) -> Option<String> {
        let (who, what) = self.split_at_colon(body)?;
        let ((who, leads), (what, trails)) = (self.without_only(who), self.without_only(what));
        let who = who.trimmed(self.model.text());
        let (what, alone) = (self.spell(what), if leads || trails { " alone" } else { "" });
        let is_actor = actor_length(self.model.text(), self.model.message.tokens_in(who)) > 0;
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
        let items = self.model.message.tokens_in(list).iter().filter(|token| !token.is(','));
        let items: Vec<&str> = items.map(|token| self.written(token.span)).collect();
        let is_plain = items.iter().all(|item| is_reference(item));
        let start: u32 =
            first.parse().ok().filter(|_| is_plain && (1..=MAX_NUMBERED).contains(&items.len()))?;
        let numbers = (u64::from(start)..).map(|number| format!("{number:0width$}", width = first.len()));
        Some(listed(numbers.zip(items).map(|(number, item)| format!("entry {number} records {item}")), "and"))
    }

    fn readiness(&self, body: Span, tokens: &[Token]) -> Option<String> {
        let is_number = |token: &Token| self.written(token.span).starts_with('#');
        let leading = &tokens[..tokens.iter().take_while(|token| is_number(token) || token.is(',')).count()];
        let numbers: Vec<&str> =
            leading.iter().filter(|token| is_number(token)).map(|token| self.written(token.span)).collect();
        let rest = self.spell(Span::new(leading.last()?.span.end, body.end));
        let has_exception = tokens.iter().any(|token| self.written(token.span) == "except");
        let (verb, colon) =
            (if numbers.len() > 1 { "are" } else { "is" }, if rest.is_empty() { "" } else { ": " });
        let extent = if has_exception {
            format!("meeting {READY_RULE} in part")
        } else {
            format!("meeting every step of {READY_RULE}")
        };
        Some(format!(
            "the sender reports that {} {verb} ready, {extent}{colon}{rest}",
            listed(numbers, "and")
        ))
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
