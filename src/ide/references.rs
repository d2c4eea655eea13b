//! Which definition is at the cursor, and where else it is used.

use super::document::Document;
use super::snapshot::Snapshot;
use crate::dictionary::{Definition, Kind, Use};
use crate::resolve::Resolved;
use crate::text::Span;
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

fn citation_at(resolved: &Resolved<'_>, offset: usize) -> Option<Use> {
    resolved
        .ready_citation(resolved.message.statement_at(offset)?)
        .filter(|used| used.span.contains(offset))
        .cloned()
}

impl Document {
    /// The symbol under the cursor, or just before it.
    pub fn symbol_at(&self, offset: usize) -> Option<Symbol> {
        self.symbol_holding(offset).or_else(|| self.symbol_holding(offset.checked_sub(1)?))
    }

    fn symbol_holding(&self, offset: usize) -> Option<Symbol> {
        if let Some(file) = self.basis().dictionary_file() {
            let entry = file.entry_before(offset)?;
            if entry.definition.name_span.contains(offset) {
                return Some(Symbol {
                    definition: Arc::clone(entry.definition),
                    key: declared_key(entry.definition, &file.text),
                    message: None,
                });
            }
            let uses = entry.uses(&entry.tokens(), self.basis().setup.dictionary.scope());
            let used = Span::find(entry.offset_of(offset)?, &uses, |used| used.span)?;
            return Some(Symbol {
                definition: Arc::clone(&used.definition),
                key: entry.to_source(used.key),
                message: None,
            });
        }
        self.at(offset, |resolved, start| {
            let used = resolved.use_at(offset - start).filter(|used| resolved.is_meant(used)).cloned();
            let (definition, key) = match used.or_else(|| citation_at(resolved, offset - start)) {
                Some(used) => (used.definition, used.key),
                None => resolved
                    .def_named_at(offset - start)
                    .map(|def| (Arc::clone(def), declared_key(def, resolved.text())))?,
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
    pub fn occurrences(&self, symbol: &Symbol) -> Vec<(Span, Occurrence)> {
        let mut found = Vec::new();
        for entry in self.basis.dictionary_file().iter().flat_map(|file| file.entries()) {
            if symbol.is(entry.definition) {
                found.push((declared_key(entry.definition, &self.text), Occurrence::Declaration));
            }
            let uses = entry.uses(&entry.tokens(), self.basis.setup.dictionary.scope());
            found.extend(
                uses.iter()
                    .filter(|used| symbol.is(&used.definition))
                    .map(|used| (entry.to_source(used.key), Occurrence::Use)),
            );
        }
        let key = &symbol.definition.name.key;
        let may_hold = |text: &str| may_spell(text, key) || (key == READY_RULE && text.contains("READY"));
        for (resolved, start) in
            self.resolved(may_hold).filter(|(_, start)| symbol.message.is_none_or(|own| own == *start))
        {
            let declared = resolved
                .defs
                .iter()
                .filter(|def| symbol.is(def))
                .map(|def| (declared_key(def, resolved.text()), Occurrence::Declaration));
            let named = resolved.meant_uses().map(|used| (used, Occurrence::Use));
            let cited = resolved.citations.iter().map(|used| (used, Occurrence::Citation));
            let uses = named
                .chain(cited)
                .filter(|(used, _)| symbol.is(&used.definition))
                .map(|(used, kind)| (used.key, kind));
            found.extend(declared.chain(uses).map(|(span, kind)| (span.shifted(start), kind)));
        }
        found.sort_by_key(|&(span, _)| span);
        found
    }
}

/// A quick test before a parse. A key that is not ASCII may be written decomposed.
pub fn may_spell(text: &str, key: &str) -> bool {
    !key.is_ascii() || text.contains(key)
}
