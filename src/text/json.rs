//! Mends the JSON that JavaScript programs write and serde refuses.

use regex::Regex;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::LazyLock;

static ESCAPES: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?<lone>\\ud[89a-f][0-9a-f]{2})").ok()
});

/// Invalid UTF-8 and lone surrogate escapes (half an emoji, where a text was cut) become U+FFFD.
pub fn mended_json(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode_with_bom_removal(bytes).0;
    let has_surrogate = [br"\ud", br"\uD"].iter().any(|start| memchr::memmem::find(bytes, *start).is_some());
    let Some(escapes) = has_surrogate.then(|| ESCAPES.as_ref()).flatten() else { return text };
    let mend = |found: &regex::Captures| found.name("lone").map_or(&found[0], |_| "\u{fffd}").to_owned();
    Cow::Owned(escapes.replace_all(&text, mend).into_owned())
}

/// A JSON list whose items are made as they are written.
pub struct Streamed<I>(RefCell<I>);

impl<I> Streamed<I> {
    pub fn new(items: I) -> Self {
        Self(RefCell::new(items))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
