//! The disk, git and the clock: finding dictionaries, reading and writing files, walking folders.

mod batches;
mod browse;
mod claims;
mod create;
mod files;
mod folders;
mod follower;
mod git;
mod git_folders;
mod history;
mod loader;
mod lookup;
mod read;
mod refs;
mod search;
mod sessions;
mod stamp;
mod survey;
mod transcripts;
mod versions;
mod walk;
mod write;

pub use batches::Batches;
pub use browse::Browser;
pub use claims::{ClaimChecker, Moment, Repository};
pub use create::create_dictionary;
pub use follower::Follower;
pub use git::{give_up_after, resolve_revision};
pub use git_folders::{repository_state, working_tree};
pub use history::history;
pub use loader::Loader;
pub use lookup::{FileKind, SETTINGS, SHARED_DICTIONARY, absolute, file_in_project, project_file, real_path};
pub use read::{INVALID_BYTES, ReadError, invalid_bytes_notice, read_file, read_stream, read_walked};
pub use refs::refs_stamp;
pub use search::Search;
pub use sessions::transcript_folders;
pub use stamp::{Stamp, digest};
pub use transcripts::{holds_transcripts, log_stamp, read_log};
pub use versions::{VersionSource, versions_of, versions_state};
pub use walk::walk;
pub use write::replace_file;

use jiff::civil::Date;
use jiff::tz::TimeZone;

/// Today in UTC, the language's time zone.
pub fn today() -> Date {
    TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}
