//! Whether the draft gives another answer than the source: green for red, before for after, minutes for seconds.

use super::{Comparison, Difference, Placed};
use crate::verify::reading::{Axis, Force, Kind, Side, distinct};

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let sides = |clauses: &[Placed<'_>]| distinct(clauses.iter().flat_map(|clause| &clause.sides).copied());
    let (given_sides, drafted_sides) = (sides(&comparison.source), sides(&comparison.draft));
    let cites_rule = comparison.cites_rule();
    let difference = |given: Placed<'_>, side: Side| {
        let is_rival = |drafted: &Placed<'_>| {
            let is_new = |other: &Side| {
                is_same_question(given, side, *other)
                    && (side.axis == Axis::Sequence || !given_sides.contains(other))
            };
            drafted.sides.iter().any(is_new)
                && !drafted.sides.contains(&side)
                && answers_same(comparison, given, *drafted, side)
        };
        // Beside the source's own state, another may be about something else.
        let is_stated = |drafted: Placed<'_>| !drafted.is_prose() && drafted.sides.contains(&side);
        let is_kept = side.axis.is_status()
            && given.force.is_assertion()
            && comparison.draft().any(|drafted| drafted.force.is_assertion() && is_stated(drafted));
        let lost = Difference::new(kind_of(side.axis), &given);
        match comparison
            .draft()
            .filter(|drafted| !drafted.is_echo || side.axis == Axis::Sequence)
            .find(is_rival)
            .filter(|_| !is_kept)
        {
            Some(rival) => Some(lost.against(&rival)),
            None => (!cites_rule && !drafted_sides.contains(&side) && must_be_told(comparison, given, side))
                .then_some(lost),
        }
    };
    comparison
        .source()
        .filter_map(|given| given.sides.iter().find_map(|&side| difference(given, side)))
        .collect()
}

/// A wait for a merge is not a wait for green checks.
fn is_same_question(given: Placed<'_>, side: Side, other: Side) -> bool {
    let are_states = other.axis != side.axis && side.axis.is_status() && other.axis.is_status();
    side.excludes(other) || (given.force.is_conditional() && are_states)
}

fn kind_of(axis: Axis) -> &'static str {
    match axis {
        Axis::Outcome | Axis::Conflict | Axis::Stage => "status",
        Axis::Role => "owner",
        Axis::Day | Axis::Sequence => "condition",
        Axis::Unit => "number",
        Axis::Opposites(_) => "polarity",
    }
}

/// Whether two clauses speak of the same thing, so that their answers should agree.
fn answers_same(comparison: &Comparison<'_>, given: Placed<'_>, drafted: Placed<'_>, side: Side) -> bool {
    let are_both = |test: fn(Force) -> bool| test(given.force) && test(drafted.force);
    // The two answers count as one more word in common.
    let shorter = given.stems.len().min(drafted.stems.len()).min(8);
    let are_paired =
        (comparison.shared(given, drafted) + 1) * 2 > shorter && comparison.is_origin(given, drafted);
    match side.axis {
        Axis::Outcome | Axis::Conflict | Axis::Stage => {
            are_both(Force::is_assertion)
                || (are_both(Force::is_conditional) && comparison.shared(given, drafted) > 0)
        }
        Axis::Role => true,
        Axis::Sequence => are_paired && is_plain_order(given) && is_plain_order(drafted),
        Axis::Day | Axis::Unit => comparison.is_origin(given, drafted),
        Axis::Opposites(_) => {
            are_paired && (given.force == Force::Prohibition) == (drafted.force == Force::Prohibition)
        }
    }
}

/// "Wait until x" is "go on after x", so only `before` and `after` themselves are compared.
fn is_plain_order(clause: Placed<'_>) -> bool {
    clause.words.first().is_some_and(|word| matches!(word.plain(), "before" | "after"))
}

/// Whether it is a state that keeps a pull request from merging.
fn must_be_told(comparison: &Comparison<'_>, given: Placed<'_>, side: Side) -> bool {
    let mut words = super::words_of(comparison.sentence_of(given));
    side.is_adverse()
        && given.force == Force::Claim
        && words.any(|word| {
            matches!(word.kind, Kind::Ref(_)) || matches!(word.plain(), "ci" | "pr" | "check" | "checks")
        })
}
