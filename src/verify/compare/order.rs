//! Whether the draft keeps the order of merges and of steps.

use super::{Comparison, Difference, Placed, words_of};
use crate::verify::reading::{Force, Form, Kind, Phrases, Word};

/// Steps of a draft that are compared, and words of a passage.
const MAX_STEPS: usize = 32;
const MAX_WORDS: usize = 500;

static MERGING: Phrases =
    Phrases::new("land/lands/landing/merge/merges/merged/merging/first/order/sequence|go/goes in");
static SEQUELS: Phrases =
    Phrases::new("then/next/last/lastly/finally/second/third/follows/afterwards|after that/it");
/// Before a pull request, these make it the earlier one.
static EARLIER: Phrases = Phrases::new("after/behind/once/until/follows/when|depends on|wait/waits for");
static LATER: Phrases = Phrases::new("before|ahead of");
static FIRST: Phrases = Phrases::new("first|before that/this|before you do|before any of|beforehand");

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let has_order = comparison.draft().any(|drafted| {
        let is_worded =
            drafted.force.is_conditional() || SEQUELS.is_in(&drafted.words) || FIRST.is_in(&drafted.words);
        let is_arranged = drafted.force == Force::Arrangement && drafted.ranks.len() != 1;
        drafted.form == Form::Step || is_arranged || is_worded || drafted.cites_rule
    });
    // An order may run on: "#1 goes first. Then #2, and last #3."
    let runs_on =
        |one: &Placed<'_>, next: &Placed<'_>| one.sentence == next.sentence || SEQUELS.is_in(&next.words);
    let passages = comparison.source.chunk_by(runs_on);
    let found: Vec<Difference> =
        passages.filter_map(|passage| lost_merge_order(comparison, passage, has_order)).collect();
    if found.is_empty() { lost_steps(comparison, has_order).into_iter().collect() } else { found }
}

fn lost_merge_order(
    comparison: &Comparison<'_>,
    passage: &[Placed<'_>],
    has_order: bool,
) -> Option<Difference> {
    let is_label = |word: &&Word| matches!(word.plain(), "pr" | "pull" | "request");
    let words: Vec<Word> =
        words_of(passage).filter(|word| !is_label(word)).take(MAX_WORDS).cloned().collect();
    let number = |(index, word): (usize, &Word)| {
        if let Kind::Ref(found) = word.kind { Some((index, found.first)) } else { None }
    };
    let mentions: Vec<(usize, u64)> = words.iter().enumerate().filter_map(number).collect();
    let whole = passage.first()?.sentence.to(passage.last()?.sentence);
    let is_about_merging = MERGING.is_in(&words);
    mentions.windows(2).filter(|pair| is_about_merging && pair[0].1 != pair[1].1).find_map(|pair| {
        let [(at_one, one), (at_other, other)] = [pair[0], pair[1]];
        let (lead, between) = (&words[..at_one], &words[at_one + 1..at_other]);
        let rest = &words[at_other + 1..];
        let tail = &rest[..rest.iter().take(6).take_while(|word| word.kind == Kind::Plain).count()];
        let (earlier, later) = if EARLIER.ends(between) || LATER.ends(lead) || FIRST.is_in(tail) {
            (other, one)
        } else if [&LATER, &FIRST, &SEQUELS].iter().any(|cue| cue.is_in(between))
            || EARLIER.ends(lead)
            || SEQUELS.is_in(tail)
        {
            (one, other)
        } else {
            return None;
        };
        let contradicts = |drafted: &Placed<'_>| {
            let rank = |number| drafted.ranks.iter().position(|place| place.contains(&number));
            rank(earlier).zip(rank(later)).is_some_and(|(earlier, later)| earlier >= later)
        };
        let near = comparison.draft().find(contradicts).map(|drafted| drafted.span);
        (near.is_some() || !has_order).then_some(Difference {
            kind: "order",
            span: whole,
            sentence: whole,
            near,
        })
    })
}

fn lost_steps(comparison: &Comparison<'_>, has_order: bool) -> Option<Difference> {
    let whole_sentence =
        |given: Placed<'_>| Difference { span: given.sentence, ..Difference::new("order", &given) };
    let is_step = |given: &Placed<'_>| matches!(given.force, Force::Request | Force::Commitment);
    let marked = |cue: &'static Phrases| {
        comparison.source().filter(is_step).find(move |given| cue.is_in(&given.words))
    };
    if !has_order {
        return marked(&SEQUELS).and(marked(&FIRST)).map(whole_sentence);
    }
    let origin = |drafted: Placed<'_>| {
        let told = comparison.source().filter(|given| is_step(given) || given.force.is_conditional());
        let most =
            told.clone().map(|given| comparison.shared(given, drafted)).max().filter(|&most| most > 0)?;
        let mut origins = told.filter(|&given| comparison.shared(given, drafted) == most);
        origins.next().filter(|&given| origins.next().is_none() && comparison.are_close(given, drafted))
    };
    let steps = comparison.draft().filter(|drafted| drafted.form == Form::Step).take(MAX_STEPS);
    let origins: Vec<Placed<'_>> = steps.filter_map(origin).collect();
    let is_swapped = |pair: &&[Placed<'_>]| match pair[0].index.cmp(&pair[1].index) {
        std::cmp::Ordering::Less => is_told_backwards(pair[0], pair[1]),
        std::cmp::Ordering::Equal => false,
        std::cmp::Ordering::Greater => !is_told_backwards(pair[1], pair[0]),
    };
    let pair = origins.windows(2).find(is_swapped)?;
    Some(whole_sentence(if pair[0].index > pair[1].index { pair[0] } else { pair[1] }))
}

/// "Do b, but a first", "do b after a" and "before b, do a" name the later step first.
fn is_told_backwards(first_told: Placed<'_>, then_told: Placed<'_>) -> bool {
    let is_one_sentence = first_told.sentence == then_told.sentence;
    let opens = |clause: Placed<'_>, cue: &Phrases| clause.force.is_conditional() && cue.is_in(&clause.words);
    (FIRST.is_in(&then_told.words) && !SEQUELS.is_in(&then_told.words))
        || (is_one_sentence && (opens(first_told, &LATER) || opens(then_told, &EARLIER)))
}
