//! Whether one text denies what the other affirms.

use super::{Comparison, Difference, Placed};
use crate::verify::reading::Force;
use rustc_hash::FxHashMap;

pub fn check<'c>(comparison: &Comparison<'c>) -> Vec<Difference> {
    let given = Text::new(&comparison.source);
    let drafted = Text::new(&comparison.draft);
    let is_flipped = |one: Placed<'c>, other: Placed<'c>| {
        let shared = comparison.shared(one, other);
        let is_as_close = |rival| comparison.shared(rival, other) >= shared;
        let is_as_near = |rival: Placed<'_>| {
            rival.is_prose() == other.is_prose() && comparison.shared(one, rival) >= shared
        };
        // A denial is explained by a clause that is as close and agrees.
        let is_dropped =
            |stem: &'c str| !given.any(stem, false, is_as_close) && !drafted.any(stem, true, is_as_near);
        let is_added =
            |stem: &'c str| !given.any(stem, true, is_as_close) && !drafted.any(stem, false, is_as_near);
        shared >= one.stems.len().min(other.stems.len()).clamp(1, 2)
            && have_one_mood(one.force, other.force)
            && one.force != Force::Prohibition
            && !other.is_echo
            && !is_open(one)
            && !is_open(other)
            && (denials(one, other).any(is_dropped)
                || (comparison.is_origin(one, other) && denials(other, one).any(is_added)))
    };
    let difference = |one: Placed<'c>| {
        let other = comparison.draft().find(|&other| is_flipped(one, other))?;
        Some(Difference::new("polarity", &one).against(&other))
    };
    comparison.source().filter_map(difference).collect()
}

/// What follows "whether" is neither affirmed nor denied.
fn is_open(clause: Placed<'_>) -> bool {
    clause.words.iter().take(4).any(|word| word.text == "whether")
}

/// "It is not tested" does not contradict a promise to test it.
fn have_one_mood(one: Force, other: Force) -> bool {
    [Force::is_assertion, Force::is_directive, Force::is_conditional].iter().any(|has| has(one) && has(other))
}

/// The stems that `one` denies and `other` has, if `other` has no way of denying them.
fn denials<'c>(one: Placed<'c>, other: Placed<'c>) -> impl Iterator<Item = &'c str> {
    let may_deny = other.is_negative()
        || other.cites_rule
        || other.force == Force::Correction
        || other.implicit_denials.iter().any(|word| !one.implicit_denials.contains(word));
    let words = if may_deny || !one.has_negation { &[][..] } else { &one.clause.words };
    let heads =
        words.iter().filter(|word| word.is_negated && !word.is_value()).filter_map(|word| word.stems.first());
    heads.filter(move |stem| other.has(stem)).map(String::as_str)
}

/// The clauses in which each stem stands, apart for those that deny something and those that do not.
struct Text<'c>(FxHashMap<(&'c str, bool), Vec<Placed<'c>>>);

impl<'c> Text<'c> {
    fn new(clauses: &[Placed<'c>]) -> Self {
        let mut places: FxHashMap<_, Vec<Placed<'c>>> = FxHashMap::default();
        for &placed in clauses {
            for stem in &placed.clause.stems {
                places.entry((stem.as_str(), placed.is_negative())).or_default().push(placed);
            }
        }
        Self(places)
    }

    fn any(&self, stem: &'c str, is_denied: bool, test: impl Fn(Placed<'c>) -> bool) -> bool {
        self.0.get(&(stem, is_denied)).is_some_and(|clauses| clauses.iter().copied().any(test))
    }
}
