//! What a message points at in the repository. This finds the questions and words the answers; `project` asks git.

mod branch;
mod commit;
mod excerpt;
mod forge;
mod mentions;

pub use branch::BranchFacts;
pub use commit::{ChangedFile, Commit};
pub use excerpt::{Excerpt, Fate, LineRange, Origin};
pub use forge::Forge;
pub use mentions::LinesMention;
