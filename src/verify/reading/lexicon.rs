//! Tables of English phrases, matched against words.

use super::word::{Kind, Word};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// A phrase after its first word, with the row that lists it.
type Entry = (usize, Vec<&'static str>);

/// Each row gives a meaning to phrases. `|` separates phrases, `/` separates the words that may stand at one place,
/// and `#` stands for any number.
pub struct Lexicon<T: 'static> {
    rows: &'static [(T, &'static str)],
    by_first_word: OnceLock<FxHashMap<&'static str, Vec<Entry>>>,
}

impl<T: Copy> Lexicon<T> {
    pub const fn new(rows: &'static [(T, &'static str)]) -> Self {
        Self { rows, by_first_word: OnceLock::new() }
    }

    /// The meaning and length of the longest phrase that `words` start with.
    pub fn at(&self, words: &[Word]) -> Option<(T, usize)> {
        let index = self.by_first_word.get_or_init(|| index(self.rows.iter().map(|&(_, listed)| listed)));
        longest(index, words).map(|(row, length)| (self.rows[row].0, length))
    }
}

/// A lexicon with one row.
pub struct Phrases {
    listed: &'static str,
    by_first_word: OnceLock<FxHashMap<&'static str, Vec<Entry>>>,
}

impl Phrases {
    pub const fn new(listed: &'static str) -> Self {
        Self { listed, by_first_word: OnceLock::new() }
    }

    /// The length of the longest phrase that `words` start with.
    pub fn at(&self, words: &[Word]) -> Option<usize> {
        longest(self.by_first_word.get_or_init(|| index([self.listed])), words).map(|(_, length)| length)
    }

    pub fn starts(&self, words: &[Word]) -> bool {
        self.at(words).is_some()
    }

    pub fn ends(&self, words: &[Word]) -> bool {
        (1..=words.len().min(5)).any(|length| self.at(&words[words.len() - length..]) == Some(length))
    }

    /// Where the first phrase among `words` starts.
    pub fn position(&self, words: &[Word]) -> Option<usize> {
        (0..words.len()).find(|&start| self.starts(&words[start..]))
    }

    pub fn is_in(&self, words: &[Word]) -> bool {
        self.position(words).is_some()
    }

    /// `words`, without all the phrases that they start with.
    pub fn skip<'w>(&self, mut words: &'w [Word]) -> &'w [Word] {
        while let Some(length) = self.at(words) {
            words = &words[length..];
        }
        words
    }
}

fn index(rows: impl IntoIterator<Item = &'static str>) -> FxHashMap<&'static str, Vec<Entry>> {
    let mut index: FxHashMap<_, Vec<Entry>> = FxHashMap::default();
    for (row, listed) in rows.into_iter().enumerate() {
        for phrase in listed.split('|') {
            let mut places = phrase.split_whitespace();
            for first in places.next().unwrap_or("").split('/') {
                index.entry(first).or_default().push((row, places.clone().collect()));
            }
        }
    }
    index
}

fn longest(index: &FxHashMap<&str, Vec<Entry>>, words: &[Word]) -> Option<(usize, usize)> {
    let (first, others) = words.split_first()?;
    let fits = |(place, word): (&&str, &Word)| {
        place.split('/').any(|choice| choice == word.plain() || (choice == "#" && word.kind == Kind::Number))
    };
    let matches = |(_, rest): &&Entry| rest.len() <= others.len() && rest.iter().zip(others).all(fits);
    let found = index.get(first.plain())?.iter().rev().filter(matches).max_by_key(|(_, rest)| rest.len());
    found.map(|(row, rest)| (*row, rest.len() + 1))
}
