//! Whether an issue has stayed an issue, and a pull request a pull request.

use super::{Comparison, Difference, Placed};
use crate::model::RefKind;
use crate::verify::reading::{Kind, Phrases, Word};
use rustc_hash::FxHashMap;

static ISSUES: Phrases = Phrases::new("issue/issues/ticket/closes/fixes/resolves");
static REPORTS: Phrases = Phrases::new("bug/report/reported/filed/fix/close/tracked/tracks/tracking");
static REQUESTS: Phrases = Phrases::new("pr/prs|pull/merge request/requests");

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let mut drafted: FxHashMap<u64, Vec<(Placed<'_>, RefKind)>> = FxHashMap::default();
    for clause in comparison.draft() {
        for (number, stated, read) in mentions(&clause.words) {
            drafted.entry(number).or_default().push((clause, stated.unwrap_or(read)));
        }
    }
    // A bare number may be either kind, unless the source speaks of no issue at all.
    let unstated =
        (!comparison.source().any(|given| ISSUES.is_in(&given.words) || REPORTS.is_in(&given.words)))
            .then_some(RefKind::PullRequest);
    let mut found = Vec::new();
    for given in comparison.source() {
        for (number, stated, _) in mentions(&given.words) {
            let Some((kind, mut mentions)) =
                stated.or(unstated).and_then(|kind| Some((kind, drafted.remove(&number)?)))
            else {
                continue;
            };
            // The statements decide, and the headline only where they are silent.
            if mentions.iter().any(|(clause, _)| !clause.is_prose()) {
                mentions.retain(|(clause, _)| !clause.is_prose());
            }
            if !mentions.iter().any(|(_, other)| other.may_be(kind)) {
                found.push(Difference::new("reference", &given).against(&mentions[0].0));
            }
        }
    }
    found
}

/// Each `#N`, with the kind that the words before it or its list state, and the kind that brevity gives it.
fn mentions(words: &[Word]) -> Vec<(u64, Option<RefKind>, RefKind)> {
    let (mut found, mut stated, mut is_list) = (Vec::new(), None, false);
    for (index, word) in words.iter().enumerate() {
        match word.kind {
            Kind::Ref(reference) => {
                found.push((reference.first, stated, reference.kind));
                stated = stated.filter(|_| is_list);
            }
            _ if ISSUES.ends(&words[..=index]) => {
                (stated, is_list) = (Some(RefKind::Issue), word.text.ends_with('s'))
            }
            _ if REQUESTS.ends(&words[..=index]) => {
                (stated, is_list) = (Some(RefKind::PullRequest), word.text.ends_with('s'))
            }
            _ if matches!(word.plain(), "and" | ",") => {}
            _ => stated = None,
        }
    }
    found
}
