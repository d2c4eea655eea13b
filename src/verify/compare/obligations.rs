//! Whether each request, prohibition, question, commitment and warning has a counterpart of its force.

use super::{Comparison, Difference, Placed};
use crate::verify::reading::{Force, Party, Phrases, Qualifier, Word};
use crate::vocabulary::{Sense, look_up};
use rustc_hash::FxHashMap;

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    let mut is_taken = vec![false; comparison.draft.len()];
    let mut sentences: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for given in &comparison.source {
        given.stems.iter().for_each(|stem| sentences.entry(stem).or_default().push(given.sentence.start));
    }
    for given in comparison.source() {
        let Some(kind) = kind_of(given) else { continue };
        if let Some(rival) = rival_of(comparison, given) {
            let is_handed_over = matches!(
                (given.force, rival.force),
                (Force::Commitment, Force::Request | Force::Commitment) | (Force::Request, Force::Commitment)
            );
            found.push(Difference::new(if is_handed_over { "owner" } else { kind }, &given).against(&rival));
            continue;
        }
        let fitting = comparison.draft().filter(|&drafted| fits(comparison, given, drafted));
        let best = fitting.max_by_key(|&drafted| {
            let is_own = drafted.force == given.force;
            (!drafted.is_prose(), is_own, comparison.shared(given, drafted), !is_taken[drafted.index])
        });
        match best {
            Some(drafted) => {
                is_taken[drafted.index] = true;
                if is_weakened(comparison, given, drafted) {
                    found.push(Difference::new(kind, &given).against(&drafted));
                }
            }
            None if given.force == Force::Warning && is_told(comparison, given, &sentences) => {}
            None => open.push((kind, given)),
        }
    }
    // An act of the same force that nothing else accounts for is taken for a paraphrase.
    open.retain(|(_, given)| is_binding(*given));
    for (kind, given) in open {
        let has_force = |drafted: &Placed<'_>| may_paraphrase(given, *drafted);
        let is_stated = comparison.draft().any(|drafted| has_force(&drafted) && !drafted.is_prose());
        let mut spares =
            comparison.draft().filter(|drafted| has_force(drafted) && drafted.is_prose() != is_stated);
        match spares.find(|drafted| given.force == Force::Reply || !is_taken[drafted.index]) {
            Some(spare) => is_taken[spare.index] = true,
            None => found.push(Difference::new(kind, &given)),
        }
    }
    found
}

fn kind_of(given: Placed<'_>) -> Option<&'static str> {
    match given.force {
        Force::Request | Force::Reply | Force::Permission => Some("request"),
        Force::Prohibition => Some("prohibition"),
        Force::Question => Some("question"),
        Force::Commitment | Force::Abstention => Some("commitment"),
        Force::Warning => Some("warning"),
        Force::Report => Some("status"),
        _ => None,
    }
}

/// Whether a draft must have it. The others only must not be contradicted.
fn is_binding(given: Placed<'_>) -> bool {
    let is_own = given.party.as_ref().is_none_or(|party| *party == Party::Sender);
    !given.is_optional && is_own && !matches!(given.force, Force::Permission | Force::Report)
}

fn may_paraphrase(given: Placed<'_>, drafted: Placed<'_>) -> bool {
    match (given.force, drafted.force) {
        (Force::Reply, Force::Question) | (Force::Request, Force::Permission) => true,
        (Force::Prohibition, Force::Ownership) => drafted.qualifiers.contains(&Qualifier::Only),
        (given, drafted) => given == drafted,
    }
}

fn verb_of(given: Placed<'_>) -> Option<&Word> {
    given.clause.words.iter().find(|word| !word.stems.is_empty())
}

fn opens_alike(given: Placed<'_>, drafted: Placed<'_>) -> bool {
    verb_of(given).map(|verb| &verb.stems) == verb_of(drafted).map(|verb| &verb.stems)
}

/// Whether `drafted` has a force that can stand for that of `given`.
fn can_keep(given: Placed<'_>, drafted: Placed<'_>) -> bool {
    use Force::*;
    let is_negative = drafted.is_negative() || !drafted.implicit_denials.is_empty();
    let asks_restraint = || verb_of(given).is_some_and(|verb| look_up(verb.plain()).has(Sense::Restraint));
    let is_same_party = || given.party.is_none() || drafted.party.is_none() || given.party == drafted.party;
    drafted.cites_rule
        || match given.force {
            Request | Permission => match drafted.force {
                Request | Permission | Reply | Question | Correction | Arrangement | Decision => true,
                Ownership => drafted.party != Some(Party::Sender),
                Prohibition => asks_restraint() || given.has_negation,
                _ => false,
            },
            Reply => matches!(drafted.force, Reply | Question | Request),
            Question => matches!(drafted.force, Question | Reply),
            Prohibition => is_negative || matches!(drafted.force, Ownership | Arrangement),
            Abstention => is_negative || drafted.force == Arrangement,
            Commitment => match drafted.force {
                Commitment | Ownership | Abstention | Decision => is_same_party(),
                Prohibition => asks_restraint(),
                force => force == Arrangement,
            },
            Warning => drafted.force == Warning,
            _ => !drafted.force.is_directive(),
        }
}

fn fits(comparison: &Comparison<'_>, given: Placed<'_>, drafted: Placed<'_>) -> bool {
    let needed = match given.force {
        Force::Request | Force::Commitment if drafted.force == given.force => {
            given.stems.len().min(6).div_ceil(3)
        }
        _ if drafted.force == given.force => 1,
        _ => given.stems.len().min(6).div_ceil(2),
    };
    comparison.shared(given, drafted) >= needed.max(1) && can_keep(given, drafted)
}

/// A statement that says the same as `given` with an opposed force, and more closely than any that could keep it.
fn rival_of<'c>(comparison: &Comparison<'c>, given: Placed<'c>) -> Option<Placed<'c>> {
    use Force::*;
    let statements = || comparison.draft().filter(|drafted| !drafted.is_prose());
    let kept = statements()
        .filter(|&drafted| can_keep(given, drafted))
        .map(|drafted| comparison.shared(given, drafted))
        .max();
    let is_conditioned = comparison.sentence_of(given).iter().any(|other| other.force.is_conditional());
    let is_opposed = |drafted: &Placed<'_>| match (given.force, drafted.force) {
        // "Delete it only after the backup" may well become `NO delete UNTIL …`, and "wait until" a `DO … WHEN`.
        (Request | Permission, Prohibition) | (Prohibition, Request | Permission) => !is_conditioned,
        (Commitment, Abstention) | (Abstention, Commitment) => !is_conditioned,
        (Request, Commitment | Report) | (Commitment, Request | Commitment | Report) => true,
        (Report, Commitment | Request) => {
            verb_of(given).is_some_and(|verb| verb.stems.iter().all(|stem| drafted.has(stem)))
        }
        (Question, force) => force.is_directive() || force.is_assertion(),
        _ => false,
    };
    let is_rival = |&drafted: &Placed<'_>| {
        let shared = comparison.shared(given, drafted);
        let explains = |other: Placed<'_>| {
            other.index != given.index
                && comparison.shared(other, drafted) >= shared
                && other.force == drafted.force
        };
        !drafted.is_prose()
            && is_opposed(&drafted)
            && !can_keep(given, drafted)
            && shared > kept.unwrap_or(0)
            && (opens_alike(given, drafted)
                || !comparison
                    .draft()
                    .any(|other| other.force == given.force && comparison.shared(given, other) >= shared))
            && shared * 2 >= given.stems.len().min(6)
            && !(given.force == Question
                && statements().any(|other| other.force == Question && comparison.shared(given, other) > 0))
            && !comparison.source().any(explains)
    };
    comparison.counterparts(given).find(is_rival)
}

/// A commitment that has become an attempt, or a warning from which a stretch is cut and nothing put in its place.
fn is_weakened(comparison: &Comparison<'_>, given: Placed<'_>, drafted: Placed<'_>) -> bool {
    static ATTEMPTS: Phrases =
        Phrases::new("try/hope/aim/attempt/prefer to/not|maybe/perhaps/probably/may/might");
    match given.force {
        Force::Commitment | Force::Abstention => {
            ATTEMPTS.is_in(&drafted.words) && !ATTEMPTS.is_in(&given.words)
        }
        Force::Warning if !given.is_optional => {
            let is_cut = |run: &[&String]| run.iter().all(|stem| !comparison.is_drafted(stem));
            let stems: Vec<&String> = given.words.iter().flat_map(|word| &word.stems).collect();
            let shared: usize =
                comparison.sentence_of(given).iter().map(|&other| comparison.shared(other, drafted)).sum();
            let first_kept = stems.iter().position(|stem| drafted.has(stem)).unwrap_or(0);
            shared >= drafted.stems.len() && stems[first_kept..].windows(3).any(is_cut)
        }
        _ => false,
    }
}

/// Whether the draft has a good part of what only this sentence says. A warning need not keep its verb.
fn is_told(comparison: &Comparison<'_>, given: Placed<'_>, sentences: &FxHashMap<&str, Vec<usize>>) -> bool {
    let is_own =
        |stem: &&String| sentences.get(stem.as_str()).is_some_and(|starts| starts.first() == starts.last());
    let own: Vec<&String> = given.stems.iter().filter(is_own).collect();
    own.len() < 2 || own.iter().filter(|stem| comparison.is_drafted(stem)).count() * 3 >= own.len()
}
