//! Which hexadecimal ids of a text can be told apart by their first digits.

use rustc_hash::{FxHashMap, FxHashSet};

/// The digits to which a commit's id is cut.
pub const SHORT_ID_LENGTH: usize = 9;

/// The starts that different ids share. An id and its own abbreviation are not different.
pub struct SharedStarts(FxHashSet<String>);

impl SharedStarts {
    /// Ids in quotes, code and links count too, since a reader compares with them as well.
    pub fn of(text: &str) -> Self {
        let mut longest: FxHashMap<String, String> = FxHashMap::default();
        let mut shared = FxHashSet::default();
        for run in text.split(|c: char| !c.is_ascii_hexdigit()).filter(|run| run.len() > SHORT_ID_LENGTH) {
            let id = run.to_ascii_lowercase();
            let start = &id[..SHORT_ID_LENGTH];
            let known = longest.entry(start.to_owned()).or_default();
            if id.starts_with(known.as_str()) {
                *known = id;
            } else if !known.starts_with(&id) {
                shared.insert(start.to_owned());
            }
        }
        Self(shared)
    }

    /// Whether `id`, once it is cut, could be taken for another.
    pub fn confuses(&self, id: &str) -> bool {
        id.get(..SHORT_ID_LENGTH).is_some_and(|start| self.0.contains(&start.to_ascii_lowercase()))
    }
}
