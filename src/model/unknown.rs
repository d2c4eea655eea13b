//! Words that no definition claims.

use super::Model;
use crate::text::{Span, Token};
use crate::vocabulary::{Status, is_file_extension, is_ordinary, is_reserved, is_sha};

/// Whether a word looks like an alias or rule: short capitals, or one dot after a short stem.
pub fn is_code_like(word: &str) -> bool {
    let is_name = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '-');
    match word.split_once('.') {
        Some((stem, member)) => {
            let is_stem = stem.len() <= 3 && stem.starts_with(char::is_alphabetic) && is_name(stem);
            is_stem
                && is_name(member)
                && member.chars().nth(1).is_some()
                && member.starts_with(char::is_alphabetic)
                && !is_file_extension(member)
        }
        None => {
            let is_capitals = word.chars().all(|c| c.is_uppercase() || c.is_ascii_digit());
            let is_known =
                || is_ordinary(word) || is_reserved(word) || Status::parse(word).is_some() || is_sha(word);
            is_capitals
                && word.starts_with(char::is_uppercase)
                && (2..=12).contains(&word.chars().count())
                && !is_known()
        }
    }
}

/// Whether the punctuation that touches a word shows it to be code: `R.map(f)`, `R.utils::x`, `x=1`.
pub fn is_in_code(text: &str, word: Span) -> bool {
    let (before, after) = (&text[..word.start], &text[word.end..]);
    let is_call = after.strip_prefix('(').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    is_call
        || after.starts_with(['[', '=', '<', '*'])
        || after.starts_with("::")
        || before.ends_with("::")
        || before.ends_with(['*', '&', '%'])
}

impl Model<'_> {
    /// The words in `span` that are neither an alias, an alias's argument, nor the name in a `DEF`.
    pub fn unresolved_words(&self, span: Span) -> impl Iterator<Item = &Token> {
        let mut uses = self.uses_in(span).iter().peekable();
        self.message.tokens_in(span).iter().filter(move |token| {
            while uses.next_if(|used| used.span.end <= token.span.start).is_some() {}
            let is_used = uses.peek().is_some_and(|used| used.span.contains(token.span.start));
            !is_used && self.could_name_alias(token)
        })
    }

    /// Whether `token` is among [`Model::unresolved_words`].
    pub fn is_unresolved(&self, token: &Token) -> bool {
        self.could_name_alias(token) && self.use_at(token.span.start).is_none()
    }

    fn could_name_alias(&self, token: &Token) -> bool {
        let table = &self.dictionary.table;
        token.is_word()
            && !(table.has_content() && table.is_content(self.message.word(token)))
            && self.def_named_at(token.span.start).is_none()
    }

    /// The unresolved words in `span` that a reader could take for an alias.
    pub fn unknown_codes(&self, span: Span) -> impl Iterator<Item = &Token> {
        self.unresolved_words(span).filter(|token| {
            let word = self.message.word(token);
            word != "WITHDRAWN" && is_code_like(word) && !is_in_code(self.text(), token.span)
        })
    }
}
