//! Mends the JSON that JavaScript programs write and serde refuses.

use regex::Regex;
use std::sync::LazyLock;

static ESCAPES: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?<lone>\\ud[89a-f][0-9a-f]{2})").ok()
});

/// Invalid UTF-8 and lone surrogate escapes (half an emoji, where a text was cut) become U+FFFD.
pub fn mended_json(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let Some(escapes) = ESCAPES.as_ref() else { return text.into_owned() };
    let mend = |found: &regex::Captures| found.name("lone").map_or(&found[0], |_| "\u{fffd}").to_owned();
    escapes.replace_all(&text, mend).into_owned()
}
