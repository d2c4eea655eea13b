//! The words round a file's name: its zones, and the noun that it describes.

use super::meanings::{LONG_MEANING, flattened};
use super::rewrite::{Mood, Rewrite};
use super::writer::Writer;
use crate::model::{ActKind, Atom, AtomKind};
use crate::text::cut;
use crate::vocabulary::WordClass;

impl Writer<'_> {
    /// `a.rs (PARSE, EMIT)` is about those parts of the file, and not about all of it.
    pub(super) fn name_zones(&self, rewrite: &mut Rewrite<'_>) {
        let atoms = rewrite.atoms;
        let is_zone = |atom: &Atom| {
            self.is_description(atom) && !self.model.written(atom.span).contains(char::is_lowercase)
        };
        for file in (0..atoms.len()).filter(|&index| self.is_file(&atoms[index])) {
            let is_bracketed = atoms.get(file + 1).is_some_and(|next| next.is('('));
            let first = file + 1 + usize::from(is_bracketed);
            let is_listed = |&index: &usize| {
                if (index - first) % 2 == 0 {
                    is_zone(&atoms[index])
                } else {
                    atoms[index].is(',') && atoms.get(index + 1).is_some_and(is_zone)
                }
            };
            let Some(last) = (first..atoms.len()).take_while(is_listed).last() else { continue };
            let end = last + 1 + usize::from(is_bracketed);
            // In `a.rs and b.rs (PARSE)`, the zones may be of both.
            if file > 1 && self.is_file(&atoms[file - 2]) && self.model.word(&atoms[file - 1]) == "and" {
                continue;
            }
            if (is_bracketed && !atoms.get(last + 1).is_some_and(|close| close.is(')')))
                || atoms.get(end).is_some_and(|next| {
                    self.model.is_content_word(next) && !self.model.is_finite(next, atoms.get(end + 1))
                })
            {
                continue;
            }
            let zones = atoms[first..=last].iter().filter_map(|zone| self.model.alias_of(zone));
            let zones: Vec<String> =
                zones.map(|zone| flattened(&cut(&self.meaning(zone), LONG_MEANING))).collect();
            let (joint, comma) = if zones.len() > 1 && zones.iter().any(|zone| zone.contains(" and ")) {
                (", and ", ",")
            } else {
                (" and ", "")
            };
            rewrite.replace_all(
                file..end,
                format!("{}{comma} in {}", zones.join(joint), self.alias(atoms, file)),
            );
        }
    }

    /// `a.rs edits` as "edits to a.rs", since a long path is hard to read before its noun.
    pub(super) fn turn_compounds(&self, rewrite: &mut Rewrite<'_>) {
        let atoms = rewrite.atoms;
        for noun in
            (1..atoms.len()).filter(|&index| matches!(self.model.word(&atoms[index]), "edits" | "changes"))
        {
            let first = match atoms[noun - 1].is(')') {
                true => atoms[..noun]
                    .iter()
                    .rev()
                    .take(12)
                    .position(|atom| atom.is('('))
                    .and_then(|back| (noun - 1).checked_sub(back + 1)),
                false => Some(noun - 1),
            };
            let is_object = |first: usize| {
                first.checked_sub(1).map_or_else(
                    || self.is_forbidden_or_held(&atoms[first]),
                    |before| self.model.class_of(&atoms[before]).is_some(),
                )
            };
            let ends = atoms.get(noun + 1).is_none_or(|next| matches!(next.kind, AtomKind::Punct(_)));
            if let Some(first) = first.filter(|&first| {
                ends && self.is_file(&atoms[first])
                    && is_object(first)
                    && self.model.class_of(&atoms[first.saturating_sub(1)]) != Some(WordClass::Subordinator)
            }) {
                let file = self.phrase(atoms[first].span.to(atoms[noun - 1].span), Mood::Thing);
                rewrite.replace_all(first..noun + 1, format!("{} to {file}", self.model.word(&atoms[noun])));
            }
        }
    }

    fn is_forbidden_or_held(&self, atom: &Atom) -> bool {
        let act = self.model.act_at(atom.span.start).filter(|act| act.text.contains(atom.span.start));
        act.is_some_and(|act| {
            matches!(act.kind, ActKind::Prohibit(_) | ActKind::Hold { .. } | ActKind::Go(_))
        })
    }
}
