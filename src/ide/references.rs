//! Which definition is at the cursor, and where else it is used.

use super::document::Document;
use super::environment::Environment;
use super::items::Occurrence;
use super::snapshot::Snapshot;
use crate::dictionary::{Definition, Kind, Use};
use crate::limits::PLACES;
use crate::model::Model;
use crate::text::{Span, may_spell};
use crate::vocabulary::READY_RULE;
use std::sync::Arc;

/// A definition, as seen from one place.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub definition: Arc<Definition>,
    /// Where the name's key stands at the cursor.
    pub key: Span,
    /// For a `DEF`, the offset of its message.
    pub message: Option<usize>,
}

impl Symbol {
    /// Where the name is written in its definition.
    pub fn name_span(&self) -> Span {
        self.definition.name_span.shifted(self.message.unwrap_or(0))
    }

    /// Whether its dictionary is one of the document's.
    pub(super) fn is_visible_in(&self, snapshot: &Snapshot) -> bool {
        let dictionary = &snapshot.environment.config.dictionary;
        self.definition.source.as_ref().is_none_or(|source| dictionary.file(&source.path).is_some())
    }

    pub(super) fn is(&self, other: &Definition) -> bool {
        let own = &self.definition;
        own.name_span == other.name_span && own.source == other.source
    }
}

/// The part of a definition's name that its uses repeat: the `P.` of `P.X`.
pub(super) fn declared_key(definition: &Definition, text: &str) -> Span {
    let written = definition.name_span.of(text);
    let length = match definition.kind() {
        Kind::Pattern => written.rfind(['.', '/']).map(|last| last + 1),
        _ => written.find(crate::text::is_space),
    };
    Span::new(0, length.unwrap_or(written.len())).shifted(definition.name_span.start)
}

fn citation_at(model: &Model<'_>, offset: usize) -> Option<Use> {
    model.ready_citation(model.act_at(offset)?).filter(|used| used.span.contains(offset)).cloned()
}

impl Document {
    /// The symbol under the cursor, or just before it.
    pub fn symbol_at(&self, offset: usize) -> Option<Symbol> {
        self.symbol_holding(offset).or_else(|| self.symbol_holding(offset.checked_sub(1)?))
    }

    fn symbol_holding(&self, offset: usize) -> Option<Symbol> {
        if let Some(file) = self.environment().dictionary_file() {
            let entry = file.entry_before(offset)?;
            if entry.definition.name_span.contains(offset) {
                return Some(Symbol {
                    definition: Arc::clone(entry.definition),
                    key: declared_key(entry.definition, &file.text),
                    message: None,
                });
            }
            let uses = entry.uses(&entry.tokens(), self.environment().config.dictionary.scope());
            let used = Span::find(entry.offset_of(offset)?, &uses, |used| used.span)?;
            return Some(Symbol {
                definition: Arc::clone(&used.definition),
                key: entry.to_source(used.key),
                message: None,
            });
        }
        self.at(offset, |model, start| {
            let used = model.use_at(offset - start).filter(|used| model.is_meant(used)).cloned();
            let (definition, key) = match used.or_else(|| citation_at(model, offset - start)) {
                Some(used) => (used.definition, used.key),
                None => model
                    .def_named_at(offset - start)
                    .map(|def| (Arc::clone(def), declared_key(def, model.text())))?,
            };
            Some(Symbol {
                message: definition.source.is_none().then_some(start),
                definition,
                key: key.shifted(start),
            })
        })
    }
}

impl Document {
    /// As [`Snapshot::occurrences`], from what is kept of each message.
    pub fn occurrences(&self, symbol: &Symbol) -> Vec<(Span, Occurrence)> {
        let span = symbol.message.map_or(self.whole(), Span::at);
        symbol.among(self.environment(), self.kept(span, |memo| &memo.occurrences, in_message))
    }
}

impl Snapshot {
    /// Where the symbol's key stands in this text, in order. A `DEF` must be of this very document.
    /// The search stops once it has passed the limit.
    pub fn occurrences(&self, symbol: &Symbol) -> Vec<(Span, Occurrence)> {
        let key = &symbol.definition.name.key;
        let may_hold = |text: &str| may_spell(text, key) || (key == READY_RULE && text.contains("READY"));
        symbol
            .among(&self.environment, self.models(may_hold).map(|(model, start)| (start, in_message(&model))))
    }
}

impl Symbol {
    /// Its occurrences in the document's own dictionary, and among those of each message.
    fn among(
        &self,
        environment: &Environment,
        messages: impl Iterator<Item = (usize, impl AsRef<[Named]>)>,
    ) -> Vec<(Span, Occurrence)> {
        let mut found = Vec::new();
        for file in environment.dictionary_file().iter() {
            for entry in file.entries() {
                if self.is(entry.definition) {
                    found.push((declared_key(entry.definition, &file.text), Occurrence::Declaration));
                }
                let uses = entry.uses(&entry.tokens(), environment.config.dictionary.scope());
                let own = uses.iter().filter(|used| self.is(&used.definition));
                found.extend(own.map(|used| (entry.to_source(used.key), Occurrence::Use)));
            }
        }
        for (start, all) in messages.filter(|(start, _)| self.message.is_none_or(|own| own == *start)) {
            let own = all.as_ref().iter().filter(|(.., definition)| self.is(definition));
            found.extend(own.map(|&(span, kind, _)| (span.shifted(start), kind)));
            if found.len() > PLACES {
                break;
            }
        }
        found.sort_by_key(|&(span, _)| span);
        found
    }
}

/// Where a definition is named, and how.
type Named = (Span, Occurrence, Arc<Definition>);

fn in_message(model: &Model<'_>) -> Vec<Named> {
    let declared = model
        .defs
        .iter()
        .map(|def| (declared_key(def, model.text()), Occurrence::Declaration, Arc::clone(def)));
    let named = model.meant_uses().map(|used| (used, Occurrence::Use));
    let cited = model.ready_citations.iter().map(|used| (used, Occurrence::Citation));
    declared
        .chain(named.chain(cited).map(|(used, kind)| (used.key, kind, Arc::clone(&used.definition))))
        .collect()
}
