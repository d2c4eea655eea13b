//! A clause that the draft repeats without its condition, deadline, hedge or "only".

use super::Difference;
use super::alignment::Given;
use crate::model::{Clause, Force, Words};
use crate::verify::loss::MeaningKind;
use crate::vocabulary::Sense::{self, *};
use crate::vocabulary::{Axis, Tense, WordClass};

/// Clauses on each side of a condition in which a draft may have kept it.
const REACH: usize = 3;

/// A request, permission, prohibition or commitment is repeated with nothing of its condition.
pub fn lost_condition(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    let is_binding = match clause.force {
        Force::Condition => !given.point.topics.is_empty(),
        Force::Timing => is_awaited(clause) && given.is_gone(2),
        _ => false,
    };
    if !is_binding || clause.has(Pleasantry) || given.has_spare(Condition) {
        return None;
    }
    // Numbered steps keep "once" and "until", and no "if".
    let is_about_time = clause.has(Timing) || clause.has(Deadline);
    let is_kept = |one: Given<'_>| {
        one.is_rendered_with(&[Condition, Timing, IdleCondition, Wondering])
            || (is_about_time && one.is_rendered_with(&[Earlier]))
    };
    if given.with_neighbours(REACH, REACH).any(is_kept) {
        return None;
    }
    let governed = given.with_neighbours(1, 1).filter(|one| !one.point.clause.force.is_conditional());
    let repeated = governed.flat_map(Given::repetitions).map(|drafted| drafted.passage);
    // A statement that has a word of the condition may have all of it, as in "retry on timeout".
    let near =
        repeated.filter(|passage| passage.directs()).last().filter(|near| given.shared_with(near) == 0)?;
    Some(given.differs(MeaningKind::Condition, Some(near)))
}

/// "When it has merged" is still to come, and "when I tried" is not.
fn is_awaited(timing: &Clause) -> bool {
    let has_auxiliary = timing.words.iter().any(|word| word.is_class(WordClass::Auxiliary));
    let is_past = !has_auxiliary && timing.words.iter().any(|word| word.entry.is_in_tense(Tense::Past));
    timing.content().starts_with_sense(Future) && !is_past && !timing.has(Former)
}

/// "By Friday", where the draft names no such day and gives no date of its own.
pub fn lost_deadline(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if clause.force.is_assertion() {
        return None;
    }
    let deadlines = clause.words.windows(2).filter(|pair| pair[0].has(Deadline));
    let day = deadlines.filter_map(|pair| pair[1].side()).find(|side| side.axis == Axis::Day)?;
    let is_named = given.draft_takes(day);
    let is_dated = given.is_rendered_with(&[Number]) && !given.sentence.has(Number);
    if is_named || is_dated {
        return None;
    }
    let drafted = given.repetitions().last()?;
    Some(given.differs(MeaningKind::Condition, Some(drafted.passage)))
}

pub fn lost_hedge(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if !clause.has(Doubt) || !clause.force.is_assertion() {
        return None;
    }
    if given.is_rendered_with(&[Hedge, Doubt, Appearance, About, Wondering, Need]) || given.has_spare(Hedge) {
        return None;
    }
    let mut repeated = given.repetitions().map(|drafted| drafted.passage);
    let near = repeated.find(|passage| passage.points.iter().any(|point| point.clause.states_fact()))?;
    Some(given.differs(MeaningKind::Qualifier, Some(near)))
}

/// "Only", "about 40" or "at most 40".
pub fn lost_limit(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    let (sense, equivalents): (_, &[Sense]) = if is_restricted(given) {
        (Only, &[Only, Instead, AtMost, Forbidding, Negation, Without])
    } else if clause.has(Estimate) {
        (About, &[About, Hedge, AtMost, AtLeast])
    } else if clause.has(Bound) {
        (Bound, &[AtMost, AtLeast, Only, Negation, Forbidding])
    } else {
        return None;
    };
    if given.is_rendered_with(equivalents) || given.has_spare(sense) {
        return None;
    }
    let drafted = given.repetitions().last()?;
    Some(given.differs(MeaningKind::Qualifier, Some(drafted.passage)))
}

/// "Only" sets a scope in what is asked, allowed, promised or checked. In "it only looked random" it sets none.
fn is_restricted(given: Given<'_>) -> bool {
    let clause = &given.point.clause;
    let Some(index) = clause.words.iter().position(|word| word.has(Restriction)) else { return false };
    let next = clause.words.get(index + 1);
    // "Only 3" is as many as "3", and "only then" gives an order.
    let is_idle = next.is_some_and(|next| next.has(Number) || next.has(Earlier));
    if is_idle || clause.is_denied() || clause.force.is_conditional() || clause.has(FalseNegation) {
        return false;
    }
    clause.force == Force::Done
        || next.is_some_and(|next| next.is_class(WordClass::Preposition))
        || given.repetitions().any(|drafted| drafted.passage.directs())
}
