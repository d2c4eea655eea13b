//! Finds the names that are one typo from a word, in time that does not grow with the dictionary.
//!
//! Two words one typo apart become equal when at most one letter is dropped from each, so the index
//! holds every name under each of its one-letter-shorter spellings.

use super::definition::Definition;
use super::name::Kind;
use super::prefilter::{Outline, Prefilter, outline};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Nobody types a longer name from memory.
const MAX_BYTES: usize = 48;
/// A word this close to more names than this has no single name meant.
const MAX_PER_SPELLING: usize = 8;

/// Whether `a` and `b` differ by case alone, or by one letter added, dropped, changed or swapped.
#[inline]
pub fn is_one_typo(a: &str, b: &str) -> bool {
    // Most pairs stop here: one typo cannot change both ends of a word.
    let differ = |x: &u8, y: &u8| (x | y).is_ascii() && (x | 0x20) != (y | 0x20);
    let are_far = match (a.as_bytes(), b.as_bytes()) {
        ([a_first, _, .., a_last], [b_first, _, .., b_last]) => {
            differ(a_first, b_first) && differ(a_last, b_last)
        }
        _ => false,
    };
    !are_far && differ_once(a, b)
}

fn differ_once(a: &str, b: &str) -> bool {
    let (from_a, from_b) = difference(a, b);
    match (from_a.chars().take(3).count(), from_b.chars().take(3).count()) {
        (0, 0) => false,
        (..=1, ..=1) => true,
        (2, 2) if from_a.chars().eq(from_b.chars().rev()) => true,
        _ => from_a.chars().flat_map(char::to_lowercase).eq(from_b.chars().flat_map(char::to_lowercase)),
    }
}

/// What is left of each word once their common start and end are gone.
pub fn difference<'a, 'b>(a: &'a str, b: &'b str) -> (&'a str, &'b str) {
    fn common(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
    }
    let start = common(a.chars().zip(b.chars()));
    let (a, b) = (&a[start..], &b[start..]);
    let end = common(a.chars().rev().zip(b.chars().rev()));
    (&a[..a.len() - end], &b[..b.len() - end])
}

#[derive(Debug, Default)]
pub struct TypoIndex {
    /// Each name or member, with the index of its definition.
    spellings: Vec<(String, usize)>,
    by_hash: FxHashMap<u64, Vec<u32>>,
    /// Of the same spellings. Most words stop here.
    outlines: Prefilter,
}

impl TypoIndex {
    pub fn new(definitions: &[Arc<Definition>]) -> Self {
        let mut index = Self::default();
        for (number, definition) in definitions.iter().enumerate() {
            let key = &definition.name.key;
            match definition.kind() {
                Kind::Plain | Kind::Command | Kind::Rule => index.add(key.clone(), number),
                Kind::Pattern => {
                    definition.members.iter().for_each(|member| index.add(format!("{key}{member}"), number))
                }
                Kind::Prefix => {}
            }
        }
        index
    }

    fn add(&mut self, spelling: String, definition: usize) {
        if spelling.len() > MAX_BYTES {
            return;
        }
        for hash in hashes(&spelling) {
            let bucket = self.by_hash.entry(hash).or_default();
            if bucket.len() < MAX_PER_SPELLING {
                bucket.push(self.spellings.len() as u32);
            }
        }
        // To a word in ASCII, every other letter is equally foreign.
        let letters: Vec<u8> = spelling.chars().map(|c| if c.is_ascii() { c as u8 } else { b'?' }).collect();
        outlines(&letters).into_iter().for_each(|outline| self.outlines.add(outline));
        self.spellings.push((spelling, definition));
    }

    /// A quick test for a word in ASCII; false is certain.
    pub fn may_have(&self, word: &[u8]) -> bool {
        outlines(word).into_iter().any(|outline| self.outlines.may_have(outline))
    }

    /// The spellings one typo from `word`. A word without a letter, such as a number, has none.
    pub fn near(&self, word: &str) -> Vec<(&str, usize)> {
        if word.len() > MAX_BYTES + size_of::<char>()
            || !word.contains(char::is_alphabetic)
            || (word.is_ascii() && !self.may_have(word.as_bytes()))
        {
            return Vec::new();
        }
        let mut found: Vec<u32> = Vec::new();
        hashes(word).filter_map(|hash| self.by_hash.get(&hash)).for_each(|bucket| found.extend(bucket));
        found.sort_unstable();
        found.dedup();
        let spellings = found.iter().map(|&index| &self.spellings[index as usize]);
        spellings
            .filter(|(spelling, _)| is_one_typo(word, spelling))
            .map(|(text, number)| (text.as_str(), *number))
            .collect()
    }
}

/// The outlines of `word`, and of `word` less its first, a middle or its last letter.
fn outlines(word: &[u8]) -> [Outline; 4] {
    let whole @ (length, first, last) = outline(word);
    match word {
        [_, second, ..] => [
            whole,
            (length - 1, *second, last),
            (length - 1, first, last),
            (length - 1, first, word[length - 2]),
        ],
        _ => [whole, outline(&[]), whole, whole],
    }
}

/// Case-blind hashes of `word` less each one of its letters, and of all of it.
fn hashes(word: &str) -> impl Iterator<Item = u64> {
    let letters: Vec<char> = word.chars().filter_map(|letter| letter.to_lowercase().next()).collect();
    (0..=letters.len()).map(move |dropped| {
        let mut hasher = FxHasher::default();
        letters[..dropped]
            .iter()
            .chain(letters.iter().skip(dropped + 1))
            .for_each(|kept| kept.hash(&mut hasher));
        hasher.finish()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_index_finds_exactly_the_typos(name in "[abAé]{1,5}", word in "[abAé]{1,5}") {
            let mut index = TypoIndex::default();
            index.add(name.clone(), 0);
            prop_assert_eq!(!index.near(&word).is_empty(), is_one_typo(&word, &name));
        }
    }
}
