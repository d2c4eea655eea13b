//! Finds what a message may bear on, so that it need not be compared with all that came before.

use crate::limits::{COMPARISONS, COMPARISONS_PER_LOOKUP};
use crate::model::{Terms, Thing};
use crate::vocabulary::Lemma;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Numbered entries, filed under what they name.
#[derive(Clone)]
pub struct Index<K> {
    buckets: FxHashMap<K, Vec<usize>>,
    /// Entries that may still be looked at. Only input that is made to collide uses them up.
    allowance: usize,
    pub is_cut: bool,
}

/// How many messages have named each word.
#[derive(Clone, Default)]
pub struct Frequencies(FxHashMap<Lemma, u32>);

impl<K> Default for Index<K> {
    fn default() -> Self {
        Self { buckets: FxHashMap::default(), allowance: COMPARISONS, is_cut: false }
    }
}

impl<K: Copy + Eq + Hash> Index<K> {
    pub fn file(&mut self, keys: impl IntoIterator<Item = K>, entry: usize) {
        for key in keys {
            let bucket = self.buckets.entry(key).or_default();
            if bucket.last() != Some(&entry) {
                bucket.push(entry);
            }
        }
    }

    /// The entries under `keys`, in order. One that is not live under a key is dropped from it.
    pub fn look_up(
        &mut self,
        keys: impl IntoIterator<Item = K>,
        is_live: impl Fn(K, usize) -> bool,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        self.allowance += COMPARISONS_PER_LOOKUP;
        for key in keys {
            let Some(bucket) = self.buckets.get_mut(&key) else { continue };
            let skipped = bucket.len().saturating_sub(self.allowance);
            self.allowance -= bucket.len() - skipped;
            self.is_cut |= skipped > 0;
            let live: Vec<usize> = bucket.drain(skipped..).filter(|&entry| is_live(key, entry)).collect();
            bucket.extend(&live);
            found.extend(live);
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl Frequencies {
    pub fn add(&mut self, lemmas: impl Iterator<Item = Lemma>) {
        lemmas.for_each(|lemma| *self.0.entry(lemma).or_default() += 1);
    }

    /// The words of the `count` rarest things, or else the verb. Whatever repeats most of `terms` has one of them.
    pub fn rarest(&self, terms: &Terms, count: usize) -> Vec<Lemma> {
        if terms.things.is_empty() {
            return terms.verb.into_iter().collect();
        }
        let mut things: Vec<&Thing> = terms.things.iter().collect();
        things.sort_by_cached_key(|thing| thing.lemmas().filter_map(|lemma| self.0.get(&lemma)).max());
        things.into_iter().take(count).flat_map(Thing::lemmas).collect()
    }
}
