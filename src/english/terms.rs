//! Which definitions a page lists among its terms, and in what words.

use super::writer::Writer;
use crate::dictionary::{Definition, Kind};
use crate::model::{Atom, AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::is_role;

/// Letters from which a name may be a word that the lexicon lacks, and no abbreviation.
const MIN_UNLISTED_WORD: usize = 5;

impl Writer<'_> {
    /// For a name that the page shows without its meaning. The entry has the dictionary's words, and no gloss.
    pub(super) fn list_term(&self, definition: &Definition, term: &str) {
        let Some(glossary) = self.glossary else { return };
        let mut known = self.model.scope().with_key(&definition.name.key, usize::MAX);
        let Some(definition) = known.find(|known| known.name.collides_with(&definition.name)) else { return };
        if definition.is_withheld() {
            return self.model.budget.note_if_private(definition);
        }
        glossary.list(&definition.identity(), || {
            let notes = definition.short_notes().into_iter().take(definition.own_notes().count());
            let parts: Vec<String> = [self.meaning_of(definition)].into_iter().chain(notes).collect();
            let doubt =
                if may_be_plain_word(definition) { " (if the dictionary's term is meant)" } else { "" };
            (format!("{term}{doubt}"), parts.join("; "))
        });
    }

    /// Lists the aliases in a quote of an earlier statement, which stays as it was written.
    pub(super) fn list_quoted_terms(&self, quote: &Atom) {
        let Some(inner) = self.model.quoted(quote).filter(|_| self.glossary.is_some()) else { return };
        let quoted = Model::of_phrase(self.model.written(inner), self.model.dictionary);
        for used in quoted
            .uses
            .iter()
            .filter(|used| !used.definition.is_ordinary_word() && !is_role(&used.definition.name.key))
        {
            self.list_term(&used.definition, &used.definition.name.written);
        }
    }

    /// The words for `coord`. A page lists which session the dictionary says that is.
    pub(super) fn role(&self, span: Span, words: &str) -> String {
        let key = self.model.written(span).trim_start_matches('@');
        if let Some(definition) = self.model.scope().with_key(key, span.start).next() {
            self.list_term(definition, words);
        }
        words.to_owned()
    }

    /// Lists the aliases and statuses of a plain headline among a page's terms, since it is shown as written.
    pub fn list_headline_terms(&self) {
        let message = &self.model.message;
        let headline = message.headline().filter(|line| !message.has_statements(line));
        for atom in headline.map(|line| self.model.atoms(line.span)).unwrap_or_default() {
            if let (AtomKind::Status(_), Some(glossary), Some(fact)) =
                (atom.kind, self.glossary, self.fact(&atom))
            {
                let written = self.model.written(atom.span);
                if !fact.contains(&written.to_lowercase()) {
                    glossary.list(written, || (written.to_owned(), fact));
                }
            }
        }
        let uses = self.model.meant_uses().take_while(|used| self.model.is_in_plain_headline(used.span));
        for used in uses.filter(|used| !is_role(&used.definition.name.key) && !used.definition.is_withheld())
        {
            let written = self.model.written(used.span);
            // A plain name has one entry, whether the headline or a statement asks for it.
            let key = if used.arguments.is_empty() { used.definition.identity() } else { written.to_owned() };
            self.glossary
                .inspect(|glossary| glossary.list(&key, || (written.to_owned(), self.meaning(used))));
        }
    }
}

/// Capitals mark a name as the alias. Nothing tells `dock` the server from a dock.
fn may_be_plain_word(definition: &Definition) -> bool {
    let key = &definition.name.key;
    // A form such as `unit a/b` is listed only where it has its numbers.
    if definition.kind() == Kind::Command && !definition.is_value {
        return false;
    }
    let looks_like_word = key.len() >= MIN_UNLISTED_WORD && key.chars().all(char::is_lowercase);
    (definition.is_ordinary_word() || looks_like_word) && key.contains(char::is_lowercase) && !is_role(key)
}
