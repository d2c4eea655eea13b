//! The English of a message, in the sender's own voice. The language's own forms are spelled out, and the writer's
//! free words stay as they are, in their order.

mod actions;
mod acts;
mod aliases;
mod authority;
mod conditions;
mod context;
mod facts;
mod glossary;
mod label;
mod meanings;
mod merging;
mod part;
mod people;
mod phrase;
mod records;
mod requests;
mod rules;
mod said;
mod sentence;
mod terms;
mod writer;

pub use conditions::{MAX_REPEATED_LENGTH, governing};
pub use context::doubt_in_words;
pub use facts::status_in_words;
pub use glossary::Glossary;
pub use label::Label;
pub use part::Part;
pub use rules::CitedRule;
pub use writer::{Names, Writer};
