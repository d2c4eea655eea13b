//! The content words of a phrase, reduced so that different forms of one word compare equal.

use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Words that two unrelated sentences are likely to share.
const EMPTY_WORDS: &str = "a about after again all also am an and any anything are as at be been before but by can could did do does \
    done don dont even ever for from get got had has have he her his how i if in into is it its just ll let like make may me might \
    much must my need no nor not now of off on once one only or other our out over own please really s same she should so some still \
    such sure t than that the their them then there these they this those though through to too unless until up us ve very want was \
    way we were what when whether which while who will with would yet you your yours yourself";

#[derive(Clone, Debug, Default)]
pub struct Stems(BTreeSet<String>);

impl Stems {
    pub fn of(text: &str) -> Self {
        static EMPTY: LazyLock<FxHashSet<&str>> = LazyLock::new(|| EMPTY_WORDS.split(' ').collect());
        let words =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
        Self(words.filter(|word| !EMPTY.contains(word.as_str())).map(|word| stem(&word)).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Without the stems that any of `others` has.
    pub fn apart_from<'s>(&self, others: impl Iterator<Item = &'s Self> + Clone) -> Self {
        Self(
            self.0
                .iter()
                .filter(|stem| !others.clone().any(|other| other.0.contains(*stem)))
                .cloned()
                .collect(),
        )
    }

    pub fn shared(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }
}

/// Crude, but the same on both sides: `deleting` and `delete` are `delet`.
fn stem(word: &str) -> String {
    if word.contains(|c: char| c.is_ascii_digit()) {
        return word.to_owned();
    }
    let bare = ["ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|rest| rest.len() > 2));
    let mut letters: Vec<char> = bare.unwrap_or(word).chars().collect();
    letters.dedup();
    letters.into_iter().take(5).collect()
}
