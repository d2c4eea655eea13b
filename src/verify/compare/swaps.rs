//! Whether two values have changed places: which number counts what, and who has which file.

use super::{Comparison, Difference, Placed};
use crate::verify::reading::{Axis, Force, Kind, Side, Word};
use rustc_hash::FxHashMap;

/// Words on each side of a value that describe it, and later values with which each is compared.
const REACH: usize = 8;
const NEIGHBOURS: usize = 8;
/// By how much the crossed reading must fit better. An adjacent word counts 1.
const MARGIN: f64 = 0.45;

/// A value, with how near to it each stem stands.
struct Value<'c> {
    word: &'c Word,
    clause: Placed<'c>,
    context: FxHashMap<&'c str, f64>,
}

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let given = values(comparison.source());
    let mut found = Vec::new();
    // A headline that is right must not hide statements that are wrong.
    for is_prose in [false, true] {
        let drafted = values(comparison.draft().filter(|clause| {
            clause.is_prose() == is_prose && clause.ranks.is_empty() && clause.force != Force::Correction
        }));
        let drafted: FxHashMap<Key<'_>, &Value<'_>> =
            drafted.iter().map(|value| (key(value.word), value)).collect();
        let pairs: Vec<_> =
            given.iter().filter_map(|value| Some((value, *drafted.get(&key(value.word))?))).collect();
        for (index, &(a, drafted_a)) in pairs.iter().enumerate() {
            let is_swapped = |&&(b, drafted_b): &&(&Value<'_>, &Value<'_>)| {
                let (to_b, to_a) = (fit(a, drafted_b), fit(b, drafted_a));
                let (own_a, own_b) = (fit(a, drafted_a), fit(b, drafted_b));
                to_a.min(to_b) > own_a.min(own_b) && to_a + to_b > own_a + own_b + MARGIN
            };
            let mut alike =
                pairs[index + 1..].iter().take(4 * NEIGHBOURS).filter(|(b, _)| are_alike(a.word, b.word));
            if alike.by_ref().take(NEIGHBOURS).any(|pair| is_swapped(&pair)) {
                found.push(Difference::new(kind_of(a.word), &a.clause).against(&drafted_a.clause));
            }
        }
    }
    found
}

fn kind_of(word: &Word) -> &'static str {
    match word.kind {
        _ if word.party().is_some() => "owner",
        Kind::Plain => "status",
        _ => "number",
    }
}

/// A state of a pull request or a role counts as a value.
fn axis_of(word: &Word) -> Option<Axis> {
    word.side.map(|side| side.axis).filter(|&axis| axis.is_status() || axis == Axis::Role)
}

/// What two mentions of one value have in common.
type Key<'c> = (Option<Side>, &'c str);

fn key(word: &Word) -> Key<'_> {
    if axis_of(word).is_some() { (word.side, "") } else { (None, &word.text) }
}

fn are_alike(one: &Word, other: &Word) -> bool {
    one.is_like(other) || (axis_of(one).is_some() && axis_of(one) == axis_of(other))
}

fn fit(given: &Value<'_>, drafted: &Value<'_>) -> f64 {
    let (few, many) =
        if given.context.len() < drafted.context.len() { (given, drafted) } else { (drafted, given) };
    few.context.iter().filter_map(|(stem, nearness)| Some(nearness.min(*many.context.get(stem)?))).sum()
}

/// Each value once, in order, with the words round all its mentions.
fn values<'c>(clauses: impl Iterator<Item = Placed<'c>>) -> Vec<Value<'c>> {
    let (mut found, mut indexes): (Vec<Value<'c>>, FxHashMap<Key<'_>, usize>) = Default::default();
    for clause in clauses {
        let words = &clause.clause.words;
        let is_value = |word: &Word| {
            matches!(word.kind, Kind::Number | Kind::Sha | Kind::Ref(_) | Kind::Name)
                || axis_of(word).is_some()
        };
        for (index, word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| is_value(word) && !(word.is_negated && word.is_value()))
        {
            let place = *indexes.entry(key(word)).or_insert_with(|| {
                found.push(Value { word, clause, context: FxHashMap::default() });
                found.len() - 1
            });
            let context = &mut found[place].context;
            add_context(word, words[..index].iter().rev(), context);
            add_context(word, words[index + 1..].iter(), context);
        }
    }
    found
}

/// Takes the words up to the next joint, or the next value of the same kind.
fn add_context<'c>(
    value: &Word,
    outwards: impl Iterator<Item = &'c Word>,
    context: &mut FxHashMap<&'c str, f64>,
) {
    let is_inside = |word: &&Word| {
        !matches!(word.plain(), "," | ";" | "and" | "but" | "vs" | "->" | "/") && !are_alike(value, word)
    };
    let mut distance = 0.0;
    for word in outwards.take(2 * REACH).take_while(is_inside) {
        // A label before a colon is further off, and a long alias says less with each of its words.
        distance += if word.text == ":" { 1.0 } else { word.stems.len().min(1) as f64 };
        for stem in word.stems.iter().take(REACH) {
            let nearness = context.entry(stem).or_default();
            *nearness = nearness.max(1.0 / (distance * word.stems.len() as f64).sqrt());
        }
    }
}
