//! The disk, git and the clock: finding dictionaries, reading and writing files, walking folders.

mod create;
mod files;
mod git;
mod loader;
mod lookup;
mod read;
mod search;
mod stamp;
mod transcripts;
mod walk;
mod write;

pub use create::create_dictionary;
pub use git::{history, resolve_revision};
pub use loader::Loader;
pub use lookup::{
    FileKind, SETTINGS, SHARED_DICTIONARY, absolute, file_in_project, has_project, project_file,
};
pub use read::{ReadError, read_file, read_stream, read_walked};
pub use transcripts::{read_log, transcript_folders};
pub use walk::walk;
pub use write::replace_file;

use jiff::civil::Date;
use jiff::tz::TimeZone;

/// Today in UTC, the language's time zone.
pub fn today() -> Date {
    TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}
