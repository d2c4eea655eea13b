//! What each definition costs to load, and what its uses have saved.

use super::tokens::{count_tokens, tokens_saved};
use crate::dictionary::{Definition, DictionaryFile, Expander};
use crate::model::Model;
use rustc_hash::{FxHashMap, FxHashSet};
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
    /// By what is written.
    spellings: FxHashMap<Key, FxHashMap<String, Uses>>,
}

#[derive(Debug, Default)]
struct Uses {
    means: String,
    unsent: usize,
    /// Each as its message's identity and its number there, since a saved log repeats its transcripts.
    sent: FxHashSet<(u64, usize)>,
}

fn key(definition: &Definition) -> Option<Key> {
    Some((definition.source.as_ref()?.path.clone(), definition.name_span.start))
}

impl Usage {
    pub fn add(&mut self, model: &Model<'_>) {
        let identity = model.message.identity();
        for (number, used) in model.uses_and_citations().enumerate() {
            let Some(key) = key(&used.definition) else { continue };
            let spelling =
                self.spellings.entry(key).or_default().entry(used.span.of(model.text()).to_owned());
            let means = || Expander::read_briefly(model.scope(), model.text(), used);
            let uses = spelling.or_insert_with(|| Uses { means: means(), ..Uses::default() });
            match identity {
                Some(identity) => _ = uses.sent.insert((identity, number)),
                None => uses.unsent += 1,
            }
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (key, spellings) in other.spellings {
            let own = self.spellings.entry(key).or_default();
            for (written, Uses { means, unsent, sent }) in spellings {
                let uses = own.entry(written).or_insert(Uses { means, ..Uses::default() });
                uses.unsent += unsent;
                uses.sent.extend(sent);
            }
        }
        self
    }

    pub fn rent(&self, definition: &Definition, file: &DictionaryFile) -> Rent {
        let mut rent = Rent { tokens: count_tokens(definition.span.of(&file.text)), ..Rent::default() };
        for (written, Uses { means, unsent, sent }) in
            key(definition).and_then(|key| self.spellings.get(&key)).into_iter().flatten()
        {
            let count = unsent + sent.len();
            rent.uses += count;
            // `owner` is defined to say who that is, and stands for no longer text.
            rent.saved += if crate::vocabulary::is_role(written) {
                0
            } else {
                tokens_saved(means, written) * count as i64
            };
        }
        rent
    }
}
