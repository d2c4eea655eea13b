//! Commits and `#N`s that a draft has and its source does not.

use super::numbers::numbers_in;
use super::pattern;
use super::shapes::numbers_of;
use crate::model::{AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::{is_sha, short_sha};
use rustc_hash::FxHashSet;

/// Where each is first written in the draft. Each message comes with its offset there. If the source
/// `has_unnamed` pull request, the first new `#N` is taken for its number.
pub fn invented(source: &str, messages: &[(Model<'_>, usize)], mut has_unnamed: bool) -> Vec<Span> {
    let words = source.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| is_sha(word));
    let mut known: FxHashSet<String> = words.map(|word| short_sha(word).to_lowercase()).collect();
    known.extend(numbers_in(source).map(|number| number.of(source).replace(',', "")));
    let ranges = pattern!("#([0-9]+)(?:-|–| to | through )#?([0-9]+)").captures_iter(source);
    known.extend(ranges.flat_map(|ends| numbers_of(&format!("{}-{}", &ends[1], &ends[2]))));
    let mut found = Vec::new();
    for (model, offset) in messages {
        let mut atoms = model.atoms(Span::whole(model.text()));
        let value =
            |kind| if let AtomKind::Pair { value, .. } = kind { model.atoms(value) } else { Vec::new() };
        atoms.extend(model.notation.iter().flat_map(|atom| value(atom.kind)));
        for atom in atoms {
            let key = match atom.kind {
                AtomKind::Sha => Some(short_sha(model.written(atom.span)).to_lowercase()),
                AtomKind::Ref(reference) => Some(reference.first.to_string()),
                _ => None,
            };
            let is_new = key.is_some_and(|key| known.insert(key));
            if is_new && has_unnamed && atom.kind != AtomKind::Sha {
                has_unnamed = false;
            } else if is_new {
                found.push(atom.span.shifted(*offset));
            }
        }
    }
    found
}
