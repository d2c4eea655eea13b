//! Commits and `#N`s that a draft has and its source does not.

use super::find::numbers_in;
use crate::model::{AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::is_sha;
use rustc_hash::FxHashSet;

/// The digits by which two spellings of a commit are taken for one.
const SHA_PREFIX: usize = 7;

/// Where each is first written in the draft. Each message comes with its offset there.
pub fn invented(source: &str, messages: &[(Model<'_>, usize)]) -> Vec<Span> {
    let words = source.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| is_sha(word));
    let mut known: FxHashSet<String> =
        words.filter_map(|word| word.get(..SHA_PREFIX)).map(str::to_lowercase).collect();
    known.extend(numbers_in(source).map(|number| number.of(source).replace(',', "")));
    let mut found = Vec::new();
    for (model, offset) in messages {
        let mut atoms = model.atoms(Span::whole(model.text()));
        let value =
            |kind| if let AtomKind::Pair { value, .. } = kind { model.atoms(value) } else { Vec::new() };
        atoms.extend(model.notation.iter().flat_map(|atom| value(atom.kind)));
        for atom in atoms {
            let key = match atom.kind {
                AtomKind::Sha => model.written(atom.span).get(..SHA_PREFIX).map(str::to_lowercase),
                AtomKind::Ref(reference) => Some(reference.first.to_string()),
                _ => None,
            };
            if key.is_some_and(|key| known.insert(key)) {
                found.push(atom.span.shifted(*offset));
            }
        }
    }
    found
}
