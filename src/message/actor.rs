//! The ways of naming who acts.

use crate::text::{Token, TokenKind};
use crate::vocabulary::is_role;

/// More than this many names in a row are not an actor.
const MAX_NAMES: usize = 8;

/// How many of the leading tokens name an actor, or several (`me+you`, `@a and @b`). 0 if none do.
pub fn actor_length(text: &str, tokens: &[Token]) -> usize {
    let could_start = |first: &Token| match first.span.bytes(text) {
        [b'@' | b'#', ..] => true,
        word => is_role(word),
    };
    if !tokens.first().is_some_and(could_start) {
        return 0;
    }
    let mut length = single(text, tokens);
    for _ in 0..MAX_NAMES {
        let is_joiner = |token: &Token| matches!(token.span.of(text), "+" | "," | "&" | "and");
        let is_joined = length > 0 && tokens.get(length).is_some_and(is_joiner);
        match is_joined.then(|| single(text, &tokens[length + 1..])) {
            Some(next @ 1..) => length += 1 + next,
            _ => break,
        }
    }
    length
}

fn single(text: &str, tokens: &[Token]) -> usize {
    let word = |token: &Token| token.span.of(text);
    match tokens {
        [at, title, ..] if at.is('@') && matches!(title.kind, TokenKind::Quote { .. }) && at.meets(title) => {
            2
        }
        [number, possessive, session, ..]
            if word(number).starts_with('#')
                && possessive.kind == TokenKind::Possessive
                && word(session) == "session" =>
        {
            3
        }
        // `owner's command` is about a command.
        [_, possessive, ..] if possessive.kind == TokenKind::Possessive => 0,
        [name, ..] if name.is_word() && (word(name).starts_with('@') || is_role(word(name))) => 1,
        _ => 0,
    }
}
