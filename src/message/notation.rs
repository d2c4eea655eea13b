//! Recognises the fixed notation among a line's tokens.

use super::actor::actor_length;
use crate::text::{Shape, Span, Token, TokenKind, is_digits};
use crate::vocabulary::{Key, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub span: Span,
    pub kind: NotationKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotationKind {
    /// `key=value`, for a key of the language.
    Pair {
        key: Key,
        name: Span,
        value: Span,
    },
    Status(&'static Status),
    /// `+3/-4`.
    Diffstat {
        added: Span,
        removed: Span,
    },
    /// `:14`, `:14-20`, `:~14` or `(14,3)`, after a file.
    Lines,
    /// Digits and colons that end in `Z`, whether or not they are a real time.
    Time,
    /// `#12`.
    Reference,
    /// `@name`, `@«title»` or `#12's session`.
    Actor,
    Arrow,
}

/// The notation among `tokens`, in order and without overlaps.
pub fn find_notation(text: &str, tokens: &[Token]) -> Vec<Notation> {
    let mut found = Vec::new();
    add_notation(text, tokens, &mut found);
    found
}

/// Appends what [`find_notation`] finds.
pub fn add_notation(text: &str, tokens: &[Token], found: &mut Vec<Notation>) {
    let mut index = 0;
    while index < tokens.len() {
        // A plain word is notation only as a key.
        if tokens[index].shape == Shape::Plain && !tokens.get(index + 1).is_some_and(|next| next.is('=')) {
            index += 1;
            continue;
        }
        let previous =
            index.checked_sub(1).map(|before| &tokens[before]).filter(|before| before.meets(&tokens[index]));
        let rest = &tokens[index..];
        match notation_at(text, previous, rest) {
            Some((kind, length)) => {
                found.push(Notation { span: rest[0].span.to(rest[length - 1].span), kind });
                index += length;
            }
            None => index += 1,
        }
    }
}

/// The notation that starts `tokens`, and how many it takes. `previous` touches the first.
fn notation_at(text: &str, previous: Option<&Token>, tokens: &[Token]) -> Option<(NotationKind, usize)> {
    let word = |token: &Token| token.span.of(text);
    let follows_word = previous.is_some_and(Token::is_word);
    match tokens {
        [Token { kind: TokenKind::Arrow, .. }, ..] => Some((NotationKind::Arrow, 1)),
        [name, equals, rest @ ..] if equals.is('=') && name.meets(equals) && name.is_word() => {
            let is_embedded = previous.is_some_and(|before| ['?', '&', '.'].iter().any(|&c| before.is(c)));
            let key = Key::parse(word(name)).filter(|_| !is_embedded)?;
            let length = value_length(text, key, equals, rest)?;
            let value = Span::new(equals.span.end, tokens[length + 1].span.end);
            Some((NotationKind::Pair { key, name: name.span, value }, length + 2))
        }
        [plus, counts, ..] if plus.is('+') && plus.meets(counts) => {
            let (added, removed) = word(counts).split_once("/-")?;
            let is_count = |count: &str| count.split(',').all(is_digits);
            let kind = NotationKind::Diffstat {
                added: Span::whole(added).shifted(counts.span.start),
                removed: counts.span.skip(added.len() + 2),
            };
            (is_count(added) && is_count(removed) && !text[counts.span.end..].starts_with('%'))
                .then_some((kind, 2))
        }
        [open, ..]
            if (open.is(':') || open.is('(')) && (follows_word || (previous.is_none() && open.is(':'))) =>
        {
            lines_length(text, tokens).map(|length| (NotationKind::Lines, length))
        }
        [first, ..] if matches!(first.span.bytes(text), [b'@' | b'#', ..]) => {
            match actor_length(text, &tokens[..tokens.len().min(3)]) {
                0 if is_reference(word(first)) => Some((NotationKind::Reference, 1)),
                0 => None,
                length => Some((
                    NotationKind::Actor,
                    if first.is('@') {
                        2
                    } else if word(first).starts_with('@') {
                        1
                    } else {
                        length
                    },
                )),
            }
        }
        [first, ..] if first.shape == Shape::Capitals => {
            Some((NotationKind::Status(Status::parse(word(first))?), 1))
        }
        [first, ..] if first.is_word() && word(first).ends_with('Z') && word(first).contains(':') => {
            Some((NotationKind::Time, 1))
        }
        _ => None,
    }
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

fn lines_length(text: &str, tokens: &[Token]) -> Option<usize> {
    let is_range = |token: &Token| token.span.of(text).splitn(2, '-').all(is_digits);
    let length = match tokens {
        [colon, tilde, lines, ..] if colon.is(':') && tilde.is('~') && is_range(lines) => 3,
        [colon, lines, ..] if colon.is(':') && is_range(lines) => 2,
        [open, line, comma, column, close, ..]
            if open.is('(') && comma.is(',') && close.is(')') && is_range(line) && is_range(column) =>
        {
            5
        }
        _ => return None,
    };
    tokens[..length].windows(2).all(|pair| pair[0].meets(&pair[1])).then_some(length)
}
