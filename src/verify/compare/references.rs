//! Whether each `#N` is of the same kind, and merges in the same order.

use super::Difference;
use crate::model::{AtomKind, Ref, RefKind, Word, Words};
use crate::text::Span;
use crate::verify::loss::MeaningKind;
use crate::verify::passage::Passage;
use crate::vocabulary::{Sense, Senses};
use rustc_hash::FxHashMap;

/// What a draft's statements say of each number.
pub struct References {
    /// Its kind and its first statement. [`RefKind::Unstated`] if they disagree.
    kinds: FxHashMap<u64, (RefKind, Span)>,
    /// Its place in the last `ORDER` that has it.
    ranks: FxHashMap<u64, (usize, Span)>,
}

impl References {
    pub fn new(draft: &[Passage]) -> Self {
        let (mut kinds, mut ranks) = (FxHashMap::default(), FxHashMap::default());
        for passage in draft {
            for found in passage.words().filter_map(reference) {
                let (kind, _) = kinds.entry(found.first).or_insert((found.kind, passage.span));
                if *kind != found.kind {
                    *kind = RefKind::Unstated;
                }
            }
            ranks.extend(passage.ranks.iter().map(|&(number, place)| (number, (place, passage.span))));
        }
        Self { kinds, ranks }
    }

    /// In prose a bare `#N` may be either kind, so only "issue #N" and "PR #N" are compared.
    pub fn changed_kind(&self, sentence: &Passage) -> Option<Difference> {
        sentence.points.iter().find_map(|point| {
            let words = &point.clause.words;
            (0..words.len()).find_map(|index| {
                let found = reference(&words[index])?;
                let is_stated =
                    found.kind == RefKind::Issue || words[..index].ends_with_sense(Sense::PullRequest);
                let &(kind, near) = self.kinds.get(&found.first)?;
                let is_changed = is_stated && !kind.may_be(found.kind);
                is_changed.then_some(Difference {
                    kind: MeaningKind::Reference,
                    span: point.span,
                    near: Some(near),
                })
            })
        })
    }

    /// "#1 before #2", "#1, then #2" or "#2 after #1", against an `ORDER`.
    pub fn changed_order(&self, sentence: &Passage) -> Option<Difference> {
        if sentence.cues.has_any(Senses::of(&[Sense::Negation, Sense::Without, Sense::Condition])) {
            return None;
        }
        let words: Vec<Word> = sentence.words().copied().collect();
        let ranked = |index: usize| Some((index, *self.ranks.get(&reference(&words[index])?.first)?));
        let mentions: Vec<(usize, (usize, Span))> = (0..words.len()).filter_map(ranked).collect();
        let mut is_listed = false;
        for pair in mentions.windows(2) {
            let [(start, (place, order)), (end, (next_place, next_order))] = [pair[0], pair[1]];
            let between = &words[start + 1..end];
            // In "#1, then #2, and #3", the order runs on.
            let runs_on = is_listed && between.len() == 2 && between.after_fillers().is_empty();
            is_listed = runs_on || between.ends_with_sense(Sense::Earlier);
            let is_changed = if is_listed {
                place > next_place
            } else {
                between.ends_with_sense(Sense::Later) && place < next_place
            };
            if is_changed && order == next_order {
                return Some(Difference { kind: MeaningKind::Order, span: sentence.span, near: Some(order) });
            }
        }
        None
    }
}

fn reference(word: &Word) -> Option<Ref> {
    if let AtomKind::Ref(found) = word.atom.kind { Some(found) } else { None }
}
