//! What an editor asks of a document: offsets in, plain data out.

mod completion;
mod document;
mod highlight;
mod hover;
mod thread_index;

pub use completion::{Completions, Item, ItemKind};
pub use document::Document;
pub use highlight::Role;
pub use hover::Hover;
