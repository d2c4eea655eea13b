//! Whether what the draft repeats has kept its "only", "probably" or "about".

use super::{Comparison, Difference, Placed};
use crate::verify::reading::{Force, Qualifier, Word};
use std::cmp::Ordering;

pub fn check<'c>(comparison: &Comparison<'c>) -> Vec<Difference> {
    let difference = |given: Placed<'c>| {
        let binding = (0..given.words.len()).filter_map(|index| binding_qualifier(given, index));
        let mut lost = binding.filter(|&qualifier| !is_kept(comparison, given, qualifier));
        // "My hunch is that …" qualifies the clauses after it, and "but only on Linux" those before.
        let (qualifier, is_contrast) =
            (lost.next()?, given.words.iter().take(2).any(|word| word.text == "but"));
        let mut governed =
            comparison.sentence_of(given).iter().filter(|other| match other.index.cmp(&given.index) {
                Ordering::Less => is_contrast,
                Ordering::Equal => true,
                Ordering::Greater => qualifier == Qualifier::Doubt && other.force == given.force,
            });
        let drafted = governed.find_map(|&other| repetition(comparison, other))?;
        Some(Difference::new("qualifier", &given).against(&drafted))
    };
    comparison.source().filter(|given| !given.qualifiers.is_empty()).filter_map(difference).collect()
}

/// Many words can keep a qualifier that are too often idle to demand one.
fn binding_qualifier(given: Placed<'_>, index: usize) -> Option<Qualifier> {
    let word = &given.words[index];
    let next = given.words.get(index + 1).map_or("", Word::plain);
    let is_idle = match word.qualifier? {
        Qualifier::Doubt => {
            !given.force.is_assertion()
                || matches!(word.plain(), "should" | "would" | "expect" | "expected" | "possible" | "not")
                || word.text.starts_with("un")
                || (word.text == "could" && next == "not")
        }
        Qualifier::Only => {
            given.force.is_conditional()
                || given.force == Force::Prohibition
                || matches!(next, "then" | "because" | "just")
        }
        Qualifier::AtLeast | Qualifier::AtMost => {
            matches!(word.plain(), "min" | "max" | "cap" | "minimum" | "maximum" | "within")
        }
        Qualifier::Part => {
            matches!(word.plain(), "some" | "flaky") || (index > 0 && given.words[index - 1].text == "the")
        }
        Qualifier::NotYet => word.text == "so" || !given.has_negation,
        Qualifier::About | Qualifier::ForNow => false,
    };
    word.qualifier.filter(|_| !is_idle && given.force != Force::Question)
}

/// The clause that repeats most of `given`. What the draft leaves out altogether needs no qualifier.
fn repetition<'c>(comparison: &Comparison<'c>, given: Placed<'c>) -> Option<Placed<'c>> {
    let close = comparison.draft().filter(|&drafted| {
        comparison.are_close(given, drafted)
            || (drafted.stems.len() < 3 && comparison.is_origin(given, drafted))
    });
    close.max_by_key(|&drafted| comparison.shared(given, drafted))
}

fn is_kept(comparison: &Comparison<'_>, given: Placed<'_>, qualifier: Qualifier) -> bool {
    let stands_in = |drafted: Placed<'_>| match qualifier {
        Qualifier::Doubt => drafted.force == Force::Question && comparison.are_close(given, drafted),
        Qualifier::Only => drafted.force == Force::Prohibition || drafted.cites_rule,
        Qualifier::NotYet => {
            matches!(drafted.force, Force::Commitment | Force::Condition)
                || drafted.sides.iter().any(|side| side.is_adverse())
        }
        Qualifier::ForNow => {
            drafted.force == Force::Condition || drafted.qualifiers.contains(&Qualifier::NotYet)
        }
        _ => false,
    };
    comparison.draft().any(|drafted| drafted.qualifiers.contains(&qualifier) || stands_in(drafted))
}
