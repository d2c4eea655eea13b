//! What an editor asks git: a commit, the lines of a file, the branches and the forge. Any call may wait for git.

mod branches;
mod commits;
mod lines;
mod session;

pub use session::Browser;
