//! The disk and the clock: finding dictionaries, reading files and walking folders.

mod create;
mod dictionaries;
mod lookup;
mod read;
mod walk;

pub use create::create_dictionary;
pub use dictionaries::Dictionaries;
pub use lookup::{absolute, is_thread_name};
pub use read::{ReadError, read_file, read_stream};
pub use walk::walk;

use jiff::civil::Date;
use jiff::tz::TimeZone;

/// Today in UTC, the language's time zone.
pub fn today() -> Date {
    TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}
