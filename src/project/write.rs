//! Replaces a file's contents without losing anything else about it.

use std::io::{Error, ErrorKind, Write};
use std::path::Path;

/// Writes a new file and renames it over the old, so that a reader or a crash never sees half of
/// one. A symbolic link stays a link, and the mode and owner stay as they were.
pub fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let real = dunce::canonicalize(path)?;
    let metadata = real.metadata()?;
    if metadata.permissions().readonly() {
        return Err(Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut staged = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        // A rename would part a file from its hard links, or give it to us, so these are written in place.
        if metadata.nlink() > 1 || chown(staged.path(), Some(metadata.uid()), Some(metadata.gid())).is_err() {
            return std::fs::write(&real, bytes);
        }
    }
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.persist(&real).map(drop).map_err(|failure| failure.error)
}
