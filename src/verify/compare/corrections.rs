//! Whether each arrow of the draft points from the old value to the new one, and a retraction is kept.

use super::{Comparison, Difference, Placed};
use crate::verify::reading::{Force, Phrases, Word};
use rustc_hash::FxHashMap;

/// Words before a value among which a sign of its age is looked for, and arrows that are checked.
const REACH: usize = 12;
const MAX_ARROWS: usize = 64;

static REJECTED: Phrases = Phrases::new(
    "not|instead of|rather than|said/told/blamed/claimed/wrote/reported/gave/quoted/named/pointed/listed/says/thought|\
    earlier/previously/originally/formerly|used to",
);
static RETRACTIONS: Phrases = Phrases::new(
    "withdraw/withdrawn/withdrawing/retract/retracted/retracting/correction/misread/misspoke/mistaken|take it/that/this back|take back|i/that was wrong|that/which 's/is wrong|is/was a mistake|disregard that/my",
);
static AFFIRMED: Phrases =
    Phrases::new("really/actually/correct/right/real/true/actual/should/meant/now/new|in fact|turns out");
static FORMER: Phrases =
    Phrases::new("from/replace/replaced/rename/renamed/change/swap/was/were/old/currently");
static LATTER: Phrases = Phrases::new("to/with/into/becomes/become");

pub fn check(comparison: &Comparison<'_>) -> Vec<Difference> {
    let mut places: FxHashMap<&str, Vec<(Placed<'_>, usize)>> = FxHashMap::default();
    for given in comparison.source() {
        for (index, word) in given.clause.words.iter().enumerate() {
            word.stems.iter().for_each(|stem| places.entry(stem).or_default().push((given, index)));
        }
    }
    let arrows = comparison.draft().flat_map(|drafted| {
        let arrows = (0..drafted.words.len()).filter(move |&index| drafted.words[index].text == "->");
        arrows.filter_map(move |index| Some((drafted, ends_of(drafted, index)?)))
    });
    let reversed = |(drafted, (old, new)): (Placed<'_>, (&Word, &Word))| {
        let placed = |own: &Word, other: &Word| {
            places.get(own.stems.iter().find(|stem| !other.stems.contains(stem))?.as_str())
        };
        let (old_places, new_places) = (placed(old, new)?, placed(new, old)?);
        let mean_age = |places: &[(Placed<'_>, usize)]| {
            places.iter().map(|&(given, index)| age(&given.words, index)).sum::<f64>() / places.len() as f64
        };
        (mean_age(new_places) > mean_age(old_places))
            .then(|| Difference::new("correction", &new_places[0].0).against(&drafted))
    };
    arrows.take(MAX_ARROWS).filter_map(reversed).chain(lost_retraction(comparison)).collect()
}

/// The source takes something back, and nothing in the draft's statements does.
fn lost_retraction(comparison: &Comparison<'_>) -> Option<Difference> {
    let corrects = |drafted: Placed<'_>| {
        let replaces =
            drafted.words.iter().any(|word| word.text == "->" || (word.is_negated && word.is_value()));
        drafted.force == Force::Correction || replaces || RETRACTIONS.is_in(&drafted.words)
    };
    let given = comparison.source().find(|given| RETRACTIONS.is_in(&given.words))?;
    (!comparison.draft().any(corrects)).then(|| Difference::new("correction", &given))
}

/// The two values of one kind that an arrow joins. In a `FIX`, plain words will do.
fn ends_of<'c>(drafted: Placed<'c>, arrow: usize) -> Option<(&'c Word, &'c Word)> {
    let is_fix = drafted.force == Force::Correction;
    let (words, reach) = (&drafted.clause.words, if is_fix { REACH } else { 2 });
    let before = || words[..arrow].iter().rev().take(reach).filter(|word| !word.stems.is_empty());
    let after = || words[arrow + 1..].iter().take(reach).filter(|word| !word.stems.is_empty());
    let values =
        before().find_map(|old| Some((old, after().find(|new| new.is_like(old) && new.text != old.text)?)));
    let differing = || {
        let old = before().find(|old| after().all(|new| new.stems != old.stems))?;
        Some((old, after().find(|new| before().all(|old| new.stems != old.stems))?))
    };
    values.or_else(|| differing().filter(|_| is_fix))
}

/// Above 0 for a value that the source treats as outdated, and below for one that it gives in its place.
fn age(words: &[Word], index: usize) -> f64 {
    let own = words[..index].iter().rev().take(REACH).take_while(|word| !word.is_like(&words[index])).count();
    let sign = |distance: usize| {
        let before = &words[..index - distance];
        let signs =
            [(&REJECTED, 2.0, REACH), (&AFFIRMED, -2.0, REACH), (&FORMER, 1.0, 2), (&LATTER, -1.0, 2)];
        signs
            .iter()
            .find(|(phrases, _, reach)| distance < *reach && phrases.ends(before))
            .map(|&(_, age, _)| age)
    };
    (0..own).filter_map(sign).next().unwrap_or(0.0)
}
