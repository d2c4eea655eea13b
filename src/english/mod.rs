//! The English of a message, in the sender's own voice. It is made by rules from the model, and where the
//! grammar is not certain it keeps the writer's words.

mod actions;
mod acts;
mod aliases;
mod conditions;
mod copula;
mod facts;
mod glossary;
mod label;
mod people;
mod phrase;
mod records;
mod rewrite;
mod rules;
mod segments;
mod sentence;
mod signs;
mod writer;

pub use conditions::{MAX_REPEATED_LENGTH, governing};
pub use glossary::Glossary;
pub use label::Label;
pub use people::Names;
pub use rules::CitedRule;
pub use writer::Writer;
