//! Puts users' text into sentences that are safe and short enough to show.

use std::borrow::Cow;

/// Control and bidirectional characters, which could drive a terminal or reorder what a reader sees.
pub fn is_hidden(c: char) -> bool {
    (c.is_control() && c != '\t')
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows a text with its hidden characters spelled out.
pub struct Visible<'t>(pub &'t str);

impl std::fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut done = 0;
        for (start, c) in self.0.char_indices().filter(|&(_, c)| is_hidden(c)) {
            write!(f, "{}<U+{:04X}>", &self.0[done..start], u32::from(c))?;
            done = start + c.len_utf8();
        }
        f.write_str(&self.0[done..])
    }
}

/// `text` as [`Visible`] shows it.
pub fn visible(text: &str) -> Cow<'_, str> {
    if text.contains(is_hidden) { Cow::Owned(Visible(text).to_string()) } else { Cow::Borrowed(text) }
}

/// At most `limit` characters, with `…` where text was left out.
pub fn cut(text: &str, limit: usize) -> Cow<'_, str> {
    match (text.len() > limit).then(|| text.char_indices().nth(limit)).flatten() {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// A name or short excerpt in backticks.
pub fn code(text: &str) -> String {
    let text = cut(text, 120);
    if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `-1,234,567`.
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_overrides_become_visible() {
        assert_eq!(visible("a\u{1b}[2J\u{202e}b\t👩‍🌾"), "a<U+001B>[2J<U+202E>b\t👩‍🌾");
    }
}
