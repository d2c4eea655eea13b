//! The one comparison of two clauses.

use super::terms::{Stance, Terms};

/// How far one clause says what another does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    /// It has the other's verb, all of its things, and one of its pull requests if both name any.
    Same,
    /// It speaks of the same, and denies it or gives the opposite.
    Opposed,
    /// It repeats this many of the other's things, or only its verb or a pull request.
    Overlap(usize),
    Unrelated,
}

/// How far `later` says what `earlier` does. It may say more.
pub fn compare(earlier: &Terms, later: &Terms) -> Match {
    let shared = earlier.shared_with(later);
    let has_verb = earlier.verb.is_some_and(|verb| later.names(verb));
    let has_target = earlier.shares_target_with(later);
    if shared == 0 && !has_verb && !has_target {
        return Match::Unrelated;
    }
    if earlier.is_denied != later.is_denied || takes_other_side(earlier, later) {
        return Match::Opposed;
    }
    let is_elsewhere = !earlier.targets.is_empty() && !later.targets.is_empty() && !has_target;
    let is_whole = shared == earlier.things.len() && (has_verb || earlier.verb.is_none()) && !earlier.is_cut;
    if is_whole && !is_elsewhere { Match::Same } else { Match::Overlap(shared) }
}

/// "Delete new bucket" for "delete old bucket". "Replace the old key with a new one" has both sides.
fn takes_other_side(earlier: &Terms, later: &Terms) -> bool {
    let is_opposed = |own: &Stance| {
        let is_of_same_thing = |other: &Stance| {
            let is_bare = own.neighbours == [None; 2] && other.neighbours == [None; 2];
            is_bare || own.neighbours.iter().any(|thing| thing.is_some() && other.neighbours.contains(thing))
        };
        let opposes = |other: &Stance| other.side.excludes(own.side) && is_of_same_thing(other);
        later.stances.iter().any(opposes) && later.stances.iter().all(|other| other.side != own.side)
    };
    earlier.stances.iter().any(is_opposed)
}
