//! Finds what a draft has dropped or reversed. Each check starts from a word of a closed class in the source, and is
//! silent if any statement could be keeping it.

mod alignment;
mod omissions;
mod parties;
mod qualifiers;
mod references;
mod reversals;

use super::loss::MeaningKind;
use super::passage::Passage;
use crate::limits::VERIFIED_PAIRS;
use crate::text::Span;
use alignment::{Alignment, Given};

/// In order of how much each tells. A clause is reported once.
const CLAUSE_CHECKS: [fn(Given<'_>) -> Option<Difference>; 11] = [
    omissions::lost_directive,
    parties::lost_author,
    parties::changed_holder,
    qualifiers::lost_condition,
    reversals::changed_polarity,
    reversals::changed_verb,
    reversals::changed_status,
    qualifiers::lost_hedge,
    qualifiers::lost_limit,
    qualifiers::lost_deadline,
    omissions::lost_claim,
];

pub struct Difference {
    pub kind: MeaningKind,
    /// In the source.
    pub span: Span,
    /// What the draft has in its place.
    pub near: Option<Span>,
}

/// Each with its sentence. None if there are too many clauses to pair.
pub fn differences<'a>(source: &'a [Passage], draft: &[Passage]) -> Option<Vec<(&'a Passage, Difference)>> {
    let clauses = |text: &[Passage]| text.iter().map(|passage| passage.points.len().max(1)).sum::<usize>();
    if clauses(source) * clauses(draft) > VERIFIED_PAIRS {
        return None;
    }
    let alignment = Alignment::new(source, draft);
    let references = references::References::new(draft);
    let mut found = Vec::new();
    for (index, sentence) in source.iter().enumerate() {
        let of_clause = |given| CLAUSE_CHECKS.iter().find_map(|check| check(given));
        let mut own: Vec<Difference> = alignment.clauses_of(index).filter_map(of_clause).collect();
        own.extend(references.changed_kind(sentence));
        own.extend(references.changed_order(sentence));
        // A finding quotes its whole sentence, so a second one of a kind would say nothing new.
        own.dedup_by_key(|difference| difference.kind);
        found.extend(own.into_iter().map(|difference| (sentence, difference)));
    }
    Some(found)
}
