//! Finds what a draft has in the place of an identifier that it lost.

use super::find::find;
use super::{DraftIndex, Identifier};
use crate::dictionary::Dictionary;
use crate::verify::loss::IdentifierKind as Kind;
use rustc_hash::FxHashSet;

/// The digits of a commit that a draft has as a rule.
const SHA_DIGITS: usize = 9;
/// An edit distance costs the product of two lengths. This much is spent on one draft.
const MAX_CELLS: usize = 1 << 25;
/// What looking at any candidate costs.
const CELLS_PER_CANDIDATE: usize = 64;

/// The identifiers that the draft has and the source does not.
pub struct NearMisses {
    text: String,
    offered: Vec<Identifier>,
    cells: usize,
}

impl NearMisses {
    pub fn new(source: &str, wanted: &[Identifier], index: &DraftIndex, dictionary: &Dictionary) -> Self {
        let text = index.text.replace('\n', "\n\n");
        let in_source: FxHashSet<&str> = wanted.iter().map(|one| compared(one, source)).collect();
        let mut offered = find(&text, dictionary, true);
        offered.retain(|one| !in_source.contains(compared(one, &text)));
        Self { text, offered, cells: 0 }
    }

    pub fn closest(&mut self, source: &str, lost: &Identifier) -> Option<String> {
        let wanted = compared(lost, source);
        let tolerance = match lost.kind {
            Kind::Ref | Kind::Line | Kind::Number | Kind::Time => usize::from(wanted.len() > 1),
            Kind::Command if wanted.contains(' ') => wanted.len() * 2 / 5,
            _ => wanted.chars().count() / 3,
        };
        let mut best: Option<(usize, &str)> = None;
        for one in &self.offered {
            let other = compared(one, &self.text);
            let is_comparable = are_alike(one.kind, lost.kind) && other.len() <= wanted.len() * 2 + 8;
            self.cells += CELLS_PER_CANDIDATE + if is_comparable { wanted.len() * other.len() } else { 0 };
            if self.cells > MAX_CELLS {
                break;
            }
            if is_comparable {
                let found = (strsim::osa_distance(wanted, other), one.span.of(&self.text));
                best = best.into_iter().chain([found]).min();
            }
        }
        best.filter(|&(distance, _)| distance <= tolerance).map(|(_, shown)| shown.to_owned())
    }
}

fn compared<'t>(identifier: &Identifier, text: &'t str) -> &'t str {
    let core = identifier.core.of(text);
    match identifier.kind {
        Kind::Sha => core.get(..SHA_DIGITS).unwrap_or(core),
        _ => core.trim_start_matches([':', '~']),
    }
}

fn are_alike(one: Kind, other: Kind) -> bool {
    one == other || [one, other].iter().all(|kind| matches!(kind, Kind::Path | Kind::Branch))
}
