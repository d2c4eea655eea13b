//! Reads a source and a draft into the same terms: clauses, each with a force, a party and words.

mod clause;
mod draft;
mod lexicon;
mod marking;
mod opening;
mod prose;
mod reader;
mod sense;
mod word;

pub use clause::{Clause, Force, Form, distinct};
pub use draft::read_draft;
pub use lexicon::Phrases;
pub use prose::read_prose;
pub use sense::{Axis, Qualifier, Side};
pub use word::{Kind, Party, Word};
