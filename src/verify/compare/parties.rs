//! Whether the same party decides, and has the same things.

use super::Difference;
use super::alignment::Given;
use crate::model::{Actor, Force, Word, Words};
use crate::verify::loss::MeaningKind;
use crate::verify::passage::Passage;
use crate::vocabulary::{Sense, Senses};

/// Words after a role among which its verb is looked for.
const REACH: usize = 4;
const ROLES: [Sense; 2] = [Sense::Owner, Sense::Coordinator];
/// Before the verb, these show that nothing has been decided.
const UNDECIDED: Senses = Senses::of(&[Sense::Negation, Sense::Pending, Sense::Need, Sense::Hedge]);

/// "The owner decided", where the draft gives no such author.
pub fn lost_author(given: Given<'_>) -> Option<Difference> {
    let clause = &given.point.clause;
    if clause.force.is_conditional() || clause.force == Force::Question {
        return None;
    }
    let words = &clause.words;
    let is_author =
        |&role: &Sense| (0..words.len()).any(|index| words[index].has(role) && decides(words, index));
    let Some(role) = ROLES.into_iter().find(is_author) else { return lost_name(given) };
    // What was decided may be in another sentence, so any mention that no other sentence explains will do.
    let is_kept = given.draft().any(|drafted| drafted.passage.has(role) && given.is_origin_of(drafted))
        || given.is_rendered_with(&[role])
        || given.has_spare(role);
    let near = given.repetitions().last().map(|drafted| drafted.passage);
    (!is_kept).then(|| given.differs(MeaningKind::Decision, near))
}

/// "Nuria decided", where the draft has neither the name nor a role that may be hers.
fn lost_name(given: Given<'_>) -> Option<Difference> {
    let words = &given.point.clause.words;
    let name = given.point.names.iter().find(|&&index| decides(words, index))?;
    let name = words[*name].entry.lemma?;
    let has_author = |passage: &Passage| {
        passage.has_author || passage.names(&name) || passage.cues.has_any(Senses::of(&ROLES))
    };
    let neighbours = given.with_neighbours(REACH, REACH);
    if neighbours.flat_map(Given::renderings).any(has_author) {
        return None;
    }
    let drafted = given.with_neighbours(1, 1).flat_map(Given::repetitions).last()?;
    Some(given.differs(MeaningKind::Decision, Some(drafted.passage)))
}

/// Whether the word at `index` is the subject of a word such as "decided".
fn decides(words: &[Word], index: usize) -> bool {
    let verb = words[index..].iter().take(1 + REACH).position(|word| word.has(Sense::Deciding));
    let Some(verb) = verb else { return false };
    // "The owner asked me to look" only says why the sender writes.
    let is_errand = words.get(index + verb + 1).is_some_and(|next| next.has(Sense::Sender));
    !is_errand && !words[index..index + verb].senses().has_any(UNDECIDED)
}

/// "You own it" has become `OWN me`, or the reverse.
pub fn changed_holder(given: Given<'_>) -> Option<Difference> {
    let [subject, verb, ..] = given.point.clause.content() else { return None };
    if !verb.has(Sense::Having) || !given.point.clause.states_fact() {
        return None;
    }
    let (own, other) = match subject {
        _ if subject.has(Sense::Sender) => (Actor::Sender, Actor::Recipient),
        _ if subject.has(Sense::Recipient) => (Actor::Recipient, Actor::Sender),
        _ => return None,
    };
    let is_handed_over = given.sentence.has(Sense::Sender) && given.sentence.has(Sense::Recipient);
    if is_handed_over || given.renderings().any(|passage| passage.holder == Some(own)) {
        return None;
    }
    let drafted = given.repetitions().find(|drafted| drafted.passage.holder == Some(other))?;
    Some(given.differs(MeaningKind::Owner, Some(drafted.passage)))
}
