//! What counts as a change to a committed definition, and the edits that make one acceptable.

use super::{Context, DictionaryCheck, History};
use crate::dictionary::{Definition, Expander, Kind, Location, Name, Scope, Table, Use, find_uses};
use crate::text::{Edit, Span, apply, is_space, nfc, scan};
use crate::vocabulary::{READY_RULE, is_reserved, is_role};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Renames of one name that are followed.
pub(super) const MAX_RENAMES: usize = 8;

impl History {
    /// The committed definition of the same name, if older messages may not be read with `definition`.
    pub fn replaced_by(
        &self,
        definition: &Arc<Definition>,
        context: Context<'_>,
    ) -> Option<&Arc<Definition>> {
        let old = self.committed.definition_for(&definition.name)?;
        let file = context.dictionary.file(&definition.source.as_ref()?.path)?;
        let check =
            DictionaryCheck { file, context, entries: Vec::new(), own: Table::default(), history: self };
        (!check.accepts(old, definition)).then_some(old)
    }
}

/// What can stand in place of `used`. None if that is private, or too long to be whole.
pub(super) fn written_out(scope: Scope<'_>, text: &str, used: &Use) -> Option<String> {
    let via = Expander::read(scope, text, used).via;
    if used.definition.is_private() || via.iter().any(|inner| inner.is_private()) {
        return None;
    }
    let meaning = Expander::read_briefly(scope, text, used);
    (!meaning.is_empty() && !meaning.contains("[cut: ")).then_some(meaning)
}

impl DictionaryCheck<'_> {
    /// Where a new line repeats a committed name above it: the committed definition, by the new one's place.
    pub(super) fn shadowed(&self) -> FxHashMap<Span, &Arc<Definition>> {
        let mut shadowed = FxHashMap::default();
        for later in &self.file.definitions {
            let first = self.own.definition_for(&later.name).filter(|first| !Arc::ptr_eq(first, later));
            let Some(first) = first else { continue };
            let Some(old) = self.history.committed.definition_for(&later.name) else { continue };
            let likeness = |found: &Definition| (old.expansion == found.expansion, old.notes == found.notes);
            if old.expansion == later.expansion && likeness(later) > likeness(first) {
                shadowed.entry(first.name_span).or_insert(later);
            }
        }
        shadowed
    }

    /// Spacing, backticks, the spelling of a placeholder and the renaming of an alias inside are no change.
    pub(super) fn means_the_same(&self, old: &Definition, new: &Definition) -> bool {
        let is_untouched = old.expansion == new.expansion && old.name.written == new.name.written;
        let renamed = |text: &str| essence(&self.with_current_names(text));
        old.period == new.period
            && (is_untouched || renamed(&old.expansion_for(&new.name)) == renamed(&new.expansion))
    }

    /// Whether older messages may be read with the new meaning.
    pub(super) fn accepts(&self, old: &Arc<Definition>, new: &Arc<Definition>) -> bool {
        let (before, now) = (&old.life.corrections, &new.life.corrections);
        let is_corrected = now.len() > before.len()
            || now.iter().any(|(date, _)| before.iter().all(|(known, _)| known != date));
        let is_kept = || {
            self.file
                .definitions
                .iter()
                .any(|kept| kept.is_retired() && kept.kind() == Kind::Rule && self.means_the_same(old, kept))
        };
        self.means_the_same(old, new)
            || is_corrected
            || (is_role(&new.name.key) && !new.expansion.is_empty())
            || (new.name.key == READY_RULE && is_kept())
            || self.follows_move(old, new).is_some()
    }

    fn follows_move(&self, old: &Arc<Definition>, new: &Arc<Definition>) -> Option<()> {
        let was = Location::of(old, Scope::new(&self.history.committed, None))?;
        let is = Location::of(new, self.context.dictionary.scope()).filter(|is| is.has_same_form(&was))?;
        let (moves, checkout) = (&self.history.moves, self.context.checkout);
        let has_moved =
            moves.trail(&was.path).any(|path| path == is.path) || moves.is_unstaged(&was.path, &is.path);
        let is_left = moves.renamed.contains_key(&was.path) || checkout.has(&was.path) != Some(true);
        (was.path == is.path || (has_moved && is_left)).then_some(())
    }

    /// `text` with each retired name replaced by a successor that means the same, or else written out.
    fn with_current_names(&self, text: &str) -> String {
        let table = &self.context.dictionary.table;
        let successor = |retired: &Arc<Definition>| {
            let found = table.successor_of(retired)?;
            (essence(&retired.expansion_for(&found.name)) == essence(&found.expansion))
                .then(|| Arc::clone(found))
        };
        let budget = Default::default();
        let scope = self.context.dictionary.scope().within(&budget);
        let uses = find_uses(text, &scan(text), scope);
        let edits = uses.iter().filter(|used| used.definition.is_retired()).map(|used| {
            let last = std::iter::successors(successor(&used.definition), successor).take(MAX_RENAMES).last();
            match last.filter(|last| !last.is_retired()) {
                Some(last) => Edit::replace(used.key, &last.name.key),
                None => Edit::replace(used.span, Expander::read_briefly(scope, text, used)),
            }
        });
        apply(text, edits.collect())
    }

    /// Marks a definition as corrected today. A second correction on one day gets a second bracket.
    pub(super) fn correction(&self, definition: &Definition) -> Edit {
        let today = self.context.today;
        match definition.life.corrections.last() {
            Some(&(date, span)) if date != today => Edit::replace(span, format!("(corrected {today})")),
            _ => Edit::insert(definition.end(), format!(" (corrected {today})")),
        }
    }

    /// `R.land2` for `R.land`, `P2.` for `P.X`: a key that neither is nor was in use.
    pub(super) fn fresh_key(&self, name: &Name) -> Option<String> {
        fresh_key(name, |key| {
            [&self.context.dictionary.table, &self.history.committed]
                .iter()
                .any(|table| !table.with_key(key).is_empty())
        })
    }
}

pub fn fresh_key(name: &Name, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let has_separator = matches!(name.kind, Kind::Prefix | Kind::Pattern);
    let (stem, separator) = name.key.split_at(name.key.len() - usize::from(has_separator));
    let bare = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let (bare, first) =
        stem[bare.len()..].parse::<u32>().map_or((stem, 2), |last| (bare, u64::from(last) + 1));
    (first..first + 200)
        .map(|number| format!("{bare}{number}{separator}"))
        .find(|key| !is_reserved(key) && !is_taken(key))
}

fn essence(text: &str) -> String {
    let text = nfc(text).replace('`', "");
    let tokens = scan(&text);
    let words =
        tokens.iter().flat_map(|token| token.span.of(&text).split(is_space)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
