//! The English of a message, in the sender's own voice. It is made by rules from the model, and where the
//! grammar is not certain it keeps the writer's words.

mod actions;
mod acts;
mod aliases;
mod arrows;
mod conditions;
mod context;
mod copula;
mod facts;
mod files;
mod glossary;
mod label;
mod meanings;
mod merging;
mod people;
mod phrase;
mod records;
mod requests;
mod rewrite;
mod rules;
mod said;
mod segments;
mod sentence;
mod signs;
mod subjects;
mod terms;
mod words;
mod writer;

pub use conditions::{MAX_REPEATED_LENGTH, governing};
pub use context::doubt_in_words;
pub use glossary::Glossary;
pub use label::Label;
pub use rules::CitedRule;
pub use writer::{Names, Writer};
