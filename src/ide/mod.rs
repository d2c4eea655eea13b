//! What an editor asks of a document: offsets in, plain data out.

mod actions;
mod answers;
mod completion;
mod document;
mod economy;
mod edits;
mod environment;
mod fence_index;
mod highlight;
mod hints;
mod hover;
mod items;
mod life;
mod memo;
mod outline;
mod paths;
mod references;
mod rename;
mod snapshot;
mod standing;
mod thread_index;

pub use actions::Action;
pub use completion::{Completions, Item, ItemKind};
pub use document::Document;
pub use economy::{Swap, own_rent, total_rent};
pub use edits::Unchanged;
pub use environment::{DocumentKind, Environment, ProjectConfig};
pub use highlight::{Colours, Role};
pub use hints::Signature;
pub use hover::Hover;
pub use items::{Heading, Occurrence, PathMention};
pub use life::following;
pub use references::Symbol;
pub use rename::{Places, Rename, check_renamable};
pub use snapshot::Snapshot;
pub use standing::{Standing, Subject};
