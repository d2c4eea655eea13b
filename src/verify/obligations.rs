//! Matches each cue of the source with an entry of the draft, and reports those that have none.

use super::cues::{Cue, Force, Prose};
use super::draft::Entry;
use super::words::Stems;
use super::{Loss, order, pattern};
use crate::model::{ActKind, Actor, Slot};
use crate::text::Span;
use std::cell::OnceCell;

/// Each cue and clause is compared with each cue and entry.
const MAX_PAIRS: usize = 8_000_000;

pub fn lost(source: &str, entries: &[Entry<'_>]) -> Vec<Loss> {
    let prose = Prose::read(source);
    let clauses = prose.sentences.len() + prose.masked.matches([',', ';']).count();
    if (prose.cues.len() + clauses).saturating_mul(prose.cues.len() + entries.len()) > MAX_PAIRS {
        return vec![Loss::too_large(
            "there are too many clauses and statements to pair, so only identifiers were compared",
        )];
    }
    let mut found = unmatched(source, &prose, entries);
    let of = |force| prose.cues.iter().filter(move |cue| cue.force == force);
    found.extend(
        of(Force::Decision)
            .filter(|cue| !keeps_author(source, &prose, cue, entries))
            .map(|cue| ("decision", cue.clause, cue.sentence)),
    );
    let forbidden = of(Force::Request).filter(|cue| is_forbidden(source, &prose, cue, entries));
    let forbidden: Vec<_> = forbidden
        .map(|cue| ("request", cue.clause, cue.sentence))
        .filter(|loss| !found.contains(loss))
        .collect();
    found.extend(forbidden);
    let requests: Vec<Stems> = of(Force::Request).map(|cue| Stems::of(cue.clause.of(source))).collect();
    found.extend(
        of(Force::Commitment)
            .filter(|cue| is_handed_over(source, cue, &requests, entries))
            .map(|cue| ("owner", cue.clause, cue.sentence)),
    );
    found.extend(
        swapped_owners(source, &prose, entries)
            .chain(lost_names(source, &prose, entries))
            .map(|(span, sentence)| ("owner", span, sentence)),
    );
    found.extend(order::lost(source, &prose, entries).map(|sentence| ("order", sentence, sentence)));
    let loss = |(kind, span, sentence): (_, Span, Span)| Loss {
        sentence: Some(sentence.of(source).to_owned()),
        ..Loss::new(kind, source, span)
    };
    found.into_iter().map(loss).collect()
}

/// A cue is kept by an entry of its force that shares its words. Failing that, an act whose verb says
/// that force, and that no other cue has claimed, is taken for a paraphrase.
fn unmatched(source: &str, prose: &Prose, entries: &[Entry<'_>]) -> Vec<(&'static str, Span, Span)> {
    let cues = prose.cues.iter().filter(|cue| !matches!(cue.force, Force::Decision | Force::Commitment));
    let mut is_claimed = vec![false; entries.len()];
    let mut open = Vec::new();
    for cue in cues {
        let stems = Stems::of(cue.clause.of(source));
        // Two conditions are never the same one, but one statement may hold several requests.
        let is_free = |index: &usize| {
            !(cue.force == Force::Condition && is_claimed[*index] && entries[*index].is_explicit)
        };
        let fitting = (0..entries.len()).filter(is_free).filter(|&index| fits(cue, &stems, &entries[index]));
        match fitting.max_by_key(|&index| {
            (entries[index].is_explicit, entries[index].stems.shared(&stems), !is_claimed[index])
        }) {
            Some(index) => is_claimed[index] = true,
            None => open.push(cue),
        }
    }
    open.sort_by_key(|cue| cue.is_optional);
    let in_prose: Vec<OnceCell<bool>> = vec![OnceCell::new(); entries.len()];
    let asks_in_prose =
        |index: usize| *in_prose[index].get_or_init(|| asks_only_in_prose(&entries[index], entries));
    open.retain(|cue| {
        let is_spare = |index: &usize| {
            let own = entries[*index].forces.first().filter(|_| entries[*index].is_explicit).copied();
            let is_shared = cue.force == Force::Reply || !is_claimed[*index];
            let is_alike = matches!(
                (cue.force, own),
                (Force::Reply, Some(Force::Question)) | (Force::Timing, Some(Force::Condition))
            );
            is_shared
                && (own == Some(cue.force)
                    || is_alike
                    || (cue.force == Force::Request && asks_in_prose(*index)))
        };
        let spare = (0..entries.len()).find(is_spare).inspect(|&index| is_claimed[index] = true);
        let is_sequenced = cue.force == Force::Timing
            && entries
                .iter()
                .any(|entry| entry.is_step() || entry.is(|kind| matches!(kind, ActKind::Order(_))));
        spare.is_none() && !cue.is_optional && !is_sequenced
    });
    let kind = |force| match force {
        Force::Prohibition => "prohibition",
        Force::Condition | Force::Timing => "condition",
        Force::Question => "question",
        _ => "request",
    };
    open.into_iter().map(|cue| (kind(cue.force), cue.clause, cue.sentence)).collect()
}

/// Whether a line of prose makes a request, and is not just a preview of a statement.
fn asks_only_in_prose(entry: &Entry<'_>, entries: &[Entry<'_>]) -> bool {
    let force = Force::Request;
    let is_previewed = |other: &Entry<'_>| {
        other.is_explicit && other.forces.contains(&force) && other.stems.shared(&entry.stems) > 0
    };
    entry.act.is_none()
        && !entry.is_explicit
        && entry.forces.contains(&force)
        && !entries.iter().any(is_previewed)
}

fn fits(cue: &Cue, stems: &Stems, entry: &Entry<'_>) -> bool {
    let is_own_force = entry.is_explicit && entry.forces.first() == Some(&cue.force);
    let needed = match cue.force {
        Force::Request if is_own_force => stems.len().min(8).div_ceil(3),
        _ if is_own_force || (entry.is_explicit && entry.act.is_none()) => 1,
        _ => stems.len().min(6).div_ceil(2),
    };
    entry.forces.contains(&cue.force) && entry.stems.shared(stems) >= needed.max(1)
}

fn keeps_author(source: &str, prose: &Prose, cue: &Cue, entries: &[Entry<'_>]) -> bool {
    let stems = Stems::of(cue.sentence.of(source));
    let is_alike = |entry: &&Entry<'_>| entry.stems.shared(&stems) > 1;
    let is_decision = |entry: &Entry<'_>| entry.is(|kind| matches!(kind, ActKind::Decide(_)));
    let attributed = || entries.iter().filter(is_alike).filter(|entry| !entry.authors.is_empty());
    let (name, is_author): (_, fn(&Actor) -> bool) = match cue.clause.of(&prose.masked).get(..5) {
        Some("owner" | "maint") => ("owner", |actor| matches!(actor, Actor::Owner(_))),
        Some("coord") => ("coord", |actor| matches!(actor, Actor::Coordinator(_))),
        _ => {
            return attributed().next().is_none()
                || attributed().any(|entry| entry.authors.contains(&Actor::Sender) || !is_decision(entry));
        }
    };
    let is_contradicted = entries.iter().filter(is_alike).any(is_decision) || attributed().next().is_some();
    entries.iter().any(|entry| entry.authors.iter().any(is_author))
        || (!is_contradicted && entries.iter().filter(is_alike).any(|entry| entry.text.contains(name)))
}

/// Whether the draft forbids the very act that the cue asks for, and the source forbids no such thing.
fn is_forbidden(source: &str, prose: &Prose, cue: &Cue, entries: &[Entry<'_>]) -> bool {
    let first_word = |text: &str| Stems::of(text.split(' ').next().unwrap_or(""));
    let (asked, verb) = (Stems::of(cue.clause.of(source)), first_word(cue.clause.of(source)));
    let is_same_act = |text: &str| {
        let named = Stems::of(text);
        first_word(text).shared(&verb) > 0 && named.shared(&asked) * 3 > named.len().max(asked.len()) * 2
    };
    let is_asked_too = || {
        entries.iter().any(|entry| {
            entry.is(|kind| matches!(kind, ActKind::Request(_) | ActKind::Go(_)))
                && entry.stems.shared(&verb) > 0
        })
    };
    let is_banned_in_source = || {
        prose
            .cues
            .iter()
            .any(|ban| ban.force == Force::Prohibition && Stems::of(ban.clause.of(source)).shared(&verb) > 0)
    };
    // "Delete it only after the backup" may well become `NO delete UNTIL …`.
    let bans = entries.iter().filter(|entry| entry.act.is_some_and(|act| act.condition.is_none()));
    bans.filter_map(|entry| entry.forbidden.as_deref()).any(is_same_act)
        && !is_asked_too()
        && !is_banned_in_source()
}

/// Whether what the sender promised has become a request, or another's promise.
fn is_handed_over(source: &str, cue: &Cue, requests: &[Stems], entries: &[Entry<'_>]) -> bool {
    let stems = Stems::of(cue.clause.of(source));
    let closest = entries
        .iter()
        .filter(|entry| {
            entry.is(|kind| matches!(kind, ActKind::Request(_) | ActKind::Promise(_) | ActKind::Abstain(_)))
        })
        .max_by_key(|entry| {
            (entry.stems.shared(&stems), !entry.is(|kind| matches!(kind, ActKind::Request(_))))
        });
    closest.is_some_and(|entry| {
        let shared = entry.stems.shared(&stems);
        let was_asked = requests.iter().any(|request| entry.stems.shared(request) >= shared);
        let is_anothers = entry.act.is_some_and(|act| act.actor != Actor::Sender);
        is_anothers && !was_asked && shared >= 2 && shared * 2 >= stems.len()
    })
}

/// Sentences that give something to the other party than the draft's `OWN` does.
fn swapped_owners<'a>(
    source: &'a str,
    prose: &'a Prose,
    entries: &'a [Entry<'_>],
) -> impl Iterator<Item = (Span, Span)> + 'a {
    let clauses: Vec<(Span, Span, Stems)> = prose
        .sentences
        .iter()
        .flat_map(|&sentence| {
            let parts = pattern!(r"; |, (?:and|while|but) ")
                .find_iter(sentence.of(&prose.masked))
                .map(move |found| sentence.start + found.end());
            let starts: Vec<usize> =
                [sentence.start].into_iter().chain(parts).chain([sentence.end]).collect();
            let clause = |pair: &[usize]| {
                (Span::new(pair[0], pair[1]), sentence, Stems::of(Span::new(pair[0], pair[1]).of(source)))
            };
            starts.windows(2).map(clause).collect::<Vec<_>>()
        })
        .collect();
    entries.iter().filter_map(move |entry| {
        let ActKind::Own { who: Slot::Filled(who), .. } = entry.act?.kind else { return None };
        let (clause, sentence, _) = clauses.iter().max_by_key(|(.., stems)| stems.shared(&entry.stems))?;
        let text = clause.of(&prose.masked);
        let [mine, yours] = [pattern!(r"\b(?:i|me|my|mine|myself)\b"), pattern!(r"\b(?:you|your|yours)\b")]
            .map(|party| party.is_match(text));
        let is_swapped = (who == Actor::Sender && yours && !mine)
            || (who == Actor::Recipient && mine && !yours);
        let is_about_ownership = pattern!(r"\b(?:own|owns|edit|editing|work|working|have|mine|yours|take|taking|handle|handling|keep|keeping|got|claim)\b").is_match(text);
        (is_swapped && is_about_ownership).then_some((*clause, *sentence))
    })
}

/// People who act in the source, and whom the draft never names.
fn lost_names<'a>(
    source: &'a str,
    prose: &'a Prose,
    entries: &'a [Entry<'_>],
) -> impl Iterator<Item = (Span, Span)> + 'a {
    let acting = pattern!(
        r"\b([A-Z][a-z]{2,20})(?:'s session)? (?:will|owns|said|says|asked|decided|promised|agreed|offered|volunteered|wants|is (?:editing|working|handling|taking|going to)|has (?:promised|agreed|offered|decided|taken))\b"
    );
    let draft: String = entries.iter().flat_map(|entry| [entry.text.as_str(), "\n"]).collect();
    acting.captures_iter(source).filter_map(move |found| {
        let name = found.get(1).filter(|name| !crate::vocabulary::is_ordinary(name.as_str()))?;
        let sentence = Span::find(name.start(), &prose.sentences, |&sentence| sentence)?;
        let lower = name.as_str().to_lowercase();
        (!draft.contains(&lower)).then_some((Span::new(name.start(), found.get(0)?.end()), *sentence))
    })
}
