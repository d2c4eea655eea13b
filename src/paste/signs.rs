//! What the words on each side of a line break say about it.

use crate::message::{Line, LineKind, Marker, Message};
use crate::text::{Shape, Token, TokenKind};
use crate::vocabulary::{Keyword, Verb, WordClass, is_ordinary, word_class};

/// So many full lines that run on are no chance.
pub const SHARED_BY: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// The lower line starts as lines do.
    Apart,
    /// It does, but the upper line could go on with those words.
    Either,
    /// The lower line has no verb or marker: it is a claim, or the rest of a statement.
    Open,
    /// It starts with an ordinary word in lower case, as running text does.
    Running,
    /// The lower line is short, or starts with a linking word. So do many claims.
    Hinted,
    /// The upper line stops in mid-phrase, or the lower one is a stray word or phrase.
    Likely,
    /// No whole line ends or starts so.
    Sure,
}

/// Whether any break in the message deserves a closer look. It is a quick test, for every keystroke.
pub fn any_in(message: &Message<'_>) -> bool {
    let mut running = 0;
    message.lines.windows(2).any(|pair| {
        let sign = sign(message, &pair[0], &pair[1]);
        running += usize::from(sign == Sign::Running);
        let tokens = message.tokens_of(&pair[0]);
        let count = |mark| tokens.iter().filter(|token| token.is(mark)).count();
        sign >= Sign::Hinted
            || running >= SHARED_BY
            || tokens.last().is_some_and(|last| last.is_unclosed() || last.is('-'))
            || (sign != Sign::Apart && count('(') > count(')'))
    })
}

pub fn sign(message: &Message<'_>, upper: &Line, lower: &Line) -> Sign {
    let (above, below) = (message.tokens_of(upper), message.tokens_of(lower));
    let is_sentence = upper.kind != LineKind::Statements && !message.has_statements(upper);
    if lower.marker != Marker::None {
        // A sentence's last word may be a number, which looks like an empty step.
        let is_number = below.is_empty() && lower.marker != Marker::Dash;
        return if is_number && !ends_sentence(last_word(message, upper)) { Sign::Sure } else { Sign::Apart };
    }
    let (Some(last), Some(first)) = (above.last(), below.first()) else { return Sign::Apart };
    let (end, start) = (message.word(last), message.word(first));
    if lower.kind == LineKind::Prose {
        let goes_on =
            message.statements_in(upper.span).last().is_some_and(|last| last.verb == Some(Verb::Order));
        return if goes_on || !start.starts_with(char::is_alphabetic) { Sign::Either } else { Sign::Apart };
    }
    if message.is_bare_clause(lower) {
        return if upper.kind == LineKind::Statements || message.has_statements(upper) {
            Sign::Sure
        } else {
            Sign::Open
        };
    }
    match message.opening_verb(lower) {
        Some(_) if is_sentence => Sign::Apart,
        Some(_) if Keyword::parse(end).is_some() || matches!(end, ";" | "WILL") => Sign::Sure,
        Some(_) if needs_more(last, end) => Sign::Likely,
        Some(verb) if verb.is_content_in_clause() && below.len() == 1 => Sign::Likely,
        Some(verb) if verb.is_content_in_clause() || verb == Verb::If || end.starts_with('@') => Sign::Either,
        Some(_) if opens_with_clause(message, upper) || end == ":" => Sign::Either,
        Some(_) => Sign::Apart,
        None if needs_more(last, end) || cannot_start(first, start) => Sign::Sure,
        None if is_sentence && ends_sentence(end) => {
            if upper.kind == LineKind::Headline && !ends_sentence(last_word(message, lower)) {
                Sign::Apart
            } else {
                Sign::Either
            }
        }
        None if is_sentence
            && ends_sentence(last_word(message, lower))
            && (!start.starts_with(char::is_uppercase) || seldom_ends(end)) =>
        {
            Sign::Sure
        }
        // `@Kim: approved` starts as lines do.
        None if start.starts_with('@') && below.get(1).is_some_and(|next| next.is(':')) => Sign::Either,
        None if is_particle(end) && below.len() > 3 => Sign::Hinted,
        None if seldom_ends(end) || (below.len() == 1 && !is_sentence) => Sign::Likely,
        None if seldom_starts(start) && !has_parts(below) => Sign::Likely,
        None if upper.kind == LineKind::Prose && start.starts_with(char::is_lowercase) => Sign::Likely,
        None if seldom_starts(start) || is_fragment(message, lower) => Sign::Hinted,
        None if start.starts_with(char::is_lowercase) && is_ordinary(start) => Sign::Running,
        None => Sign::Open,
    }
}

/// Whether a line without a verb is too little to be a claim, or ends a question.
fn is_fragment(message: &Message<'_>, line: &Line) -> bool {
    let text = line.span.of(message.text);
    let is_plain = || text.chars().all(|c| c.is_lowercase() || c == ' ');
    match text.split(' ').take(4).count() {
        _ if text.ends_with('?') => {
            !message.tokens_of(line).first().is_some_and(|first| first.shape == Shape::Capitals)
        }
        1 => true,
        2 => !text.starts_with(['#', '@']),
        3 => is_plain(),
        _ => false,
    }
}

/// `on resume: merge` and `after that, stop` are whole lines, though they open with a linking word.
fn has_parts(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .any(|token| [':', ',', ';'].iter().any(|&mark| token.is(mark)) || token.shape == Shape::Capitals)
}

fn opens_with_clause(message: &Message<'_>, line: &Line) -> bool {
    let last = message.statements_in(line.span).last();
    last.is_some_and(|last| last.verb == Some(Verb::If)) || message.is_bare_clause(line)
}

fn last_word<'t>(message: &Message<'t>, line: &Line) -> &'t str {
    message.tokens_of(line).last().map_or("", |token| message.word(token))
}

fn ends_sentence(end: &str) -> bool {
    end.ends_with(['.', '?', '!'])
}

fn needs_more(last: &Token, end: &str) -> bool {
    last.kind == TokenKind::Arrow
        || Keyword::parse(end).is_some()
        || matches!(
            end,
            "," | ";" | "(" | "a" | "an" | "the" | "my" | "your" | "our" | "their" | "its" | "every"
        )
        || matches!(end, "of" | "and" | "or" | "but" | "nor" | "than" | "via" | "per" | "into" | "onto")
        || matches!(end, "because" | "whether" | "unless" | "until" | "if")
        || matches!(
            Verb::parse(end),
            Some(Verb::Do | Verb::No | Verb::Why | Verb::Tell | Verb::Will | Verb::Chk)
        )
}

fn cannot_start(first: &Token, start: &str) -> bool {
    first.kind == TokenKind::Arrow || matches!(start, "of" | "nor" | "than" | "=" | "," | ";" | ")")
}

fn seldom_ends(end: &str) -> bool {
    let class = word_class(end);
    matches!(end, "=" | "+" | ">" | ":")
        || matches!(class, Some(WordClass::Preposition | WordClass::Subordinator | WordClass::Auxiliary))
            && !matches!(end, "up" | "down" | "off" | "out" | "over" | "above" | "below" | "before" | "after")
}

/// `flag turned on`, `#4 is in` and `failed once` are whole.
fn is_particle(end: &str) -> bool {
    matches!(end, "on" | "in" | "once" | "since" | "though" | "through" | "around" | "inside" | "outside")
}

fn seldom_starts(start: &str) -> bool {
    start == "("
        || matches!(
            word_class(start),
            Some(WordClass::Preposition | WordClass::Conjunction | WordClass::Auxiliary)
        )
}
