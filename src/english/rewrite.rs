//! A phrase on its way to English: its atoms, each with what the rules have put before it or in its place.

use crate::model::Atom;
use std::ops::Range;

/// What a stretch of words does in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Statement,
    Condition,
    Question,
    /// Starts with its verb.
    Action,
    /// A noun phrase, a list or an aside.
    Thing,
}

impl Mood {
    /// Whether the words should make a clause, and so may be given a verb.
    pub fn is_clause(self) -> bool {
        matches!(self, Self::Statement | Self::Condition | Self::Question)
    }
}

pub struct Rewrite<'a> {
    pub atoms: &'a [Atom],
    changes: Vec<Change>,
}

#[derive(Clone, Default)]
pub struct Change {
    pub before: Option<String>,
    /// Empty if the atom is dropped. One that starts with a comma or colon takes no space before it.
    pub instead: Option<String>,
    /// Whether spaces go round it, even if it was written without.
    pub is_spaced: bool,
}

impl<'a> Rewrite<'a> {
    pub fn new(atoms: &'a [Atom]) -> Self {
        Self { atoms, changes: vec![Change::default(); atoms.len()] }
    }

    pub fn change(&self, index: usize) -> &Change {
        &self.changes[index]
    }

    /// The first rule to replace an atom stands.
    pub fn replace(&mut self, index: usize, words: impl Into<String>) {
        self.changes[index].instead.get_or_insert_with(|| words.into());
    }

    /// Replaces a sign with a word.
    pub fn spell(&mut self, index: usize, words: impl Into<String>) {
        self.replace(index, words);
        self.changes[index].is_spaced = true;
    }

    pub fn replace_all(&mut self, range: Range<usize>, words: String) {
        self.replace(range.start, words);
        range.skip(1).for_each(|index| self.replace(index, ""));
    }

    pub fn insert(&mut self, index: usize, words: &str) {
        let before = &mut self.changes[index].before;
        *before =
            Some(before.take().map_or_else(|| words.to_owned(), |earlier| format!("{earlier} {words}")));
    }
}
