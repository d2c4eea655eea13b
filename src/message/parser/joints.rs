//! Where one statement ends and another starts with no `;` between them: at a comma, an arrow or a colon.

use super::words::{Words, position, span_of};
use crate::message::{Statement, actor_length};
use crate::text::{Shape, Token, TokenKind};
use crate::vocabulary::{Key, Keyword, Sense, Verb, look_up};

/// More words than this before a colon are a statement, and no label.
const MAX_LABEL_WORDS: usize = 4;
const MAX_LABEL_BYTES: usize = 80;

impl Words<'_> {
    /// How many of the tokens after a statement's verb are its text.
    pub fn body_length(&self, statement: &Statement, tokens: &[Token]) -> usize {
        let has_own_arrow = matches!(statement.verb, Some(Verb::Fix | Verb::Hdr));
        let own_arrow = has_own_arrow.then(|| position(tokens, |rest| is_arrow(&rest[0])));
        // What a decision's `by=` follows is all part of the decision.
        let decided = if statement.verb == Some(Verb::Dec) { self.last_authority(tokens) } else { 0 };
        for (index, token) in tokens.iter().enumerate() {
            let rest = &tokens[index..];
            if self.ends_text(rest) {
                return index;
            }
            if index == 0 || index < decided || own_arrow == Some(index) {
                continue;
            }
            let ends = if self.ends_question(statement, &tokens[index - 1], rest) {
                true
            } else if is_arrow(token) {
                !quotes_its_text(statement) && self.opens_statement(&rest[1..])
            } else if token.is_outer(':') {
                self.colon_ends(statement, &tokens[index - 1], rest)
            } else {
                may_run_on(statement) && self.runs_on(rest)
            };
            if ends {
                return index;
            }
        }
        tokens.len()
    }

    /// In `ASK x? IF not THEN WILL y`, the question ends at its mark, which is `last`.
    pub fn ends_question(&self, statement: &Statement, last: &Token, rest: &[Token]) -> bool {
        statement.verb == Some(Verb::Ask) && is_question_mark(last) && self.opens_statement(rest)
    }

    /// Where a colon does the work of `THEN` before words with no verb, as in `WHEN green: merge`.
    pub fn colon_for_then(&self, clause: &[Token]) -> Option<usize> {
        clause
            .windows(2)
            .skip(1)
            .position(|pair| pair[0].is_outer(':') && !pair[0].meets(&pair[1]))
            .map(|at| at + 1)
    }

    /// Whether a clause after a statement's text ends here.
    pub fn ends_clause(&self, tokens: &[Token]) -> bool {
        let follows_arrow = is_arrow(&tokens[0]) && self.starts_whole_act(&tokens[1..]);
        self.ends_text(tokens) || follows_arrow
    }

    /// Whether a statement's text holds an `IF … THEN`, which is then what is warned of, asked or passed on.
    pub fn holds_if(&self, statement: &Statement, tokens: &[Token], body_length: usize) -> bool {
        let (before, rest) = tokens.split_at(body_length);
        if self.keyword(rest) != Some(Keyword::If) || !self.reaches_then(rest) {
            return false;
        }
        match before.last() {
            None => statement.written_verb().is_some(),
            Some(last) if last.is(':') || is_arrow(last) => true,
            Some(_) => statement.is_telling() && actor_length(self.text, before) == before.len(),
        }
    }

    /// The words of the writer's label in `Blocker: NO deploy`, if a statement with a verb follows it.
    pub fn label_length(&self, tokens: &[Token]) -> Option<usize> {
        let length = tokens.iter().take(MAX_LABEL_WORDS + 1).position(|token| token.is_outer(':'))?;
        let (label, rest) = tokens.split_at(length);
        let is_plain = match label {
            [] => false,
            [only] => only.is_word() && self.verb(tokens).is_none() && self.keyword(tokens).is_none(),
            _ => label.iter().all(|token| token.is_word() && token.shape != Shape::Capitals),
        };
        if !is_plain || span_of(label, 0).len() > MAX_LABEL_BYTES || self.report_length(tokens).is_some() {
            return None;
        }
        self.colon_opens_statement(label.last()?, rest).then_some(length)
    }

    /// Whether a verb with its text starts here, or a clause that leads to one.
    pub fn opens_statement(&self, tokens: &[Token]) -> bool {
        if !matches!(self.keyword(tokens), Some(Keyword::If | Keyword::When | Keyword::Unless)) {
            return self.starts_whole_act(tokens);
        }
        let rest = &tokens[1..];
        let end = position(rest, |rest| self.starts_act(rest) || self.keyword(rest).is_some());
        self.starts_act(&rest[end..]) || self.keyword(&rest[end..]) == Some(Keyword::Then)
    }

    /// In `status: DONE` and `-> NO, sorry`, the verb has no text and is only a word.
    fn starts_whole_act(&self, tokens: &[Token]) -> bool {
        if !self.starts_act(tokens) {
            return false;
        }
        let text = &tokens[actor_length(self.text, tokens) + 1..];
        // `retried -> NO effect` forbids nothing.
        if self.verb(tokens) == Some(Verb::No) && look_up(self.first(text)).has(Sense::Finding) {
            return false;
        }
        text.first().is_some_and(|first| ![',', '.', '!', '?', '(', '/'].iter().any(|&mark| first.is(mark)))
    }

    /// The colon of `CHK`, `OWN` and their like opens a slot, and ends nothing.
    fn colon_ends(&self, statement: &Statement, before: &Token, from_colon: &[Token]) -> bool {
        let has_slot = matches!(
            statement.verb,
            Some(Verb::Chk | Verb::Own | Verb::Files | Verb::Num | Verb::Fix | Verb::Hdr | Verb::Reply)
        );
        !has_slot && !quotes_its_text(statement) && self.colon_opens_statement(before, from_colon)
    }

    /// After `log says:` or `error:`, a verb is someone else's word.
    fn colon_opens_statement(&self, before: &Token, from_colon: &[Token]) -> bool {
        let [colon, next, ..] = from_colon else { return false };
        if colon.meets(next) || !self.opens_statement(&from_colon[1..]) {
            return false;
        }
        !look_up(&before.span.of(self.text).to_lowercase()).has(Sense::Quoting)
    }

    /// `stop, REPLY failures` and `assume yes + WILL merge` are two statements each.
    fn runs_on(&self, tokens: &[Token]) -> bool {
        let [joint, rest @ ..] = tokens else { return false };
        if !joint.is_outer(',') && !joint.is_outer('+') {
            return false;
        }
        let verb = self.verb(rest);
        let is_deed =
            matches!(verb, Some(Verb::Do | Verb::No | Verb::Reply | Verb::Tell | Verb::Will | Verb::Ask));
        let may_follow = is_deed || matches!(verb, Some(Verb::If | Verb::Why | Verb::Warn));
        may_follow && self.opens_statement(rest)
    }

    fn last_authority(&self, tokens: &[Token]) -> usize {
        let is_authority =
            |pair: &[Token]| pair[1].is('=') && Key::parse(pair[0].span.of(self.text)) == Some(Key::By);
        let next_decision = position(tokens, |rest| self.verb(rest) == Some(Verb::Dec));
        tokens[..next_decision].windows(2).rposition(is_authority).unwrap_or(0)
    }
}

pub fn is_arrow(token: &Token) -> bool {
    token.kind == TokenKind::Arrow && !token.bracketed
}

pub fn is_question_mark(token: &Token) -> bool {
    token.is_question_mark() && !token.bracketed
}

/// A verb inside a question, or inside what is passed on, asks nothing of the recipient.
fn quotes_its_text(statement: &Statement) -> bool {
    statement.is_telling() || statement.verb == Some(Verb::Ask)
}

fn may_run_on(statement: &Statement) -> bool {
    !matches!(statement.verb, Some(Verb::Dec | Verb::Fix | Verb::Warn | Verb::Why | Verb::Chk))
}
