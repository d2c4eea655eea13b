//! What the scanner yields.

use super::QUESTION_MARKS;
use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, number, path, `#12` or `@name`.
    Word,
    Quote {
        closed: bool,
    },
    Code {
        closed: bool,
    },
    Url,
    /// `->` or `→`.
    Arrow,
    /// The `'s` after a word.
    Possessive,
    Punct(char),
}

/// What a token is made of. Most words are plain, and so skip most look-ups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// ASCII letters and digits, with a lower-case letter among them.
    Plain,
    /// ASCII capitals and digits, as in every verb, clause word and status.
    Capitals,
    /// Anything else, as in every path, rule, time and accented name.
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub shape: Shape,
    pub span: Span,
    /// Whether it stands between a matched pair of brackets.
    pub bracketed: bool,
}

impl Token {
    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word)
    }

    pub fn is_mixed(&self) -> bool {
        self.shape == Shape::Mixed
    }

    pub fn is(&self, punctuation: char) -> bool {
        matches!(self.kind, TokenKind::Punct(own) if own == punctuation)
    }

    pub fn is_question_mark(&self) -> bool {
        QUESTION_MARKS.into_iter().any(|mark| self.is(mark))
    }

    /// Whether it is this punctuation, outside all brackets.
    pub fn is_outer(&self, punctuation: char) -> bool {
        self.is(punctuation) && !self.bracketed
    }

    /// Whether nothing inside it splits, expands or is linted.
    pub fn is_opaque(&self) -> bool {
        matches!(self.kind, TokenKind::Quote { .. } | TokenKind::Code { .. } | TokenKind::Url)
    }

    pub fn is_unclosed(&self) -> bool {
        matches!(self.kind, TokenKind::Quote { closed: false } | TokenKind::Code { closed: false })
    }

    /// Whether `next` follows with no space between.
    pub fn meets(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }

    /// What a quote or code span holds, without its marks.
    pub fn inner(&self, text: &str) -> Span {
        let written = self.span.of(text);
        let width = |c: Option<char>| c.map_or(0, char::len_utf8);
        match self.kind {
            TokenKind::Code { .. } => self.span.trimmed_of(text, |c| c == '`'),
            TokenKind::Quote { closed } => {
                let closer = width(written.chars().next_back().filter(|_| closed));
                Span::new(self.span.start + width(written.chars().next()), self.span.end - closer)
            }
            _ => self.span,
        }
    }
}
