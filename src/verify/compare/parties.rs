//! Whether the same party decides, owns and acts.

use super::{Comparison, Difference, Placed, words_of};
use crate::verify::reading::{Force, Kind, Party, Phrases, Word};
use crate::vocabulary::{Tense, action};
use rustc_hash::FxHashSet;

static DECIDING: Phrases = Phrases::new(
    "decided/decision/ruled/ruling/call/chose/chosen/picked/settled/approved/asked/wants/insists/insisted/instruction|\
    signed off|clear that",
);
static OWNING: Phrases = Phrases::new(
    "own/owns/edit/editing/work/working/have/has/mine/yours/take/takes/taking/handle/handles/handling/keep/keeping/got/claim/claiming/belongs",
);
static ACTING: Phrases = Phrases::new("will/owns/says/wants/thinks/reports/has/is|'s session");

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let named: FxHashSet<&str> =
        words_of(&comparison.draft).flat_map(|word| &word.stems).map(String::as_str).collect();
    let mut found: Vec<Difference> =
        comparison.source().filter_map(|given| lost_author(comparison, given)).collect();
    for drafted in comparison.draft() {
        found.extend(
            other_owner(comparison, drafted).map(|given| Difference::new("owner", &given).against(&drafted)),
        );
    }
    found.extend(
        comparison
            .source()
            .filter(|&given| loses_name(given, &named))
            .map(|given| Difference::new("owner", &given)),
    );
    found.extend(invented_authority(comparison));
    found
}

/// Who decides in a clause, and from which word on.
fn author_of(given: Placed<'_>) -> Option<(Party, usize)> {
    let verb = DECIDING
        .position(&given.words)
        .filter(|_| given.force != Force::Question && !given.force.is_conditional())?;
    let parties = || given.words.iter().enumerate().filter_map(|(index, word)| Some((word.party()?, index)));
    let role = parties()
        .filter(|(party, _)| matches!(party, Party::Owner | Party::Coordinator))
        .min_by_key(|(_, index)| index.abs_diff(verb));
    let is_asked = |index: usize| {
        index > verb && !given.words[verb..index].iter().any(|word| matches!(word.plain(), "by" | "from"))
    };
    let own = || {
        parties().find(|(party, index)| {
            *party == Party::Sender && verb.checked_sub(*index).is_some_and(|gap| gap < 3)
        })
    };
    match role {
        Some((_, index)) if is_asked(index) => None,
        Some(role) => Some(role),
        None => own().filter(|_| matches!(given.words[verb].plain(), "decided" | "decision" | "call")),
    }
}

fn lost_author(comparison: &Comparison<'_>, given: Placed<'_>) -> Option<Difference> {
    let (author, index) = author_of(given)?;
    let decisions = || comparison.draft().filter(|drafted| drafted.force == Force::Decision);
    let names = |drafted: Placed<'_>| drafted.words.iter().any(|word| word.party().as_ref() == Some(&author));
    let rival = decisions()
        .find(|drafted| drafted.party.as_ref().is_some_and(|party| *party != author) && !names(*drafted));
    let is_kept = match author {
        Party::Sender => rival.is_none() || decisions().any(|drafted| drafted.party == Some(Party::Sender)),
        _ => comparison.draft().any(|drafted| names(drafted) && (!drafted.is_prose() || rival.is_none())),
    };
    let from_author =
        crate::text::Span::new(given.words[index].span.start.min(given.span.end), given.span.end);
    (!is_kept).then(|| Difference {
        span: from_author,
        near: rival.map(|rival| rival.span),
        ..Difference::new("decision", &given)
    })
}

/// The clause that gives to someone else what `drafted` gives to its party.
fn other_owner<'c>(comparison: &Comparison<'c>, drafted: Placed<'c>) -> Option<Placed<'c>> {
    let owner = drafted.party.as_ref().filter(|_| drafted.force == Force::Ownership)?;
    let parties = |given: Placed<'c>| given.clause.words.iter().filter_map(Word::party);
    let names_owner = |given: Placed<'c>| {
        let is_asked =
            matches!(given.force, Force::Request | Force::Permission) && *owner == Party::Recipient;
        is_asked || parties(given).any(|party| party == *owner)
    };
    let origins = comparison
        .source()
        .filter(|&given| comparison.is_origin(given, drafted) && OWNING.is_in(&given.words));
    origins
        .clone()
        .find(|&given| parties(given).next().is_some())
        .filter(|_| !origins.clone().any(names_owner))
}

/// Whether a person who acts in `given` is never named in the draft.
fn loses_name(given: Placed<'_>, named: &FxHashSet<&str>) -> bool {
    let Some((subject, rest)) = given.words.split_first() else { return false };
    let is_past =
        rest.first().and_then(|verb| action(verb.plain())).is_some_and(|verb| verb.tense == Tense::Past);
    let is_named = named.contains(subject.text.as_str())
        || named.contains(crate::vocabulary::stem(&subject.text).as_str());
    subject.kind == Kind::Name && (is_past || ACTING.starts(rest)) && !is_named
}

/// A decision that the draft gives to a role which the source never mentions.
fn invented_authority(comparison: &Comparison<'_>) -> Vec<Difference> {
    let is_unmentioned =
        |role: &Party| !words_of(&comparison.source).any(|word| word.party().as_ref() == Some(role));
    let roles: Vec<Party> = [Party::Owner, Party::Coordinator].into_iter().filter(is_unmentioned).collect();
    let invented = comparison.draft().filter(|drafted| {
        drafted.force == Force::Decision && drafted.party.as_ref().is_some_and(|party| roles.contains(party))
    });
    let difference = |drafted| {
        let given = comparison.source().find(|&given| comparison.is_origin(given, drafted))?;
        Some(Difference::new("decision", &given).against(&drafted))
    };
    invented.filter_map(difference).collect()
}
