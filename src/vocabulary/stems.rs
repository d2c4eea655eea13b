//! Reduces words, so that different forms of one word compare equal.

use super::word_set::WordSet;
use rust_stemmers::{Algorithm, Stemmer};

/// Letters that are kept, which makes `config` and `configuration` one word.
const STEM_LENGTH: usize = 6;

/// Whether two unrelated sentences are likely to share this word, which is in lower case.
pub fn is_empty_word(word: &str) -> bool {
    let is_letter = word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic();
    let is_small = super::word_class(word).is_some_and(|class| class != super::WordClass::State);
    static OTHERS: WordSet = WordSet::new(
        "be been being do done don dont even ever get got let ll make much need one own pr really such \
        sure thing ve very want way yes",
    );
    is_letter || is_small || OTHERS.contains(word)
}

/// The stem of a word in lower case.
pub fn stem(word: &str) -> String {
    if word.contains(|c: char| c.is_ascii_digit()) {
        return word.to_owned();
    }
    let base = super::base_form(word).map(|base| base.replace('-', ""));
    Stemmer::create(Algorithm::English)
        .stem(base.as_deref().unwrap_or(word))
        .chars()
        .take(STEM_LENGTH)
        .collect()
}
