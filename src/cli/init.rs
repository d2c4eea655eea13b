//! `init`: a first dictionary.

use super::terminal::{Failure, note};
use super::{Exit, Project};
use crate::project::create_dictionary;

pub fn run(project: &Project) -> Result<Exit, Failure> {
    let (path, is_new) = create_dictionary(&project.folder).map_err(Failure::new)?;
    let path = project.shown(&path);
    if !is_new {
        return Err(Failure::new(format!("{path} already exists, and was left as it is")));
    }
    note(&format!("Created {path}. Adapt it to this project, then run `brevity-lsp check`."));
    Ok(Exit::Fine)
}
