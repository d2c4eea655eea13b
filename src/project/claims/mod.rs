//! Checks claims against git. A whole thread takes a few processes, and one without claims takes none.

mod ancestry;
mod changes;
mod commits;
mod diff;
mod files;
mod findings;
mod forks;
mod graph;
mod heads;
mod history;
mod judge;
mod landings;
mod lines;
mod outcome;
mod repository;

pub use findings::ClaimChecker;
pub use judge::Moment;
pub use repository::Repository;
