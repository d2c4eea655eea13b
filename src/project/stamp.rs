//! Tells cheaply whether a file may have changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stamp {
    Disk { length: u64, modified: Option<SystemTime>, identity: (u64, i64, i64) },
    Missing,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::Missing };
        // A file that is replaced by a rename may keep its length and its time.
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self::Disk { length: metadata.len(), modified: metadata.modified().ok(), identity }
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Disk { length, .. } => *length,
            Self::Missing => 0,
        }
    }
}

/// A short text that differs where `state` does.
pub fn digest(state: &impl Hash) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(state))
}
