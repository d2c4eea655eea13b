//! A statement that says the opposite of the clause that it repeats.

use super::Difference;
use super::alignment::{Drafted, Given};
use crate::model::{Force, Words};
use crate::verify::loss::MeaningKind;
use crate::verify::passage::{Passage, Point, Topics};
use crate::vocabulary::Sense::*;
use crate::vocabulary::{Axis, Lemma, Senses, Side, WordClass};

/// Clauses on each side of a denial that may affirm the same word.
const REACH: usize = 3;
/// The ways in which a text may deny something.
const DENIALS: Senses =
    Senses::of(&[Negation, Without, Failure, Lack, Pending, Need, Only, Unchanged, Former]);

/// One text denies a word that the other states as a fact, with no sign of a denial near it.
pub fn changed_polarity(given: Given<'_>) -> Option<Difference> {
    if !given.point.clause.force.is_assertion() {
        return None;
    }
    // "Skipped" may stand for "did not run", but not for "did not skip".
    let mut signs = DENIALS;
    if given.point.clause.words.iter().any(|word| word.is_negated && word.has(Lack)) {
        signs.remove(Lack);
    }
    let is_dropped = |topic: &&Lemma| {
        let mut mentions = given.drafted_renderings().filter(|drafted| drafted.passage.names(topic));
        !mentions.any(|drafted| given.may_give(drafted, signs)) && !is_affirmed_in_source(given, topic)
    };
    let dropped: Topics = given.point.denied.iter().filter(is_dropped).copied().collect();
    let is_reversed = |drafted: &&Drafted<'_>| {
        drafted.passage.points.iter().any(|point| {
            if given.point.clause.is_denied() {
                // A new word may be the denial, unless it only names what a check ran on.
                let is_verbatim = given.explains(point) || point.clause.force == Force::Check;
                return is_verbatim && denials(given.point, point).any(|topic| dropped.contains(topic));
            }
            let may_be_added = point.clause.force.is_assertion() && !drafted.origin_cues.has_any(DENIALS);
            may_be_added && denials(point, given.point).next().is_some()
        })
    };
    let drafted = given.repetitions().find(is_reversed)?;
    Some(given.differs(MeaningKind::Polarity, Some(drafted.passage)))
}

/// What `one` denies and `other` states.
fn denials<'a>(one: &'a Point, other: &'a Point) -> impl Iterator<Item = &'a Lemma> {
    let are_opposed = one.clause.is_denied() && other.clause.states_fact();
    // In "a, not b" the rest of the clause holds, and only a value is denied.
    let is_contrast = one.clause.lead > 0 && one.clause.content().starts_with_sense(Negation);
    one.denied.iter().filter(move |topic| are_opposed && !is_contrast && other.topics.contains(topic))
}

/// "It fails on Linux, and does not fail on macOS."
fn is_affirmed_in_source(given: Given<'_>, topic: &Lemma) -> bool {
    let mut points = given.with_neighbours(REACH, REACH).map(|one| one.point);
    points.any(|point| point.topics.contains(topic) && !point.denied.contains(topic))
}

/// "Please disable it" has become `DO enable`.
pub fn changed_verb(given: Given<'_>) -> Option<Difference> {
    let side_of = |point: &Point| {
        let verb = point.clause.content().first().filter(|verb| verb.entry.action.is_some())?;
        verb.side().filter(|side| side.axis == Axis::Opposites && point.clause.force == Force::Request)
    };
    let side = side_of(given.point)?;
    if given.renderings().any(|passage| passage.sides.contains(&side)) {
        return None;
    }
    let is_opposed = |drafted: &&Drafted<'_>| {
        let other = drafted.passage.points.first().and_then(side_of);
        other.is_some_and(|other| other.excludes(side) && !drafted.origin_sides.contains(&other))
    };
    let drafted = given.variations().find(is_opposed)?;
    Some(given.differs(MeaningKind::Polarity, Some(drafted.passage)))
}

/// "Red" has become "green", or "draft" is gone.
pub fn changed_status(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    let is_running = clause.force.is_assertion() && given.point.sides.contains(&Side::RUNNING);
    if clause.is_denied() || !(clause.states_fact() || is_running) {
        return None;
    }
    let is_status = |side: &&Side| matches!(side.axis, Axis::Outcome | Axis::Conflict | Axis::Stage);
    for &side in given.point.sides.iter().filter(is_status) {
        if given.renderings().any(|passage| passage.sides.contains(&side) || passage.cites_rule) {
            continue;
        }
        let near = rival(given, side);
        // A pull request that is not called a draft is taken to be open for review.
        let is_undrafted = side == Side::DRAFT && given.sentence.has_reference && !given.draft_takes(side);
        if near.is_some() || is_undrafted {
            return Some(given.differs(MeaningKind::Status, near));
        }
    }
    None
}

/// A statement of another status than `side`, which it has not got from the source.
fn rival<'a>(given: Given<'a>, side: Side) -> Option<&'a Passage> {
    // "Waiting" and "pending" are said of much else than checks.
    let mut repetitions = given.repetitions().filter(|_| side != Side::RUNNING);
    let repeated =
        repetitions.find(|one| others(one.passage, side).any(|other| !one.origin_sides.contains(&other)));
    // Only at the end of its clause is "passing" or "works" sure to be a result.
    let last =
        given.point.clause.words.iter().rfind(|word| !word.is_mark() && !word.is_class(WordClass::Adverb));
    let is_result = last.is_some_and(|last| last.side() == Some(side));
    if repeated.is_some() || !is_result || given.draft_takes(side) {
        return repeated.map(|drafted| drafted.passage);
    }
    // "They failed" shares no word with its statement, but each text may have a status that the other has nowhere.
    let mut passages = given.draft().map(|drafted| drafted.passage);
    passages.find(|passage| others(passage, side).any(|other| !given.source_takes(other)))
}

/// The statuses that a statement asserts and `side` excludes. "0 failures" asserts none.
fn others(passage: &Passage, side: Side) -> impl Iterator<Item = Side> {
    let facts = passage.points.iter().filter(|point| point.clause.states_fact() && !passage.has(Without));
    facts.flat_map(|point| &point.sides).copied().filter(move |other| other.excludes(side))
}
