//! Creates a project's first dictionary.

use super::lookup::{DICTIONARY_FOLDER, SHARED_DICTIONARY};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const STARTER: &str = include_str!("starter.md");

/// The dictionary's path, and whether it was created. One that exists is never touched.
pub fn create_dictionary(project: &Path) -> Result<(PathBuf, bool), String> {
    let folder = project.join(DICTIONARY_FOLDER);
    let path = folder.join(SHARED_DICTIONARY);
    let failure = |path: &Path, error: std::io::Error| format!("cannot create {}: {error}", path.display());
    std::fs::create_dir_all(&folder).map_err(|error| failure(&folder, error))?;
    match std::fs::File::create_new(&path).and_then(|mut file| file.write_all(STARTER.as_bytes())) {
        Ok(()) => Ok((path, true)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((path, false)),
        Err(error) => Err(failure(&path, error)),
    }
}
