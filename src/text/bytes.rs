//! Reads the encodings in which people save files.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's bytes were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    /// The fallback for bytes that are not UTF-8.
    Windows1252,
}

impl Encoding {
    /// The bytes that [`decode`] would read back as `text`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
        };
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => format!("\u{feff}{text}").into(),
            Self::Utf16Le => utf16(u16::to_le_bytes),
            Self::Utf16Be => utf16(u16::to_be_bytes),
            Self::Windows1252 => WINDOWS_1252.encode(text).0.into_owned(),
        }
    }
}

/// The text without its byte-order mark, or the reason why the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<(String, Encoding), &'static str> {
    let strictly = |encoding: &'static encoding_rs::Encoding, rest: &[u8]| {
        encoding
            .decode_without_bom_handling_and_without_replacement(rest)
            .map(String::from)
            .ok_or("its byte-order mark names an encoding that its bytes do not follow")
    };
    let (text, encoding) = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => (strictly(UTF_16LE, rest)?, Encoding::Utf16Le),
        [0xfe, 0xff, rest @ ..] => (strictly(UTF_16BE, rest)?, Encoding::Utf16Be),
        [0xef, 0xbb, 0xbf, rest @ ..] => (strictly(encoding_rs::UTF_8, rest)?, Encoding::Utf8WithBom),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, Encoding::Utf8),
            Err(error) => (strictly(WINDOWS_1252, error.as_bytes())?, Encoding::Windows1252),
        },
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err("it holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark");
    }
    Ok((text, encoding))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supported_encoding_gives_the_same_text() {
        let saved: [(&[u8], Encoding); 5] = [
            ("«a»".as_bytes(), Encoding::Utf8),
            ("\u{feff}«a»".as_bytes(), Encoding::Utf8WithBom),
            (b"\xff\xfe\xab\0a\0\xbb\0", Encoding::Utf16Le),
            (b"\xfe\xff\0\xab\0a\0\xbb", Encoding::Utf16Be),
            (b"\xaba\xbb", Encoding::Windows1252),
        ];
        for (bytes, encoding) in saved {
            assert_eq!(decode(bytes.to_vec()), Ok(("«a»".to_owned(), encoding)));
            assert_eq!(encoding.encode("«a»"), bytes);
        }
    }

    #[test]
    fn binary_and_truncated_files_are_refused_with_a_cause() {
        assert!(decode(b"a\0b\0".to_vec()).unwrap_err().contains("NUL"));
        assert!(decode(b"\xff\xfea".to_vec()).unwrap_err().contains("byte-order mark"));
    }
}
