//! Pairs a list of sources with a list of drafts, in the form that upstream's identifier check takes.

use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct SourceEntry {
    id: Value,
    text: String,
}

#[derive(Deserialize)]
pub struct DraftEntry {
    id: Value,
    enc: String,
}

pub struct Pair {
    /// None outside a list.
    pub id: Option<Value>,
    pub source: String,
    pub draft: String,
}

pub struct Unpaired {
    /// Whether the fault is in the list of drafts.
    pub is_draft: bool,
    pub cause: String,
}

/// A source without a draft is paired with an empty one, and so is rejected.
pub fn pair_by_id(sources: Vec<SourceEntry>, drafts: Vec<DraftEntry>) -> Result<Vec<Pair>, Unpaired> {
    let key = |id: &Value| id.as_str().map_or(id.to_string(), str::to_owned);
    let fault = |is_draft, index: usize, id: &Value, cause: &str| Unpaired {
        is_draft,
        cause: format!("entry {} (id {id}) {cause}", index + 1),
    };
    let (mut pairs, mut indexes) = (Vec::new(), BTreeMap::new());
    for (index, SourceEntry { id, text }) in sources.into_iter().enumerate() {
        if indexes.insert(key(&id), Some(index)).is_some() {
            return Err(fault(false, index, &id, "repeats an id"));
        }
        pairs.push(Pair { id: Some(id), source: text, draft: String::new() });
    }
    for (index, DraftEntry { id, enc }) in drafts.into_iter().enumerate() {
        let unused = indexes.get_mut(&key(&id)).ok_or_else(|| fault(true, index, &id, "has no source"))?;
        pairs[unused.take().ok_or_else(|| fault(true, index, &id, "repeats an id"))?].draft = enc;
    }
    Ok(pairs)
}
