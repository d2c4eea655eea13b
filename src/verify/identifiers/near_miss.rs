//! Finds what a draft has in the place of an identifier that it lost.

use super::find::{Identifier, KEPT_SHA_DIGITS, Kind};

const MAX_CANDIDATES: usize = 500;
/// An edit distance costs the product of two lengths, so a long identifier gets fewer candidates.
const MAX_CELLS: usize = 1 << 20;

/// What the draft has, and the source does not, that is closest to a lost identifier.
pub fn near_miss(source: &str, lost: &Identifier, carried: &str, offered: &[Identifier]) -> Option<String> {
    let wanted = Some(lost.core.of(source)).filter(|wanted| wanted.len() <= 400)?;
    let wanted = if lost.kind == Kind::Sha {
        &wanted[..wanted.len().min(KEPT_SHA_DIGITS)]
    } else {
        wanted.trim_start_matches([':', '~'])
    };
    let is_alike = |kind| {
        kind == lost.kind || [kind, lost.kind].iter().all(|kind| matches!(kind, Kind::Path | Kind::Branch))
    };
    let tolerance = match lost.kind {
        Kind::Ref | Kind::Line | Kind::Number => usize::from(wanted.len() > 1),
        _ => wanted.chars().count() / 3,
    };
    let is_comparable =
        |one: &&Identifier| is_alike(one.kind) && one.core.len() <= 400.min(wanted.len() * 2 + 8);
    let candidates =
        offered.iter().filter(is_comparable).take(MAX_CANDIDATES.min(MAX_CELLS / (wanted.len() + 1).pow(2)));
    let distances = candidates.map(|one| {
        let core = one.core.of(carried).trim_start_matches([':', '~']);
        (strsim::osa_distance(wanted, core), one.span.of(carried))
    });
    distances.min().filter(|&(distance, _)| distance <= tolerance).map(|(_, shown)| shown.to_owned())
}
