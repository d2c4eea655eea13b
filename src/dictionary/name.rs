//! The left side of a definition: which kind of alias it is, and what it matches.

use super::placeholder::Placeholder;
use crate::text::{is_space, nfc};
use crate::vocabulary::is_ordinary;
use std::sync::OnceLock;
use unicode_normalization::char::is_combining_mark;

const MAX_NAME_BYTES: usize = 200;
const MAX_PLACEHOLDERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// `CL`: a whole token.
    Plain,
    /// `UI/`: the start of a path.
    Prefix,
    /// `P.X`: a token whose rest fills a placeholder.
    Pattern,
    /// `mcmd N`: a word and its arguments.
    Command,
    /// `R.ready`: a list of steps.
    Rule,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Prefix => "prefix",
            Self::Pattern => "pattern",
            Self::Command => "command",
            Self::Rule => "rule",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    /// As written, such as `gates a/b`.
    pub written: String,
    /// The fixed part, in NFC: `gates`, `P.`, `UI/`.
    pub key: String,
    pub kind: Kind,
    /// One list for each argument; `a/b` is one argument with two placeholders.
    pub parameters: Vec<Vec<Placeholder>>,
    is_ordinary: OnceLock<bool>,
}

impl Name {
    /// Reads `written` as a name. The expansion decides whether a last letter is a placeholder.
    pub fn parse(written: &str, expansion: &str) -> Option<Self> {
        if written.len() > MAX_NAME_BYTES {
            return None;
        }
        let words: Vec<&str> = written.split(is_space).filter(|word| !word.is_empty()).collect();
        let (&first, rest) = words.split_first()?;
        let mut parameters =
            rest.iter().map(|word| parameter(word, expansion)).collect::<Option<Vec<_>>>()?;
        let (kind, key) = if is_rule_name(first) {
            parameters.clear();
            (Kind::Rule, first)
        } else if !parameters.is_empty() {
            (Kind::Command, first)
        } else if first.ends_with('/') {
            (Kind::Prefix, first)
        } else if let Some((stem, placeholder)) = pattern(first, expansion) {
            parameters.push(vec![placeholder]);
            (Kind::Pattern, stem)
        } else {
            (Kind::Plain, first)
        };
        (is_spellable(key) && parameters.iter().flatten().count() <= MAX_PLACEHOLDERS).then(|| Self {
            written: words.join(" "),
            key: nfc(key).into(),
            kind,
            parameters,
            is_ordinary: OnceLock::new(),
        })
    }

    /// Whether the key is also a common word. Looked up once, since every expansion asks.
    pub fn is_ordinary(&self) -> bool {
        *self.is_ordinary.get_or_init(|| is_ordinary(&self.key))
    }

    /// Whether the two match the same tokens, as `f/X` and `f/Y` do.
    pub fn collides_with(&self, other: &Name) -> bool {
        self.key == other.key
            && self.kind == other.kind
            && self.parameters.iter().map(Vec::len).eq(other.parameters.iter().map(Vec::len))
    }

    /// The name as it would be written with another key.
    pub fn with_key(&self, key: &str) -> String {
        let parameters = match self.kind {
            Kind::Command => self.written.find(' '),
            Kind::Pattern => self.written.rfind(['.', '/']).map(|last| last + 1),
            _ => None,
        };
        format!("{key}{}", parameters.map_or("", |start| &self.written[start..]))
    }

    /// In `gates a/b = a count`, the `a` is an article.
    pub fn has_places_in(&self, expansion: &str) -> bool {
        let is_placed = |placeholder: &Placeholder| !placeholder.places_in(expansion).is_empty();
        self.placeholders().filter(|placeholder| placeholder.written() != "a").any(is_placed)
            || self.placeholders().all(is_placed)
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.parameters.iter().flatten()
    }
}

fn is_rule_name(word: &str) -> bool {
    word.len() > 2 && word.starts_with("R.")
}

fn is_spellable(key: &str) -> bool {
    let is_allowed =
        |c: char| c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '.' | '-' | '_' | '/');
    key.chars().all(is_allowed) && key.contains(char::is_alphabetic) && !key.starts_with('-')
}

fn parameter(word: &str, expansion: &str) -> Option<Vec<Placeholder>> {
    let parse = |part| Placeholder::parse(part).or_else(|| Placeholder::parse_capitals(part, expansion));
    word.trim_start_matches('#').split('/').map(parse).collect()
}

fn pattern<'w>(word: &'w str, expansion: &str) -> Option<(&'w str, Placeholder)> {
    let (stem, last) = word.split_at(word.rfind(['.', '/'])? + 1);
    let placeholder = Placeholder::parse(last)?;
    (placeholder.is_word() || !placeholder.places_in(expansion).is_empty()).then_some((stem, placeholder))
}
