//! Matches each cue of the source with an act of the draft, and reports those that have none.

use super::cues::{Cue, Force, Prose};
use super::draft::Act;
use super::words::Stems;
use super::{Loss, order, pattern};
use crate::text::Span;
use crate::vocabulary::Verb;
use std::cell::OnceCell;

/// Each cue and clause is compared with each cue and act.
const MAX_PAIRS: usize = 8_000_000;

pub fn lost(source: &str, acts: &[Act]) -> Vec<Loss> {
    let prose = Prose::read(source);
    let clauses = prose.sentences.len() + prose.masked.matches([',', ';']).count();
    if (prose.cues.len() + clauses).saturating_mul(prose.cues.len() + acts.len()) > MAX_PAIRS {
        return vec![Loss::too_large(
            "there are too many clauses and statements to pair, so only identifiers were compared",
        )];
    }
    let mut found = unmatched(source, &prose, acts);
    let of = |force| prose.cues.iter().filter(move |cue| cue.force == force);
    found.extend(
        of(Force::Decision)
            .filter(|cue| !keeps_author(source, &prose, cue, acts))
            .map(|cue| ("decision", cue.clause, cue.sentence)),
    );
    let requests: Vec<Stems> = of(Force::Request).map(|cue| Stems::of(cue.clause.of(source))).collect();
    found.extend(
        of(Force::Commitment)
            .filter(|cue| is_handed_over(source, cue, &requests, acts))
            .map(|cue| ("owner", cue.clause, cue.sentence)),
    );
    found.extend(
        swapped_owners(source, &prose, acts)
            .chain(lost_names(source, &prose, acts))
            .map(|(span, sentence)| ("owner", span, sentence)),
    );
    found.extend(order::lost(source, &prose, acts).map(|sentence| ("order", sentence, sentence)));
    let loss = |(kind, span, sentence): (_, Span, Span)| Loss {
        sentence: Some(sentence.of(source).to_owned()),
        ..Loss::new(kind, source, span)
    };
    found.into_iter().map(loss).collect()
}

/// A cue is kept by an act of its force that shares its words. Failing that, an act whose verb says
/// that force, and that no other cue has claimed, is taken for a paraphrase.
fn unmatched(source: &str, prose: &Prose, acts: &[Act]) -> Vec<(&'static str, Span, Span)> {
    let cues = prose.cues.iter().filter(|cue| !matches!(cue.force, Force::Decision | Force::Commitment));
    let mut is_claimed = vec![false; acts.len()];
    let mut open = Vec::new();
    for cue in cues {
        let stems = Stems::of(cue.clause.of(source));
        // Two conditions are never the same one, but one statement may hold several requests.
        let is_free = |index: &usize| {
            !(cue.force == Force::Condition && is_claimed[*index] && acts[*index].is_explicit)
        };
        let fitting = (0..acts.len()).filter(is_free).filter(|&index| fits(cue, &stems, &acts[index]));
        match fitting.max_by_key(|&index| {
            (acts[index].is_explicit, acts[index].stems.shared(&stems), !is_claimed[index])
        }) {
            Some(index) => is_claimed[index] = true,
            None => open.push(cue),
        }
    }
    open.sort_by_key(|cue| cue.is_optional);
    let in_prose: Vec<OnceCell<bool>> = vec![OnceCell::new(); acts.len()];
    let asks_in_prose =
        |index: usize| *in_prose[index].get_or_init(|| asks_only_in_prose(&acts[index], acts));
    open.retain(|cue| {
        let is_spare = |index: &usize| {
            let own = acts[*index].forces.first().filter(|_| acts[*index].is_explicit).copied();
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
        let spare = (0..acts.len()).find(is_spare).inspect(|&index| is_claimed[index] = true);
        let is_sequenced =
            cue.force == Force::Timing && acts.iter().any(|act| act.is_step || act.verb == Some(Verb::Order));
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
fn asks_only_in_prose(act: &Act, acts: &[Act]) -> bool {
    let force = Force::Request;
    let is_previewed = |other: &Act| {
        other.is_explicit && other.forces.contains(&force) && other.stems.shared(&act.stems) > 0
    };
    act.verb.is_none() && !act.is_explicit && act.forces.contains(&force) && !acts.iter().any(is_previewed)
}

fn fits(cue: &Cue, stems: &Stems, act: &Act) -> bool {
    let is_own_force = act.is_explicit && act.forces.first() == Some(&cue.force);
    let needed = match cue.force {
        Force::Request if is_own_force => stems.len().min(8).div_ceil(3),
        _ if is_own_force || (act.is_explicit && act.verb.is_none()) => 1,
        _ => stems.len().min(6).div_ceil(2),
    };
    act.forces.contains(&cue.force) && act.stems.shared(stems) >= needed.max(1)
}

fn keeps_author(source: &str, prose: &Prose, cue: &Cue, acts: &[Act]) -> bool {
    let stems = Stems::of(cue.sentence.of(source));
    let decisions = || acts.iter().filter(|act| act.text.contains("by=") && act.stems.shared(&stems) > 1);
    let author = match cue.clause.of(&prose.masked).get(..5) {
        Some("owner" | "maint") => "owner",
        Some("coord") => "coord",
        _ => {
            return decisions().next().is_none()
                || decisions().any(|act| act.text.contains("by=me") || act.verb != Some(Verb::Dec));
        }
    };
    let is_credited =
        |act: &Act| act.text.contains(&format!("by={author}")) || act.text.contains(&format!("by=@{author}"));
    let is_contradicted = acts.iter().any(|act| act.verb == Some(Verb::Dec) && act.stems.shared(&stems) > 1)
        || decisions().next().is_some();
    acts.iter().any(is_credited)
        || (!is_contradicted
            && acts.iter().any(|act| act.text.contains(author) && act.stems.shared(&stems) > 1))
}

/// Whether what the sender promised has become a request, or another's promise.
fn is_handed_over(source: &str, cue: &Cue, requests: &[Stems], acts: &[Act]) -> bool {
    let stems = Stems::of(cue.clause.of(source));
    let closest = acts
        .iter()
        .filter(|act| matches!(act.verb, Some(Verb::Do | Verb::Will)))
        .max_by_key(|act| (act.stems.shared(&stems), act.verb == Some(Verb::Will)));
    closest.is_some_and(|act| {
        let shared = act.stems.shared(&stems);
        let was_asked = requests.iter().any(|request| act.stems.shared(request) >= shared);
        let is_anothers = act.verb == Some(Verb::Do)
            || act.text.starts_with(['@', '#'])
            || act.text.starts_with("coord ")
            || act.text.starts_with("owner ");
        is_anothers && !was_asked && shared >= 2 && shared * 2 >= stems.len()
    })
}

/// Sentences that give something to the other party than the draft's `OWN` does.
fn swapped_owners<'a>(
    source: &'a str,
    prose: &'a Prose,
    acts: &'a [Act],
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
    acts.iter().filter(|act| act.verb == Some(Verb::Own)).filter_map(move |act| {
        let (clause, sentence, _) = clauses.iter().max_by_key(|(.., stems)| stems.shared(&act.stems))?;
        let text = clause.of(&prose.masked);
        let [mine, yours] = [pattern!(r"\b(?:i|me|my|mine|myself)\b"), pattern!(r"\b(?:you|your|yours)\b")]
            .map(|party| party.is_match(text));
        let is_swapped = (act.text.starts_with("own me") && yours && !mine)
            || (act.text.starts_with("own you") && mine && !yours);
        let is_about_ownership = pattern!(r"\b(?:own|owns|edit|editing|work|working|have|mine|yours|take|taking|handle|handling|keep|keeping|got|claim)\b").is_match(text);
(is_swapped && is_about_ownership).then_some((*clause, *sentence))
    })
}

/// People who act in the source, and whom the draft never names.
fn lost_names<'a>(
    source: &'a str,
    prose: &'a Prose,
    acts: &'a [Act],
) -> impl Iterator<Item = (Span, Span)> + 'a {
    let acting = pattern!(
        r"\b([A-Z][a-z]{2,20})(?:'s session)? (?:will|owns|said|says|asked|decided|promised|agreed|offered|volunteered|wants|is (?:editing|working|handling|taking|going to)|has (?:promised|agreed|offered|decided|taken))\b"
    );
    let draft: String = acts.iter().flat_map(|act| [act.text.as_str(), "\n"]).collect();
    acting.captures_iter(source).filter_map(move |found| {
        let name = found.get(1).filter(|name| !crate::vocabulary::is_ordinary(name.as_str()))?;
        let sentence = Span::find(name.start(), &prose.sentences, |&sentence| sentence)?;
        let lower = name.as_str().to_lowercase();
        (!draft.contains(&lower)).then_some((Span::new(name.start(), found.get(0)?.end()), *sentence))
    })
}
