//! A clause's mode and polarity, from its force and its own words.

use super::types::{Clause, Force, Mode, Polarity};
use super::word::{Word, Words};
use crate::model::Actor;
use crate::text::Span;
use crate::vocabulary::{Sense, Senses};

/// The senses that keep a clause from stating a fact.
pub(super) const DOUBTS: Senses = Senses::of(&[Sense::Negation, Sense::Hedge, Sense::Need, Sense::Pending]);

/// What is known of a clause before its own words are weighed.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub force: Force,
    pub actor: Actor,
    pub sentence: Span,
    pub is_prose: bool,
}

impl Clause {
    /// The first `lead` words only lead into it.
    pub(super) fn new(words: &[Word], lead: usize, frame: Frame) -> Self {
        let Frame { force, actor, sentence, is_prose } = frame;
        let deciding = deciding_senses(words, lead, force);
        let is_forbidden = matches!(force, Force::Prohibition | Force::Abstention);
        Self {
            span: words.after_fillers().extent().or(words.extent()).unwrap_or(sentence),
            mode: mode(force, deciding, words.last().is_some_and(|last| last.is_question_mark())),
            polarity: if is_forbidden || deciding.has(Sense::Negation) {
                Polarity::Denied
            } else {
                Polarity::Affirmed
            },
            cues: words.senses(),
            words: words.to_vec(),
            lead,
            sentence,
            force,
            actor,
            is_prose,
        }
    }

    /// Takes in an afterthought such as "I think" or "not yet", which has no topic of its own.
    pub(super) fn qualify(&mut self, afterthought: &[Word]) {
        let senses = afterthought.senses();
        if self.mode == Mode::Asserted {
            self.mode =
                mode(self.force, senses, afterthought.last().is_some_and(|last| last.is_question_mark()));
        }
        // "Not sure" doubts the clause, and does not deny it.
        if senses.has(Sense::Negation) && !senses.has(Sense::Hedge) {
            self.polarity = Polarity::Denied;
        }
        self.cues = self.cues.union(senses);
        self.words.extend_from_slice(afterthought);
    }
}

/// Whether a word is content, and no sign of doubt.
pub(super) fn is_topic(word: &Word) -> bool {
    word.is_content() && !word.entry.senses.has_any(DOUBTS)
}

/// Any word of a claim bears on it. In `DONE delete rows that are not used`, the words inside only describe the work.
fn deciding_senses(words: &[Word], lead: usize, force: Force) -> Senses {
    let describes_work = force != Force::Done || !words.iter().any(|word| word.atom.is_fact());
    if (force.is_assertion() && force != Force::Done) || force.is_conditional() || !describes_work {
        return words.senses();
    }
    // The lead of "Don't forget to push" has been read, and gave the force.
    let own = if force.is_assertion() { words } else { &words[lead..] };
    let (Some(first), Some(last)) = (own.iter().position(is_topic), own.iter().rposition(is_topic)) else {
        return own.senses();
    };
    let before = own[..first].senses();
    // A subject's own negation follows it: `DONE tests not added`.
    let denies_verb =
        own[last].is_negated && own[last].has(Sense::Passive) && own[first].entry.action.is_none();
    match force {
        Force::Done if denies_verb => own.senses(),
        Force::Done => before.union(own[last + 1..].senses()),
        _ => before,
    }
}

fn mode(force: Force, senses: Senses, has_question_mark: bool) -> Mode {
    match force {
        Force::Question => Mode::Asked,
        Force::Condition | Force::Timing => Mode::Conditional,
        Force::Request | Force::Prohibition | Force::Reply => Mode::Required,
        Force::Commitment | Force::Abstention => Mode::Intended,
        _ if has_question_mark => Mode::Asked,
        _ if senses.has(Sense::Hedge) => Mode::Hedged,
        _ if senses.has(Sense::Need) => Mode::Required,
        _ if senses.has(Sense::Pending) => Mode::Intended,
        _ => Mode::Asserted,
    }
}
