//! Tells verbs and clause words from content, at the start of a run of tokens.

use crate::message::actor_length;
use crate::text::{Shape, Span, Token, TokenKind};
use crate::vocabulary::{Keyword, Verb};

/// Bytes before an `A10` in which the `A9` is looked for.
const ANSWER_REACH: usize = 1000;

#[derive(Clone, Copy)]
pub struct Words<'t> {
    pub text: &'t str,
    /// Where each `THEN` and `ELSE` starts, so that no statement of a long line searches all the rest of it.
    pub branches: &'t [usize],
}

impl Words<'_> {
    pub fn first(&self, tokens: &[Token]) -> &str {
        tokens
            .first()
            .filter(|token| token.is_word() && !token.bracketed)
            .map_or("", |token| token.span.of(self.text))
    }

    fn first_in_capitals(&self, tokens: &[Token]) -> Option<&[u8]> {
        let first = tokens.first().filter(|token| token.shape == Shape::Capitals && !token.bracketed);
        first.map(|token| token.span.bytes(self.text))
    }

    pub fn keyword(&self, tokens: &[Token]) -> Option<Keyword> {
        Keyword::parse(self.first_in_capitals(tokens)?)
    }

    /// Whether a keyword ends the text before it. SQL's `IF EXISTS` and `IF NOT EXISTS` are part of that text.
    pub fn ends_text(&self, tokens: &[Token]) -> bool {
        let Some(keyword) = self.keyword(tokens) else {
            return false;
        };
        let rest = if self.first(&tokens[1..]) == "NOT" { &tokens[2..] } else { &tokens[1..] };
        keyword != Keyword::If || self.first(rest) != "EXISTS"
    }

    /// Whether a clause word comes before the first arrow, and so is part of what a `FIX` corrects.
    pub fn corrects_clause(&self, tokens: &[Token]) -> bool {
        let arrow = tokens.iter().position(|token| token.kind == TokenKind::Arrow).unwrap_or(0);
        position(&tokens[..arrow], |rest| self.ends_text(rest)) < arrow
    }

    /// Whether a `THEN` comes before any `ELSE`.
    pub fn reaches_then(&self, tokens: &[Token]) -> bool {
        self.keyword(&tokens[self.next_branch(tokens)..]) == Some(Keyword::Then)
    }

    /// The index of the first `THEN` or `ELSE`, or the length.
    pub fn next_branch(&self, tokens: &[Token]) -> usize {
        let start = tokens.first().map_or(0, |first| first.span.start);
        match self.branches.get(self.branches.partition_point(|&branch| branch < start)) {
            Some(&branch) => tokens.partition_point(|token| token.span.start < branch),
            None => tokens.len(),
        }
    }

    pub fn find_branches(text: &str, tokens: &[Token]) -> Vec<usize> {
        let words = Words { text, branches: &[] };
        let is_branch =
            |&index: &usize| matches!(words.keyword(&tokens[index..]), Some(Keyword::Then | Keyword::Else));
        (0..tokens.len()).filter(is_branch).map(|index| tokens[index].span.start).collect()
    }

    pub fn is_only_clause(&self, tokens: &[Token]) -> bool {
        self.first(tokens).eq_ignore_ascii_case("only")
            && matches!(self.keyword(&tokens[1..]), Some(Keyword::If | Keyword::When))
    }

    /// `WARN=3`, `FIX(x)` and SQL's `ORDER BY` hold no verb.
    pub fn verb(&self, tokens: &[Token]) -> Option<Verb> {
        let verb = Verb::parse(self.first_in_capitals(tokens)?)?;
        let is_code = tokens
            .get(1)
            .is_some_and(|next| tokens[0].meets(next) && ['=', '(', '['].iter().any(|&c| next.is(c)));
        // `A4, Letter` is a list.
        let is_code = is_code || (verb == Verb::Answer && tokens.get(1).is_some_and(|next| next.is(',')));
        let is_code =
            is_code || (verb == Verb::Answer && tokens[0].span.len() > 2 && !self.is_late_answer(tokens));
        let is_sql = verb == Verb::Order && self.first(&tokens[1..]) == "BY";
        (!is_code && !is_sql).then_some(verb)
    }

    /// `A10` names a chip or a road more often than a tenth answer, which says yes or no or follows an `A9` closely.
    fn is_late_answer(&self, tokens: &[Token]) -> bool {
        let before =
            &self.text.as_bytes()[tokens[0].span.start.saturating_sub(ANSWER_REACH)..tokens[0].span.start];
        let follows_answer =
            before.windows(4).any(|run| matches!(run, [b'\n' | b'\r' | b' ', b'A', b'9', b' ' | b':']));
        follows_answer || matches!(self.first(skip_separator(&tokens[1..])), "yes" | "no")
    }

    /// Whether a verb, or an actor and a verb, starts here and so ends a leading clause.
    pub fn starts_act(&self, tokens: &[Token]) -> bool {
        let verb = self.verb(&tokens[actor_length(self.text, tokens)..]);
        verb.is_some_and(|verb| verb != Verb::If && !verb.is_content_in_clause())
    }

    /// Whether a `;` part has a verb or an `IF` of its own, and so inherits nothing.
    pub fn stands_alone(&self, part: &[Token]) -> bool {
        let leads_with_clause =
            self.keyword(part).is_some_and(|keyword| !matches!(keyword, Keyword::Then | Keyword::Else));
        self.verb(&part[actor_length(self.text, part)..]).is_some()
            || self.report_length(part).is_some()
            || (leads_with_clause && position(part, |rest| self.starts_act(rest)) < part.len())
    }

    /// The tokens of `@who` in `@who: x`.
    pub fn report_length(&self, tokens: &[Token]) -> Option<usize> {
        let length = actor_length(self.text, tokens);
        let is_party = matches!(self.first(tokens), "me" | "I" | "you");
        (length > 0 && !is_party && tokens.get(length)?.is(':')).then_some(length)
    }
}

/// The first index at which the rest of `tokens` satisfies `test`, or the length.
pub fn position(tokens: &[Token], test: impl Fn(&[Token]) -> bool) -> usize {
    (0..tokens.len()).find(|&index| test(&tokens[index..])).unwrap_or(tokens.len())
}

/// The span of `tokens`, or an empty one at `fallback`.
pub fn span_of(tokens: &[Token], fallback: usize) -> Span {
    tokens.first().zip(tokens.last()).map_or(Span::at(fallback), |(first, last)| first.span.to(last.span))
}

/// Drops the colon of `WARN: x` or `THEN:`, but not that of the line number in `DO :14`.
pub fn skip_separator(tokens: &[Token]) -> &[Token] {
    match tokens {
        [colon, rest @ ..] if colon.is(':') && !rest.first().is_some_and(|next| colon.meets(next)) => rest,
        _ => tokens,
    }
}

/// A clause's text, without the punctuation that only ends it.
pub fn clause_text(tokens: &[Token], fallback: usize) -> Span {
    let is_mark =
        |token: &&Token| token.kind == TokenKind::Arrow || [',', ':', '?'].iter().any(|&mark| token.is(mark));
    let marks = tokens.iter().rev().take_while(is_mark).count();
    span_of(skip_separator(&tokens[..tokens.len() - marks]), fallback)
}
