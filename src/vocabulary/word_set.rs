//! A list of words that is written as one string, and hashed when it is first needed.

use rustc_hash::FxHashSet;
use std::sync::OnceLock;

pub struct WordSet {
    listed: &'static str,
    words: OnceLock<FxHashSet<&'static str>>,
}

impl WordSet {
    pub const fn new(listed: &'static str) -> Self {
        Self { listed, words: OnceLock::new() }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.words.get_or_init(|| self.listed.split(' ').collect()).contains(word)
    }
}
