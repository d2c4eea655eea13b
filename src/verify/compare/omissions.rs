//! A request, prohibition, question, commitment, warning or reservation that no statement keeps.

use super::Difference;
use super::alignment::{Drafted, Given};
use crate::model::{Actor, Force, Mode, Words};
use crate::verify::loss::MeaningKind;
use crate::verify::passage::Passage;
use crate::vocabulary::Sense::{self, *};
use crate::vocabulary::{Senses, Side, Tense, WordClass};

pub fn lost_directive(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if clause.has(Pleasantry) || !is_explicit(given) {
        return None;
    }
    let (kind, equivalents): (_, &[Sense]) = match clause.force {
        Force::Request => (MeaningKind::Request, &[Requesting, Permitting, Replying, Wondering, Need]),
        Force::Prohibition => (MeaningKind::Prohibition, &[Forbidding, Negation, Without, Only]),
        Force::Commitment => (MeaningKind::Commitment, &[Promising, Pending]),
        Force::Abstention => (MeaningKind::Commitment, &[WillNot, Forbidding, Negation, Without, Unchanged]),
        Force::Question => return lost_question(given),
        Force::Reply => return lost_reply(given),
        _ => return None,
    };
    if given.is_rendered_with(equivalents) {
        return contradiction(given);
    }
    for drafted in given.repetitions() {
        if let Some(kind) = reversal(given, drafted.passage) {
            return Some(given.differs(kind, Some(drafted.passage)));
        }
    }
    let is_lost = match clause.force {
        Force::Prohibition => !given.point.topics.is_empty() && !may_be_reworded(given),
        Force::Abstention => given.is_gone(1) && !given.has_spare(WillNot),
        Force::Request => given.is_gone(1) && !given.has_spare(Requesting) && !given.has_spare(Replying),
        // "I'll read it later" may go.
        _ => given.is_gone(3) && !given.has_spare(Promising),
    };
    is_lost.then(|| given.differs(kind, None))
}

/// A request that is kept in one place, such as the headline, and forbidden in another.
fn contradiction(given: Given<'_>) -> Option<Difference> {
    let forbids = |drafted: &&Drafted<'_>| {
        let is_unfounded = !drafted.origin_cues.has_any(Senses::of(&[Forbidding, Negation, Without, Only]));
        let is_same = given.shared_with(drafted.passage) == drafted.passage.topics.len();
        is_unfounded && is_same && reversal(given, drafted.passage) == Some(MeaningKind::Request)
    };
    let drafted = given.repetitions().find(forbids)?;
    Some(given.differs(MeaningKind::Request, Some(drafted.passage)))
}

/// Whether closed words leave no doubt of its force. Much else reads like a directive: "Next update at noon", "keys
/// expire and renew", "I tried and don't expect more", "it shouldn't be slow".
fn is_explicit(given: Given<'_>) -> bool {
    let (clause, content) = (&given.point.clause, given.point.clause.content());
    let opening = given.sentence.points.first().map_or(clause, |first| &first.clause);
    let is_polite = clause.has(Please) || clause.has(Requesting);
    match clause.force {
        Force::Request => {
            let has_object = content.get(1).is_some_and(|next| next.is_class(WordClass::Determiner));
            let is_imperative = has_object && !opening.force.is_assertion();
            given.point.topics.len() > 1 && (is_polite || is_imperative)
        }
        Force::Prohibition => {
            let may_be_own = opening.content().starts_with_sense(Sender) && !is_polite;
            let is_idle = clause.cues.has_any(Senses::of(&[AsItIs, Appearance, Doubt]));
            // "Four frames, all large, fail to load" has its subject in an earlier clause.
            let is_predicate =
                opening.force.is_assertion() && content.starts_with_sense(Negation) && !is_polite;
            !may_be_own && !is_idle && !is_predicate && !content.starts_with_sense(Courtesy)
        }
        // "I won't be there" foretells, and promises nothing.
        Force::Commitment | Force::Abstention => {
            clause.actor == Actor::Sender && !content.starts_with_sense(Link)
        }
        _ => true,
    }
}

/// "Do not change it" may become "it stays", and "do not guess" may become "ask".
fn may_be_reworded(given: Given<'_>) -> bool {
    let stays = given.is_rendered_with(&[Unchanged]) && !given.point.says(Unchanged);
    let is_spare = |drafted: &Drafted<'_>| {
        drafted.passage.has(Forbidding)
            && !drafted.origin_cues.has_any(Senses::of(&[Forbidding, Negation, Without]))
    };
    stays
        || given.draft().any(is_spare)
        || given.is_rendered_with(&[Requesting, Permitting, Need, Instead, Leaving])
}

fn lost_question(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if given.is_rendered_with(&[Wondering, Replying, Requesting, Hedge]) || given.has_spare(Wondering) {
        return None;
    }
    // "Why does it fail?" may only lead up to its answer.
    let may_be_rhetorical =
        clause.content().first().is_some_and(|first| first.is_class(WordClass::Subordinator));
    let asks_nothing = given.draft().all(|drafted| !drafted.passage.has(Wondering));
    let is_lost = given.is_gone(if may_be_rhetorical { 2 } else { 1 })
        || (asks_nothing && !may_be_rhetorical && !given.point.topics.is_empty());
    is_lost.then(|| given.differs(MeaningKind::Question, given.renderings().last()))
}

fn lost_reply(given: Given<'_>) -> Option<Difference> {
    let asks = |passage: &Passage| passage.has(Replying) || passage.has(Wondering) || passage.cites_rule;
    let is_kept = given.draft().any(|drafted| asks(drafted.passage)) || given.is_rendered_with(&[Requesting]);
    // "Let me know if anything is unclear" only closes a message.
    let is_formula = given.sentence.has(Condition) || given.sentence.has(Pleasantry);
    (!is_kept && !is_formula).then(|| given.differs(MeaningKind::Request, None))
}

/// What is lost if `drafted` repeats the clause with another force.
fn reversal(given: Given<'_>, drafted: &Passage) -> Option<MeaningKind> {
    let point = drafted.points.first()?;
    if point.head != given.point.head {
        return None;
    }
    match (given.point.clause.force, point.clause.force) {
        (Force::Request, Force::Prohibition) if !drafted.has(Condition) => Some(MeaningKind::Request),
        (Force::Prohibition, Force::Request | Force::Permission) if !drafted.has(Condition) => {
            Some(MeaningKind::Prohibition)
        }
        (Force::Request, Force::Commitment) | (Force::Commitment, Force::Request) => Some(MeaningKind::Owner),
        (Force::Commitment, Force::Done) => Some(MeaningKind::Commitment),
        _ => None,
    }
}

/// Background may be dropped. A warning may not, nor a check that was not made, nor one that is still running.
pub fn lost_claim(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if !clause.force.is_assertion() && !given.point.says(Caution) {
        return None;
    }
    if is_warned_of(given) {
        let is_lost = given.is_gone(2) && !given.has_spare(Caution) && !given.is_rendered_with(&[Caution]);
        return is_lost.then(|| given.differs(MeaningKind::Warning, None));
    }
    if clause.mode == Mode::Conditional {
        return None;
    }
    let is_unchecked =
        clause.words.iter().any(|word| word.is_negated && word.has(Inspect) && !word.has(Vague));
    let is_past = clause.force == Force::Done
        || clause.words.iter().any(|word| word.is_negated && word.entry.is_in_tense(Tense::Past));
    let is_undone = clause.is_denied() && is_past && clause.content().starts_with_sense(Sender);
    let is_running = given.point.sides.contains(&Side::RUNNING) && given.point.says(Unchanged);
    let is_lost = if is_unchecked || is_running { given.is_gone(1) } else { is_undone && given.is_gone(3) };
    let is_idle = clause.cues.has_any(Senses::of(&[Pleasantry, Reassuring, Need, WillNot]));
    // A bare "I didn't check" explains something else.
    let is_bare = given.point.topics.len() == 1 && clause.content().starts_with_sense(Sender);
    if !is_lost || is_bare || is_idle || given.is_rendered_with(&[Negation, Without, Hedge, Pending]) {
        return None;
    }
    Some(given.differs(MeaningKind::Claim, None))
}

/// Whether it has a word such as "careful", or follows a clause that has.
fn is_warned_of(given: Given<'_>) -> bool {
    given.with_neighbours(1, 0).any(|one| one.point.clause.has(Caution))
}
