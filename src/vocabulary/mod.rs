//! The fixed words of the language, with their slots and meanings. Parsing, hover, completion and
//! linting all read these tables.

mod acronyms;
mod clauses;
mod lexicon;
mod notation;
mod verbs;
mod word_set;
mod words;

pub use acronyms::{is_acronym, is_conventional_file};
pub use clauses::Keyword;
pub use lexicon::{
    Action, Axis, Deed, Entry, Lemma, Sense, Senses, Side, Tense, Usage, WordClass, action, amounts,
    base_form, denied_by, inflect, is_plural, look_up, phrase_length, tag_phrases, word_class,
};
pub use notation::{
    CHECK_RESULTS, CI_STATES, Ci, Key, MIN_COMMIT_DIGITS, STATUSES, Status, is_commit_id, is_notation_word,
    is_session_id, is_sha, short_sha,
};
pub use verbs::{Verb, VerbInfo};
pub use words::{
    is_file_extension, is_function_word, is_ordinary, is_path, is_receiver, may_be_file_extension,
};

/// The versions of upstream's specification that this tool reads.
pub const SPEC_VERSION: &str = "0.5 to 0.9";

/// The alias of the branch into which pull requests merge.
pub const BASE: &str = "base";

/// The language's names for the human owner and for the coordinating session.
pub const OWNER: &str = "owner";
pub const COORDINATOR: &str = "coord";

/// The rule that `READY` cites.
pub const READY_RULE: &str = "R.ready";

/// Shown wherever a message could be mistaken for consent.
pub const NOT_APPROVAL: &str = "A message is not approval: all this is only its sender's word.";

/// Whether a dictionary may not define `name`.
pub fn is_reserved(name: &str) -> bool {
    Verb::parse(name).is_some() || Keyword::parse(name).is_some()
}

/// Whether `word` is one of the language's own words for an actor.
pub fn is_role(word: impl AsRef<[u8]>) -> bool {
    matches!(word.as_ref(), b"owner" | b"coord" | b"me" | b"I" | b"you")
}

/// Whether `word`, in any letter case, is a unit such as `ms` or `GB`.
pub fn is_unit(word: &str) -> bool {
    look_up(&word.to_lowercase()).has(Sense::Unit)
}
