//! What the first words of a clause in prose show it to be.

use super::types::Force;
use super::word::{Word, Words};
use crate::model::{Actor, Atom, AtomKind, Model, Opening};
use crate::vocabulary::{Sense, Tense, Usage, WordClass};

/// Words that a subject may have before its verb.
const MAX_SUBJECT: usize = 6;

/// A clause that asks, allows, forbids or promises.
pub(super) struct Directive {
    pub force: Force,
    pub actor: Actor,
    /// How many words stand before those that say what it is about.
    pub lead: usize,
    /// It is only a verb, which may continue the clause before it.
    pub is_bare: bool,
}

impl Model<'_> {
    /// None for a statement, a question, or words that are no clause.
    pub(super) fn directive(&self, words: &[Word]) -> Option<Directive> {
        let mut rest = words.after_fillers();
        // In "Leave it, please, because …", the word belongs to the clause before.
        let mut own_lead = words[..words.len() - rest.len()].iter().rev().take_while(|word| !word.is_mark());
        let mut is_asked = own_lead.any(|word| word.has(Sense::Please));
        while let Some((Sense::Requesting, length)) = formula(rest) {
            (rest, is_asked) = (rest[length..].after_fillers(), true);
        }
        let directive = |force, actor, content: &[Word]| {
            Some(Directive { force, actor, lead: words.len() - content.len(), is_bare: false })
        };
        match formula(rest) {
            Some((Sense::Replying, _)) => return directive(Force::Reply, Actor::Recipient, rest),
            Some((Sense::Permitting, length)) => {
                return directive(Force::Permission, Actor::Recipient, &rest[length..]);
            }
            Some((Sense::Forbidding, length)) if !rest[length..].first().is_some_and(is_finite_form) => {
                return directive(Force::Prohibition, Actor::Recipient, &rest[length..]);
            }
            Some((Sense::Promising, length)) => {
                return directive(Force::Commitment, Actor::Sender, &rest[length..]);
            }
            Some(_) => return None,
            None => {}
        }
        if rest.is_empty() || rest.starts_with_sense(Sense::Courtesy) {
            return None;
        }
        if is_asked || self.is_imperative(rest) {
            let leaves_alone = rest.starts_with_sense(Sense::Leaving) && rest.senses().has(Sense::AsItIs);
            let forbids = leaves_alone || rest.starts_with_sense(Sense::Negation);
            let force = if forbids { Force::Prohibition } else { Force::Request };
            return Some(Directive { is_bare: !is_asked, ..directive(force, Actor::Recipient, rest)? });
        }
        let (force, actor, content) = with_subject(rest)?;
        directive(force, actor, content)
    }

    /// "Merge queue as of noon" and "Branch feat/x" open with nouns, so only a certain verb is taken for one.
    fn is_imperative(&self, words: &[Word]) -> bool {
        let Some(verb) = words.first().filter(|first| first.entry.is_in_tense(Tense::Base)) else {
            return false;
        };
        let atoms: Vec<Atom> = words.iter().map(|word| word.atom).collect();
        let Opening::Verb { usage, is_certain, .. } = self.opening(&atoms) else { return false };
        let Some(next) = words.get(1).filter(|next| !next.is_mark()) else {
            return usage == Usage::OnlyVerb;
        };
        if next.is_class(WordClass::Determiner) || next.is_class(WordClass::Pronoun) {
            // "Do you agree" asks a question.
            return !(verb.has(Sense::Interrogative) && next.has(Sense::Subject));
        }
        let is_open = next.is_class(WordClass::Subordinator) || verb.has(Sense::Leaving);
        usage > Usage::OftenNoun && is_certain && (is_open || !self.has_finite_verb(&atoms))
    }
}

/// The longest formula that opens the words, such as "could you" or "feel free to".
fn formula(words: &[Word]) -> Option<(Sense, usize)> {
    let kinds = [
        Sense::Requesting,
        Sense::Permitting,
        Sense::Promising,
        Sense::Forbidding,
        Sense::Replying,
        Sense::Reassuring,
    ];
    kinds
        .into_iter()
        .filter_map(|sense| Some((sense, words.phrase(sense)?)))
        .max_by_key(|&(_, length)| length)
}

/// "Never reproduced" reports something.
fn is_finite_form(word: &Word) -> bool {
    word.entry.is_in_tense(Tense::Past) || word.entry.is_in_tense(Tense::Present)
}

/// "I will push", "@qa won't retest" and "the lockfile must not change".
fn with_subject(words: &[Word]) -> Option<(Force, Actor, &[Word])> {
    let predicates = [Sense::MustNot, Sense::WillNot, Sense::Will];
    let (start, sense, length) = (1..words.len()).find_map(|start| {
        predicates.into_iter().find_map(|sense| Some((start, sense, words[start..].phrase(sense)?)))
    })?;
    if sense == Sense::MustNot {
        return Some((Force::Prohibition, Actor::Unstated, words));
    }
    let is_link = |word: &&Word| word.is_class(WordClass::Adverb) || word.is_class(WordClass::Auxiliary);
    let subject = words[..start].iter().rev().take(MAX_SUBJECT).find(|word| !is_link(word))?;
    let actor = match subject.atom.kind {
        AtomKind::Actor(actor) => actor,
        _ if subject.has(Sense::Sender) => Actor::Sender,
        _ => return None,
    };
    let force = if sense == Sense::Will { Force::Commitment } else { Force::Abstention };
    Some((force, actor, words[start + length..].after_fillers()))
}

/// "I pushed" and "I have just pushed": how many words stand before the verb.
pub(super) fn own_deed(words: &[Word]) -> Option<usize> {
    let is_helper = |word: &Word| word.has(Sense::Link) || word.is_class(WordClass::Adverb);
    let subject = words.first().filter(|first| first.has(Sense::Sender) && first.has(Sense::Subject))?;
    let verb = 1 + words[1..].iter().position(|word| !is_helper(word))?;
    (words[verb].entry.is_in_tense(Tense::Past) && !subject.has(Sense::Pending)).then_some(verb)
}
