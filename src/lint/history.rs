//! What git knows of a dictionary, and what counts as a change to a definition.

use crate::dictionary::{Definition, DictionaryFile, Table};
use crate::text::{is_space, nfc, scan};

/// Passed in, so that linting stays pure. The default is a file that git knows nothing of.
#[derive(Debug, Default)]
pub struct History {
    /// The revision compared with, as a message names it.
    pub revision: String,
    /// The definitions that were in force in the file at that revision.
    pub committed: Table,
    pub exposure: Exposure,
}

/// Whether git would pass a private dictionary on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exposure {
    #[default]
    None,
    NotIgnored,
    Tracked,
}

impl History {
    pub fn new(revision: String, committed: Option<&DictionaryFile>, exposure: Exposure) -> Self {
        let mut table = Table::default();
        committed.iter().flat_map(|file| &file.definitions).for_each(|definition| table.add(definition));
        Self { revision, committed: table, exposure }
    }
}

/// Spacing, backticks and the spelling of a placeholder are no change.
pub fn means_the_same(old: &Definition, new: &Definition) -> bool {
    let essence = |text: &str| {
        let text = nfc(text).replace('`', "");
        let tokens = scan(&text);
        let words = tokens
            .iter()
            .flat_map(|token| token.span.of(&text).split(is_space))
            .filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    let is_untouched = old.expansion == new.expansion && old.name.written == new.name.written;
    old.period == new.period
        && (is_untouched || essence(&old.expansion_for(&new.name)) == essence(&new.expansion))
}
