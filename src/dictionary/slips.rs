//! Finds the names that are one slip from a word, in time that does not grow with the dictionary.
//!
//! Two words one slip apart become equal when at most one letter is dropped from each, so the index
//! holds every name under each of its one-letter-shorter spellings.

use super::definition::Definition;
use super::name::Kind;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Nobody types a longer name from memory.
const MAX_BYTES: usize = 48;
/// A word this close to more names than this has no single name meant.
const MAX_PER_SPELLING: usize = 8;

/// Whether `a` and `b` differ by case alone, or by one letter added, dropped, changed or swapped.
pub fn is_one_slip(a: &str, b: &str) -> bool {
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
pub struct SlipIndex {
    /// Each name or member, with the index of its definition.
    spellings: Vec<(String, usize)>,
    by_hash: FxHashMap<u64, Vec<u32>>,
    /// For each length, a bit for the first and the last byte of each name that a word of that
    /// length could be a slip of. One slip leaves at least one end alone, so most words stop here.
    ends: Vec<[u64; 2]>,
}

impl SlipIndex {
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
        // A letter may take several bytes.
        let slack = if spelling.is_ascii() { 1 } else { 4 };
        self.ends.resize(self.ends.len().max(spelling.len() + slack + 1), [0; 2]);
        let [first, last] = if spelling.is_ascii() { end_bits(&spelling) } else { [u64::MAX; 2] };
        for known in &mut self.ends[spelling.len().saturating_sub(slack)..=spelling.len() + slack] {
            *known = [known[0] | first, known[1] | last];
        }
        self.spellings.push((spelling, definition));
    }

    pub fn near(&self, word: &str) -> Vec<(&str, usize)> {
        let [first, last] = end_bits(word);
        if self.ends.get(word.len()).is_none_or(|known| known[0] & first == 0 && known[1] & last == 0) {
            return Vec::new();
        }
        let mut found: Vec<u32> =
            hashes(word).filter_map(|hash| self.by_hash.get(&hash)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        let spellings = found.iter().map(|&index| &self.spellings[index as usize]);
        spellings
            .filter(|(spelling, _)| is_one_slip(word, spelling))
            .map(|(text, number)| (text.as_str(), *number))
            .collect()
    }
}

fn end_bits(word: &str) -> [u64; 2] {
    [word.bytes().next(), word.bytes().next_back()]
        .map(|byte| 1 << (byte.unwrap_or(0).to_ascii_lowercase() % 64))
}

/// Case-blind hashes of `word`, and of `word` less each one of its letters. They are sums of one
/// term a letter, so each shorter spelling costs a subtraction; anagrams collide and are weeded out.
fn hashes(word: &str) -> impl Iterator<Item = u64> + '_ {
    let term = |c: char| {
        let letter = if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
        let spread = u64::from(letter).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ (spread >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let whole = word.chars().map(term).fold(0, u64::wrapping_add);
    word.chars().map(move |c| whole.wrapping_sub(term(c))).chain([whole])
}
