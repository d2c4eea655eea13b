//! Replaces a file's contents, or leaves it exactly as it is.

mod writers;

use super::stamp::Stamp;
use std::fs::{File, Metadata};
use std::io::{Error, Read, Result, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;
use writers::has_writer;

/// How long a program that opened the file just before the rename is given to close it.
const PATIENCE: Duration = Duration::from_secs(5);

/// The old file, which no longer has a name.
#[derive(Debug)]
#[must_use]
pub struct Replaced {
    /// Read as far as the contents that were replaced.
    old: File,
    path: PathBuf,
}

/// Writes a new file and renames it over the old, so that a reader, a crash or a full disk never sees half
/// of one. A symbolic link stays a link, and the mode, owner and extended attributes stay as they were.
/// It fails if the file no longer holds `old`, or if a program would go on writing to the old file.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> Result<Replaced> {
    let real = dunce::canonicalize(path)?;
    let original = File::open(&real)?;
    let (stamp, metadata) = (Stamp::of(&real), original.metadata()?);
    if metadata.permissions().readonly() {
        return Err(Error::other("it is read-only"));
    }
    let mut staged = NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    staged.as_file_mut().write_all(new)?;
    copy_attributes(&real, &metadata, staged.path())?;
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.as_file().sync_all()?;

    if has_writer(&real, &metadata)? {
        return Err(Error::other("another program has it open for writing"));
    }
    let mut current = Vec::with_capacity(old.len() + 1);
    (&original).take(old.len() as u64 + 1).read_to_end(&mut current)?;
    if current != old || Stamp::of(&real) != stamp {
        return Err(Error::other("another program changed it meanwhile"));
    }
    // On Windows, `persist` cannot replace a file that is open.
    std::fs::rename(staged.path(), &real)?;
    staged.disable_cleanup(true);
    Ok(Replaced { old: original, path: real })
}

impl Replaced {
    /// Moves over what is appended by a program that opened the file between the last look and the rename.
    pub fn carry_over(mut self) -> Result<()> {
        let (metadata, start) = (self.old.metadata()?, Instant::now());
        while has_writer(&self.path, &metadata)? {
            if start.elapsed() > PATIENCE {
                self.move_the_rest()?;
                return Err(Error::other(
                    "another program opened it during the fix, and has to open it again",
                ));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        self.move_the_rest()
    }

    fn move_the_rest(&mut self) -> Result<()> {
        let mut late = Vec::new();
        if self.old.read_to_end(&mut late)? > 0 {
            File::options().append(true).open(&self.path)?.write_all(&late)?;
        }
        Ok(())
    }
}

/// The owner, and the extended attributes, among which Linux keeps access control lists.
#[cfg(unix)]
fn copy_attributes(from: &Path, metadata: &Metadata, to: &Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    if metadata.nlink() > 1 {
        return Err(Error::other("it has other hard links, which a new file would not have"));
    }
    chown(to, Some(metadata.uid()), Some(metadata.gid()))
        .map_err(|_| Error::other("a new file could not be given its owner and group"))?;
    let names = |path| match xattr::list(path) {
        Err(error) if error.kind() == std::io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Vec::from_iter),
    };
    // A new file may inherit some from its folder, which the old one does not have.
    for name in [names(from)?, names(to)?].concat() {
        let copied = match (xattr::get(from, &name)?, xattr::get(to, &name)?) {
            (wanted, present) if wanted == present => Ok(()),
            (Some(wanted), _) => xattr::set(to, &name, &wanted),
            (None, _) => xattr::remove(to, &name),
        };
        copied.map_err(|_| Error::other(format!("its attribute {} could not be kept", name.display())))?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn copy_attributes(_: &Path, _: &Metadata, _: &Path) -> Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.brv");
        for changed in ["one\ntwo\n", "ONE\n", ""] {
            std::fs::write(&path, changed).unwrap();
            assert!(replace_file(&path, b"one\n", b"1\n").unwrap_err().to_string().contains("changed"));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), changed);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn what_reaches_the_old_file_after_the_rename_is_kept() {
        use std::os::fd::AsRawFd;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.brv");
        std::fs::write(&path, "one\n").unwrap();
        let replaced = replace_file(&path, b"one\n", b"1\n").unwrap();
        let old = format!("/proc/self/fd/{}", replaced.old.as_raw_fd());
        let mut late = File::options().append(true).open(old).unwrap();
        let carrying = std::thread::spawn(|| replaced.carry_over());
        std::thread::sleep(Duration::from_millis(50));
        late.write_all(b"two\n").unwrap();
        drop(late);
        carrying.join().unwrap().unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "1\ntwo\n");
    }
}
