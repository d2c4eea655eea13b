//! Bytes to text, and text to lines and tokens. Knows nothing of verbs or aliases.

mod bytes;
mod conflicts;
mod display;
mod edit;
mod hex;
mod json;
mod lines;
mod markdown;
mod scan;
mod span;
mod token;

pub use bytes::{Encoding, decode};
pub use conflicts::conflicts;
pub use display::{Visible, code, counted, cut, grouped, is_hidden, listed, visible};
pub use edit::{Edit, apply, line_end};
pub use hex::{SHORT_ID_LENGTH, SharedStarts};
pub use json::{Streamed, mended_json};
pub use lines::{Fence, LineCounter, LineIndex, indent_width, lines, width_of_indent};
pub use markdown::{FencedBlock, fenced_blocks, with_longer_fences};
pub use scan::{scan, scan_into};
pub use span::Span;
pub use token::{Shape, Token, TokenKind};

use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Whether `c` only separates words. A byte-order mark counts, since editors pass it on.
pub fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}')
}

/// Whether `text` is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The form in which names are compared.
pub fn nfc(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { Cow::Borrowed(text) } else { Cow::Owned(text.nfc().collect()) }
}

/// Whether `text` may hold the name `key`: a quick test before a parse. A key that is not ASCII may be written decomposed.
pub fn may_spell(text: &str, key: &str) -> bool {
    !key.is_ascii() || text.contains(key)
}

/// The second is that of Chinese and Japanese.
pub const QUESTION_MARKS: [char; 2] = ['?', '？'];
