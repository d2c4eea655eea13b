//! Asks the system whether a file is open for writing.

use std::fs::Metadata;
use std::io::Result;
use std::path::Path;

/// Whether a process has the file with this `metadata` open for writing, even if it is no longer at `path`.
#[cfg(target_os = "linux")]
pub fn has_writer(_: &Path, metadata: &Metadata) -> Result<bool> {
    use std::os::unix::fs::MetadataExt;
    const WRITABLE: u32 = 0o200;
    for process in std::fs::read_dir("/proc")?.flatten() {
        if !process.file_name().to_str().is_some_and(crate::text::is_digits) {
            continue;
        }
        // A process may end at any moment, and another user's is closed to us.
        let Ok(descriptors) = std::fs::read_dir(process.path().join("fd")) else { continue };
        for descriptor in descriptors.flatten() {
            // Each is a link to the open file, and its own mode says how that was opened.
            let is_writable = descriptor.metadata().is_ok_and(|link| link.mode() & WRITABLE != 0);
            let is_same = |file: Metadata| (file.dev(), file.ino()) == (metadata.dev(), metadata.ino());
            if is_writable && descriptor.path().metadata().is_ok_and(is_same) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn has_writer(path: &Path, metadata: &Metadata) -> Result<bool> {
    use std::os::unix::fs::MetadataExt;
    // `lsof` can only be asked about a file that has a name.
    if path.metadata()?.ino() != metadata.ino() {
        return Ok(false);
    }
    let listed = std::process::Command::new("lsof").args(["-w", "-Fa", "--"]).arg(path).output();
    let listed =
        listed.map_err(|_| std::io::Error::other("`lsof` is needed to tell whether it is in use"))?;
    Ok(String::from_utf8_lossy(&listed.stdout).lines().any(|field| field == "aw" || field == "au"))
}

#[cfg(windows)]
pub fn has_writer(path: &Path, _: &Metadata) -> Result<bool> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;
    match std::fs::File::options().read(true).share_mode(SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(true),
        opened => opened.map(|_| false),
    }
}
