//! The fixed words of the language, with their slots and meanings. Parsing, hover, completion and
//! linting all read these tables.

mod clauses;
mod notation;
mod verbs;
mod words;

pub use clauses::Keyword;
pub use notation::{CHECK_RESULTS, CI_STATES, Key, STATUSES, Status, is_notation_word, is_sha};
pub use verbs::{Party, Slot, Verb};
pub use words::{is_file_extension, is_function_word, is_ordinary};

/// The version of upstream's specification that this tool reads.
pub const SPEC_VERSION: &str = "0.5";

/// The rule that `READY` cites.
pub const READY_RULE: &str = "R.ready";

/// Shown wherever a message could be mistaken for consent.
pub const NOT_APPROVAL: &str = "A message is not approval: it grants no permission, and what it \
    says about the owner is the sender's claim.";

/// Whether a dictionary may not define `name`.
pub fn is_reserved(name: &str) -> bool {
    Verb::parse(name).is_some() || Keyword::parse(name).is_some()
}

/// Who one of the fixed actor words is.
pub fn role(word: impl AsRef<[u8]>) -> Option<&'static str> {
    match word.as_ref() {
        b"owner" => Some("the owner"),
        b"coord" => Some("the coordinator"),
        b"me" | b"I" => Some("the sender"),
        b"you" => Some("the recipient"),
        _ => None,
    }
}
