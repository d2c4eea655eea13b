//! Creates a project's first dictionary.

use super::lookup::{DICTIONARY_FOLDER, SHARED_DICTIONARY, is_inside};
use super::survey::first_dictionary;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The dictionary's path, and whether it was created. One that exists is never touched.
pub fn create_dictionary(project: &Path) -> Result<(PathBuf, bool), String> {
    let folder = project.join(DICTIONARY_FOLDER);
    let path = folder.join(SHARED_DICTIONARY);
    let failure = |path: &Path, error: std::io::Error| format!("cannot create {}: {error}", path.display());
    if path.symlink_metadata().is_ok() {
        return Ok((path, false));
    }
    if !is_inside(&folder, project) {
        return Err(format!(
            "cannot create {}: {DICTIONARY_FOLDER} links to a folder outside the project",
            path.display()
        ));
    }
    let had_folder = folder.exists();
    std::fs::create_dir_all(&folder).map_err(|error| failure(&folder, error))?;
    match write_new(&folder, &path, &first_dictionary(project)) {
        Ok(()) => Ok((path, true)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok((path, false)),
        Err(error) => {
            // An empty `.brevity/` would still mark a project.
            _ = (!had_folder).then(|| std::fs::remove_dir(&folder));
            Err(failure(&path, error))
        }
    }
}

/// The file gets its name only when it is whole.
fn write_new(folder: &Path, path: &Path, text: &str) -> std::io::Result<()> {
    let mut staged = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    staged.as_file_mut().write_all(text.as_bytes())?;
    staged.as_file().sync_all()?;
    Ok(staged.persist_noclobber(path).map(drop)?)
}
