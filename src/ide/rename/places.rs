//! The places in one document that have the old name, and which of them a rename may edit.

use crate::dictionary::DictionaryFile;
use crate::ide::references::{Symbol, declared_key};
use crate::ide::snapshot::Snapshot;
use crate::limits::PLACES;
use crate::lint::{may_be_english_in_definition, may_be_english_in_message};
use crate::model::Model;
use crate::text::{Span, may_spell};

#[derive(Debug, Default)]
pub struct Places {
    /// In the definition itself: its name, and the members that it lists.
    pub(super) own: Vec<Span>,
    pub(super) uses: Vec<Span>,
    /// Whether a message that has been sent has the name.
    pub is_in_sent: bool,
    /// Whether it also stands where it may be a plain word.
    has_english: bool,
    /// Whether a message that is too large to be read may have it.
    pub is_in_unread: bool,
}

/// What has been sent is a record, and is never edited.
pub(super) fn is_sent(model: &Model<'_>) -> bool {
    model.message.envelope.get("at").is_some()
}

impl Places {
    /// The search stops once it has passed the limit.
    pub fn of(symbol: &Symbol, snapshot: &Snapshot) -> Self {
        let mut places = Self::default();
        if !symbol.is_visible_in(snapshot) {
            return places;
        }
        if let Some(file) = snapshot.environment.dictionary_file() {
            places.add_dictionary(symbol, file, snapshot);
        }
        let key = &symbol.definition.name.key;
        for (model, start) in snapshot.models(|text| may_spell(text, key)) {
            if places.uses.len() > PLACES {
                break;
            }
            if symbol.message.is_none_or(|own| own == start) {
                places.add_message(symbol, &model, start);
            }
        }
        places.is_in_unread =
            symbol.message.is_none() && snapshot.too_large_messages().any(|text| may_spell(text, key));
        places
    }

    /// Whether some text keeps the old name, which must then stay defined.
    pub fn leaves_any(&self) -> bool {
        self.is_in_sent || self.has_english || self.is_in_unread
    }

    pub fn has_definition(&self) -> bool {
        !self.own.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.uses.is_empty() && !self.leaves_any()
    }

    fn add_dictionary(&mut self, symbol: &Symbol, file: &DictionaryFile, snapshot: &Snapshot) {
        for entry in file.entries() {
            let is_own = symbol.is(entry.definition);
            if is_own {
                self.own.push(declared_key(entry.definition, &file.text));
            }
            let uses = entry.uses(&entry.tokens(), snapshot.environment.config.dictionary.scope());
            for used in uses.iter().filter(|used| symbol.is(&used.definition)) {
                if is_own {
                    self.own.push(entry.to_source(used.key));
                } else if may_be_english_in_definition(entry, used) {
                    self.has_english = true;
                } else {
                    self.uses.push(entry.to_source(used.key));
                }
            }
        }
    }

    fn add_message(&mut self, symbol: &Symbol, model: &Model<'_>, start: usize) {
        for def in model.defs.iter().filter(|def| symbol.is(def)) {
            self.own.push(declared_key(def, model.text()).shifted(start));
            self.is_in_sent |= is_sent(model);
        }
        for used in model.meant_uses().filter(|used| symbol.is(&used.definition)) {
            if is_sent(model) {
                self.is_in_sent = true;
            } else if may_be_english_in_message(model, used) {
                self.has_english = true;
            } else {
                self.uses.push(used.key.shifted(start));
            }
        }
    }
}
