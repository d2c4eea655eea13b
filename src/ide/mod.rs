//! What an editor asks of a document: offsets in, plain data out.

mod actions;
mod answers;
mod completion;
mod document;
mod economy;
mod environment;
mod highlight;
mod hints;
mod hover;
mod life;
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
pub use environment::{DocumentKind, Environment, ProjectConfig};
pub use highlight::Role;
pub use hints::Signature;
pub use hover::Hover;
pub use life::following;
pub use outline::Heading;
pub use paths::PathMention;
pub use references::{Occurrence, Symbol};
pub use rename::{Rename, check_renamable};
pub use snapshot::Snapshot;
pub use standing::{Standing, Subject};
