//! The one scanner that messages and dictionaries share: words, opaque spans and punctuation.

use super::{Shape, Span, Token, TokenKind, is_space};
use unicode_normalization::char::is_combining_mark;

/// The tokens of a one-line text.
pub fn scan(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    scan_into(text, Span::whole(text), &mut tokens);
    tokens
}

/// Appends the tokens of one line of `text`. Every byte that is in no token is a space.
pub fn scan_into(text: &str, line: Span, tokens: &mut Vec<Token>) {
    let (first, written) = (tokens.len(), line.of(text));
    let (bytes, mut start, mut has_closer) = (written.as_bytes(), 0, false);
    while start < bytes.len() {
        let (run, shape) = alphanumeric_run(&bytes[start..]);
        let token = |kind, shape, length| {
            let span = Span { start: line.start + start, end: line.start + start + length };
            Token { kind, shape, span, bracketed: false }
        };
        // Most tokens are such a run with a space after it.
        if matches!(bytes.get(start + run), Some(b' ') | None) {
            if run > 0 {
                tokens.push(token(TokenKind::Word, shape, run));
            }
            start += run + 1;
            continue;
        }
        let (done, rest) = written.split_at(start);
        let (before, c) = (done.chars().next_back().unwrap_or(' '), rest.chars().next().unwrap_or(' '));
        let mut length = c.len_utf8();
        if !is_space(c) {
            let kind;
            (kind, length) = next_token(before, c, rest);
            tokens.push(token(kind, if length == run { shape } else { Shape::Mixed }, length));
            has_closer |= matches!(c, ')' | ']' | '}');
        }
        start += length;
    }
    if has_closer {
        mark_bracketed(&mut tokens[first..]);
    }
}

/// The length and shape of the ASCII letters and digits that `bytes` start with.
fn alphanumeric_run(bytes: &[u8]) -> (usize, Shape) {
    const CAPITAL_OR_DIGIT: u8 = 1;
    const LOWER_CASE: u8 = 2;
    static CLASSES: [u8; 256] = {
        let (mut classes, mut byte) = ([0; 256], 0);
        while byte < classes.len() {
            classes[byte] = match byte as u8 {
                b'A'..=b'Z' | b'0'..=b'9' => CAPITAL_OR_DIGIT,
                b'a'..=b'z' => LOWER_CASE,
                _ => 0,
            };
            byte += 1;
        }
        classes
    };
    let classes = bytes.iter().map(|&byte| CLASSES[usize::from(byte)]).take_while(|&class| class != 0);
    let (length, seen) = classes.fold((0, 0), |(length, seen), class| (length + 1, seen | class));
    (length, if seen & LOWER_CASE == 0 { Shape::Capitals } else { Shape::Plain })
}

fn next_token(before: char, first: char, rest: &str) -> (TokenKind, usize) {
    let after = &rest[first.len_utf8()..];
    match first {
        '"' | '«' | '“' | '„' if opens_quote(before, first, after) => {
            let length = quote_length(first, after);
            let kind = TokenKind::Quote { closed: length.is_some() };
            (kind, first.len_utf8() + length.unwrap_or(after.len()))
        }
        '`' => {
            let length = code_length(rest);
            (TokenKind::Code { closed: length.is_some() }, length.unwrap_or(rest.len()))
        }
        '→' => (TokenKind::Arrow, first.len_utf8()),
        '-' | '–' | '—' if after.starts_with('>') => (TokenKind::Arrow, first.len_utf8() + 1),
        '\'' | '’' if !is_space(before) && is_possessive(after) => {
            (TokenKind::Possessive, first.len_utf8() + 1)
        }
        _ => match word_length(before, rest) {
            0 => (TokenKind::Punct(first), first.len_utf8()),
            length if rest[length..].starts_with("://") => (TokenKind::Url, url_length(rest)),
            length => (TokenKind::Word, length),
        },
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || (!c.is_ascii() && is_combining_mark(c) && c != '\u{fe0f}')
}

fn is_possessive(after_apostrophe: &str) -> bool {
    after_apostrophe.strip_prefix('s').is_some_and(|rest| !rest.starts_with(is_word_char))
}

/// Inches (`2.5"`), an escaped or quoted mark, and a stray closing mark open nothing.
fn opens_quote(before: char, mark: char, after: &str) -> bool {
    let next = after.chars().next().unwrap_or(' ');
    let looks_like_closer = (before.is_alphanumeric() || matches!(before, '.' | '!' | '?'))
        && (is_space(next) || matches!(next, ',' | ';' | '.' | ')' | ':'));
    let is_inches = mark == '"' && before.is_ascii_digit();
    let is_mentioned = before == '\\' || (before == '\'' && next == '\'');
    !(looks_like_closer || is_inches || is_mentioned)
}

/// The bytes of `after` up to and including the closing mark.
fn quote_length(opener: char, after: &str) -> Option<usize> {
    let through = |(index, mark): (usize, &str)| index + mark.len();
    match opener {
        '«' => {
            let mut depth = 1usize;
            let closer = after.match_indices(['«', '»']).find(|&(_, mark)| {
                depth = if mark == "«" { depth + 1 } else { depth - 1 };
                depth == 0
            });
            closer.map(through)
        }
        '"' => {
            let mut marks = after.match_indices('"');
            let unescaped = marks.clone().find(|&(index, _)| !after[..index].ends_with('\\'));
            unescaped.or_else(|| marks.next()).map(through)
        }
        '„' => after.match_indices(['“', '”']).next().map(through),
        _ => after.match_indices('”').next().map(through),
    }
}

/// As in Markdown, a run of backticks is closed by a run of the same length.
fn code_length(rest: &str) -> Option<usize> {
    let run = |text: &str| text.len() - text.trim_start_matches('`').len();
    let opener = run(rest);
    let mut end = opener;
    loop {
        end += rest[end..].find('`')?;
        let closer = run(&rest[end..]);
        end += closer;
        if closer == opener {
            return Some(end);
        }
    }
}

/// A leading sign belongs to the word, so that `--base`, `$CL` and `./UI/` are not aliases.
fn word_length(before: char, rest: &str) -> usize {
    let signs = match rest.as_bytes() {
        [b'.', b'.', b'/', ..] => 3,
        [b'.' | b'~', b'/', ..] | [b'-', b'-', ..] => 2,
        [b'.', ..] if before == '.' => 0,
        [b'#' | b'@' | b'$' | b'.' | b'/' | b'-' | b'\\', ..] => 1,
        _ => 0,
    };
    let body = &rest[signs..];
    if !body.starts_with(is_word_char) {
        return 0;
    }
    let is_number = body.starts_with(|c: char| c.is_ascii_digit()) && signs == 0;
    let mut end = signs;
    loop {
        end += alphanumeric_run(&rest.as_bytes()[end..]).0;
        let (read, unread) = rest.split_at(end);
        let mut after = unread.chars();
        match after.next() {
            Some(c) if is_word_char(c) || joins(read, c, after.as_str(), is_number) => end += c.len_utf8(),
            _ => return end,
        }
    }
}

/// Whether the punctuation `c` stays inside a word.
fn joins(before: &str, c: char, after: &str, is_number: bool) -> bool {
    let digits = || after.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let follows_digit = || is_number && before.ends_with(|c: char| c.is_ascii_digit());
    match c {
        '/' => !after.starts_with('#'),
        '.' => {
            after.starts_with(is_word_char) || (before.ends_with(['/', '.']) && after.starts_with(['.', '/']))
        }
        '-' | '\\' | '\u{2011}' => after.strip_prefix('-').unwrap_or(after).starts_with(is_word_char),
        '\'' | '’' => after.starts_with(char::is_alphabetic) && !is_possessive(after),
        ':' => follows_digit() && digits() == 2,
        ',' => follows_digit() && digits() == 3,
        _ => false,
    }
}

/// Sentence punctuation after a URL, and a bracket that it did not open, are not part of it.
fn url_length(rest: &str) -> usize {
    let mut depth = 0usize;
    let ends = |c: char| match c {
        '(' | '[' => {
            depth += 1;
            false
        }
        ')' | ']' if depth > 0 => {
            depth -= 1;
            false
        }
        _ => is_space(c) || matches!(c, ')' | ']' | '«' | '»' | '"' | '“' | '”' | '`' | '<' | '>'),
    };
    let end = rest.find(ends).unwrap_or(rest.len());
    rest[..end].trim_end_matches(['.', ',', ';', ':', '!', '?']).len()
}

/// Only matched pairs count, so that a stray `(` cannot swallow the rest of a line.
fn mark_bracketed(tokens: &mut [Token]) {
    let mut open = Vec::new();
    let mut outermost: Vec<(usize, usize)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Punct('(' | '[' | '{') => open.push(index),
            TokenKind::Punct(')' | ']' | '}') => {
                if let Some(start) = open.pop() {
                    outermost.truncate(outermost.partition_point(|&(inner, _)| inner < start));
                    outermost.push((start, index));
                }
            }
            _ => {}
        }
    }
    for (start, end) in outermost {
        tokens[start + 1..end].iter_mut().for_each(|token| token.bracketed = true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        let tokens: Vec<_> = scan(text).iter().map(|token| token.span.of(text)).collect();
        assert_eq!(tokens.join("¦"), expected);
    }

    #[test]
    fn words_hold_their_inner_punctuation() {
        check("CL:14 (CL) CL.md x/CL CL-2 CL.", "CL¦:¦14¦(¦CL¦)¦CL.md¦x/CL¦CL-2¦CL¦.");
        check("--base $CL ./UI/a UI/../b base..tip", "--base¦$CL¦./UI/a¦UI/../b¦base¦.¦.¦tip");
        check("a->b #4's don't 09:15Z 1,204 #1/#2", "a¦->¦b¦#4¦'s¦don't¦09:15Z¦1,204¦#1¦/¦#2");
    }

    #[test]
    fn a_shape_covers_the_whole_token() {
        let shapes: Vec<_> = scan("DO A1, Do do: R.x DÉ a_b «DO»").iter().map(|token| token.shape).collect();
        let (plain, capitals, mixed) = (Shape::Plain, Shape::Capitals, Shape::Mixed);
        assert_eq!(shapes, [capitals, capitals, mixed, plain, plain, mixed, mixed, mixed, mixed, mixed]);
    }

    #[test]
    fn opaque_spans_are_single_tokens() {
        check("«a «b»; c» „d“ “e” \"f\\\"g\" ``h`i``", "«a «b»; c»¦„d“¦“e”¦\"f\\\"g\"¦``h`i``");
        check("(https://x.test/a;b=(c)); y", "(¦https://x.test/a;b=(c)¦)¦;¦y");
        check("a «never; closed", "a¦«never; closed");
    }

    #[test]
    fn marks_that_open_nothing() {
        check("4\" x 6\"", "4¦\"¦x¦6¦\"");
        check("\"a 4.7\" screen\" b", "\"a 4.7\"¦screen¦\"¦b");
        check("'\"' »a« b", "'¦\"¦'¦»¦a¦«¦b");
    }

    #[test]
    fn only_matched_brackets_enclose() {
        let outer = |text| scan(text).iter().filter(|token| token.is_outer(';')).count();
        assert_eq!(outer("a (b; [c; d]); e"), 1);
        assert_eq!(outer("a :( b; c (d; e)"), 1);
    }
}
