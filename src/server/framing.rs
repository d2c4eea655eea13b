//! Reads the protocol's frames, and survives bad ones.

use crate::limits::{FRAME_BYTES, excess};
use crate::text::mended_json;
use serde_json::Value;
use std::io::{BufRead, Read};

const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Debug, PartialEq)]
pub enum Frame {
    Message(Value),
    /// Why it could not be read. The next frame may still be fine.
    Invalid(String),
}

/// The next frame, or None at the end of the input.
pub fn read_frame(input: &mut impl BufRead) -> Option<Frame> {
    let length = read_length(input)?;
    let mut body = input.take(length);
    if length > FRAME_BYTES as u64 {
        std::io::copy(&mut body, &mut std::io::sink()).ok()?;
        return Some(Frame::Invalid(format!(
            "too-large: a frame was skipped, since {}",
            excess(FRAME_BYTES)
        )));
    }
    let mut bytes = Vec::with_capacity(length.min(1 << 20) as usize);
    body.read_to_end(&mut bytes).ok().filter(|&read| read as u64 == length)?;
    let parsed = serde_json::from_str(&mended_json(&bytes));
    Some(parsed.map_or_else(|error| Frame::Invalid(format!("invalid JSON: {error}")), Frame::Message))
}

/// Skips whatever precedes a `Content-Length` header, which is how the stream is found again
/// after a frame that gave a wrong length.
fn read_length(input: &mut impl BufRead) -> Option<u64> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        line.make_ascii_lowercase();
        let text = String::from_utf8_lossy(&line);
        if let Some((_, value)) = text.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if text.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn frame(body: &[u8]) -> Vec<u8> {
        [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
    }

    #[test]
    fn bad_bytes_and_lone_surrogates_become_replacement_characters() {
        let bytes = frame(b"[\"a\xffb\", \"\\ud83d!\", \"\\ud83c\\udf4a\", \"\\\\ud83d\"]");
        let expected = json!(["a\u{fffd}b", "\u{fffd}!", "🍊", "\\ud83d"]);
        assert_eq!(read_frame(&mut bytes.as_slice()), Some(Frame::Message(expected)));
    }

    #[test]
    fn the_stream_is_found_again_after_a_wrong_length() {
        let bytes = [b"Content-Length: 2\r\n\r\n[1, 2]".as_slice(), &frame(b"[3]")].concat();
        let mut input = bytes.as_slice();
        assert!(matches!(read_frame(&mut input), Some(Frame::Invalid(_))));
        assert_eq!(read_frame(&mut input), Some(Frame::Message(json!([3]))));
        assert_eq!(read_frame(&mut input), None);
    }
}
