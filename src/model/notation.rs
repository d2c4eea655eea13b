//! Recognises the fixed notation among a line's tokens.

use super::Model;
use super::actor::Actor;
use super::atom::{Atom, AtomKind, Lines, Ref, RefKind};
use crate::message::actor_length;
use crate::text::{Shape, Span, Token, TokenKind, is_digits};
use crate::vocabulary::{CHECK_RESULTS, CI_STATES, Key, Status, Verb};

/// Tokens that the name of a check may have, as in `ci=unit tests:fail`.
const MAX_CHECK_NAME: usize = 6;

impl Model<'_> {
    pub(super) fn read_notation(&self) -> Vec<Atom> {
        let mut notation = Vec::with_capacity(12);
        for line in &self.message.lines {
            add_notation(self.text(), self.message.tokens_of(line), &mut notation);
        }
        notation.retain(|found| match found.kind {
            AtomKind::Status(_) => !self.is_verb(found.span) && self.use_at(found.span.start).is_none(),
            // In `sort by=name`, nobody is named.
            AtomKind::Pair { key: Key::By, value, .. } => {
                let is_decision = || {
                    self.message
                        .statement_at(found.span.start)
                        .is_some_and(|found| found.verb == Some(Verb::Dec))
                };
                value.is_empty()
                    || actor_length(self.text(), self.message.tokens_in(value)) > 0
                    || is_decision()
            }
            _ => true,
        });
        notation
    }
}

/// The notation among `tokens`, in order and without overlaps.
pub fn find_notation(text: &str, tokens: &[Token]) -> Vec<Atom> {
    let mut found = Vec::new();
    add_notation(text, tokens, &mut found);
    found
}

/// Appends what [`find_notation`] finds.
fn add_notation(text: &str, tokens: &[Token], found: &mut Vec<Atom>) {
    let mut index = 0;
    while index < tokens.len() {
        // A plain word is notation only as a key.
        if tokens[index].shape == Shape::Plain && !tokens.get(index + 1).is_some_and(|next| next.is('=')) {
            index += 1;
            continue;
        }
        let previous = index.checked_sub(1).map(|before| &tokens[before]);
        let rest = &tokens[index..];
        match notation_at(text, previous, rest) {
            Some((kind, length)) => {
                found.push(Atom {
                    span: rest[0].span.to(rest[length - 1].span),
                    kind,
                    bracketed: rest[0].bracketed,
                });
                index += length;
            }
            None => index += 1,
        }
    }
}

/// The notation that starts `tokens`, and how many it takes. `before` is the token before them.
fn notation_at(text: &str, before: Option<&Token>, tokens: &[Token]) -> Option<(AtomKind, usize)> {
    let previous = before.filter(|before| before.meets(&tokens[0]));
    let word = |token: &Token| token.span.of(text);
    let follows_word = previous.is_some_and(Token::is_word);
    match tokens {
        [Token { kind: TokenKind::Arrow, .. }, ..] => Some((AtomKind::Arrow, 1)),
        [name, equals, rest @ ..] if equals.is('=') && name.meets(equals) && name.is_word() => {
            let is_embedded = previous.is_some_and(|before| ['?', '&', '.'].iter().any(|&c| before.is(c)));
            let key = Key::parse(word(name)).filter(|_| !is_embedded)?;
            let length = value_length(text, key, equals, rest)?;
            let length = if key == Key::Ci { checks_length(text, rest, length) } else { length };
            let value = Span::new(equals.span.end, tokens[length + 1].span.end);
            Some((AtomKind::Pair { key, name: name.span, value }, length + 2))
        }
        [plus, counts, ..] if plus.is('+') && plus.meets(counts) => {
            let (added, removed) = word(counts).split_once("/-")?;
            let is_count = |count: &str| count.split(',').all(is_digits);
            let kind = AtomKind::Diffstat {
                added: Span::whole(added).shifted(counts.span.start),
                removed: counts.span.skip(added.len() + 2),
            };
            (is_count(added) && is_count(removed) && !text[counts.span.end..].starts_with('%'))
                .then_some((kind, 2))
        }
        [open, ..]
            if (open.is(':') || open.is('(')) && (follows_word || (previous.is_none() && open.is(':'))) =>
        {
            let is_file =
                |name: &Token| word(name).contains(|c: char| matches!(c, '.' | '/') || c.is_uppercase());
            lines(text, tokens, previous.is_none_or(is_file))
        }
        [first, ..] if matches!(first.span.bytes(text), [b'@' | b'#', ..]) => {
            let length = match actor_length(text, &tokens[..tokens.len().min(3)]) {
                0 => return reference(text, before, tokens),
                _ if first.is('@') => 2,
                _ if word(first).starts_with('@') => 1,
                length => length,
            };
            Some((AtomKind::Actor(Actor::read(text, &tokens[..length])), length))
        }
        [first, ..] if first.shape == Shape::Capitals => {
            Some((AtomKind::Status(Status::parse(word(first))?), 1))
        }
        [first, ..] if first.is_word() && word(first).ends_with('Z') && word(first).contains(':') => {
            Some((AtomKind::Time, 1))
        }
        _ => None,
    }
}

/// `#12`, `#12-#14` or `#12-14`, of the kind that the word before it gives.
fn reference(text: &str, before: Option<&Token>, tokens: &[Token]) -> Option<(AtomKind, usize)> {
    let number = |digits: &str| digits.parse::<u64>().ok().filter(|_| is_digits(digits));
    let written = tokens[0].span.of(text).strip_prefix('#')?;
    let (first, last, length) = match (written.split_once('-'), tokens) {
        (Some((first, last)), _) => (number(first)?, number(last)?, 1),
        (None, [first, dash, last, ..])
            if (dash.is('-') || dash.is('–')) && first.meets(dash) && dash.meets(last) =>
        {
            let first = number(written)?;
            let last = last.span.of(text).strip_prefix('#').and_then(number).filter(|&last| last > first);
            last.map_or((first, first, 1), |last| (first, last, 3))
        }
        (None, _) => (number(written)?, number(written)?, 1),
    };
    let kind = match before.map_or("", |word| word.span.of(text)) {
        "issue" | "Issue" | "issues" | "Closes" | "closes" => RefKind::Issue,
        "ref" => RefKind::Unstated,
        _ => RefKind::PullRequest,
    };
    (first < last || !written.contains('-')).then_some((AtomKind::Ref(Ref { kind, first, last }), length))
}

/// The tokens of all of `lint:fail, unit:pass`, of which `length` touch the `=`.
fn checks_length(text: &str, tokens: &[Token], length: usize) -> usize {
    let mut length = check_length(text, tokens, length).unwrap_or(length);
    while let [.., mark, _] = &tokens[..length]
        && let [comma, name, colon, result, ..] = &tokens[length..]
    {
        let is_check = name.is_word() && colon.is(':') && colon.meets(result) && is_result(text, result);
        if !mark.is(':') || !comma.is(',') || !is_check {
            break;
        }
        length += 4;
    }
    length
}

fn is_result(text: &str, token: &Token) -> bool {
    CHECK_RESULTS.iter().any(|(result, _)| *result == token.span.of(text))
}

/// The tokens of a value that goes on past its first `length`, since a check's name has spaces.
fn check_length(text: &str, tokens: &[Token], length: usize) -> Option<usize> {
    let value = tokens[..length].first()?.span.to(tokens[length - 1].span).of(text);
    if CI_STATES.iter().any(|(state, _)| *state == value) || value.contains(':') {
        return None;
    }
    let is_in_name = |token: &&Token| token.is_word() || token.is('+') || token.is('/');
    let colon = length + tokens[length..].iter().take(MAX_CHECK_NAME).take_while(is_in_name).count();
    matches!(&tokens[colon..], [mark, result, ..] if mark.is(':') && is_result(text, result))
        .then_some(colon + 2)
}

pub fn is_reference(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(is_digits)
}

/// The tokens of a value: what touches the `=`, up to a space or a separator. None for `==`.
fn value_length(text: &str, key: Key, equals: &Token, tokens: &[Token]) -> Option<usize> {
    if tokens.first().is_some_and(|next| next.is('=') && equals.meets(next)) {
        return None;
    }
    if key == Key::By && tokens.first().is_some_and(|next| equals.meets(next)) {
        let length = actor_length(text, tokens);
        if length > 0 {
            return Some(length);
        }
    }
    let is_part = |token: &Token| match token.kind {
        TokenKind::Punct(c) => !matches!(c, ';' | '(' | ')' | '[' | ']' | '='),
        kind => kind != TokenKind::Arrow && kind != TokenKind::Possessive,
    };
    let mut previous = equals;
    let touching = tokens
        .iter()
        .take_while(|token| std::mem::replace(&mut previous, token).meets(token) && is_part(token));
    let mut length = touching.count();
    // In `head=abc,ci=green`, the next key is not part of the value.
    if length > 1 && tokens.get(length).is_some_and(|next| next.is('=') && tokens[length - 1].meets(next)) {
        length -= 1;
    }
    while length > 1 && ['.', ',', ':', '?', '!', '*'].iter().any(|&c| tokens[length - 1].is(c)) {
        length -= 1;
    }
    Some(length)
}

fn lines(text: &str, tokens: &[Token], is_of_file: bool) -> Option<(AtomKind, usize)> {
    let is_range = |token: &Token| token.span.of(text).splitn(2, '-').all(is_digits);
    let (line, column, length) = match tokens {
        [colon, tilde, line, ..] if colon.is(':') && tilde.is('~') => (line, None, 3),
        [colon, line, ..] if colon.is(':') => (line, None, 2),
        [open, line, comma, column, close, ..]
            if open.is('(') && comma.is(',') && close.is(')') && is_range(column) =>
        {
            (line, Some(column.span), 5)
        }
        _ => return None,
    };
    let lines = Lines { line: line.span, column, is_approximate: length == 3, is_of_file };
    let is_whole = tokens[..length].windows(2).all(|pair| pair[0].meets(&pair[1]));
    (is_range(line) && is_whole).then_some((AtomKind::Lines(lines), length))
}
