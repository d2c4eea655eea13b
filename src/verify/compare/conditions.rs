//! Whether each condition is kept, with all its parts and its deadline.

use super::{Comparison, Difference, Placed, words_of};
use crate::verify::reading::{Axis, Force, Form, Word};

/// Conditions of the draft that are tried as a paraphrase of one.
const MAX_SPARES: usize = 32;

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (mut found, mut open) = (lost_deadlines(comparison), Vec::new());
    let drafted = || comparison.draft().filter(|drafted| drafted.force.is_conditional());
    let mut is_taken = vec![false; comparison.draft.len()];
    for given in comparison.source().filter(|given| given.force.is_conditional()) {
        let is_free = |drafted: &Placed<'_>| {
            comparison.shared(given, *drafted) > 0
                && (given.force == Force::Timing || !is_taken[drafted.index])
        };
        let best = drafted().filter(is_free).max_by_key(|&drafted| {
            (
                !drafted.is_prose(),
                comparison.shared(given, drafted),
                !drafted.is_echo,
                !is_taken[drafted.index],
            )
        });
        match best {
            Some(best) => {
                is_taken[best.index] = true;
                if !given.is_optional && loses_part(comparison, given, best) {
                    found.push(Difference::new("condition", &given).against(&best));
                }
            }
            None if given.is_optional => {}
            None => open.push(given),
        }
    }
    let is_sequenced =
        comparison.draft().any(|drafted| drafted.form == Form::Step || drafted.ranks.len() > 1);
    for given in open {
        let is_cited = |drafted: Placed<'_>| drafted.cites_rule && comparison.are_close(given, drafted);
        let is_alike = |drafted: &Placed<'_>| {
            !drafted.is_prose() && (drafted.force == Force::Condition || is_about_time(given))
        };
        let is_spare =
            |drafted: &Placed<'_>| !is_taken[drafted.index] && governs_same(comparison, given, *drafted);
        match drafted().filter(is_alike).take(MAX_SPARES).find(is_spare) {
            Some(paraphrase) => is_taken[paraphrase.index] = true,
            None if is_about_time(given) && (is_sequenced || has_deadline(comparison, given)) => {}
            None if comparison.draft().any(is_cited) => {}
            None => found.push(Difference::new("condition", &given)),
        }
    }
    found
}

/// Whether the statement that has `drafted` comes from the sentence that has `given`, or from no other.
fn governs_same(comparison: &Comparison<'_>, given: Placed<'_>, drafted: Placed<'_>) -> bool {
    let governed = comparison.draft().find(|statement| statement.span == drafted.sentence);
    governed.is_none_or(|statement| {
        let sentence = comparison.sentence_of(given);
        comparison.best_of_draft[statement.index] < 2
            || sentence.iter().any(|&other| comparison.is_origin(other, statement))
    })
}

fn is_about_time(given: Placed<'_>) -> bool {
    given.force == Force::Timing || given.sides.iter().any(|side| side.axis == Axis::Sequence)
}

/// "before Friday" may become `by Friday`.
fn has_deadline(comparison: &Comparison<'_>, given: Placed<'_>) -> bool {
    let has_by = |drafted: Placed<'_>| drafted.words.iter().any(|word| word.text == "by");
    comparison.draft().any(|drafted| comparison.shared(given, drafted) > 0 && has_by(drafted))
}

/// Whether `drafted` has `or` for `and`, or the draft has nothing of one of the joined parts.
fn loses_part(comparison: &Comparison<'_>, given: Placed<'_>, drafted: Placed<'_>) -> bool {
    let joints =
        |clause: Placed<'_>| ["and", "or"].map(|joint| clause.words.iter().any(|word| word.text == joint));
    let is_rejoined = matches!(
        (joints(given), joints(drafted)),
        ([true, false], [false, true]) | ([false, true], [true, false])
    );
    let is_lost = |part: &[Word]| {
        let stems = || part.iter().flat_map(|word| &word.stems);
        let mut conditions =
            comparison.draft().filter(|other| other.force.is_conditional() && !other.is_prose());
        stems().count() > 1 && !conditions.any(|other| stems().any(|stem| other.has(stem)))
    };
    let is_joined = joints(given).contains(&true) && !joints(drafted).contains(&true) && !drafted.is_prose();
    (is_rejoined && given.has_negation == drafted.has_negation)
        || (is_joined && given.words.split(|word| matches!(word.plain(), "and" | "or")).any(is_lost))
}

/// A day that bounds an obligation, and that the draft never names.
fn lost_deadlines(comparison: &Comparison<'_>) -> Vec<Difference> {
    let named: Vec<_> = comparison.draft().flat_map(|drafted| &drafted.clause.sides).collect();
    // The draft may give a date for the day.
    let is_date = |word: &Word| word.text.len() == 5 && word.text.as_bytes()[2] == b'-';
    let has_date = words_of(&comparison.draft).any(is_date) && !words_of(&comparison.source).any(is_date);
    let binds = |given: &Placed<'_>| {
        let is_obligation =
            given.force.is_directive() || given.force.is_conditional() || given.force == Force::Reply;
        is_obligation
            && !has_date
            && (given.force == Force::Reply
                || comparison.draft().any(|drafted| comparison.shared(*given, drafted) > 0))
    };
    let lacks_day =
        |given: &Placed<'_>| given.sides.iter().any(|side| side.axis == Axis::Day && !named.contains(&side));
    comparison
        .source()
        .filter(lacks_day)
        .filter(binds)
        .map(|given| Difference::new("condition", &given))
        .collect()
}
