//! Turns a file's bytes into text, and back.

use super::Span;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a file's bytes were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    /// Some bytes became U+FFFD, the first at this offset in the text.
    Invalid(usize),
}

impl Encoding {
    /// The bytes that [`decode`] would read back as `text`. None if writing them would lose the invalid ones.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
        };
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf8WithBom => Some(format!("\u{feff}{text}").into()),
            Self::Utf16Le => Some(utf16(u16::to_le_bytes)),
            Self::Utf16Be => Some(utf16(u16::to_be_bytes)),
            Self::Invalid(_) => None,
        }
    }

    pub fn is_utf8(self) -> bool {
        matches!(self, Self::Utf8 | Self::Utf8WithBom)
    }

    pub fn is_invalid(self) -> bool {
        matches!(self, Self::Invalid(_))
    }

    /// The character of `text` that stands for the first invalid byte.
    pub fn first_invalid(self, text: &str) -> Option<Span> {
        let Self::Invalid(offset) = self else { return None };
        let found = text.get(offset..).and_then(|rest| rest.chars().next());
        Some(found.map_or(Span::at(0), |c| Span::new(offset, offset + c.len_utf8())))
    }
}

/// The text without its byte-order mark, or the reason why the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), &'static str> {
    let (text, used, has_errors) = UTF_8.decode(bytes);
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err("it holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark");
    }
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes());
    let encoding = match has_errors {
        true if used == UTF_8 => {
            Encoding::Invalid(encoding_rs::Encoding::utf8_valid_up_to(unmarked.unwrap_or(bytes)))
        }
        true => Encoding::Invalid(text.find('\u{fffd}').unwrap_or(0)),
        false if used == UTF_16LE => Encoding::Utf16Le,
        false if used == UTF_16BE => Encoding::Utf16Be,
        false if unmarked.is_some() => Encoding::Utf8WithBom,
        false => Encoding::Utf8,
    };
    Ok((text.into_owned(), encoding))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supported_encoding_gives_the_same_text() {
        let saved: [(&[u8], Encoding); 4] = [
            ("«a»".as_bytes(), Encoding::Utf8),
            ("\u{feff}«a»".as_bytes(), Encoding::Utf8WithBom),
            (b"\xff\xfe\xab\0a\0\xbb\0", Encoding::Utf16Le),
            (b"\xfe\xff\0\xab\0a\0\xbb", Encoding::Utf16Be),
        ];
        for (bytes, encoding) in saved {
            assert_eq!(decode(bytes), Ok(("«a»".to_owned(), encoding)));
            assert_eq!(encoding.encode("«a»").unwrap(), bytes);
        }
    }

    #[test]
    fn an_invalid_byte_spoils_only_itself() {
        let bytes = ["\u{feff}«\u{fffd}".as_bytes(), b"\xe9", "»".as_bytes()].concat();
        assert_eq!(decode(&bytes), Ok(("«\u{fffd}\u{fffd}»".to_owned(), Encoding::Invalid(5))));
        assert_eq!(decode(b"\xff\xfea\0b"), Ok(("a\u{fffd}".to_owned(), Encoding::Invalid(1))));
    }

    #[test]
    fn a_binary_file_is_refused_with_a_cause() {
        assert!(decode(b"a\0b\0").unwrap_err().contains("NUL"));
    }
}
