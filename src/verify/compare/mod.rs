//! Pairs the clauses of a source with those of its draft by the words that they share, and finds what differs.

mod alternatives;
mod conditions;
mod corrections;
mod obligations;
mod order;
mod parties;
mod polarity;
mod qualifiers;
mod references;
mod swaps;

use super::reading::{Clause, Word};
use crate::text::Span;
use rustc_hash::{FxHashMap, FxHashSet};

/// Each clause of the source is compared with each of the draft.
const MAX_PAIRS: usize = 1_000_000;

/// In order of how much each tells. Of differences that quote the same words, only the first is reported.
const CHECKS: [fn(&Comparison<'_>) -> Vec<Difference>; 10] = [
    obligations::check,
    order::check,
    parties::check,
    corrections::check,
    swaps::check,
    alternatives::check,
    conditions::check,
    polarity::check,
    references::check,
    qualifiers::check,
];

pub struct Difference {
    pub kind: &'static str,
    /// In the source.
    pub span: Span,
    pub sentence: Span,
    /// What the draft has in its place.
    pub near: Option<Span>,
}

impl Difference {
    fn new(kind: &'static str, clause: &Clause) -> Self {
        Self { kind, span: clause.span, sentence: clause.sentence, near: None }
    }

    fn against(self, drafted: &Clause) -> Self {
        Self { near: Some(drafted.span), ..self }
    }
}

/// None if there are too many clauses to pair.
pub fn differences(source: &[Clause], draft: &[Clause]) -> Option<Vec<Difference>> {
    if source.len() * draft.len() > MAX_PAIRS {
        return None;
    }
    let (comparison, mut seen) = (Comparison::new(source, draft), FxHashSet::default());
    Some(CHECKS.iter().flat_map(|check| check(&comparison)).filter(|found| seen.insert(found.span)).collect())
}

/// A clause with its place in its text.
#[derive(Clone, Copy)]
struct Placed<'c> {
    index: usize,
    clause: &'c Clause,
}

impl std::ops::Deref for Placed<'_> {
    type Target = Clause;

    fn deref(&self) -> &Clause {
        self.clause
    }
}

struct Comparison<'c> {
    source: Vec<Placed<'c>>,
    draft: Vec<Placed<'c>>,
    /// The stems that two clauses share, with a row for each clause of the source.
    shared: Vec<u8>,
    /// For each clause of the draft, the most that it shares with one of the source.
    best_of_draft: Vec<u8>,
    drafted_stems: FxHashMap<&'c str, Vec<usize>>,
}

impl<'c> Comparison<'c> {
    fn new(source: &'c [Clause], draft: &'c [Clause]) -> Self {
        let mut drafted_stems: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, clause) in draft.iter().enumerate() {
            clause.stems.iter().for_each(|stem| drafted_stems.entry(stem).or_default().push(index));
        }
        let (mut shared, mut best_of_draft) = (vec![0u8; source.len() * draft.len()], vec![0; draft.len()]);
        for (row, clause) in source.iter().enumerate() {
            for &column in clause.stems.iter().filter_map(|stem| drafted_stems.get(stem.as_str())).flatten() {
                let count = &mut shared[row * draft.len() + column];
                *count = count.saturating_add(1);
                best_of_draft[column] = best_of_draft[column].max(*count);
            }
        }
        let placed = |clauses: &'c [Clause]| {
            clauses.iter().enumerate().map(|(index, clause)| Placed { index, clause }).collect()
        };
        Self { source: placed(source), draft: placed(draft), shared, best_of_draft, drafted_stems }
    }

    fn source(&self) -> impl Iterator<Item = Placed<'c>> + Clone {
        self.source.iter().copied()
    }

    fn draft(&self) -> impl Iterator<Item = Placed<'c>> + Clone {
        self.draft.iter().copied()
    }

    fn shared(&self, given: Placed<'_>, drafted: Placed<'_>) -> usize {
        self.shared[given.index * self.draft.len() + drafted.index].into()
    }

    /// Whether they share most of the shorter one.
    fn are_close(&self, given: Placed<'_>, drafted: Placed<'_>) -> bool {
        let (shared, shorter) = (self.shared(given, drafted), given.stems.len().min(drafted.stems.len()));
        shared > 0 && shared >= shorter.min(2) && shared * 2 >= shorter.min(8)
    }

    /// Whether no clause of the source explains `drafted` better than `given` does.
    fn is_origin(&self, given: Placed<'_>, drafted: Placed<'_>) -> bool {
        let shared = self.shared(given, drafted);
        shared > 0 && shared == usize::from(self.best_of_draft[drafted.index])
    }

    /// The clauses of the draft that say what `given` says, rightly or not.
    fn counterparts(&self, given: Placed<'c>) -> impl Iterator<Item = Placed<'c>> {
        self.draft().filter(move |&drafted| self.are_close(given, drafted) && self.is_origin(given, drafted))
    }

    fn is_drafted(&self, stem: &str) -> bool {
        self.drafted_stems.contains_key(stem)
    }

    /// The clauses of the source that are in one sentence with `given`, and `given` too.
    fn sentence_of(&self, given: Placed<'_>) -> &[Placed<'c>] {
        let before = self.source.partition_point(|other| other.sentence.start < given.sentence.start);
        let through = self.source.partition_point(|other| other.sentence.start <= given.sentence.start);
        &self.source[before..through]
    }

    fn cites_rule(&self) -> bool {
        self.draft().any(|drafted| drafted.cites_rule)
    }
}

fn words_of<'c>(clauses: &[Placed<'c>]) -> impl Iterator<Item = &'c Word> + Clone {
    clauses.iter().flat_map(|placed| &placed.clause.words)
}
