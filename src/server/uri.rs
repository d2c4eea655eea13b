//! URIs and the files that they name.

use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};
use tower_lsp::lsp_types::Url;

/// The same for every spelling of one document, such as `file:///c%3A/a` and `file:///C:/a`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DocumentKey(Vec<u8>);

impl DocumentKey {
    pub fn of(uri: &Url) -> Self {
        let mut bytes: Vec<u8> = percent_decode_str(uri.as_str()).collect();
        if let Some([drive, b':', ..]) = bytes.strip_prefix(b"file:///") {
            bytes["file:///".len()] = drive.to_ascii_lowercase();
        }
        Self(bytes)
    }
}

/// None for `untitled:` and other documents that are not files.
pub fn path_of(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?
}

pub fn uri_of(path: &Path) -> Option<Url> {
    Url::from_file_path(path).ok()
}
