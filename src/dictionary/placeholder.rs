//! Placeholders, and where they stand in an expansion.

use crate::text::{Span, is_digits};

/// A single letter, `<word>` or `{word}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder(String);

impl Placeholder {
    pub fn parse(word: &str) -> Option<Self> {
        let is_letter = matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        let is_bracketed = [('<', '>'), ('{', '}')].iter().any(|&(open, close)| {
            let inner = word.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
            inner.is_some_and(|name| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
            })
        });
        (is_letter || is_bracketed).then(|| Self(word.to_owned()))
    }

    /// The `ENV` of `deploy ENV`, which is a placeholder only if the expansion repeats it.
    pub fn parse_capitals(word: &str, expansion: &str) -> Option<Self> {
        let is_capitals = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
        (is_capitals && expansion.split(|c: char| !c.is_alphanumeric()).any(|found| found == word))
            .then(|| Self(word.to_owned()))
    }

    /// The `N` that a rule leaves open for a pull request's number.
    pub fn number() -> Self {
        Self("N".to_owned())
    }

    pub fn written(&self) -> &str {
        &self.0
    }

    pub fn is_word(&self) -> bool {
        self.0.len() > 1
    }

    pub fn takes_digits(&self) -> bool {
        matches!(self.written(), "N" | "n" | "<N>" | "<n>" | "{N}" | "{n}")
    }

    /// The placeholder itself is accepted too: dictionaries write `mcmd N`.
    pub fn accepts(&self, argument: &str) -> bool {
        !argument.is_empty() && (!self.takes_digits() || is_digits(argument) || argument == self.written())
    }

    /// Where it stands as a word, or as a camel-case part of one.
    pub fn own_places_in(&self, text: &str) -> Vec<Span> {
        let mut places = self.occurrences(text);
        if !self.is_word() {
            places.retain(|&place| stands_alone(text, place));
            // In `tail -n n`, the first n is an option.
            let is_option = |place: &Span| text[..place.start].ends_with(" -");
            if !places.iter().all(is_option) {
                places.retain(|place| !is_option(place));
            }
        }
        places
    }

    /// Its own places or, failing that, a capital's one occurrence.
    pub fn places_in(&self, text: &str) -> Vec<Span> {
        let own = self.own_places_in(text);
        if !own.is_empty() || !self.0.starts_with(|c: char| c.is_ascii_uppercase()) {
            return own;
        }
        let all = self.occurrences(text);
        if all.len() == 1 { all } else { own }
    }

    fn occurrences(&self, text: &str) -> Vec<Span> {
        text.match_indices(&self.0).map(|(start, found)| Span::new(start, start + found.len())).collect()
    }
}

fn stands_alone(text: &str, letter: Span) -> bool {
    let before = text[..letter.start].chars().next_back().unwrap_or(' ');
    let mut rest = text[letter.end..].chars();
    let (after, then) = (rest.next().unwrap_or(' '), rest.next().unwrap_or(' '));
    if letter.of(text).starts_with(char::is_uppercase) {
        let starts_next_part = after.is_uppercase() && then.is_lowercase();
        !before.is_uppercase() && (!after.is_alphanumeric() || starts_next_part)
    } else {
        !before.is_alphanumeric() && !after.is_alphanumeric() && !matches!(before, '\'' | '’' | '\\' | '%')
    }
}

/// `text` with each place replaced by its argument. Stops early once it passes `limit` bytes.
pub fn fill(text: &str, mut places: Vec<(Span, &str)>, limit: usize) -> String {
    places.sort_unstable();
    let (mut filled, mut done) = (String::new(), 0);
    for (place, argument) in places {
        if place.start >= done && filled.len() <= limit {
            filled.push_str(&text[done..place.start]);
            filled.push_str(argument);
            done = place.end;
        }
    }
    filled + &text[done..]
}
