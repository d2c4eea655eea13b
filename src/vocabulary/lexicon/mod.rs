//! The English that the product knows: one data file, and one look-up.

mod entry;
mod inflection;
mod listing;
mod sense;

pub use entry::{
    Entry, action, amounts, denied_by, is_plural, look_up, phrase_length, tag_phrases, word_class,
};
pub use inflection::{Action, Tense, base_form, inflect};
pub use listing::Lemma;
pub use sense::{Axis, Deed, Sense, Senses, Side, Usage, WordClass};
