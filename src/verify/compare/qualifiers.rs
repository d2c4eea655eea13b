//! A clause that the draft repeats without its condition, deadline, hedge or "only".

use super::Difference;
use super::alignment::{Drafted, Given};
use crate::model::{Clause, Force, Words};
use crate::verify::loss::MeaningKind;
use crate::verify::passage::Passage;
use crate::vocabulary::Sense::{self, *};
use crate::vocabulary::{Axis, Tense, WordClass};

/// Clauses on each side of a condition in which a draft may have kept it.
const REACH: usize = 3;

/// An instruction has lost its condition, or is gone with it. What a mere claim depends on may go.
pub fn lost_condition(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    // What follows "otherwise" is a consequence.
    let is_idle = clause.has(Pleasantry) || clause.content().starts_with_sense(Anaphor);
    if !clause.force.is_conditional()
        || given.point.topics.is_empty()
        || is_idle
        || given.has_spare(Condition)
    {
        return None;
    }
    let is_instruction = given.with_neighbours(1, 1).any(|one| one.point.clause.force.is_directive());
    let is_awaited =
        is_instruction || given.with_neighbours(1, 1).any(|one| one.point.clause.force == Force::Reply);
    if clause.force == Force::Timing && (!is_awaited || is_past(clause)) {
        return None;
    }
    // A strict condition is not kept by another one, and counts even where nothing of its sentence is left.
    let is_strict = is_instruction && clause.force == Force::Condition;
    if is_strict && given.is_gone(3) {
        return Some(given.differs(MeaningKind::Condition, None));
    }
    if may_be_kept(given) {
        return None;
    }
    // In "…, but do that only after the merge", what is governed stands further back.
    let is_pronoun = given.with_neighbours(1, 0).any(|one| one.point.topics.is_empty());
    let governed = given.with_neighbours(1 + usize::from(is_pronoun), 1);
    let governed = governed.filter(|one| !one.point.clause.force.is_conditional());
    let repeated: Vec<&Passage> =
        governed.flat_map(Given::repetitions).map(|drafted| drafted.passage).collect();
    let Some(near) = repeated.into_iter().rfind(|near| is_awaited || clause.has(Only) || near.directs())
    else {
        return (is_strict && given.is_gone(1)).then(|| given.differs(MeaningKind::Condition, None));
    };
    // An `ELSE` keeps "if it is lower" with none of its words.
    if near.has(Condition) {
        return None;
    }
    // A statement that has a word of the condition may have all of it, as in "retry on timeout".
    let has_word = given.point.wording.iter().any(|topic| near.names(topic));
    let is_lost = !has_word && given.shared_with(near) * 2 < given.point.topics.len();
    is_lost.then(|| given.differs(MeaningKind::Condition, Some(near)))
}

/// Whether what renders a condition, or a clause near it, has a condition of its own.
fn may_be_kept(condition: Given<'_>) -> bool {
    // Numbered steps keep "once" and "until", and no "if".
    let is_about_time = condition.point.clause.has(Timing) || condition.point.clause.has(Deadline);
    // An arrow has many uses, so something beside it must be able to stand for the condition.
    let is_timed = |drafted: &Drafted<'_>| {
        drafted.passage.has(Timing) && (drafted.is_reworded || condition.shared_with(drafted.passage) > 0)
    };
    condition.with_neighbours(REACH, REACH).any(|one| {
        one.is_rendered_with(&[Condition, IdleCondition, Wondering])
            || one.drafted_renderings().any(is_timed)
            || (is_about_time && one.is_rendered_with(&[Earlier]))
    })
}

/// "When I tried" is over, and "when it has merged" is still to come.
fn is_past(timing: &Clause) -> bool {
    let has_auxiliary = timing.words.iter().any(|word| word.is_class(WordClass::Auxiliary));
    timing.has(Former)
        || (!has_auxiliary && timing.words.iter().any(|word| word.entry.is_in_tense(Tense::Past)))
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
    // "But only on Linux" restricts the clause before it.
    let is_fragment = sense == Only && clause.words[..clause.lead].senses().has(Restriction);
    let near = given.with_neighbours(usize::from(is_fragment), 0).flat_map(Given::repetitions).last();
    let has_moved = given.with_neighbours(REACH, REACH).any(|one| one.is_rendered_with(&[Only]));
    let is_lost = near.is_some() || (sense == Only && given.is_gone(2) && !has_moved);
    is_lost.then(|| given.differs(MeaningKind::Qualifier, near.map(|drafted| drafted.passage)))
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
        || next.is_none_or(|next| next.is_mark() || next.is_class(WordClass::Preposition))
        || given.repetitions().any(|drafted| drafted.passage.directs())
}
