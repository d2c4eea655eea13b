//! Whether a draft keeps the order that its source gives.

use super::cues::Prose;
use super::draft::Entry;
use super::pattern;
use super::words::Stems;
use crate::model::{ActKind, Order, Slot};
use crate::text::Span;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// Pull requests in a sentence, and steps in a draft, that are compared.
const MAX_ITEMS: usize = 32;

/// The sentences whose order the draft contradicts, or does not give at all.
pub fn lost(source: &str, prose: &Prose, entries: &[Entry<'_>]) -> impl Iterator<Item = Span> {
    // An order may run on: "#1 goes first. Then #2, and last #3."
    let continues = |_: &Span, next: &Span| {
        pattern!(r"^(?:and )?(?:then|next|last|finally|after that)\b[^.]*#|^#[0-9]+[a-z ]{0,16}\b(?:next|second|last|follows)\b").is_match(next.of(&prose.masked))
    };
    let passages = prose.sentences.chunk_by(continues).filter_map(|run| Some(run.first()?.to(*run.last()?)));
    let orders: Vec<Ranks> = entries
        .iter()
        .filter(|entry| !entry.ranks.is_empty())
        .map(|entry| entry.ranks.iter().rev().copied().collect())
        .collect();
    let has_order = has_any_order(entries);
    let mut lost: Vec<Span> = passages
        .filter(|passage| !keeps_merge_order(passage.of(&prose.masked), &orders, has_order))
        .collect();
    lost.extend(lost_steps(source, prose, entries).filter(|_| lost.is_empty()));
    lost.into_iter()
}

fn numbers(text: &str) -> Vec<regex::Match<'_>> {
    pattern!("#[0-9]+").find_iter(text).take(MAX_ITEMS).collect()
}

/// The place of each pull request in an `ORDER`.
type Ranks = FxHashMap<u64, usize>;

fn has_any_order(entries: &[Entry<'_>]) -> bool {
    let is_worded = |entry: &Entry<'_>| {
        pattern!(r"\b(?:then|after|before|first|once|when|until)\b").is_match(&entry.text)
            && !entry.is(|kind| matches!(kind, ActKind::Reply(_)))
    };
    let is_stated = |entry: &Entry<'_>| {
        entry.is(|kind| {
            matches!(kind, ActKind::Number(_))
                || matches!(kind, ActKind::Order(order) if !matches!(order, Slot::Filled(Order::Any(_))))
        })
    };
    entries.iter().any(|entry| entry.is_step() || is_stated(entry) || is_worded(entry) || entry.cites_rule)
}

fn keeps_merge_order(sentence: &str, orders: &[Ranks], has_order: bool) -> bool {
    let is_about_merging = pattern!(r"\b(?:land|merg|go(?:es)? in|first|order|sequence)").is_match(sentence);
    numbers(sentence).windows(2).filter(|pair| is_about_merging && pair[0].as_str() != pair[1].as_str()).all(
        |pair| {
            let (lead, between, tail) = (
                &sentence[..pair[0].start()],
                &sentence[pair[0].end()..pair[1].start()],
                &sentence[pair[1].end()..],
            );
            let is_reversed =
                pattern!(r"\b(?:after|behind|once|until|depends on|waits? for|follows)(?: pr)? $")
                    .is_match(between)
                    || pattern!(r"\bbefore(?: pr)? $").is_match(lead)
                    || pattern!(r"^[a-z ]{0,24}\bfirst\b").is_match(tail);
            let is_forward = pattern!(
                r"\b(?:before|ahead of|first|then|followed by|next|finally|last|lastly|after that)\b"
            )
            .is_match(between)
                || pattern!(r"\b(?:after|once)(?: pr)? $").is_match(lead)
                || pattern!(r"^[a-z ]{0,24}\b(?:last|next|follows|second|after (?:it|that))\b")
                    .is_match(tail);
            let (earlier, later) = if is_reversed {
                (pair[1].as_str(), pair[0].as_str())
            } else {
                (pair[0].as_str(), pair[1].as_str())
            };
            let is_contradicted = orders.iter().any(|ranks| {
                let rank = |written: &str| ranks.get(&written[1..].parse().ok()?);
                rank(earlier).zip(rank(later)).is_some_and(|(earlier, later)| earlier >= later)
            });
            !(is_reversed || is_forward) || (!is_contradicted && has_order)
        },
    )
}

/// Each step is placed at the stretch of the source that shares most of its words.
fn lost_steps(source: &str, prose: &Prose, entries: &[Entry<'_>]) -> Option<Span> {
    let marks = pattern!(r"\b(?:first|then|after that|afterwards|next|finally|lastly|last|second|third)\b");
    let marked: Vec<Span> = prose
        .sentences
        .iter()
        .copied()
        .filter(|sentence| marks.is_match(sentence.of(&prose.masked)))
        .collect();
    let asks = |sentence: &&Span| {
        prose.cues.iter().any(|cue| cue.sentence == **sentence && cue.force == super::cues::Force::Request)
    };
    let is_sequence = marks.find_iter(&prose.masked).count() > 1
        && pattern!(r"\b(?:first|order|sequence)\b").is_match(&prose.masked);
    if is_sequence && !has_any_order(entries) {
        return marked.iter().find(asks).copied();
    }
    let stretches: Vec<(Span, Stems)> =
        stretches(prose).into_iter().map(|span| (span, Stems::of(span.of(source)))).collect();
    let steps: Vec<&Stems> = entries
        .iter()
        .filter(|entry| entry.is_step() && entry.is_explicit)
        .map(|entry| &entry.stems)
        .take(MAX_ITEMS)
        .collect();
    let places = steps.iter().filter_map(|&step| {
        let telling = step.apart_from(steps.iter().copied().filter(|&other| !std::ptr::eq(other, step)));
        let mut ranked: Vec<(usize, Span)> =
            stretches.iter().map(|(span, stems)| (stems.shared(&telling), *span)).collect();
        ranked.sort_unstable();
        let (best, span) = ranked.pop()?;
        (ranked.last().is_none_or(|&(second, _)| second < best) && best > 0).then_some(span)
    });
    let places: Vec<Span> = places.collect();
    let sentence_of =
        |stretch: Span| Span::find(stretch.start, &prose.sentences, |&sentence| sentence).copied();
    let is_swapped = |pair: &&[Span]| {
        let (first_told, then_told) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        let lead = sentence_of(then_told).map_or("", |sentence| sentence.to(then_told).of(&prose.masked));
        let is_put_first =
            pattern!(r"^(?:but )?(?:before (?:that|you do|doing|any of)|first,? though|but first)")
                .is_match(lead);
        match pair[0].start.cmp(&pair[1].start) {
            Ordering::Less => is_put_first && sentence_of(first_told) != sentence_of(then_told),
            Ordering::Equal => false,
            Ordering::Greater => {
                !is_put_first && !is_told_backwards(first_told.of(&prose.masked), then_told.of(&prose.masked))
            }
        }
    };
    places.windows(2).find(is_swapped).and_then(|pair| sentence_of(pair[0].max(pair[1])))
}

/// "Do b, but a first" and "before b, do a" name the later step first.
fn is_told_backwards(first_told: &str, then_told: &str) -> bool {
    let follows =
        pattern!(r"^(?:and |only )*(?:then|after that|next|finally|last|once (?:that|it|they|those))")
            .is_match(then_told);
    let precedes = pattern!(r"\b(?:before (?:that|you|doing|any)|but first|first,? though|beforehand)|\b(?:after|once) [a-z]|first[.,]").is_match(then_told);
    !follows && (precedes || first_told.starts_with("before"))
}

/// Sentences, split again where a word of sequence starts a new step.
fn stretches(prose: &Prose) -> Vec<Span> {
    let split = |sentence: &Span| {
        let joints = pattern!(r"[,;:] (?:and )?|\b(?:and |only )*(?:then|after that|finally) ")
            .find_iter(sentence.of(&prose.masked));
        let mut starts: Vec<usize> = joints
            .map(|joint| {
                sentence.start
                    + if joint.as_str().starts_with([',', ';', ':']) { joint.end() } else { joint.start() }
            })
            .collect();
        starts.insert(0, sentence.start);
        starts.push(sentence.end);
        starts
            .windows(2)
            .map(|pair| Span::new(pair[0], pair[1]))
            .filter(|span| !span.is_empty())
            .collect::<Vec<_>>()
    };
    prose.sentences.iter().flat_map(split).collect()
}
