//! Which definition is at the cursor, and where else it is used.

use super::document::Document;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurrence {
    Declaration,
    Use,
    /// A `READY`, which cites a rule without naming it.
    Citation,
}

impl Symbol {
    /// Where the name is written in its definition.
    pub fn name_span(&self) -> Span {
        self.definition.name_span.shifted(self.message.unwrap_or(0))
    }

    fn is(&self, other: &Definition) -> bool {
        let own = &self.definition;
        own.source == other.source && own.name_span == other.name_span
    }
}

/// The part of a definition's name that its uses repeat: the `P.` of `P.X`.
fn declared_key(definition: &Definition, text: &str) -> Span {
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

impl Snapshot {
    /// Where the symbol's key stands in this text, in order. A `DEF` must be of this very document.
    /// The search stops once it has passed the limit.
    pub fn occurrences(&self, symbol: &Symbol) -> Vec<(Span, Occurrence)> {
        let mut found = Vec::new();
        for entry in self.environment.dictionary_file().iter().flat_map(|file| file.entries()) {
            if symbol.is(entry.definition) {
                found.push((declared_key(entry.definition, &self.text), Occurrence::Declaration));
            }
            let uses = entry.uses(&entry.tokens(), self.environment.config.dictionary.scope());
            found.extend(
                uses.iter()
                    .filter(|used| symbol.is(&used.definition))
                    .map(|used| (entry.to_source(used.key), Occurrence::Use)),
            );
        }
        let key = &symbol.definition.name.key;
        let may_hold = |text: &str| may_spell(text, key) || (key == READY_RULE && text.contains("READY"));
        for (model, start) in
            self.models(may_hold).filter(|(_, start)| symbol.message.is_none_or(|own| own == *start))
        {
            let declared = model
                .defs
                .iter()
                .filter(|def| symbol.is(def))
                .map(|def| (declared_key(def, model.text()), Occurrence::Declaration));
            let named = model.meant_uses().map(|used| (used, Occurrence::Use));
            let cited = model.ready_citations.iter().map(|used| (used, Occurrence::Citation));
            let uses = named
                .chain(cited)
                .filter(|(used, _)| symbol.is(&used.definition))
                .map(|(used, kind)| (used.key, kind));
            found.extend(declared.chain(uses).map(|(span, kind)| (span.shifted(start), kind)));
            if found.len() > PLACES {
                break;
            }
        }
        found.sort_by_key(|&(span, _)| span);
        found
    }
}
