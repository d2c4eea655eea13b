//! What each definition costs to load, and what its uses have saved.

use super::tokens::{count_tokens, tokens_saved};
use crate::dictionary::{Definition, DictionaryFile, Expander};
use crate::model::Model;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::path::PathBuf;

/// A definition, by its file and its place there.
type Key = (PathBuf, usize);

#[derive(Debug, Default, Serialize)]
pub struct Rent {
    pub tokens: usize,
    pub uses: usize,
    /// Against writing each use out. Negative if the alias is the longer.
    pub saved: i64,
}

/// How often each definition is used in some threads, in each of its spellings.
#[derive(Debug, Default)]
pub struct Usage {
    /// What is written, what that means, and how many times.
    spellings: FxHashMap<Key, FxHashMap<String, (String, usize)>>,
}

fn key(definition: &Definition) -> Option<Key> {
    Some((definition.source.as_ref()?.path.clone(), definition.name_span.start))
}

impl Usage {
    pub fn add(&mut self, model: &Model<'_>) {
        for used in model.uses_and_citations() {
            let Some(key) = key(&used.definition) else { continue };
            let spelling =
                self.spellings.entry(key).or_default().entry(used.span.of(model.text()).to_owned());
            spelling.or_insert_with(|| (Expander::read_briefly(model.scope(), model.text(), used), 0)).1 += 1;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (key, spellings) in other.spellings {
            let own = self.spellings.entry(key).or_default();
            spellings
                .into_iter()
                .for_each(|(written, (means, count))| own.entry(written).or_insert((means, 0)).1 += count);
        }
        self
    }

    pub fn rent(&self, definition: &Definition, file: &DictionaryFile) -> Rent {
        let mut rent = Rent { tokens: count_tokens(definition.span.of(&file.text)), ..Rent::default() };
        for (written, (means, count)) in
            key(definition).and_then(|key| self.spellings.get(&key)).into_iter().flatten()
        {
            rent.uses += count;
            // `owner` is defined to say who that is, and stands for no longer text.
            rent.saved += if crate::vocabulary::is_role(written) {
                0
            } else {
                tokens_saved(means, written) * *count as i64
            };
        }
        rent
    }
}
