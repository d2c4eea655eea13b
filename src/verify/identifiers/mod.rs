//! The identifiers of a source that its draft lacks, and those that the draft has made up.

mod draft_index;
mod find;
mod invented;
mod near_miss;
mod times;

pub use draft_index::DraftIndex;
pub use find::find;
pub use invented::invented;
pub use times::changed_times;

/// A pattern that is written in this crate, and compiled when it is first needed. Its word
/// boundaries are ASCII ones, which are much faster.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&$source.replace(r"\b", r"(?-u:\b)")).expect("the tests compile every pattern")
        });
        &*PATTERN
    }};
}
use pattern;
